import { Check, CirclePause, Flag, type LucideIcon, MessageSquare, StickyNote, User } from "lucide-react";
import { useRemembered, useSend } from "../../api";
import type { Actor, EventKind, Ticket } from "../../api/generated";
import { Ago, Button, capital, Document, ErrorNote, GrowingText, Pane, submits } from "../../ui";

const icons: Record<EventKind, LucideIcon> = {
  action: User,
  handoff: Check,
  note: StickyNote,
  comment: MessageSquare,
  stop: CirclePause,
  finished: Flag,
};
const actors: Record<Actor, string> = { user: "You", app: "Ropewalk", agent: "Agent" };

export function Timeline({ ticket }: { ticket: Ticket }) {
  const titles = new Map(ticket.rail.map(({ phase, title }) => [phase, title]));
  return (
    <Pane title="Timeline" after={<span className="text-sm text-dim">Newest first</span>}>
      <Document>
        {ticket.column !== "done" && <RemarkBox ticketKey={ticket.key} />}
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
                <div className="flex min-w-0 flex-1 items-baseline justify-between gap-4 pt-0.5 pb-3">
                  <p
                    className={`min-w-0 whitespace-pre-wrap wrap-anywhere ${kind === "comment" ? "box -mt-1 py-1" : ""}`}
                  >
                    {kind === "handoff" && !text.startsWith(title) && <b className="font-semibold">{title}: </b>}
                    {text}
                  </p>
                  <p className="shrink-0 text-sm text-dim" data-tip={`In ${title}`}>
                    {actors[actor]} · <Ago time={at} />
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

function RemarkBox({ ticketKey: key }: { ticketKey: string }) {
  const [text, setText] = useRemembered(`input:${key}:remark`, "");
  const send = useSend("Remark");
  const empty = !text.trim() && "Write something first.";
  const remark = () => empty || send.isPending || send.mutate({ key, text }, { onSuccess: () => setText(undefined) });
  return (
    <div className="space-y-2">
      <div className="flex items-end gap-2">
        <GrowingText
          capped
          aria-label="Comment"
          placeholder="A comment for the record. No agent reads it."
          className="flex-1"
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={(event) => submits(event) && remark()}
        />
        <Button disabled={empty} busy={send.isPending} onClick={remark}>
          Comment
        </Button>
      </div>
      <ErrorNote error={send.error} />
    </div>
  );
}
