import { Check, CirclePause, Flag, type LucideIcon, StickyNote, User } from "lucide-react";
import type { Actor, EventKind, Ticket } from "../../api/generated";
import { Ago, capital, Document, Pane } from "../../ui";

const icons: Record<EventKind, LucideIcon> = {
  action: User,
  handoff: Check,
  note: StickyNote,
  stop: CirclePause,
  finished: Flag,
};
const actors: Record<Actor, string> = { user: "You", app: "Ropewalk", agent: "Agent" };

export function Timeline({ ticket }: { ticket: Ticket }) {
  const titles = new Map(ticket.rail.map(({ phase, title }) => [phase, title]));
  return (
    <Pane title="Timeline" after={<span className="text-sm text-dim">Newest first</span>}>
      <Document>
        {ticket.timeline.length === 0 && <p className="text-dim">Nothing has happened yet.</p>}
        <ol aria-label="Events">
          {ticket.timeline.toReversed().map(({ id, kind, actor, phase, text, at }) => {
            const Icon = icons[kind];
            const title = titles.get(phase) ?? capital(phase);
            return (
              <li key={id} className="group flex gap-3">
                <div className="flex flex-col items-center">
                  <span className="grid size-6 place-items-center rounded-full border bg-card text-dim">
                    <Icon aria-hidden className="size-3" />
                  </span>
                  <span className="flex-1 border-l group-last:hidden" />
                </div>
                <div className="min-w-0 pt-0.5 pb-3">
                  <p className="whitespace-pre-wrap wrap-anywhere">
                    {kind === "handoff" && <b className="font-semibold">{title}: </b>}
                    {text}
                  </p>
                  <p className="text-sm text-dim">
                    {actors[actor]} · {kind !== "handoff" && `${title} · `}
                    <Ago time={at} />
                  </p>
                </div>
              </li>
            );
          })}
        </ol>
      </Document>
    </Pane>
  );
}
