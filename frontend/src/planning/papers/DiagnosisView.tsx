import type { Diagnosis, Reproduction } from "../../api/generated";
import { Chip, code, duration, Facts, Section } from "../../ui";
import { Prose } from "../parts";

export function DiagnosisView({
  diagnosis,
  reproduction,
}: {
  diagnosis: Diagnosis;
  reproduction?: Reproduction | null;
}) {
  const { test } = diagnosis;
  const result = reproduction?.result;
  return (
    <>
      <Prose title="Reproduction">{diagnosis.reproduction}</Prose>
      <Prose title="Root cause">{diagnosis.root_cause}</Prose>
      <Prose title="Proposed fix">{diagnosis.fix}</Prose>
      {test && (
        <Section title="Regression test">
          <Facts
            of={{
              Files: code(test.files.join("\n")),
              Command: code(test.command),
              "Fails with": code(test.fails_with),
              Intermittent: test.intermittent && "It is run again and again until it fails.",
            }}
          />
        </Section>
      )}
      {result?.command && (
        <Section title="What Ropewalk saw">
          <div className="box space-y-2">
            <div className="flex items-center justify-between gap-2">
              {test ? <Chip tone="ok">Fails before the fix</Chip> : <Chip tone="danger">Test rejected</Chip>}
              <span className="text-sm text-dim">
                Exit {result.exit_code}, after {duration(result.millis)}
              </span>
            </div>
            {result.output && <p className="rounded-md bg-mute p-2">{code(result.output.trimEnd())}</p>}
          </div>
        </Section>
      )}
    </>
  );
}
