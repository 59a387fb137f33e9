import { FileText, ImageIcon, Link2, Paperclip, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { call, useCall } from "../../api";
import type { QAEntry } from "../../api/generated";
import { Button, bytesOf, code, Dialog, Link, ReadState, toastError } from "../../ui";

const IMAGE = /\.(png|jpe?g|gif|webp)$/;
const TEXT = /\.(txt|log|md|json|csv|xml|ya?ml|html|har)$/;
/** A preview decodes this much Base64, which is 150 kB of text. */
const PREVIEWED = 200_000;

const previewIcon = (name: string) => (IMAGE.test(name) ? ImageIcon : TEXT.test(name) ? FileText : undefined);

/** A stored name starts with a hash of the content. */
const titleOf = (name: string) => name.replace(/^[0-9a-f]{8}-/, "");

interface EvidenceListProps {
  ticketKey: string;
  entry: QAEntry;
  onChange?: (change: (entry: QAEntry) => Partial<QAEntry>) => void;
}

export function EvidenceList({ ticketKey, entry, onChange }: EvidenceListProps) {
  const [shown, show] = useState<string>();
  if (entry.links.length + entry.files.length === 0) return null;
  const open = (name: string) =>
    previewIcon(name) ? show(name) : call("OpenWorktree", { key: ticketKey, with: "evidence" }).catch(toastError);
  const piece = (list: "links" | "files", name: string, content: ReactNode) => (
    <li key={name} className="flex h-7 max-w-full items-center gap-1.5 rounded-md border px-2 text-sm">
      {content}
      {onChange && (
        <Button
          variant="ghost"
          size="sm"
          icon={X}
          label={`Remove ${titleOf(name)}`}
          className="-mr-1.5"
          onClick={() => onChange((now) => ({ [list]: now[list].filter((other) => other !== name) }))}
        />
      )}
    </li>
  );
  return (
    <>
      <ul aria-label="Evidence" className="flex flex-wrap gap-1.5 [&_li>svg]:text-dim">
        {entry.links.map((link) =>
          piece(
            "links",
            link,
            <>
              <Link2 aria-hidden />
              <Link href={link} className="truncate leading-6 underline underline-offset-2">
                {link}
              </Link>
            </>,
          ),
        )}
        {entry.files.map((name) => piece("files", name, <FileName name={name} onOpen={() => open(name)} />))}
      </ul>
      {shown && <Preview ticketKey={ticketKey} name={shown} onClose={() => show(undefined)} />}
    </>
  );
}

function FileName({ name, onOpen }: { name: string; onOpen: () => void }) {
  const Icon = previewIcon(name) ?? Paperclip;
  return (
    <>
      <Icon aria-hidden />
      <button
        type="button"
        data-tip={previewIcon(name) ? undefined : "Open the folder that holds it."}
        className="truncate leading-6 underline underline-offset-2"
        onClick={onOpen}
      >
        {titleOf(name)}
      </button>
    </>
  );
}

function Preview({ ticketKey: key, name, onClose }: { ticketKey: string; name: string; onClose: () => void }) {
  const read = useCall("Evidence", { key, name });
  const file = read.data;
  const data = file?.data ?? "";
  const text = () => new TextDecoder().decode(bytesOf(data.slice(0, PREVIEWED)));
  return (
    <Dialog width="lg" title={titleOf(name)} onClose={onClose}>
      <ReadState bare of={read} what="the file" />
      {file &&
        (file.mime?.startsWith("image/") ? (
          <img src={`data:${file.mime};base64,${data}`} alt={titleOf(name)} className="self-center rounded-md border" />
        ) : (
          <>
            <p className="rounded-md bg-mute p-2">{code(text()) || "The file is empty."}</p>
            {data.length > PREVIEWED && <p className="text-dim">Only its start is shown.</p>}
          </>
        ))}
    </Dialog>
  );
}
