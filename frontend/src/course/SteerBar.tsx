import { CornerDownLeft } from "lucide-react";
import { useState } from "react";
import { useSend } from "../api";
import type { Ticket } from "../api/generated";
import { useControlText } from "../controls/typed";
import { Button, Chip, ErrorNote, GrowingText, Select } from "../ui";

/** SteerBar sends a message to the agents at work, and shows those that they have yet to hear. */
export function SteerBar({ ticket }: { ticket: Ticket }) {
  const { key, runs, steers, controls } = ticket;
  const [text, setText] = useControlText(key, "steer");
  const [picked, setPicked] = useState("");
  const send = useSend("Act");
  const control = controls.find(({ action }) => action === "steer");
  const unheard = ticket.column === "done" ? [] : steers.filter(({ heard }) => !heard);
  // Words that were being typed when the agent finished stay in view.
  if (!control && unheard.length === 0 && !text) return null;
  const agents = runs.filter(({ status, seat }) => status === "running" && seat);
  const step = agents.some((run) => run.step === picked) ? picked : "";
  const titleOf = (name: string) => runs.findLast((run) => run.step === name)?.title;
  const unsendable = control ? !text.trim() && "Write something first." : "No agent is at work now.";
  const steer = () =>
    unsendable ||
    send.isPending ||
    send.mutate({ key, action: "steer", text, step }, { onSuccess: () => setText(undefined) });
  return (
    <section aria-label="Steer" className="shrink-0 space-y-2 border-t bg-card px-4 py-2.5">
      {unheard.length > 0 && (
        <ul className="max-h-20 space-y-1 overflow-y-auto text-sm">
          {unheard.map(({ at, step, text }) => (
            <li key={at + step} className="flex items-center gap-2">
              <Chip>At its next turn</Chip>
              {agents.length > 1 && <span className="max-w-48 shrink-0 truncate text-dim">{titleOf(step)}</span>}
              <span className="truncate" data-tip={text}>
                {text}
              </span>
            </li>
          ))}
        </ul>
      )}
      <ErrorNote error={send.error} />
      {(control || text) && (
        <div className="flex items-end gap-2">
          <GrowingText
            capped
            aria-label="Message to the running agent"
            placeholder="Tell the agent something. It hears it at its next turn."
            className="flex-1"
            value={text}
            onChange={(event) => setText(event.target.value)}
            onKeyDown={(event) => {
              if (event.key !== "Enter" || event.shiftKey) return;
              event.preventDefault();
              steer();
            }}
          />
          {agents.length > 1 && (
            <Select
              aria-label="Who hears it"
              className="w-40 shrink-0"
              value={step}
              onChange={setPicked}
              options={[
                { value: "", label: `All ${agents.length} agents` },
                ...agents.map((run) => ({ value: run.step, label: run.title })),
              ]}
            />
          )}
          <Button icon={CornerDownLeft} tip={control?.hint} disabled={unsendable} busy={send.isPending} onClick={steer}>
            Steer
          </Button>
        </div>
      )}
    </section>
  );
}
