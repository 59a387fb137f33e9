import type { Finding, Grade } from "../api/generated";
import { Chip, type ChipTone, capital, Rows, Section, Ticks } from "../ui";
import { useShows } from "./stop/inView";

const grades: Record<Grade, ChipTone> = { pass: "ok", warning: "attention", failure: "danger" };

export function Findings({ of }: { of: Finding[] | null }) {
  return (
    <Rows of={of} empty="Nothing to report.">
      {({ name, grade, text }) => (
        <>
          <div className="flex items-center justify-between gap-2">
            <span className="font-medium">{name}</span>
            <Chip tone={grades[grade]}>{capital(grade)}</Chip>
          </div>
          <p className="whitespace-pre-line text-dim wrap-anywhere">
            <Ticks>{text}</Ticks>
          </p>
        </>
      )}
    </Rows>
  );
}

export function Audit({ of }: { of: Finding[] | null }) {
  useShows("audit");
  return (
    <Section title="Audit">
      <Findings of={of} />
    </Section>
  );
}
