import type { HeldBack } from "../api/generated";
import { count, Scrollable } from "../ui";

/** HeldBackList says which cards an action on many leaves alone, and why. */
export function HeldBackList({ cards }: { cards: HeldBack[] }) {
  if (cards.length === 0) return null;
  return (
    <section className="space-y-1.5">
      <h3 className="cap">{count(cards.length, "card")} held back</h3>
      <Scrollable>
        <ul className="divide-y rounded-lg border">
          {cards.map(({ key, title, reason }) => (
            <li key={key} className="px-3 py-2">
              <p className="truncate">
                <span className="key mr-2">{key}</span>
                {title}
              </p>
              <p className="text-sm text-dim">{reason}</p>
            </li>
          ))}
        </ul>
      </Scrollable>
    </section>
  );
}
