import { queries, queryOf, recall, useRemembered } from "../api";
import type { Content, Control, Ticket, Topic } from "../api/generated";
import type { Edit } from "./edit/DocumentEditor";

/** Typed is an answer that has not been sent: the chosen options, and the user's own words. */
export interface Typed {
  chosen: string[];
  own: string;
}

type ByQuestion = Record<string, Typed | undefined>;
type Shelf = "batch" | "settled";

const editKey = (key: string, topic: Topic) => `edit:${key}:${topic}`;
const answersKey = (key: string, shelf: Shelf) => `answers:${key}:${shelf}`;

export const useEdit = (key: string, topic: Topic) =>
  useRemembered<Edit<Content> | undefined>(editKey(key, topic), undefined);

/** useTyped holds answers by question: to the batch, or changes to settled ones. Undefined forgets one. */
export function useTyped(key: string, shelf: Shelf) {
  const [all, setAll] = useRemembered<ByQuestion | undefined>(answersKey(key, shelf), undefined);
  const set = (id: string, typed: Typed | undefined) =>
    setAll((now) => {
      const next = { ...now, [id]: typed };
      return Object.values(next).some(Boolean) ? next : undefined;
    });
  return [new Map(Object.entries(all ?? {})), set] as const;
}

function hasTyped(key: string, shelf: Shelf): boolean {
  const stage = queries.getQueryData(queryOf("Stage", { key, topic: "interview" }).queryKey);
  const typed = new Map(Object.entries(recall<ByQuestion>(answersKey(key, shelf), {})));
  return Boolean(stage?.[shelf].some(({ id }) => typed.get(id)));
}

/** Only documents on the rail count: requalifying can take one off it, and its edit could then never be discarded. */
function unsavedOf({ key, rail }: Ticket): Topic[] {
  const edited = (topic: Topic) =>
    recall(editKey(key, topic), undefined) || (topic === "interview" && hasTyped(key, "settled"));
  return rail.flatMap(({ topic }) => (topic && edited(topic) ? [topic] : []));
}

/** useUnsaved lists the documents with an unsaved edit. */
export function useUnsaved(ticket: Ticket): Topic[] {
  const { key } = ticket;
  useEdit(key, "interview");
  useEdit(key, "spec");
  useEdit(key, "diagnosis");
  useEdit(key, "blueprint");
  useTyped(key, "settled");
  return unsavedOf(ticket);
}

export const saveFirst = (topic: Topic) => `Save or discard your edit of the ${topic} first.`;

/** guarded keeps the answers to a planning stop from passing over what the user has typed. */
export function guarded(ticket: Ticket, control: Control): Control {
  const { key, stop } = ticket;
  if (!stop?.topic || stop.topic === "setup" || control.place !== "stop") return control;
  const [edited] = unsavedOf(ticket);
  if (edited) return { ...control, disabled: saveFirst(edited) };
  if (stop.reason !== "question" || !hasTyped(key, "batch")) return control;
  return {
    ...control,
    confirm: "Leave out the answers that you have not sent? Go back and send them to have them count.",
  };
}
