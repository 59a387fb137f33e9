import { useMutation } from "@tanstack/react-query";
import { call, useCall } from "../api";
import { openCard } from "../navigation";
import { Button, ErrorNote, Sheet, toast } from "../ui";
import { DiscardButton } from "./DiscardButton";
import { DraftFields } from "./DraftFields";
import { blankDraft, useDraftForm } from "./form";

export function NewTicketSheet({ project, onClose }: { project: string; onClose: () => void }) {
  const form = useDraftForm(`draft:new:${project}`, project, blankDraft);
  const playing = useCall("Projects", {}).data?.find(({ key }) => key === project)?.playing;
  const create = useMutation({
    mutationFn: async (start: boolean) => call("NewTicket", { project, draft: await form.whole(), start }),
    onSuccess: (ticket, start) => {
      onClose();
      form.forget();
      toast(`${start ? "Started" : "Created"} ${ticket.key}.`, { label: "Open", run: () => openCard(ticket) });
    },
  });
  const untitled = !form.draft.title.trim() && "Give it a title first.";
  const startsNow = playing && form.draft.lane === "loop";
  return (
    <Sheet
      title="New Ticket"
      onClose={onClose}
      onSubmit={() => create.mutate(false)}
      notice={<ErrorNote error={create.error ?? form.preview.error} />}
      footer={
        <>
          <DiscardButton form={form} />
          <Button
            tip="File it and start it now, even while the Loop is paused."
            disabled={untitled || form.preview.data?.cannot_start}
            busy={create.isPending}
            onClick={() => create.mutate(true)}
          >
            Create & Start
          </Button>
          <Button
            type="submit"
            variant="primary"
            tip={startsNow ? "The Loop is playing, so it starts as soon as an agent is free." : "File it in Backlog."}
            keys="Mod Enter"
            disabled={untitled}
            busy={create.isPending}
          >
            Create
          </Button>
        </>
      }
    >
      <DraftFields form={form} />
    </Sheet>
  );
}
