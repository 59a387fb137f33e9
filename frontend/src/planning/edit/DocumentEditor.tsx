import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { Problem } from "../../api/generated";
import { Button, Confirm, Document, deferred, ErrorNote, Notice, Segmented, toast, useSettled } from "../../ui";
import { Problems } from "./Problems";

const YamlEditor = deferred(() => import("./YamlEditor").then((module) => module.YamlEditor), { ahead: false });

const modes = [
  { value: "form", label: "Form" },
  { value: "yaml", label: "YAML" },
] as const;

type Mode = (typeof modes)[number]["value"];

/** Edit is an unsaved change to one version of a document, in the form that the user is working in. */
export type Edit<C> = { number: number } & ({ yaml: string } | { content: C });

interface DocumentEditorProps<C> {
  /** noun names the document, as in "Edit the spec". Owner tells it from others of its kind. */
  noun: string;
  owner: string;
  latest: { number: number; yaml: string; content: C };
  unsaved: Edit<C> | undefined;
  setUnsaved: (edit: Edit<C> | undefined) => void;
  /** send saves an edit, or only checks it. It answers with the edit in both forms. */
  send: (edit: Edit<C>, checkOnly: boolean) => Promise<{ problems: Problem[]; content: C; yaml: string }>;
  /** Without a form there is only YAML. */
  form?: (content: C, problems: Problem[], onChange: (content: C) => void) => ReactNode;
  /** locked says why it cannot be saved now, and redoes what saving sets off. */
  locked?: string;
  redoes?: string;
  onSaved: () => Promise<void>;
  onClose: () => void;
  onCompare: () => void;
}

function untouched<C>({ number, yaml, content }: DocumentEditorProps<C>["latest"], mode: Mode): Edit<C> {
  return mode === "yaml" ? { number, yaml } : { number, content };
}

/** DocumentEditor changes a document as a form or as YAML. The edit is kept until it is saved or discarded, whatever happens. */
export function DocumentEditor<C>(props: DocumentEditorProps<C>) {
  const { noun, owner, latest, unsaved, setUnsaved, send, form, locked, redoes, onSaved, onClose, onCompare } = props;
  const [chosen, setChosen] = useState<Mode>(form ? "form" : "yaml");
  const [discarding, setDiscarding] = useState(false);
  const [sought, seek] = useState<Problem>();
  const edit = unsaved ?? untouched(latest, chosen);
  const mode = "yaml" in edit ? "yaml" : "form";
  const stale = edit.number !== latest.number;

  const check = (edit?: Edit<C>) => edit && send(edit, true);
  const paused = useSettled(unsaved);
  const checked = useQuery({
    queryKey: ["CheckPaper", { owner, noun, paused }],
    queryFn: async () => ({ ...paused, problems: (await check(paused))?.problems ?? [] }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const problems = checked.data?.problems ?? [];

  const close = () => {
    setUnsaved(undefined);
    onClose();
  };
  const save = useMutation({
    mutationFn: async () => {
      const { problems } = await send(edit, false);
      if (problems.length > 0) throw new Error("It was not saved. Mend its problems first.");
      await onSaved();
      close();
      toast(`The ${noun} is saved.`);
    },
  });
  const convert = useMutation({
    mutationFn: async (next: Mode) => {
      const both = await check(unsaved);
      // A problem with no path means that part of the text could not be read, and the form would lose that part.
      if (next === "form" && both?.problems.some(({ path }) => !path))
        throw new Error("The form cannot show this YAML until its problems are mended.");
      setChosen(next);
      if (both)
        setUnsaved({ number: edit.number, ...(next === "yaml" ? { yaml: both.yaml } : { content: both.content }) });
    },
  });
  const change = (next: Edit<C>) => {
    // While it saves, a keystroke would be lost with the edit that it belongs to.
    if (save.isPending) return;
    save.reset();
    convert.reset();
    setChosen(mode);
    seek(undefined);
    setUnsaved(JSON.stringify(next) === JSON.stringify(untouched(latest, mode)) ? undefined : next);
  };
  const cannotSave = locked || (!unsaved && "Nothing has changed.") || (stale && "Decide about the new version first.");
  return (
    <form
      aria-label={`Edit the ${noun}`}
      className="flex min-h-0 flex-1 flex-col"
      onSubmit={(event) => event.preventDefault()}
      onKeyDown={(event) => {
        if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
        event.preventDefault();
        if (!cannotSave && !save.isPending) save.mutate();
      }}
    >
      <div className="flex shrink-0 items-center gap-2 border-b px-4 py-2">
        {form && <Segmented label="Editor" value={mode} options={modes} onChange={convert.mutate} />}
        <span className="min-w-0 flex-1 text-sm text-dim">
          {unsaved ? "Unsaved, and kept if you quit." : "No changes yet."}{" "}
          {redoes && <span className="text-you">{redoes}</span>}
        </span>
        <Button onClick={() => (unsaved ? setDiscarding(true) : close())}>{unsaved ? "Discard" : "Close"}</Button>
        <Button
          variant="primary"
          keys="Mod S"
          tip={`Make it version ${latest.number + 1}.`}
          disabled={cannotSave}
          busy={save.isPending}
          onClick={() => save.mutate()}
        >
          Save
        </Button>
      </div>
      <div className="shrink-0 space-y-2 border-b p-3 empty:hidden">
        {locked && !save.isPending && <Notice title={`Your edit is kept, but cannot be saved now. ${locked}`} />}
        {stale && !locked && !save.isPending && (
          <Notice title={`Version ${latest.number} arrived while you were editing version ${edit.number}.`}>
            <p>Your edit does not hold its changes. Saving yours would take their place.</p>
            <div className="flex gap-2">
              <Button size="sm" onClick={onCompare}>
                See what changed
              </Button>
              <Button size="sm" onClick={() => setUnsaved({ ...edit, number: latest.number })}>
                Keep my edit
              </Button>
            </div>
          </Notice>
        )}
        <ErrorNote error={save.error ?? convert.error ?? checked.error} />
      </div>
      {"yaml" in edit ? (
        <div className="min-h-0 flex-1 bg-card">
          <YamlEditor
            text={edit.yaml}
            checked={checked.data}
            sought={sought}
            onChange={(yaml) => change({ ...edit, yaml })}
          />
        </div>
      ) : (
        <Document>{form?.(edit.content, problems, (content) => change({ ...edit, content }))}</Document>
      )}
      <Problems of={problems} onSeek={mode === "yaml" ? (problem) => seek({ ...problem }) : undefined} />
      {discarding && (
        <Confirm
          danger
          title="Discard your edit?"
          description={`The ${noun} stays as it is${latest.number > 0 ? ` in version ${latest.number}` : ""}.`}
          action="Discard edit"
          dismiss="Go back"
          onConfirm={close}
          onClose={() => setDiscarding(false)}
        />
      )}
    </form>
  );
}
