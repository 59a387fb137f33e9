import { X } from "lucide-react";
import { queries, queryOf, useSend } from "../../api";
import type { Ticket } from "../../api/generated";
import { StackChoice } from "../../draft/Relations";
import { TicketPicker } from "../../draft/TicketPicker";
import { builds } from "../../kinds";
import { seatLabel } from "../../settings/SeatPicker";
import { Ago, Button, capital, code, Document, ErrorNote, Facts, Field, Markdown, Pane, Rows, Section } from "../../ui";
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

  const save = useSend("SetBlockers");
  const set = (blocked_by: string[], stack?: boolean) =>
    save.mutate({ key, blocked_by, stack }, { onSuccess: () => queries.invalidateQueries(queryOf("Ticket", { key })) });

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
        <Field label="Add a blocker" className="w-64 py-1">
          <TicketPicker
            project={ticket.project}
            self={key}
            keys={[]}
            onChange={([added]) => added && set([...new Set([...blockers, added])])}
          />
        </Field>
      )}
      {editable && blockers.length > 0 && (
        <StackChoice checked={ticket.draft.stack ?? false} onChange={(stack) => set(blockers, stack)} />
      )}
      <ErrorNote error={save.error} />
    </Section>
  );
}
