import { useState } from "react";
import { call, useCall } from "../api";
import type { Card } from "../api/generated";
import { HeldBackList } from "../board/HeldBackList";
import { Chip, Confirm, count, ErrorNote } from "../ui";
import { Conflicts } from "./Conflicts";

export function LandDialog({ project, onClose }: { project: string; onClose: () => void }) {
  const [without, setWithout] = useState<string[]>([]);
  const all = useCall("LandAll", { project, preview: true });
  const chosen = useCall("LandAll", { project, preview: true, without }, { keep: true });
  const error = all.error ?? chosen.error;
  if (!error && !(all.data && chosen.data)) return null;
  const landing = chosen.data?.line ?? [];
  const left = all.data?.line.filter(({ key }) => without.includes(key)) ?? [];
  return (
    <Confirm
      width="md"
      title={`Land ${count(landing.length, "ticket")}?`}
      description="In this order, each is brought up to date, checked again and merged. One that conflicts or fails goes back to its agent, and then asks you again. The rest land."
      action="Land all"
      disabled={landing.length === 0 ? "No ticket can land." : chosen.isPlaceholderData && "Working out the order."}
      onConfirm={() => call("LandAll", { project, without, subject: chosen.data?.subject })}
      onClose={onClose}
    >
      <ErrorNote error={error} onRetry={all.refetch} />
      <ol aria-label="Order" className="divide-y rounded-lg border empty:hidden">
        {[...landing.filter(({ key }) => !without.includes(key)), ...left].map((card) => (
          <Row
            key={card.key}
            card={card}
            lands={!without.includes(card.key)}
            onChange={(lands) => setWithout(lands ? without.filter((key) => key !== card.key) : [...without, card.key])}
          />
        ))}
      </ol>
      <HeldBackList cards={chosen.data?.held_back ?? []} />
    </Confirm>
  );
}

function Row({ card, lands, onChange }: { card: Card; lands: boolean; onChange: (lands: boolean) => void }) {
  return (
    <li className="px-3 py-2">
      <label className="flex items-center gap-2.5">
        <input
          type="checkbox"
          className="accent-ink"
          checked={lands}
          onChange={(event) => onChange(event.target.checked)}
        />
        <span className="key">{card.key}</span>
        <span className={`min-w-0 flex-1 truncate ${lands ? "" : "text-dim"}`}>{card.title}</span>
        <Chip tone={card.verified ? "ok" : "plain"}>{card.verdict}</Chip>
      </label>
      <div className="-mt-1 pl-6 empty:hidden">
        <Conflicts card={{ ...card, not_landed: "" }} />
      </div>
    </li>
  );
}
