import type { Remark, Ticket } from "../../api/generated";
import { Chip, Markdown } from "../../ui";

/** currentFindings is undefined once the work has moved on from what the review read, as its lines have too. */
export function currentFindings({ rail, stop, artifacts }: Ticket): Remark[] | undefined {
  const done = rail.some(({ phase, progress }) => phase === "review" && progress === "done");
  return done || stop?.gate === "verdict" ? artifacts.review?.findings : undefined;
}

export function Finding({ of: { line, text, blocking } }: { of: Remark }) {
  return (
    <div role="note" className="box space-y-1.5 py-2">
      <div className="flex items-center justify-between gap-2">
        <span className="text-sm text-dim">The review, on {line ? `line ${line}` : "this file"}</span>
        <BlockingChip blocking={blocking} />
      </div>
      <Markdown>{text}</Markdown>
    </div>
  );
}

export const BlockingChip = ({ blocking }: { blocking: boolean }) =>
  blocking ? <Chip tone="danger">Blocking</Chip> : <Chip>Not blocking</Chip>;
