import { useMutation } from "@tanstack/react-query";
import { FileText, ImagePlus, X } from "lucide-react";
import { type SyntheticEvent, useRef } from "react";
import { call } from "../api";
import { Button, ErrorNote, Field, FileButton, pastedFiles, readSpec, readUpload, Textarea } from "../ui";
import { PastedImage } from "../ui/PastedImage";
import type { DraftForm } from "./form";

type Files = File[] | Promise<File[]>;

const IMAGE = /!\[[^\]\n]*\]\((image:[\w.]+)\)\n?/g;

/** SeedText is the draft's Markdown, with the images and the spec that can be pasted, dropped or picked. */
export function SeedText({ form: { draft, change, awaited } }: { form: DraftForm }) {
  const area = useRef<HTMLTextAreaElement>(null);
  const addImage = async (file: File) => {
    const { address } = await call("AddImage", await readUpload(file));
    change(({ body }) => {
      const at = area.current && area.current === document.activeElement ? area.current.selectionEnd : body.length;
      const before = body.slice(0, at).replace(/[^\n]$/, "$&\n");
      return { body: `${before}![pasted image](${address})\n${body.slice(at)}` };
    });
  };
  const addAll = async (files: Files) => {
    for (const file of await files) {
      if (file.type.startsWith("image/")) await addImage(file);
      else change({ spec: await readSpec(file) });
    }
  };
  const add = useMutation({ mutationFn: (files: Files) => awaited(addAll(files)) });
  const take = (event: SyntheticEvent, { files }: DataTransfer) => {
    if (files.length === 0) return;
    event.preventDefault();
    add.mutate([...files]);
  };
  const remove = (gone: string) =>
    change({ body: draft.body.replace(IMAGE, (whole, address) => (address === gone ? "" : whole)) });
  const images = [...new Set([...draft.body.matchAll(IMAGE)].flatMap((match) => match[1] ?? []))];
  return (
    <div className="space-y-1.5">
      <Field label="Seed text">
        <Textarea
          ref={area}
          rows={draft.spec ? 2 : 5}
          className="[@media(height<720px)]:h-14"
          placeholder="A few lines are enough. Markdown and pasted images work."
          value={draft.body}
          onChange={(event) => change({ body: event.target.value })}
          onPaste={(event) => pastedFiles(event, add.mutate)}
          onDrop={(event) => take(event, event.dataTransfer)}
        />
      </Field>
      {images.length > 0 && (
        <ul aria-label="Images" className="flex flex-wrap gap-2">
          {images.map((address, at) => (
            <li key={address} className="flex items-start gap-0.5 rounded-md border p-1">
              <PastedImage address={address} alt={`Pasted ${at + 1}`} className="h-12 w-18 rounded object-cover" />
              <Button
                variant="ghost"
                size="sm"
                icon={X}
                label={`Remove image ${at + 1}`}
                onClick={() => remove(address)}
              />
            </li>
          ))}
        </ul>
      )}
      <div className="-mb-1.5 -ml-2 flex">
        <FileButton icon={ImagePlus} accept="image/png,image/jpeg,image/gif,image/webp" onPick={add.mutate}>
          Add an image
        </FileButton>
        <FileButton
          icon={FileText}
          tip="Carry a spec that you have written, from a Markdown file."
          accept=".md,.markdown,.txt,text/markdown,text/plain"
          onPick={add.mutate}
        >
          {draft.spec ? "Replace the spec" : "Attach a spec"}
        </FileButton>
      </div>
      <ErrorNote error={add.error} className="mt-3" />
    </div>
  );
}
