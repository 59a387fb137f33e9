import { useEffect } from "react";
import type { Control } from "../../api/generated";
import { ControlButton } from "../../controls";
import { PaperStop, useHeldBack } from "../../planning/PaperStop";
import { EditSetupButton, SetupStop, useHeldBySetup } from "../../setup/SetupStop";
import { Ago, Scrollable } from "../../ui";
import { dismissToast, toasts } from "../../ui/toast";
import { Explanation, interviews, type StopProps } from "./Explanation";
import { TextControl } from "./TextControl";

/** StopPanel says why a ticket waits, and holds the controls that answer it. */
export function StopPanel({ ticket, stop, ...place }: StopProps) {
  const [byPaper, bySetup] = [useHeldBack(ticket), useHeldBySetup(ticket)];
  const held = byPaper || bySetup;
  const cancel =
    (stop.reason === "failure" || stop.gate === "blocker") && ticket.controls.find(({ action }) => action === "cancel");
  const controls = ticket.controls
    .filter((control) => control.place === "stop")
    .map((control) => ({ ...control, disabled: control.disabled || held }));
  // An interview's primary action is in its form.
  const variantOf = (control: Control) => (control === controls[0] && !interviews(stop) ? "primary" : "plain");
  const [typed, pressed] = [true, false].map((text) => controls.filter(({ input }) => (input === "text") === text));
  // A refused merge is both the action's error and the stop's, and here it has the better place.
  const repeated = toasts.use().find(({ text }) => text === stop.error?.message);
  useEffect(() => repeated && dismissToast(repeated), [repeated]);
  return (
    <aside aria-label="Why this ticket waits" className="flex w-76 shrink-0 flex-col border-l bg-card xl:w-88">
      <Scrollable className="min-h-0 flex-1 space-y-4 overflow-y-auto px-4 pt-2.5 pb-4">
        <span className="float-right mt-0.75 mb-0! ml-3 text-sm text-dim">
          <Ago time={stop.since} />
        </span>
        <Explanation ticket={ticket} stop={stop} {...place} />
      </Scrollable>
      <div className="shrink-0 space-y-3 border-t p-4 empty:hidden">
        <PaperStop ticket={ticket} {...place} />
        <SetupStop ticket={ticket} {...place} />
        {typed?.map((control) => (
          <TextControl key={control.label} ticket={ticket} control={control} variant={variantOf(control)} />
        ))}
        {Boolean(pressed?.length) && (
          <div className="flex flex-wrap-reverse gap-2">
            {pressed?.map((control) => (
              <ControlButton
                key={control.label}
                ticket={ticket}
                control={control}
                variant={variantOf(control)}
                className={control === controls[0] ? "w-full" : "grow"}
              />
            ))}
            <EditSetupButton ticket={ticket} {...place} />
            {cancel && <ControlButton ticket={ticket} control={cancel} variant="danger" className="grow" />}
          </div>
        )}
      </div>
    </aside>
  );
}
