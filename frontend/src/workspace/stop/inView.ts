import { useLayoutEffect } from "react";
import { createStore } from "../../ui/store";

/** A stop's panel leaves out whichever of these the view beside it shows. */
type Part = "proof" | "checks" | "audit" | "verdict";

export const inView = createStore<Part[]>([]);

export function useShows(part: Part, shows = true) {
  useLayoutEffect(() => {
    if (!shows) return;
    inView.set([...inView.get(), part]);
    return () => inView.set(inView.get().toSpliced(inView.get().indexOf(part), 1));
  }, [part, shows]);
}
