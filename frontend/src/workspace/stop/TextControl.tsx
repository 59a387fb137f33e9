import { useRef } from "react";
import type { Control, Ticket } from "../../api/generated";
import { ControlButton } from "../../controls";
import { useControlText } from "../../controls/typed";
import { submits, Textarea } from "../../ui";

interface TextControlProps {
  ticket: Ticket;
  control: Control;
  variant: "primary" | "plain";
}

/** TextControl is a control that sends words, with the field for them. */
export function TextControl({ ticket, control, variant }: TextControlProps) {
  const [text, setText] = useControlText(ticket.key, control.action);
  const box = useRef<HTMLDivElement>(null);
  const roomy = variant === "primary" || text !== "";
  return (
    <div ref={box} className="space-y-2">
      <Textarea
        aria-label={control.action === "answer" ? "Your answer" : "Message to the agent"}
        placeholder={control.hint}
        rows={roomy ? 4 : 2}
        className="block resize-none!"
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => {
          if (submits(event)) box.current?.querySelector("button")?.click();
        }}
      />
      <ControlButton
        ticket={ticket}
        control={control}
        variant={variant}
        keys="Mod Enter"
        className="w-full"
        text={text}
        disabled={!text.trim() && "Write something first."}
        onDone={() => setText(undefined)}
      />
    </div>
  );
}
