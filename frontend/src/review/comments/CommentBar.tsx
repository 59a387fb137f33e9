import { MessageSquare } from "lucide-react";
import { useState } from "react";
import { useSend } from "../../api";
import type { Ticket } from "../../api/generated";
import { Button, count, Dialog, ErrorNote, Notice, Segmented, toast } from "../../ui";
import { CommentBox } from "./CommentBox";
import { threadsOf, useDrafts } from "./drafts";

/** useWaiting words the comments that have not gone back yet. It is empty when there are none. */
function useWaiting({ key, comments, column }: Ticket) {
  const unsaved = useDrafts(key).drafts.filter(({ text }) => text.trim());
  const threads = threadsOf(comments, unsaved);
  const words = `${count(threads.size, "line comment")}${unsaved.length > 0 ? `, ${unsaved.length} not saved` : ""}`;
  return { unsaved, waiting: threads.size > 0 && column !== "done" ? words : "" };
}

/** UnsentComments keeps a decision from passing over comments unnoticed. */
export function UnsentComments({ ticket }: { ticket: Ticket }) {
  const { waiting } = useWaiting(ticket);
  return waiting && <Notice title={`Not sent back yet: ${waiting}.`} />;
}

/** CommentBar counts the comments of all a ticket's diffs, and sends them back. */
export function CommentBar({ ticket }: { ticket: Ticket }) {
  const { waiting } = useWaiting(ticket);
  const [open, setOpen] = useState(false);
  return (
    <>
      {waiting && (
        <div className="flex h-11 shrink-0 items-center gap-2 border-t bg-card px-4">
          <MessageSquare aria-hidden className="text-dim" />
          <span className="min-w-0 flex-1 truncate font-medium">{waiting}</span>
          <Button size="sm" onClick={() => setOpen(true)}>
            Send back…
          </Button>
        </div>
      )}
      {open && <SendDialog ticket={ticket} onClose={() => setOpen(false)} />}
    </>
  );
}

const groupings = [
  { value: "file", label: "One bead for each file" },
  { value: "combined", label: "One bead for all" },
] as const;

function SendDialog({ ticket, onClose }: { ticket: Ticket; onClose: () => void }) {
  const { key, comments } = ticket;
  const { unsaved } = useWaiting(ticket);
  const threads = threadsOf(comments, useDrafts(key).drafts);
  const [grouping, setGrouping] = useState<(typeof groupings)[number]["value"]>("file");
  const send = useSend("SendComments");
  const files = new Set(comments.map(({ path }) => path)).size;
  const combined = files > 1 && grouping === "combined";
  const beads = count(combined ? 1 : Math.max(files, 1), "bead");
  const submit = async () => {
    await send.mutateAsync({ key, combined });
    toast(`Sent back as ${beads}.`);
    onClose();
  };
  const held =
    (unsaved.length > 0 && "Save or discard the comments that you are writing.") ||
    (comments.length === 0 && "There is no comment to send.");
  return (
    <Dialog
      width="md"
      title="Send line comments back"
      description="An agent works through them, and the ticket is then tested again."
      onClose={onClose}
      onSubmit={() => submit().catch(() => {})}
      notice={<ErrorNote error={send.error} />}
      footer={
        <>
          {files > 1 && <Segmented label="Beads" value={grouping} options={groupings} onChange={setGrouping} />}
          <Button className="ml-auto" onClick={onClose}>
            Not yet
          </Button>
          <Button type="submit" variant="primary" disabled={ticket.comments_lock || held} busy={send.isPending}>
            Send as {beads}
          </Button>
        </>
      }
    >
      <div className="space-y-2">
        {[...threads.keys()].sort(new Intl.Collator("en", { numeric: true }).compare).map((place) => (
          <CommentBox key={place} ticketKey={key} {...threads.get(place)} />
        ))}
      </div>
    </Dialog>
  );
}
