import clsx from "clsx";
import { CircleAlert } from "lucide-react";
import { faultOf } from "../api";
import { Button } from "./Button";
import { Fold } from "./Fold";
import { Ticks } from "./Ticks";

interface ErrorNoteProps {
  /** error is anything thrown, or a fault. Without one, nothing is drawn. */
  error: unknown;
  onRetry?: () => void;
  className?: string;
}

/** ErrorNote gives the cause, what to do, and the details folded away. */
export function ErrorNote({ error, onRetry, className }: ErrorNoteProps) {
  if (!error) return null;
  const { message, remedy, detail } = faultOf(error);
  return (
    <div role="alert" className={clsx("flex gap-2 rounded-lg bg-bad-bg px-3 py-2.5 text-left", className)}>
      <CircleAlert aria-hidden className="mt-0.5 text-bad" />
      <div className="min-w-0 flex-1 space-y-1 wrap-anywhere">
        <p className="font-medium whitespace-pre-line text-bad">
          <Ticks>{message}</Ticks>
        </p>
        {remedy && (
          <p>
            <Ticks>{remedy}</Ticks>
          </p>
        )}
        {detail && (
          <Fold title="Details">
            <pre className="font-mono text-sm whitespace-pre-wrap">{detail}</pre>
          </Fold>
        )}
      </div>
      {onRetry && (
        <Button size="sm" onClick={() => onRetry()}>
          Try again
        </Button>
      )}
    </div>
  );
}
