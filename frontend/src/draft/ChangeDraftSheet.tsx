import { useMutation } from "@tanstack/react-query";
import { call, queries, queryOf, useCall } from "../api";
import type { Ticket } from "../api/generated";
import { Button, Dialog, ErrorNote, Sheet } from "../ui";
import { DiscardButton } from "./DiscardButton";
import { Choices, DraftFields, Overrides } from "./DraftFields";
import { useDraftForm } from "./form";

const titles = { text: "Edit Draft", settings: "Configure Draft" };

interface ChangeProps {
  part: keyof typeof titles;
  onClose: () => void;
}

/** ChangeDraftSheet edits a draft's text, or the settings that it will start with. */
export function ChangeDraftSheet({ ticketKey, ...sheet }: ChangeProps & { ticketKey: string }) {
  const { data: ticket, error, refetch } = useCall("Ticket", { key: ticketKey });
  if (ticket) return <Change ticket={ticket} {...sheet} />;
  return (
    <Dialog open={Boolean(error)} title={titles[sheet.part]} onClose={sheet.onClose}>
      <ErrorNote error={error} onRetry={refetch} />
    </Dialog>
  );
}

function Change({ ticket, part, onClose }: ChangeProps & { ticket: Ticket }) {
  const { key } = ticket;
  const form = useDraftForm(`draft:${part}:${key}`, ticket.project, ticket.draft);
  const save = useMutation({
    mutationFn: async () => call("EditDraft", { key, draft: await form.whole() }),
    onSuccess: (saved) => {
      queries.setQueryData(queryOf("Ticket", { key }).queryKey, saved);
      onClose();
      form.forget();
    },
  });
  const started = !ticket.is_draft && `${key} has started, so its text and settings are locked.`;
  return (
    <Sheet
      title={`${titles[part]} ${key}`}
      onClose={onClose}
      onSubmit={() => save.mutate()}
      notice={<ErrorNote error={started || (save.error ?? form.preview.error)} />}
      footer={
        <>
          <DiscardButton form={form} />
          <Button
            type="submit"
            variant="primary"
            keys="Mod Enter"
            tip="Save the draft."
            disabled={started || (!form.draft.title.trim() && "Give it a title first.")}
            busy={save.isPending}
          >
            Save
          </Button>
        </>
      }
    >
      {part === "text" ? (
        <DraftFields form={form} self={key} />
      ) : (
        <>
          <Choices form={form} />
          <Overrides form={form} />
        </>
      )}
    </Sheet>
  );
}
