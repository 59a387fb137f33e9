import type { LucideIcon } from "lucide-react";
import { type ComponentProps, cloneElement, type MouseEvent, type ReactElement, useState } from "react";
import { deferred } from "./deferred";

const MenuPopup = deferred(() => import("./MenuPopup").then((module) => module.MenuPopup));

export interface MenuAction {
  label: string;
  onSelect: () => void;
  icon?: LucideIcon;
  /** hint is a second line. */
  hint?: string;
  /** disabled is the reason why it cannot be chosen. */
  disabled?: string | false;
  danger?: boolean;
  /** checked makes it one of a set of choices. */
  checked?: boolean;
}

/** A falsy item is left out. */
export type MenuItem = MenuAction | { heading: string } | "separator" | false | undefined;

/** MenuPlace is where a menu opens, and the element that gets the focus back. */
export interface MenuPlace {
  at: { left: number; top: number; width: number; height: number };
  opener: HTMLElement;
}

interface MenuProps {
  items: MenuItem[];
  align?: "start" | "end";
  /** children is the button that opens it. */
  children: ReactElement<ComponentProps<"button">>;
}

function placeOf(opener: HTMLElement): MenuPlace {
  const { left, top, width, height } = opener.getBoundingClientRect();
  return { at: { left, top, width, height }, opener };
}

/** Menu costs nothing until it opens, so every card can have its own. */
export function Menu({ items, align = "end", children }: MenuProps) {
  const [place, setPlace] = useState<MenuPlace>();
  return (
    <>
      {cloneElement(children, {
        "aria-haspopup": "menu",
        "aria-expanded": Boolean(place),
        onClick: (event) => setPlace(place ? undefined : placeOf(event.currentTarget)),
      })}
      {place && <MenuPopup {...place} items={items} align={align} onClose={() => setPlace(undefined)} />}
    </>
  );
}

/** useContextMenu gives an onContextMenu handler, and the menu to render. */
export function useContextMenu(items: MenuItem[]) {
  const [place, setPlace] = useState<MenuPlace>();
  const onContextMenu = (event: MouseEvent<HTMLElement>) => {
    event.preventDefault();
    const opener = event.currentTarget.querySelector("button") ?? event.currentTarget;
    const pointer = { left: event.clientX, top: event.clientY, width: 0, height: 0 };
    setPlace(event.button === 2 ? { at: pointer, opener } : placeOf(opener));
  };
  const menu = place && <MenuPopup {...place} items={items} align="start" onClose={() => setPlace(undefined)} />;
  return { onContextMenu, menu };
}
