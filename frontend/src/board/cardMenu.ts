import { Pencil, SlidersHorizontal } from "lucide-react";
import type { Card } from "../api/generated";
import { controlItem } from "../controls";
import { laneItems } from "../controls/LanePicker";
import { show } from "../shell/overlays";
import type { MenuItem } from "../ui";

/** cardMenu is a card's overflow menu, which is also its context menu. */
export function cardMenu(card: Card): MenuItem[] {
  const editing: MenuItem[] = [
    { label: "Edit", icon: Pencil, onSelect: () => show.editDraft(card.key) },
    { label: "Configure", icon: SlidersHorizontal, onSelect: () => show.configureDraft(card.key) },
    "separator",
  ];
  const lanes: MenuItem[] = [{ heading: "Lane" }, ...laneItems(card), "separator"];
  return [
    ...(card.phase === "draft" ? editing : []),
    ...(card.lane_lock ? [] : lanes),
    ...card.controls.filter(({ place }) => place === "menu").map((control) => controlItem(card, control)),
  ];
}
