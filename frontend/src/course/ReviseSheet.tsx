import { useMutation } from "@tanstack/react-query";
import clsx from "clsx";
import { Plus, Trash2, Undo2 } from "lucide-react";
import { useDeferredValue } from "react";
import { call, useCall, useRemembered } from "../api";
import type { Criterion, Fate, RevisionPreview, Ticket } from "../api/generated";
import { Button, Chip, type ChipTone, Dialog, ErrorNote, Field, GrowingText, Scrollable, Textarea } from "../ui";

/** Edits holds only what the user has typed, so that it still applies after a relaunch. */
interface Edits {
  changed: Record<string, string>;
  removed: string[];
  added: string[];
  note: string;
}

const NO_EDITS: Edits = { changed: {}, removed: [], added: [], note: "" };

const wantedBy = ({ changed, removed, added }: Edits, present: Criterion[]): Criterion[] => [
  ...present.filter(({ id }) => !removed.includes(id)).map(({ id, text }) => ({ id, text: changed[id] ?? text })),
  ...added.filter((text) => text.trim()).map((text) => ({ id: "", text })),
];

export function ReviseSheet({ ticketKey, onClose }: { ticketKey: string; onClose: () => void }) {
  const { data: ticket } = useCall("Ticket", { key: ticketKey });
  return ticket && <Revise ticket={ticket} onClose={onClose} />;
}

function Revise({ ticket: { key, revisable }, onClose }: { ticket: Ticket; onClose: () => void }) {
  const [edits, setEdits] = useRemembered(`revise:${key}`, NO_EDITS);
  const edit = (change: Partial<Edits>) => setEdits({ ...edits, ...change });
  const shown = useDeferredValue(edits);
  const criteria = wantedBy(shown, revisable);
  const preview = useCall("PreviewRevision", { key, criteria }, { keep: true });
  const changes = (!preview.error && preview.data?.changes.length) || 0;
  const revise = useMutation({
    mutationFn: () =>
      call("Act", { key, action: "revise", criteria, text: edits.note, subject: preview.data?.subject }),
    onSuccess: () => {
      onClose();
      setEdits(undefined);
    },
  });
  const behind = shown !== edits || preview.isPlaceholderData;
  return (
    <Dialog
      width="lg"
      title={`Revise spec: ${key}`}
      description="Only the beads that a change touches are done again. Then the ticket is tested, proved and reviewed anew."
      onClose={onClose}
      onSubmit={() => revise.mutate()}
      notice={
        <>
          <ErrorNote error={preview.error ?? revise.error} />
          {changes > 0 && preview.data && <Effects preview={preview.data} />}
        </>
      }
      footer={
        <>
          <Button onClick={onClose}>Go back</Button>
          <Button
            type="submit"
            variant="primary"
            disabled={changes === 0 ? "Change, add or remove a criterion first." : behind && "Working out the beads."}
            busy={revise.isPending}
          >
            Revise
          </Button>
        </>
      }
    >
      <ul aria-label="Criteria" className="space-y-1.5">
        {revisable.map(({ id, text }) => {
          const gone = edits.removed.includes(id);
          return (
            <CriterionRow
              key={id}
              name={id}
              text={edits.changed[id] ?? text}
              gone={gone}
              onChange={(typed) => edit({ changed: { ...edits.changed, [id]: typed } })}
              onRemove={() =>
                edit({ removed: gone ? edits.removed.filter((one) => one !== id) : [...edits.removed, id] })
              }
            />
          );
        })}
        {[...edits.added.entries()].map(([at, text]) => (
          <CriterionRow
            key={at}
            name={`New ${at + 1}`}
            text={text}
            fresh
            onChange={(typed) => edit({ added: edits.added.with(at, typed) })}
            onRemove={() => edit({ added: edits.added.toSpliced(at, 1) })}
          />
        ))}
      </ul>
      <Button icon={Plus} className="-mt-1.5 ml-16 self-start" onClick={() => edit({ added: [...edits.added, ""] })}>
        Add a criterion
      </Button>
      <Field label="Note to the agents (optional)" className="mr-10 ml-16">
        <Textarea rows={2} value={edits.note} onChange={(event) => edit({ note: event.target.value })} />
      </Field>
    </Dialog>
  );
}

interface CriterionRowProps {
  name: string;
  text: string;
  gone?: boolean;
  fresh?: boolean;
  onChange: (text: string) => void;
  onRemove: () => void;
}

function CriterionRow({ name, text, gone, fresh, onChange, onRemove }: CriterionRowProps) {
  return (
    <li className="flex items-start gap-2">
      <span className="key w-14 shrink-0 truncate leading-8">{name}</span>
      <GrowingText
        aria-label={name}
        autoFocus={fresh && !text}
        readOnly={gone}
        className={clsx("flex-1", gone && "text-dim line-through")}
        value={text}
        onChange={(event) => onChange(event.target.value)}
      />
      <Button
        variant="ghost"
        icon={gone ? Undo2 : Trash2}
        label={`${gone ? "Keep" : "Remove"} ${name}`}
        onClick={onRemove}
      />
    </li>
  );
}

const fates: Record<Fate, { label: string; tone: ChipTone }> = {
  "": { label: "Kept", tone: "plain" },
  redone: { label: "Redone", tone: "attention" },
  rebuilt: { label: "Built anew", tone: "attention" },
  reverted: { label: "Reverted", tone: "danger" },
  dropped: { label: "Dropped", tone: "danger" },
  added: { label: "Added", tone: "moving" },
};

function Effects({ preview: { effects, kept } }: { preview: RevisionPreview }) {
  return (
    <section
      aria-label="What happens to the beads"
      aria-live="polite"
      className="rounded-lg border bg-mute/40 px-3 py-2"
    >
      <Scrollable className="max-h-28 overflow-y-auto">
        <ul className="grid grid-cols-[auto_auto_1fr_auto] items-center gap-x-3 gap-y-1">
          {effects.map(({ bead, title, fate, criteria }) => (
            <li key={bead} className="col-span-full grid grid-cols-subgrid items-center justify-items-start">
              <Chip tone={fates[fate].tone}>{fates[fate].label}</Chip>
              <span className="text-dim">Bead {bead}</span>
              <span className="max-w-full truncate">{title}</span>
              <span className="key">{criteria.join(", ")}</span>
            </li>
          ))}
        </ul>
      </Scrollable>
      {kept.length > 0 && (
        <p className="mt-1 text-sm text-dim">
          Kept: {kept.length === 1 ? "bead" : "beads"} {kept.join(", ")}
        </p>
      )}
    </section>
  );
}
