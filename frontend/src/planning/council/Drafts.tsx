import type { Stage } from "../../api/generated";
import { Scrollable } from "../../ui";
import { PaperView } from "../papers/PaperView";
import { memberName, signed } from "./names";
import { Winner } from "./ScoreMatrix";

/** Drafts sets the members' drafts side by side. They scroll together. */
export function Drafts({ stage }: { stage: Stage }) {
  const { members, tally } = stage;
  return (
    <Scrollable className="relative min-h-0 flex-1 overflow-auto">
      <div className="grid min-h-full auto-cols-[minmax(240px,1fr)] grid-flow-col divide-x">
        {members.map(({ seat, name, draft }) => {
          const score = tally?.scores.find((score) => score.draft === seat)?.score;
          return (
            draft && (
              <article key={seat} aria-label={`Draft of ${memberName(seat)}`}>
                <div className="sticky top-0 z-10 border-b bg-bg px-4 py-2">
                  <div className="flex items-center gap-2">
                    <h3 className="font-semibold">{memberName(seat)}</h3>
                    {tally?.winner === seat && <Winner />}
                    {score !== undefined && <span className="ml-auto text-dim tabular-nums">{signed(score)}</span>}
                  </div>
                  <p className="truncate text-sm text-dim">{name}</p>
                </div>
                <div className="p-4">
                  <PaperView narrow paper={draft} stage={stage} />
                </div>
              </article>
            )
          );
        })}
      </div>
    </Scrollable>
  );
}
