import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface EmptyProps {
  icon?: LucideIcon;
  title: string;
  children?: ReactNode;
  action?: ReactNode;
}

/** Empty says why there is nothing here, and what to do about it. */
export function Empty({ icon: Icon, title, children, action }: EmptyProps) {
  return (
    <div className="m-auto flex max-w-96 flex-col items-center gap-1 px-4 py-8 text-center">
      {Icon && (
        <span className="mb-2 grid size-10 place-items-center rounded-xl border bg-card text-dim">
          <Icon aria-hidden className="size-5" />
        </span>
      )}
      <p className="font-semibold wrap-anywhere">{title}</p>
      {children && <p className="text-dim">{children}</p>}
      {action && <div className="mt-3 flex gap-2">{action}</div>}
    </div>
  );
}

/** Loading holds a view's place with still bars. */
export function Loading({ label = "Loading" }: { label?: string }) {
  return (
    <div role="status" aria-label={label} className="w-full max-w-120 space-y-2.5 p-4">
      <div className="h-3 w-2/5 rounded bg-mute" />
      <div className="h-3 w-4/5 rounded bg-mute" />
      <div className="h-3 w-3/5 rounded bg-mute" />
    </div>
  );
}
