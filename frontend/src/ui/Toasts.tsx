import { CircleAlert, CircleCheck, X } from "lucide-react";
import { Button } from "./Button";
import { Ticks } from "./Ticks";
import { dismissToast, toasts } from "./toast";

export function Toasts() {
  return (
    <div aria-live="polite" className="fixed bottom-14 left-17 z-50 flex w-88 flex-col gap-2">
      {toasts.use().map((toast) => (
        <div
          key={toast.text}
          role={toast.failed ? "alert" : "status"}
          className="pointer-events-auto flex items-start gap-2 rounded-lg border border-edge bg-card py-2 pr-2 pl-3 shadow-pop"
        >
          {toast.failed ? (
            <CircleAlert aria-hidden className="mt-1.25 text-bad" />
          ) : (
            <CircleCheck aria-hidden className="mt-1.25 text-dim" />
          )}
          <div className="min-w-0 flex-1 py-0.5 wrap-anywhere">
            <p className="font-medium">
              <Ticks>{toast.text}</Ticks>
            </p>
            {toast.remedy && (
              <p className="text-dim">
                <Ticks>{toast.remedy}</Ticks>
              </p>
            )}
          </div>
          {toast.action && (
            <Button
              size="sm"
              onClick={() => {
                dismissToast(toast);
                toast.action?.run();
              }}
            >
              {toast.action.label}
            </Button>
          )}
          <Button variant="ghost" size="sm" icon={X} label="Dismiss" onClick={() => dismissToast(toast)} />
        </div>
      ))}
    </div>
  );
}
