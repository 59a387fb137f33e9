import type { Content, Diagnosis, Problem, Spec, Stage } from "../../api/generated";
import { BlueprintForm } from "./BlueprintForm";
import { field, Group, List, type Place, ProblemsAt, ProblemsContext, Text, TextGroup, Texts } from "./fields";

interface PaperFormProps {
  stage: Stage;
  content: Content;
  problems: Problem[];
  onChange: (content: Content) => void;
}

export function PaperForm({ stage, content, problems, onChange }: PaperFormProps) {
  const { spec, diagnosis, blueprint } = content;
  const root = <T,>(value: T): Place<T> => ({
    path: "",
    value,
    set: (next) => onChange({ ...content, [stage.topic]: next }),
  });
  return (
    <ProblemsContext value={problems}>
      {spec && <SpecForm at={root(spec)} />}
      {diagnosis && <DiagnosisForm at={root(diagnosis)} />}
      {blueprint && <BlueprintForm at={root(blueprint)} criteria={stage.criteria} />}
    </ProblemsContext>
  );
}

function SpecForm({ at }: { at: Place<Spec> }) {
  const numbers = at.value.stories.flatMap(({ criteria }) =>
    criteria.map(({ id }) => Number(id.match(/\d+$/)?.[0] ?? 0)),
  );
  const criterion = { id: `AC${Math.max(0, ...numbers) + 1}`, text: "" };
  return (
    <>
      <TextGroup label="Problem" at={field(at, "problem")} />
      <Texts title="In scope" noun="item in scope" at={field(at, "in_scope")} />
      <Texts title="Out of scope" noun="item out of scope" at={field(at, "out_of_scope")} />
      <Group title="Stories and acceptance criteria">
        <List noun="story" at={field(at, "stories")} blank={{ title: "", criteria: [criterion] }}>
          {(story, position) => (
            <fieldset aria-label={`Story ${position}`} className="min-w-0 space-y-1.5 rounded-lg border p-2">
              <Text label={`Title of story ${position}`} className="font-semibold" at={field(story, "title")} />
              <List noun="criterion" at={field(story, "criteria")} blank={criterion}>
                {(item, position) => (
                  <div className="flex gap-1.5">
                    <Text mono label={`Id of criterion ${position}`} className="w-18" at={field(item, "id")} />
                    <Text label={`Criterion ${item.value.id}`} className="flex-1" at={field(item, "text")} />
                  </div>
                )}
              </List>
              <ProblemsAt path={story.path} />
            </fieldset>
          )}
        </List>
      </Group>
      <Texts title="Edge cases" noun="edge case" at={field(at, "edge_cases")} />
      <TextGroup label="Technical direction" at={field(at, "technical_direction")} />
      <TextGroup label="Test intent" at={field(at, "test_intent")} />
      <Texts title="Risks" noun="risk" at={field(at, "risks")} />
      <Texts title="Assumptions" noun="assumption" at={field(at, "assumptions")} />
    </>
  );
}

function DiagnosisForm({ at }: { at: Place<Diagnosis> }) {
  return (
    <>
      <TextGroup label="Reproduction" at={field(at, "reproduction")} />
      <TextGroup label="Root cause" at={field(at, "root_cause")} />
      <TextGroup label="Proposed fix" at={field(at, "fix")} />
      <p className="text-sm text-dim">
        A regression test counts only once Ropewalk has seen it fail. Request changes to have another written.
      </p>
    </>
  );
}
