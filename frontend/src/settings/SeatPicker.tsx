import { Bot, ChevronDown } from "lucide-react";
import { Popover } from "radix-ui";
import { useState } from "react";
import { useCall } from "../api";
import type { Choice, Seat } from "../api/generated";
import { ErrorNote, Field, Select } from "../ui";

interface SeatPickerProps {
  seat: Seat;
  onChange: (seat: Seat) => void;
  /** unset is what the chip reads while nothing is chosen. */
  unset?: string;
}

const ANY_AGENT = "First agent found";
const routes = [
  { id: ":floor", name: "Cheapest (:floor)" },
  { id: ":nitro", name: "Fastest (:nitro)" },
];

export function seatLabel({ agent, model = "", variant = "", effort }: Seat): string {
  return [agent || ANY_AGENT, model + variant, effort].filter(Boolean).join(" · ");
}

/** SeatPicker is a chip that opens the choice of agent, model and effort. The agent is only started once it opens. */
export function SeatPicker({ seat, onChange, unset = ANY_AGENT }: SeatPickerProps) {
  const label = Object.values(seat).some(Boolean) ? seatLabel(seat) : unset;
  return (
    <Popover.Root>
      <Popover.Trigger
        aria-label={`Seat: ${label}`}
        className="inline-flex h-8 w-fit max-w-72 min-w-0 items-center gap-1.5 rounded-full border bg-card px-3 hover:border-edge"
      >
        <Bot aria-hidden className="text-dim" />
        <span className="truncate">{label}</span>
        <ChevronDown aria-hidden className="text-dim" />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label="Seat"
          align="start"
          sideOffset={4}
          collisionPadding={8}
          className="z-60 max-h-(--radix-popover-content-available-height) w-72 space-y-3 overflow-y-auto rounded-lg border border-edge bg-card p-3 shadow-pop outline-none"
        >
          <SeatFields seat={seat} onChange={onChange} unset={unset} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

/** The current value is always among the options, even when the agent does not offer it. */
function optionsOf(none: string, choices: Choice[] = [], current = "") {
  const extra = current && !choices.some(({ id }) => id === current) ? [{ id: current, name: current }] : [];
  return [{ id: "", name: none }, ...choices, ...extra].map(({ id, name }) => ({ value: id, label: name || id }));
}

/** SeatFields is that choice itself. */
export function SeatFields({ seat: initial, onChange, unset = ANY_AGENT }: SeatPickerProps) {
  const [seat, setSeat] = useState(initial);
  const machine = useCall("Machine", {});
  const probe = useCall("ProbeAgent", { name: seat.agent });
  const change = (next: Seat) => {
    setSeat(next);
    onChange(next);
  };
  const installed = machine.data?.agents.filter((agent) => agent.installed) ?? [];
  const agents = installed.map(({ name, title }) => ({ id: name, name: title }));
  const part = (label: string, name: "model" | "effort" | "variant", choices?: Choice[]) => (
    <Field label={label}>
      <Select
        value={seat[name] ?? ""}
        options={optionsOf("The agent's default", choices, seat[name])}
        onChange={(value) => change({ ...seat, [name]: value || undefined })}
      />
    </Field>
  );
  return (
    <>
      <Field label="Agent">
        <Select
          value={seat.agent}
          options={optionsOf(seat.model || seat.effort ? ANY_AGENT : unset, agents, seat.agent)}
          onChange={(agent) => change({ agent })}
        />
      </Field>
      {part("Model", "model", probe.data?.models)}
      {part("Effort", "effort", probe.data?.efforts)}
      {(seat.variant || seat.model?.includes("/")) && part("Routing", "variant", routes)}
      {probe.isFetching && (
        <p role="status" className="text-sm text-dim">
          Asking the agent for its models…
        </p>
      )}
      {probe.data?.signed_in === "no" && (
        <p role="status" className="text-sm text-you wrap-anywhere">
          This agent is signed out. {installed.find(({ name }) => name === seat.agent)?.sign_in}
        </p>
      )}
      <ErrorNote error={machine.error ?? machine.data?.problem ?? probe.error} onRetry={probe.refetch} />
    </>
  );
}
