import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { Seat } from "../api/generated";
import { SeatFields } from "../settings/SeatPicker";
import { Button, Confirm, Dialog, ErrorNote, Field, Textarea } from "../ui";
import { act, asking, type Press } from "./press";
import { useControlText } from "./typed";

const close = () => asking.set(undefined);

/** ControlQuestion asks for a pressed control's confirmation, text or seat. */
export function ControlQuestion({ pressed }: { pressed: Press }) {
  const { control } = pressed;
  if (!control.confirm) return <InputQuestion pressed={pressed} />;
  const split = control.confirm.indexOf("?") + 1;
  return (
    <Confirm
      danger
      title={control.confirm.slice(0, split) || control.label}
      description={control.confirm.slice(split).trim()}
      action={control.action === "cancel" ? "Cancel ticket" : control.label}
      dismiss="Go back"
      onConfirm={() => act(pressed)}
      onClose={close}
    />
  );
}

function InputQuestion({ pressed }: { pressed: Press }) {
  const { ticket, control } = pressed;
  const [text, setText] = useControlText(ticket.key, control.action);
  const [seat, setSeat] = useState<Seat>("seat" in ticket ? ticket.seat : { agent: "" });
  const wantsText = control.input === "text";
  const send = useMutation({
    mutationFn: () => act({ ...pressed, ...(wantsText ? { text } : { seat }) }),
    onSuccess: () => {
      if (wantsText) setText(undefined);
      close();
    },
  });
  const missing = wantsText ? !text.trim() && "Write something first." : !seat.agent && "Choose an agent first.";
  return (
    <Dialog
      width={wantsText ? "md" : "sm"}
      title={`${control.label}: ${ticket.key}`}
      description={control.hint}
      onClose={close}
      onSubmit={() => send.mutate()}
      footer={
        <>
          <Button onClick={close}>Go back</Button>
          <Button type="submit" variant="primary" disabled={missing} busy={send.isPending}>
            {control.label}
          </Button>
        </>
      }
    >
      {wantsText ? (
        <Field label="Message to the agent">
          <Textarea rows={6} value={text} onChange={(event) => setText(event.target.value)} />
        </Field>
      ) : (
        <SeatFields seat={seat} onChange={setSeat} />
      )}
      <ErrorNote error={send.error} />
    </Dialog>
  );
}
