import { call, faultOf, queries, queryOf, recall, remember, useRemembered } from "../../api";
import type { QAEntry, QARound } from "../../api/generated";
import { createStore } from "../../ui/store";

/** Each save is a version of the round, so typing is saved in pauses. Until then the window's memory holds it. */
const PAUSE_MS = 600;

interface Unsaved {
  round: number;
  /** entries are by the item's number. */
  entries: Record<string, QAEntry>;
}

const memoryKey = (key: string) => `qa:${key}`;
const unsavedOf = (key: string) => recall<Unsaved | undefined>(memoryKey(key), undefined);

const timers = new Map<string, number>();
const uploads = new Set<Promise<unknown>>();
let saving: Promise<unknown> = Promise.resolve();

/** saveErrors holds, by ticket, why the last save failed. */
export const saveErrors = createStore<Record<string, unknown>>({});

/** useEntries gives a round's entries as the user has them, saved or not. */
export function useEntries(key: string, round: QARound) {
  const [unsaved] = useRemembered<Unsaved | undefined>(memoryKey(key), undefined);
  const edits = unsaved?.round === round.number ? unsaved.entries : undefined;
  return { entries: round.entries.map((entry, index) => edits?.[index + 1] ?? entry), saved: !edits };
}

/** enter changes one item's entry, by its number from 1. */
export function enter(key: string, item: number, change: (entry: QAEntry) => Partial<QAEntry>) {
  const round = queries.getQueryData(queryOf("ManualQA", { key }).queryKey)?.current;
  const unsaved = unsavedOf(key);
  const entries = unsaved?.round === round?.number ? unsaved?.entries : undefined;
  const entry = entries?.[item] ?? round?.entries[item - 1];
  if (!round || !entry) return;
  remember(memoryKey(key), { round: round.number, entries: { ...entries, [item]: { ...entry, ...change(entry) } } });
  saveSoon(key);
}

export function saveSoon(key: string) {
  clearTimeout(timers.get(key));
  // A failure is shown from saveErrors.
  const save = () => void flushQA(key).catch(() => {});
  timers.set(key, window.setTimeout(save, PAUSE_MS));
}

/** awaited holds a flush back until a file has been added. */
export function awaited<T>(upload: Promise<T>): Promise<T> {
  uploads.add(upload);
  return upload.finally(() => uploads.delete(upload));
}

/** flushQA ends once all that was entered is saved, and fails if it cannot be. */
export async function flushQA(key: string) {
  await Promise.all(uploads);
  const mine = saving.then(() => saveAll(key));
  saving = mine.catch((error) => error).then((error) => saveErrors.set({ ...saveErrors.get(), [key]: error }));
  return mine;
}

async function saveAll(key: string) {
  for (let unsaved = unsavedOf(key); unsaved; unsaved = unsavedOf(key)) {
    const [item, entry] = Object.entries(unsaved.entries)[0] ?? [];
    if (!item || !entry) return remember(memoryKey(key), undefined);
    try {
      await call("EnterQA", { key, round: unsaved.round, item: Number(item), entry });
    } catch (error) {
      // A round that has ended elsewhere can never take it.
      if (faultOf(error).code === "stale") remember(memoryKey(key), undefined);
      throw error;
    }
    await queries.refetchQueries(queryOf("ManualQA", { key }));
    const now = unsavedOf(key);
    if (now?.entries[item] === entry) {
      const { [item]: _, ...entries } = now.entries;
      remember(memoryKey(key), { ...now, entries });
    }
  }
}
