import { useMutation } from "@tanstack/react-query";
import clsx from "clsx";
import { Paperclip } from "lucide-react";
import { useState } from "react";
import { call, useRemembered } from "../../api";
import { type QAEntry, type QAItem, qAStatusValues } from "../../api/generated";
import {
  capital,
  ErrorNote,
  FileButton,
  GrowingText,
  Input,
  Markdown,
  pastedFiles,
  readUpload,
  Segmented,
} from "../../ui";
import { awaited, enter } from "./autosave";
import { EvidenceList } from "./EvidenceList";
import { StatusChip, statuses } from "./statuses";

const options = qAStatusValues.map((value) => ({ value, label: capital(value), hint: statuses[value].hint }));

interface ItemCardProps {
  ticketKey: string;
  round: number;
  number: number;
  item: QAItem;
  entry: QAEntry;
  open: boolean;
}

export function ItemCard(props: ItemCardProps) {
  const { ticketKey: key, round, number, item, entry, open } = props;
  const [dragging, setDragging] = useState(false);
  const addAll = async (files: File[] | Promise<File[]>) => {
    for (const file of await files) {
      const { name } = await call("AddEvidence", { key, name: file.name, ...(await readUpload(file)) });
      enter(key, number, (now) => ({ files: [...new Set([...now.files, name])] }));
    }
  };
  const attach = useMutation({ mutationFn: (files: File[] | Promise<File[]>) => awaited(addAll(files)) });
  return (
    <section
      aria-label={open ? `Item ${number}` : `Item ${number} of round ${round}`}
      className={clsx("divide-y rounded-lg border bg-card", dragging && "border-ink")}
      onPaste={(event) => open && pastedFiles(event, attach.mutate)}
      onDragOver={(event) => {
        if (!open || !event.dataTransfer.types.includes("Files")) return;
        event.preventDefault();
        setDragging(true);
      }}
      onDragLeave={() => setDragging(false)}
      onDrop={(event) => {
        setDragging(false);
        if (!open || event.dataTransfer.files.length === 0) return;
        event.preventDefault();
        attach.mutate([...event.dataTransfer.files]);
      }}
    >
      <div className="space-y-1.5 px-3 py-2.5">
        <div className="flex items-baseline gap-2">
          <span className="key">{number}</span>
          <h4 className="min-w-0 flex-1 font-semibold wrap-anywhere">{item.title}</h4>
          <span className="key whitespace-normal">{item.criteria.join(" ")}</span>
          {!open && <StatusChip status={entry.status} />}
        </div>
        <ol className="list-decimal space-y-0.5 pl-8 marker:text-dim">
          {[...item.steps.entries()].map(([position, step]) => (
            <li key={position}>
              <Markdown>{step}</Markdown>
            </li>
          ))}
        </ol>
        <div className="flex gap-2 pl-4">
          <span className="text-dim">Expected</span>
          <Markdown>{item.expected}</Markdown>
        </div>
      </div>
      <div className="space-y-2 px-3 py-2.5 empty:hidden">
        {open ? (
          <Fields {...props} attaching={attach.isPending} onAttach={attach.mutate} />
        ) : (
          entry.note && <p className="whitespace-pre-wrap wrap-anywhere">{entry.note}</p>
        )}
        <EvidenceList ticketKey={key} entry={entry} onChange={open ? (edit) => enter(key, number, edit) : undefined} />
        <ErrorNote error={attach.error} />
      </div>
    </section>
  );
}

function Fields(props: ItemCardProps & { attaching: boolean; onAttach: (files: File[]) => void }) {
  const { ticketKey: key, round, number, entry, attaching, onAttach } = props;
  // Saving trims a note, which must not happen under the caret.
  const [typing, setTyping] = useState<string>();
  const [link, setLink] = useRemembered(`qa-link:${key}:${round}:${number}`, "");
  const [refused, setRefused] = useState(false);
  const lacksNote = entry.status === "fail" && !entry.note.trim();
  const addLink = () => {
    const address = link.trim();
    const valid = /^https?:\/\/[^\s/]\S*$/i.test(address);
    setRefused(address !== "" && !valid);
    if (!valid) return;
    enter(key, number, ({ links }) => ({ links: [...new Set([...links, address])] }));
    setLink(undefined);
  };
  return (
    <>
      <Segmented
        label="Status"
        value={entry.status}
        options={options}
        onChange={(status) => enter(key, number, () => ({ status }))}
      />
      <GrowingText
        aria-label="Note"
        aria-invalid={lacksNote}
        aria-required={entry.status === "fail"}
        placeholder={entry.status === "fail" ? "What went wrong?" : "A note, or a pasted screenshot"}
        value={typing ?? entry.note}
        onChange={({ target: { value: note } }) => {
          setTyping(note);
          enter(key, number, () => ({ note }));
        }}
        onBlur={() => setTyping(undefined)}
      />
      {lacksNote && <p className="text-sm text-bad">A failure needs a note, since its fix starts from that.</p>}
      <div className="flex gap-2">
        <Input
          aria-label="Add a link"
          aria-invalid={refused}
          placeholder="Add a link, with Enter"
          className="aria-invalid:border-bad"
          value={link}
          onChange={({ target }) => setLink(target.value)}
          onKeyDown={(event) => event.key === "Enter" && addLink()}
          onBlur={addLink}
        />
        <FileButton multiple variant="plain" size="md" icon={Paperclip} busy={attaching} onPick={onAttach}>
          Attach files
        </FileButton>
      </div>
      {refused && <p className="text-sm text-bad">A link starts with https:// or http://, and has no spaces.</p>}
    </>
  );
}
