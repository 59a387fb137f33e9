import { useCall } from "../api";
import { type Control, type Ticket, topicValues } from "../api/generated";
import { Button, Notice } from "../ui";
import { saveFirst, useUnsaved } from "./unsaved";

/** useHeldBack says why the controls of a planning stop must wait: an unsaved edit, or a version that is not yet on screen. */
export function useHeldBack(ticket: Ticket): Control["disabled"] {
  const { key, stop } = ticket;
  const topic = topicValues.find((known) => known === stop?.topic);
  const [edited] = useUnsaved(ticket);
  const { data: stage, error } = useCall("Stage", { key, topic: topic ?? "spec" }, { enabled: Boolean(topic) });
  if (!topic) return undefined;
  if (edited) return saveFirst(edited);
  const seen = !stop?.subject || stop.subject === `${topic}-v${stage?.current?.number}`;
  return seen ? undefined : error ? `The ${topic} could not be read.` : "The new version is loading.";
}

export interface PlaceProps {
  /** shown is the phase or page on screen, and onPick goes to another. */
  shown: string;
  onPick: (place: string) => void;
}

/** PaperStop stands above a planning stop's controls: what they decide on, or the edit that holds them back. */
export function PaperStop({ ticket, shown, onPick }: { ticket: Ticket } & PlaceProps) {
  const [edited] = useUnsaved(ticket);
  const { topic, subject, gaps, gate } = ticket.stop ?? {};
  if (!topic || topic === "setup") return null;
  const station = ticket.rail.find((station) => station.topic === (edited ?? topic));
  return (
    <>
      {edited && <Notice title={saveFirst(edited)} />}
      {!edited && subject && (gaps || gate === "unproven") && (
        <p className="text-sm text-dim">
          You are deciding on version {subject.split("-v").at(-1)} of the {topic}.
        </p>
      )}
      {station && station.phase !== shown && (
        <Button className="w-full" onClick={() => onPick(station.phase)}>
          Show the {station.topic}
        </Button>
      )}
    </>
  );
}
