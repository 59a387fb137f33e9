import { GitCompareArrows } from "lucide-react";
import type { Card, Clash } from "../api/generated";
import { count } from "../ui";

export const filesOf = ({ files, more }: Clash) => files.join(", ") + (more > 0 ? ` and ${count(more, "other")}` : "");

/** Conflicts is the radar's line on a card, and why Land all has left the card out. */
export function Conflicts({ card: { conflicts, not_landed } }: { card: Card }) {
  const said = conflicts.map((clash) => `${clash.with} in ${filesOf(clash)}`);
  return (
    <>
      {not_landed && <p className="mt-1.5 line-clamp-3 text-sm text-you wrap-anywhere">Not landed. {not_landed}</p>}
      {said.length > 0 && (
        <p className="mt-1.5 flex gap-1.5 text-sm text-you">
          <GitCompareArrows aria-hidden className="mt-0.5 size-3 shrink-0" />
          <span className="line-clamp-2 wrap-anywhere">Conflicts with {said.join("; ")}</span>
        </p>
      )}
    </>
  );
}
