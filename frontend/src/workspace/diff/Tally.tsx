import { grouped } from "../../ui";

/** Tally counts added and removed lines. */
export function Tally({ added, removed }: { added: number; removed: number }) {
  return (
    <span className="flex shrink-0 gap-1.5 text-sm font-medium tabular-nums">
      {added > 0 && <span className="text-ok">+{grouped(added)}</span>}
      {removed > 0 && <span className="text-bad">−{grouped(removed)}</span>}
    </span>
  );
}
