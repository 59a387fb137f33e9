import { call, queries, queryOf } from "../api";
import type { Check, SetupDraft, SetupPlan, SetupVersion } from "../api/generated";
import { DocumentEditor } from "../planning/edit/DocumentEditor";
import { field, Group, List, type Place, ProblemsContext, Text, TextGroup, Texts } from "../planning/edit/fields";
import { code, Section } from "../ui";
import { ExclusiveBox } from "./ExclusiveBox";
import { laidOver, lists, openings } from "./parts";
import { useSetupEdit } from "./unsaved";

const draftOf = ({ by, comment, base, at, number, diff, ...draft }: SetupVersion): SetupDraft => draft;

interface PlanEditorProps {
  project: string;
  plan: SetupPlan;
  onClose: () => void;
  onCompare: () => void;
}

/** PlanEditor changes the project's own plan, without what the settings lay over it. */
export function PlanEditor({ project, plan, ...rest }: PlanEditorProps) {
  const [unsaved, setUnsaved] = useSetupEdit(project);
  const latest = plan.versions.at(-1);
  const parts = ["inputs", "probes", "hook_checks", "teardown", "dev", ...openings] as const;
  const replaced = latest ? parts.filter((part) => laidOver(plan.current, latest, part)) : [];
  return (
    <DocumentEditor<SetupDraft>
      {...rest}
      noun="setup plan"
      owner={project}
      latest={{ number: plan.versions.length, yaml: plan.yaml, content: latest ? draftOf(latest) : plan.current }}
      unsaved={unsaved}
      setUnsaved={setUnsaved}
      locked={plan.from_settings ? "The setup and checks settings now stand in for the plan." : undefined}
      redoes={replaced.length > 0 ? `The settings take the place of: ${replaced.join(", ")}.` : undefined}
      send={async ({ number, ...edit }, check_only) => {
        const text = "yaml" in edit ? edit : { plan: edit.content };
        const { problems, current, yaml } = await call("SaveSetupPlan", { project, number, check_only, ...text });
        return { problems, content: current, yaml };
      }}
      onSaved={() => queries.invalidateQueries(queryOf("SetupPlan", { project }))}
      form={(value, problems, set) => (
        <ProblemsContext value={problems}>
          <PlanForm at={{ path: "", value, set }} hooks={plan.hooks} />
        </ProblemsContext>
      )}
    />
  );
}

function PlanForm({ at, hooks }: { at: Place<SetupDraft>; hooks: string[] }) {
  const list = (part: keyof typeof lists) => (
    <Texts key={part} mono title={lists[part].title} noun={lists[part].noun} at={field(at, part)} />
  );
  return (
    <>
      <TextGroup label="Readiness assessment" at={field(at, "summary")} />
      {list("inputs")}
      {list("setup")}
      {list("probes")}
      <Group title="Checks">
        <List<Check> noun="check" at={field(at, "checks")} blank={{ name: "", command: "" }}>
          {(check, position) => (
            <div className="flex items-start gap-1.5">
              <Text label={`Name ${position}`} at={field(check, "name")} className="w-24 shrink-0" />
              <Text mono label={`Command ${position}`} at={field(check, "command")} className="flex-1" />
              <ExclusiveBox
                position={position}
                checked={Boolean(check.value.exclusive)}
                onChange={(on) => field(check, "exclusive").set(on || undefined)}
              />
            </div>
          )}
        </List>
      </Group>
      <Section title="Git hooks">
        <p className="text-dim">{code(hooks.join(", ")) || "None were found in the repository."}</p>
      </Section>
      {list("hook_checks")}
      {list("teardown")}
      <TextGroup mono label="Run app" at={field(at, "dev")} />
      {openings.map(list)}
    </>
  );
}
