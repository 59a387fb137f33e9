import type { CriterionChange } from "../api/generated";
import { Rows, Section } from "../ui";

/** Revised lists the changes to the criteria that a document, as it was approved, does not show. */
export function Revised({ changes }: { changes: CriterionChange[] }) {
  if (changes.length === 0) return null;
  return (
    <Section title="Revised since it was approved">
      <Rows of={changes}>
        {({ id, was, now }) => (
          <div className="flex gap-3">
            <span className="key leading-5">{id}</span>
            <div className="min-w-0 whitespace-pre-line">
              {was && <del className="block text-dim">{was}</del>}
              {now && <ins className="block no-underline">{now}</ins>}
            </div>
          </div>
        )}
      </Rows>
    </Section>
  );
}
