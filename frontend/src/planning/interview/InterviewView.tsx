import { CircleCheck } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import type { Exchange, Stage, Ticket } from "../../api/generated";
import { Button, Empty, ErrorNote, Section } from "../../ui";
import { useTyped } from "../unsaved";
import { answerOf, typedOf, useReplies } from "./answers";
import { Batch } from "./Batch";
import { ExchangeView } from "./ExchangeView";
import { focusQuestion, QuestionFields } from "./QuestionFields";

export function InterviewView({ ticket, stage }: { ticket: Ticket; stage: Stage }) {
  const { batch, settled, locked, tracks } = stage;
  const asks = batch.length > 0 && !locked;
  const audits = tracks.some(({ title, activity }) => title === "Coverage" && activity === "running");
  return (
    <>
      {asks && <Batch ticketKey={ticket.key} stage={stage} />}
      {!asks && audits && (
        <p role="status" className="rounded-lg bg-go-bg px-3 py-2 text-go">
          Your answers are being checked against the ticket. Any follow-ups appear here.
        </p>
      )}
      {!asks && settled.length === 0 && (
        <Empty icon={CircleCheck} title={batch.length > 0 ? "Nothing was answered" : "No questions"}>
          {batch.length > 0 ? locked : "The ticket is clear enough to write its spec."}
        </Empty>
      )}
      {settled.length > 0 && (
        <Section title={asks ? "Earlier answers" : "Answers"}>
          <ul className="divide-y rounded-lg border bg-card">
            {settled.map((exchange) => (
              <Settled key={exchange.id} ticketKey={ticket.key} stage={stage} exchange={exchange} />
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}

function Settled({
  ticketKey,
  stage: { locked, redoes },
  exchange,
}: {
  ticketKey: string;
  stage: Stage;
  exchange: Exchange;
}) {
  const { id, standing } = exchange;
  const [changes, setChange] = useTyped(ticketKey, "settled");
  const typed = changes.get(id);
  const row = useRef<HTMLLIElement>(null);
  const [pressed, setPressed] = useState(false);
  const editing = Boolean(typed);
  useEffect(() => {
    if (pressed && editing) focusQuestion(row.current);
    else if (pressed) row.current?.querySelector("button")?.focus();
  }, [pressed, editing]);
  const send = useReplies(ticketKey, () => setChange(id, undefined));
  const save = (answer: string[]) => {
    if (!locked && !send.isPending) send.mutate([{ id, standing: "answered", answer }]);
  };
  const edit = () => {
    setPressed(true);
    setChange(id, typedOf(exchange, exchange.answer));
  };
  return (
    <li ref={row} className="space-y-2 px-3 py-2 wrap-anywhere">
      {typed ? (
        <QuestionFields
          className="p-1"
          exchange={exchange}
          typed={typed}
          onChange={(next) => setChange(id, next)}
          onEnter={(next) => save(answerOf(exchange, next))}
        >
          <Button size="sm" onClick={() => setChange(id, undefined)}>
            Discard
          </Button>
          <Button
            size="sm"
            variant="primary"
            disabled={locked || (answerOf(exchange, typed).length === 0 && "Give an answer first.")}
            busy={send.isPending}
            onClick={() => save(answerOf(exchange, typed))}
          >
            Save answer
          </Button>
          {redoes && <span className="text-sm text-you">{redoes}</span>}
        </QuestionFields>
      ) : (
        <ExchangeView exchange={exchange}>
          {!locked && (
            <Button variant="ghost" size="sm" aria-label={`Edit ${id}`} onClick={edit}>
              Edit
            </Button>
          )}
          {!locked && standing === "skipped" && (
            <Button
              variant="ghost"
              size="sm"
              aria-label={`Restore ${id}`}
              tip={redoes ? `Ask it again. ${redoes}` : "Ask it again."}
              busy={send.isPending}
              onClick={() => send.mutate([{ id, standing: "open", answer: [] }])}
            >
              Restore
            </Button>
          )}
        </ExchangeView>
      )}
      <ErrorNote error={send.error} />
    </li>
  );
}
