import clsx from "clsx";
import { Check, Circle } from "lucide-react";
import type { Track } from "../api/generated";

/** A narrow pane has room for this many, so it drops the earliest of those that are done. */
const FEW = 4;

/** Tracks says how far a document has come. */
export function Tracks({ of, waits }: { of: Track[]; waits: boolean }) {
  return (
    <ol aria-label="Progress" className="flex flex-wrap items-center gap-x-2 text-sm xl:gap-x-3">
      {of.map(({ title, activity }, at) => (
        <li
          key={title}
          className={clsx(
            "flex items-center gap-1",
            activity !== "running" ? "text-dim" : ["font-semibold", waits ? "text-you" : "text-go"],
            activity === "done" && at < of.length - FEW && "@max-xl:sr-only",
          )}
        >
          {activity === "done" ? (
            <Check aria-hidden className="text-ok" />
          ) : (
            <Circle aria-hidden fill={activity === "running" ? "currentColor" : "none"} className="p-0.5" />
          )}
          {title}
          <span className="sr-only">: {activity}</span>
        </li>
      ))}
    </ol>
  );
}
