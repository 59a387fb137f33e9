import { Checkbox, Field, Input } from "../ui";
import type { DraftForm } from "./form";
import { TicketPicker } from "./TicketPicker";

interface RelationsProps {
  form: DraftForm;
  self?: string;
}

/** KindFields asks for what only a carrier or a verification needs. */
export function KindFields({ form: { project, draft, change }, self }: RelationsProps) {
  if (draft.kind === "carrier") {
    return (
      <Field label="Branch" hint="Its children build on this branch. The name cannot be changed later.">
        <Input
          placeholder="release/2.0"
          value={draft.carrier_branch ?? ""}
          onChange={(event) => change({ carrier_branch: event.target.value })}
        />
      </Field>
    );
  }
  if (draft.kind !== "verification") return null;
  return (
    <div className="grid grid-cols-3 gap-3">
      <Field label="Tickets to verify">
        <TicketPicker
          project={project}
          self={self}
          keys={draft.linked ?? []}
          onChange={(linked) => change({ linked })}
        />
      </Field>
      <Field label="Environment" className="col-span-2">
        <Input
          placeholder="https://staging.example.com"
          value={draft.environment ?? ""}
          onChange={(event) => change({ environment: event.target.value })}
        />
      </Field>
    </div>
  );
}

export function StackChoice({ checked, onChange }: { checked: boolean; onChange: (stack: boolean) => void }) {
  return (
    <Checkbox label="Stack on the blocker" checked={checked} onChange={onChange}>
      Start from its branch once it is ready to confirm, instead of waiting for its merge.
    </Checkbox>
  );
}
