import { useSyncExternalStore } from "react";

/** createStore holds one value outside React, for state that any part of the window may set. */
export function createStore<T>(value: T) {
  const listeners = new Set<() => void>();
  const get = () => value;
  const subscribe = (listener: () => void) => {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  };
  return {
    get,
    set(next: T) {
      value = next;
      for (const listener of listeners) listener();
    },
    use: () => useSyncExternalStore(subscribe, get),
    /** usePart renders again only when the picked part changes. */
    usePart: <P>(pick: (value: T) => P) => useSyncExternalStore(subscribe, () => pick(value)),
  };
}
