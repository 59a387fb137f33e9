import { useState } from "react";
import type { DiffLine, Stage, Version } from "../api/generated";
import { count, Rows } from "../ui";
import { Line } from "../workspace/diff/Line";
import { memberName } from "./council/names";

/** Changes says what a version changed and where each change came from, above its diff. */
export function Changes({ version, stage }: { version: Version; stage: Stage }) {
  const { changes, diff, origin } = version;
  return (
    <div className="space-y-2">
      {changes?.length ? (
        <Rows of={changes}>
          {({ what, from }) => (
            <div className="flex items-baseline justify-between gap-3">
              <span className="min-w-0">{what}</span>
              {origin === "refined" && (
                <span className="tag" data-tip={stage.members[from]?.name}>
                  {from < 0 ? "The winner's own" : `From ${memberName(from)}`}
                </span>
              )}
            </div>
          )}
        </Rows>
      ) : null}
      <FoldedDiff lines={diff} />
    </div>
  );
}

const CONTEXT = 3;

export function FoldedDiff({ lines }: { lines: DiffLine[] }) {
  const [whole, setWhole] = useState(false);
  if (lines.every(({ kind }) => kind === "context")) return <p className="text-dim">The text is unchanged.</p>;
  const parts: { at: number; line: DiffLine; folded: number }[] = [];
  for (const [at, line] of lines.entries()) {
    const last = parts.at(-1);
    const near = lines.slice(Math.max(0, at - CONTEXT), at + CONTEXT + 1).some(({ kind }) => kind !== "context");
    if (whole || near) parts.push({ at, line, folded: 0 });
    else if (last?.folded) last.folded++;
    else parts.push({ at, line, folded: 1 });
  }
  return (
    <div className="overflow-clip rounded-lg border bg-card font-mono text-sm leading-5 [font-variant-ligatures:none]">
      {parts.map(({ at, line, folded }) =>
        folded <= 1 ? (
          <Line key={at} line={line} />
        ) : (
          <button
            key={at}
            type="button"
            className="block h-6 w-full bg-bg font-sans text-dim -outline-offset-2 hover:text-ink"
            onClick={() => setWhole(true)}
          >
            Show {count(folded, "unchanged line")}
          </button>
        ),
      )}
    </div>
  );
}
