import { type OnRelease, onReleaseValues } from "../api/generated";
import { Button, Field, Select, Textarea } from "../ui";
import type { DraftForm } from "./form";
import { SpecPreview } from "./SpecPreview";

export const releaseLabels: Record<OnRelease, string> = {
  as_written: "Use as written",
  complete: "Complete if needed",
  rewrite: "Rewrite",
  interview_first: "Interview first",
};

/** CarriedSpec is a draft's written spec, and what starting will do to it. */
export function CarriedSpec({ form: { draft, change, preview } }: { form: DraftForm }) {
  return (
    <>
      <SpecPreview spec={draft.spec}>
        <Button variant="ghost" size="sm" aria-label="Remove the spec" onClick={() => change({ spec: "" })}>
          Remove
        </Button>
      </SpecPreview>
      <Field label="On release" hint={preview.data?.release_caption}>
        <Select
          className="w-48"
          value={draft.on_release}
          options={onReleaseValues.map((value) => ({ value, label: releaseLabels[value] }))}
          onChange={(on_release) => change({ on_release })}
        />
      </Field>
      <Field label="Guidance (optional)" hint={preview.data?.guidance_note}>
        <Textarea rows={2} value={draft.guidance} onChange={(event) => change({ guidance: event.target.value })} />
      </Field>
    </>
  );
}
