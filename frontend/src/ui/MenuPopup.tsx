import clsx from "clsx";
import { Check } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { createPortal } from "react-dom";
import type { MenuAction, MenuItem, MenuPlace } from "./Menu";

interface MenuPopupProps extends MenuPlace {
  items: MenuItem[];
  align: "start" | "end";
  onClose: () => void;
}

export function MenuPopup({ at, opener, items, align, onClose }: MenuPopupProps) {
  const choose = (item: MenuAction) => {
    opener.focus();
    item.onSelect();
  };
  return createPortal(
    <DropdownMenu.Root open modal={false} onOpenChange={onClose}>
      <DropdownMenu.Trigger asChild>
        <span aria-hidden className="pointer-events-none fixed" style={at} />
      </DropdownMenu.Trigger>
      <DropdownMenu.Content
        loop
        align={align}
        sideOffset={4}
        collisionPadding={8}
        aria-labelledby={undefined}
        aria-label={opener.ariaLabel ?? opener.textContent ?? undefined}
        className="pointer-events-auto z-60 max-h-(--radix-dropdown-menu-content-available-height) max-w-72 min-w-44 overflow-y-auto rounded-lg border border-edge bg-card p-1 shadow-pop outline-none"
        onEscapeKeyDown={() => opener.focus()}
        onCloseAutoFocus={(event) => event.preventDefault()}
        onInteractOutside={(event) => {
          // The menu's own button closes it with its click.
          if (opener.ariaExpanded === "true" && opener.contains(event.target as Node)) event.preventDefault();
        }}
      >
        {items.map((item, position) => {
          const key = String(position);
          if (!item) return null;
          if (item === "separator") return <DropdownMenu.Separator key={key} className="-mx-1 my-1 border-t" />;
          if ("heading" in item) {
            return (
              <DropdownMenu.Label key={key} className="cap px-2 py-1">
                {item.heading}
              </DropdownMenu.Label>
            );
          }
          return <Action key={key} item={item} onSelect={() => choose(item)} />;
        })}
      </DropdownMenu.Content>
    </DropdownMenu.Root>,
    opener.closest("[aria-modal], main, nav") ?? document.body,
  );
}

function Action({ item, onSelect }: { item: MenuAction; onSelect: () => void }) {
  const Icon = item.checked ? Check : item.icon;
  const note = item.disabled || item.hint;
  return (
    <DropdownMenu.Item
      role={item.checked === undefined ? "menuitem" : "menuitemradio"}
      aria-checked={item.checked}
      aria-label={item.label}
      aria-description={note}
      textValue={item.label}
      disabled={Boolean(item.disabled)}
      onSelect={onSelect}
      className={clsx(
        "flex cursor-default gap-2 rounded-md px-2 py-1.5 outline-none select-none data-highlighted:bg-mute",
        item.disabled ? "text-dim" : item.danger && "text-bad",
      )}
    >
      <span className="mt-0.5 w-3.5 shrink-0">{Icon && <Icon aria-hidden />}</span>
      <span className="min-w-0 wrap-anywhere">
        {item.label}
        {note && <span className="block text-sm text-dim">{note}</span>}
      </span>
    </DropdownMenu.Item>
  );
}
