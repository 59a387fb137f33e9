import { ListChecks } from "lucide-react";
import { useState } from "react";
import type { Exchange, Spec } from "../../api/generated";
import { Button, Dialog, Markdown, Rows, Scrollable, Section } from "../../ui";
import { ExchangeView } from "../interview/ExchangeView";
import { Bullets, Criteria, Prose } from "../parts";

/** fullAnswers are known for the current version alone. Any other shows just the answers that its author filled in. */
export function SpecView({ spec, fullAnswers }: { spec: Spec; fullAnswers?: Exchange[] }) {
  return (
    <>
      <Prose title="Problem">{spec.problem}</Prose>
      <div className="grid gap-5 empty:hidden @lg:grid-cols-2">
        <Bullets title="In scope" of={spec.in_scope} />
        <Bullets title="Out of scope" of={spec.out_of_scope} />
      </div>
      {spec.assumptions?.length ? (
        <Section title="Assumptions">
          <p className="text-dim">Nobody answered these, so the agent chose.</p>
          <Rows of={spec.assumptions}>{String}</Rows>
        </Section>
      ) : null}
      {fullAnswers?.length ? <FullAnswers of={fullAnswers} /> : null}
      <Section title="Stories and acceptance criteria">
        {[...spec.stories.entries()].map(([position, { title, criteria }]) => (
          <div key={position} className="space-y-1.5 pt-1">
            <Markdown className="font-semibold">{title}</Markdown>
            <Criteria of={criteria} />
          </div>
        ))}
      </Section>
      <Bullets title="Edge cases" of={spec.edge_cases} />
      <Prose title="Technical direction">{spec.technical_direction}</Prose>
      <Prose title="Test intent">{spec.test_intent}</Prose>
      <Bullets title="Risks" of={spec.risks} />
      {!fullAnswers && (
        <Bullets
          title="Its answers to skipped questions"
          of={spec.full_answers?.map(({ question, answer }) => `${question}: ${answer}`)}
        />
      )}
    </>
  );
}

function FullAnswers({ of }: { of: Exchange[] }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button
        size="sm"
        icon={ListChecks}
        tip="Every interview answer that this spec was written from."
        onClick={() => setOpen(true)}
      >
        Full Answers
      </Button>
      <Dialog
        open={open}
        width="md"
        title="Full Answers"
        description="What this spec was written from: your answers, and its author's own to those that you skipped."
        onClose={() => setOpen(false)}
      >
        <Scrollable>
          <Rows of={of}>{(exchange) => <ExchangeView exchange={exchange} />}</Rows>
        </Scrollable>
      </Dialog>
    </>
  );
}
