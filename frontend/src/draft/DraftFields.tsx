import type { ReactNode } from "react";
import { depthValues, ticketKindValues } from "../api/generated";
import { lanes } from "../controls/LanePicker";
import { IssueSource } from "../intake/IssueSource";
import { builds } from "../kinds";
import { SeatPicker } from "../settings/SeatPicker";
import { SettingRows } from "../settings/SettingRows";
import { capital, count, Field, Fold, Input, Notice, ReadState, Segmented, Select, toastError } from "../ui";
import { CarriedSpec } from "./CarriedSpec";
import type { DraftForm } from "./form";
import { KindFields, StackChoice } from "./Relations";
import { SeedText } from "./SeedText";
import { TicketPicker } from "./TicketPicker";

const optionsOf = <T extends string>(values: readonly T[]) => values.map((value) => ({ value, label: capital(value) }));

const priorities = ["1 (first)", "2", "3 (normal)", "4", "5 (last)"].map((label, at) => ({
  value: String(at + 1),
  label,
}));

/** DraftFields is everything that a draft holds. Self is its own key, once it has one. */
export function DraftFields({ form, self }: { form: DraftForm; self?: string }) {
  const { project, draft, change } = form;

  const overridden = Object.keys(draft.overrides ?? {}).length;
  return (
    <>
      <IssueSource form={form} />
      <Field label="Title">
        <Input
          placeholder="What should change?"
          value={draft.title}
          onChange={(event) => change({ title: event.target.value })}
        />
      </Field>
      <SeedText form={form} />
      {draft.spec && <CarriedSpec form={form} />}
      <Choices form={form} />
      <KindFields form={form} self={self} />
      <div className="grid grid-cols-3 gap-3">
        <Field label="Blocked by">
          <TicketPicker
            project={project}
            self={self}
            keys={draft.blocked_by ?? []}
            onChange={(blocked_by) => change({ blocked_by })}
          />
        </Field>
        <Field label="Parent">
          <TicketPicker
            project={project}
            self={self}
            keys={draft.parent ? [draft.parent] : []}
            onChange={(keys) => change({ parent: keys.at(-1) ?? "" })}
          />
        </Field>
        <Field label="Labels">
          <Input
            placeholder="Separate with commas"
            value={(draft.labels ?? []).join(",")}
            onChange={(event) => change({ labels: event.target.value.split(",") })}
          />
        </Field>
      </div>
      {/* It is always there: appearing as the picker loses focus would move the button that is being pressed. */}
      <StackChoice checked={draft.stack ?? false} onChange={(stack) => change({ stack })} />
      <Fold title={overridden > 0 ? `Advanced · ${count(overridden, "override")}` : "Advanced"}>
        <Overrides form={form} />
      </Fold>
    </>
  );
}

/** Choices says how a draft is run. */
export function Choices({ form: { draft, change, preview, override } }: { form: DraftForm }) {
  const planned = builds(draft.kind) ? undefined : "hidden!";
  return (
    <div className="grid grid-cols-3 gap-x-3 gap-y-4">
      <Field label="Kind">
        <Select value={draft.kind} options={optionsOf(ticketKindValues)} onChange={(kind) => change({ kind })} />
      </Field>
      <Field label="Depth" className={planned}>
        <Select value={draft.depth} options={optionsOf(depthValues)} onChange={(depth) => change({ depth })} />
      </Field>
      <Field label="Priority">
        <Select
          value={String(draft.priority)}
          options={priorities}
          onChange={(priority) => change({ priority: Number(priority) })}
        />
      </Field>
      <Captioned caption="Lane">
        <Segmented label="Lane" value={draft.lane} options={lanes} onChange={(lane) => change({ lane })} />
      </Captioned>
      <Captioned caption="Seat for the interview" className={planned}>
        <SeatPicker
          seat={preview.data?.interviewer ?? { agent: "" }}
          onChange={(seat) => override("interviewer", JSON.stringify(seat)).catch(toastError)}
        />
      </Captioned>
      {preview.data?.cannot_start && <Notice title={preview.data.cannot_start} className="col-span-full" />}
    </div>
  );
}

/** Captioned lines a control that names itself up with the Fields around it. */
function Captioned({
  caption,
  className = "",
  children,
}: {
  caption: string;
  className?: string;
  children: ReactNode;
}) {
  return (
    <div className={`flex min-w-0 flex-col gap-1 nth-5:col-span-2 ${className}`}>
      <span aria-hidden className="text-sm font-medium">
        {caption}
      </span>
      {children}
    </div>
  );
}

export function Overrides({ form: { preview, override } }: { form: DraftForm }) {
  if (preview.data) return <SettingRows rows={preview.data.rows} onChange={override} />;
  return preview.isPending && <ReadState bare of={preview} what="the settings" />;
}
