import { X } from "lucide-react";
import type { FormEvent } from "react";
import { queries, queryOf, useRemembered, useSend } from "../../api";
import type { Ticket } from "../../api/generated";
import { StackChoice } from "../../draft/Relations";
import { builds } from "../../kinds";
import { seatLabel } from "../../settings/SeatPicker";
import { Ago, Button, capital, code, Document, ErrorNote, Facts, Input, Markdown, Pane, Rows, Section } from "../../ui";
import { pullRequestLink } from "../phases/reports";
import { LiveRelated, TicketLink } from "../Related";

export function TicketText({ ticket }: { ticket: Ticket }) {
  const { draft } = ticket;
  const texts = { "Seed text": draft.body, Spec: draft.spec, Guidance: draft.guidance };
  return (
    <Pane title="Ticket">
      <Document>
        <p className="text-lg font-semibold wrap-anywhere">{ticket.title}</p>
        {Object.entries(texts).map(
          ([title, text]) =>
            text && (
              <Section key={title} title={title}>
                <div className="box">
                  <Markdown>{text}</Markdown>
                </div>
              </Section>
            ),
        )}
        <Facts
          of={{
            Kind: capital(ticket.kind),
            Depth: builds(ticket.kind) && capital(ticket.depth),
            Priority: ticket.priority,
            Labels: ticket.labels.join(", "),
            Implementer: builds(ticket.kind) && ticket.seat.agent && seatLabel(ticket.seat),
            Parent: draft.parent && <TicketLink to={draft.parent} />,
            Environment: draft.environment,
            Follows: ticket.follows && <TicketLink to={ticket.follows} />,
            Branch: code(ticket.branch),
            Base: code(ticket.base),
            Worktree: code(ticket.worktree),
            Proposal: pullRequestLink(ticket),
            Filed: <Ago time={ticket.created_at} />,
          }}
        />
        {ticket.children.length > 0 && (
          <Section title="Children">
            <Rows of={ticket.children}>{(child) => <LiveRelated of={child} />}</Rows>
          </Section>
        )}
        {Boolean(draft.linked?.length) && (
          <Section title="Verifies">
            <Rows of={draft.linked ?? []}>{(key) => <LiveRelated of={{ key }} />}</Rows>
          </Section>
        )}
        <Blockers ticket={ticket} />
      </Document>
    </Pane>
  );
}

function Blockers({ ticket }: { ticket: Ticket }) {
  const { key } = ticket;
  const blockers = ticket.draft.blocked_by ?? [];
  const editable = ticket.column !== "done";
  const [typed, setTyped] = useRemembered(`blocker:${key}`, "");
  const save = useSend("SetBlockers");
  const set = (blocked_by: string[], stack?: boolean) =>
    save.mutate(
      { key, blocked_by, stack },
      {
        onSuccess: () => {
          setTyped("");
          void queries.invalidateQueries(queryOf("Ticket", { key }));
        },
      },
    );
  const add = (event: FormEvent) => {
    event.preventDefault();
    if (typed.trim()) set([...blockers, typed]);
  };
  if (!editable && blockers.length === 0) return null;
  return (
    <Section title="Blocked by">
      <Rows of={blockers} empty="Nothing.">
        {(blocker) => (
          <LiveRelated of={{ key: blocker }}>
            {editable && (
              <Button
                variant="ghost"
                size="sm"
                icon={X}
                label={`Remove ${blocker}`}
                onClick={() => set(blockers.filter((other) => other !== blocker))}
              />
            )}
          </LiveRelated>
        )}
      </Rows>
      {editable && (
        <form className="flex gap-2" onSubmit={add}>
          <Input
            aria-label="Blocker's key"
            placeholder={`${ticket.project}-12`}
            className="w-40"
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
          <Button type="submit" disabled={!typed.trim() && "Enter a ticket's key first."} busy={save.isPending}>
            Add blocker
          </Button>
        </form>
      )}
      {editable && blockers.length > 0 && (
        <StackChoice checked={ticket.draft.stack ?? false} onChange={(stack) => set(blockers, stack)} />
      )}
      <ErrorNote error={save.error} />
    </Section>
  );
}
