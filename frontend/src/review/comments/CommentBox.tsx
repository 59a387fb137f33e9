import { useMutation } from "@tanstack/react-query";
import { Pencil, Trash2 } from "lucide-react";
import { useRef } from "react";
import { flushSync } from "react-dom";
import { call, queries, queryOf } from "../../api";
import type { Comment } from "../../api/generated";
import { Button, code, ErrorNote, GrowingText, submits, toast, toastError } from "../../ui";
import { lineName, placeOf, type Thread, useDrafts } from "./drafts";

async function setComment(key: string, comment: Comment) {
  await call("SetComment", { key, ...comment });
  await queries.invalidateQueries(queryOf("Ticket", { key }));
}

const squeezed = (text: string) => text.replace(/[\s…]/g, "");

/** focusComment puts the caret at the end of a comment's field. */
export function focusComment(within: Element | null, comment: Comment) {
  const field = within?.querySelector<HTMLTextAreaElement>(`[data-place="${CSS.escape(placeOf(comment))}"] textarea`);
  field?.focus();
  field?.setSelectionRange(field.value.length, field.value.length);
}

interface CommentBoxProps extends Thread {
  ticketKey: string;
  /** beside is the text of the line that it is drawn under. Away from the diff there is none. */
  beside?: string;
  /** onLeave takes the focus when the box no longer needs it. */
  onLeave?: () => void;
}

/** CommentBox is the user's comment on one line, to read or to write. */
export function CommentBox({ ticketKey, saved, draft, beside, onLeave }: CommentBoxProps) {
  const { write, drop } = useDrafts(ticketKey);
  const box = useRef<HTMLDivElement>(null);
  const close = (closed: Comment) => {
    onLeave?.();
    drop(closed);
  };
  const send = useMutation({
    mutationFn: (next: Comment) => setComment(ticketKey, next),
    onSuccess: (_, next) => close(next),
  });
  const comment = draft ?? saved;
  if (!comment) return null;
  const name = `${lineName(comment)} of ${comment.path}`;
  const remove = async () => {
    await send.mutateAsync({ ...comment, text: "" });
    toast("Comment removed.", { label: "Undo", run: () => void setComment(ticketKey, comment).catch(toastError) });
  };
  const edit = () => {
    flushSync(() => write(comment));
    focusComment(box.current?.parentElement ?? null, comment);
  };
  // Another diff, or a later bead, can have other text under the same number. An excerpt is kept tidied and short.
  const quoted = beside === undefined || !squeezed(beside).startsWith(squeezed(comment.excerpt));
  return (
    <div ref={box} data-place={placeOf(comment)} className="box space-y-1.5 py-2">
      <div className="flex min-h-6 items-center gap-1">
        <span className="min-w-0 flex-1 text-sm text-dim wrap-anywhere">
          {beside === undefined ? `On ${name}` : `You, on ${lineName(comment)}`}
        </span>
        {!draft && (
          <>
            <Button variant="ghost" size="sm" icon={Pencil} label={`Edit the comment on ${name}`} onClick={edit} />
            <Button
              variant="ghost"
              size="sm"
              icon={Trash2}
              label={`Remove the comment on ${name}`}
              busy={send.isPending}
              onClick={() => remove().catch(() => {})}
            />
          </>
        )}
      </div>
      {quoted && comment.excerpt && <p className="border-l-2 border-edge pl-2 text-dim">{code(comment.excerpt)}</p>}
      {draft ? (
        <>
          <GrowingText
            aria-label={`Comment on ${name}`}
            placeholder="What should change here?"
            className="min-h-13"
            value={draft.text}
            readOnly={send.isPending}
            onChange={({ target }) => write({ ...draft, text: target.value })}
            onKeyDown={(event) => {
              if (submits(event)) {
                event.stopPropagation();
                if (draft.text.trim()) send.mutate(draft);
              }
              // Escape never throws typed text away.
              if (event.key === "Escape") draft.text === (saved?.text ?? "") ? close(draft) : onLeave?.();
            }}
          />
          <div className="flex justify-end gap-2">
            <Button size="sm" onClick={() => close(draft)}>
              Discard
            </Button>
            <Button
              size="sm"
              variant="primary"
              keys="Mod Enter"
              disabled={!draft.text.trim() && "Write something first."}
              busy={send.isPending}
              onClick={() => send.mutate(draft)}
            >
              Save comment
            </Button>
          </div>
        </>
      ) : (
        <p className="whitespace-pre-wrap wrap-anywhere">{comment.text}</p>
      )}
      <ErrorNote error={send.error} />
    </div>
  );
}
