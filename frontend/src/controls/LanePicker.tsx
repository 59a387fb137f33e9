import { Lock } from "lucide-react";
import { call } from "../api";
import type { Card, Lane } from "../api/generated";
import { capital, Menu, toastError } from "../ui";
import type { MenuAction } from "../ui/Menu";

export const lanes: { value: Lane; label: string; hint: string }[] = [
  { value: "manual", label: "Manual", hint: "Stops at every gate." },
  { value: "auto", label: "Auto", hint: "Runs by itself after its own Play." },
  { value: "loop", label: "Loop", hint: "Runs while the board plays." },
];

export const setLane = (key: string, lane: Lane) => void call("SetLane", { key, lane }).catch(toastError);

/** laneItems are the lanes as entries of a Menu. */
export function laneItems(card: Card): MenuAction[] {
  return lanes.map(({ value, label }) => ({
    label,
    checked: value === card.lane,
    onSelect: () => value !== card.lane && setLane(card.key, value),
  }));
}

/** LanePicker is the lane badge: a picker, or locked with its reason. */
export function LanePicker({ card }: { card: Card }) {
  const name = capital(card.lane);
  const badge = (
    <button
      type="button"
      aria-label={`Lane: ${name}`}
      aria-disabled={Boolean(card.lane_lock) || undefined}
      aria-description={card.lane_lock || undefined}
      data-tip={card.lane_lock || "Change the lane"}
      className="tag relative h-5 not-aria-disabled:hover:border-edge not-aria-disabled:hover:text-ink"
    >
      {card.lane_lock && <Lock aria-hidden className="size-2.5" />}
      {name}
    </button>
  );
  if (card.lane_lock) return badge;
  return <Menu items={laneItems(card).map((item, at) => ({ ...item, hint: lanes[at]?.hint }))}>{badge}</Menu>;
}
