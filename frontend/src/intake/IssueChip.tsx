import clsx from "clsx";
import { CircleDot } from "lucide-react";
import type { IssueRef, Tracker } from "../api/generated";
import { Link } from "../ui";

export const trackerNames: Record<Tracker, string> = { github: "GitHub", linear: "Linear" };

/** IssueChip is the key of the issue that a ticket came from, and opens it. */
export function IssueChip({ issue, className }: { issue: IssueRef; className?: string }) {
  return (
    <Link
      href={issue.url}
      aria-label={`${trackerNames[issue.tracker]} issue ${issue.key}`}
      className={clsx(
        "relative inline-flex h-5 shrink-0 items-center gap-1 rounded border px-1.5 font-mono text-xs font-normal text-dim hover:border-edge hover:text-ink",
        className,
      )}
    >
      <CircleDot aria-hidden className="size-3" />
      {issue.key}
    </Link>
  );
}
