import { useEffect, useRef } from "react";
import type { Exchange, Reply, Stage } from "../../api/generated";
import { Button, ErrorNote, submits } from "../../ui";
import { type Typed, useTyped } from "../unsaved";
import { answerOf, BLANK, useReplies } from "./answers";
import { focusQuestion, QuestionFields } from "./QuestionFields";

/** Batch asks the questions that are open now. Those left unanswered stay for the next batch. */
export function Batch({ ticketKey, stage: { batch, settled, remaining } }: { ticketKey: string; stage: Stage }) {
  const [typed, setTyped] = useTyped(ticketKey, "batch");
  const form = useRef<HTMLFormElement>(null);
  const send = useReplies(ticketKey, (replies) => {
    // A skipped question keeps what was typed, for when it is restored.
    for (const { id, standing } of replies) if (standing === "answered") setTyped(id, undefined);
  });
  const ids = String(batch.map(({ id }) => id));
  useEffect(() => {
    const focused = document.activeElement;
    const free = focused === document.body || focused?.matches("[data-send]");
    if (ids && free) focusQuestion(form.current?.querySelector("fieldset"));
  }, [ids]);

  const repliesOf = (answers: Map<string, Typed | undefined>): Reply[] =>
    batch
      .map(
        (exchange): Reply => ({
          id: exchange.id,
          standing: "answered",
          answer: answerOf(exchange, answers.get(exchange.id)),
        }),
      )
      .filter(({ answer }) => answer.length > 0);
  const replies = repliesOf(typed);
  const submit = (replies: Reply[]) => {
    if (replies.length > 0 && !send.isPending) send.mutate(replies);
  };
  const change = ({ id }: Exchange, next: Typed) => setTyped(id, next.own || next.chosen.length > 0 ? next : undefined);
  const goOn = (exchange: Exchange, next: Typed) => {
    change(exchange, next);
    const following = form.current?.querySelectorAll("fieldset")[batch.indexOf(exchange) + 1];
    if (following) focusQuestion(following);
    else submit(repliesOf(new Map(typed).set(exchange.id, next)));
  };
  return (
    <form
      ref={form}
      aria-label="Interview"
      className="space-y-3"
      onSubmit={(event) => {
        event.preventDefault();
        submit(replies);
      }}
      onKeyDown={(event) => {
        if (submits(event)) submit(replies);
      }}
    >
      {batch.map((exchange) => (
        <QuestionFields
          key={exchange.id}
          className="box p-4 focus-within:border-edge"
          exchange={exchange}
          typed={typed.get(exchange.id) ?? BLANK}
          onChange={(next) => change(exchange, next)}
          onEnter={(next) => goOn(exchange, next)}
        >
          <Button
            variant="ghost"
            size="sm"
            tip="Leave it to the spec's author. You can restore it."
            onClick={(event) => event.detail < 2 && submit([{ id: exchange.id, standing: "skipped", answer: [] }])}
          >
            Skip
          </Button>
        </QuestionFields>
      ))}
      <div className="sticky bottom-0 -mx-1 space-y-2 bg-bg px-1 py-2">
        <ErrorNote error={send.error} />
        <div className="flex items-center justify-between gap-3">
          <span className="text-dim">
            {settled.length} of {settled.length + batch.length + remaining} settled
            {remaining > 0 && ` · ${remaining} more after these`}
          </span>
          <Button
            data-send
            type="submit"
            variant="primary"
            keys="Mod Enter"
            tip="Questions that you leave open stay for the next batch."
            disabled={replies.length === 0 && "Answer a question first."}
            busy={send.isPending}
          >
            Send answers
          </Button>
        </div>
      </div>
    </form>
  );
}
