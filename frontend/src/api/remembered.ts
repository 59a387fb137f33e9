import { useCallback, useRef } from "react";
import { createStore } from "../ui/store";
import { toastError } from "../ui/toast";
import { call } from "./call";

const memory = createStore<Record<string, unknown>>({});
const saving = new Set<string>();

/** recallAll takes in what the window remembered. It runs before the first paint. */
export function recallAll(texts: Record<string, string>) {
  const entries = Object.entries(texts);
  memory.set(Object.fromEntries(entries.map(([key, text]) => [key, JSON.parse(text)])));
}

/** recall reads a remembered value without following it. */
export function recall<T>(key: string, initial: T): T {
  return (memory.get()[key] as T | undefined) ?? initial;
}

/** remember keeps a value across relaunches. Undefined or an empty text forgets it. */
export function remember(key: string, value: unknown) {
  memory.set({ ...memory.get(), [key]: value });
  if (!saving.has(key)) void save(key);
}

// There is no delay, since a quit gives no warning. One write per key is in flight, and the last value wins.
async function save(key: string) {
  saving.add(key);
  try {
    let saved: unknown;
    do {
      saved = memory.get()[key];
      await call("Remember", { key, value: saved === undefined || saved === "" ? "" : JSON.stringify(saved) });
    } while (saved !== memory.get()[key]);
  } catch (error) {
    toastError(error);
  } finally {
    saving.delete(key);
  }
}

/** useRemembered is useState that survives a relaunch. Setting undefined goes back to the initial value. */
export function useRemembered<T>(key: string, initial: T) {
  const fallback = useRef(initial);
  fallback.current = initial;
  const value = memory.usePart((all) => all[key] as T | undefined) ?? initial;
  const set = useCallback(
    (next: T | undefined | ((now: T) => T)) =>
      remember(key, next instanceof Function ? next(recall(key, fallback.current)) : next),
    [key],
  );
  return [value, set] as const;
}
