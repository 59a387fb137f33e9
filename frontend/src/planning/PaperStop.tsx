import { useCall } from "../api";
import type { Control, Ticket, Topic } from "../api/generated";
import { Notice } from "./parts";
import { saveFirst, useUnsaved } from "./unsaved";

/** useHeldBack says why the controls of a planning stop must wait: an unsaved edit, or a version that is not yet on screen. */
export function useHeldBack({ key, stop }: Ticket): Control["disabled"] {
  const topic = stop?.topic as Topic;
  const [edited] = useUnsaved(key);
  const { data: stage, error } = useCall("Stage", { key, topic }, { enabled: Boolean(topic) });
  if (!topic) return undefined;
  if (edited) return saveFirst(edited);
  const seen = !stop?.subject || stop.subject === `${topic}-v${stage?.current?.number}`;
  return seen ? undefined : error ? `The ${topic} could not be read.` : "The new version is loading.";
}

/** UnsavedNotice explains controls that an unsaved edit holds back. */
export function UnsavedNotice({ ticket }: { ticket: Ticket }) {
  const [edited] = useUnsaved(ticket.key);
  return ticket.stop?.topic && edited ? <Notice title={saveFirst(edited)} /> : null;
}
