import clsx from "clsx";
import {
  Archive,
  ArchiveRestore,
  Ban,
  CornerDownRight,
  Hand,
  ListRestart,
  type LucideIcon,
  Pause,
  Play,
  Square,
  Trash2,
} from "lucide-react";
import { useTransition } from "react";
import type { Action, Control } from "../api/generated";
import { Button, type ButtonProps } from "../ui";
import type { MenuAction } from "../ui/Menu";
import { type Press, press, type Subject } from "./press";

const buttonIcons: Partial<Record<Action, LucideIcon>> = { play: Play, resume: Play, pause: Pause, stop: Square };
const menuIcons: typeof buttonIcons = {
  ...buttonIcons,
  take_over: Hand,
  revise: ListRestart,
  follow_up: CornerDownRight,
  archive: Archive,
  unarchive: ArchiveRestore,
  cancel: Ban,
  delete: Trash2,
};

interface ControlButtonProps extends Press, Pick<ButtonProps, "variant" | "size" | "className" | "disabled" | "keys"> {
  iconOnly?: boolean;
}

/** ControlButton draws one of the backend's controls. Give it the whole Ticket wherever a stop is shown. */
export function ControlButton({ ticket, control, text, seat, onDone, iconOnly, ...button }: ControlButtonProps) {
  const [busy, start] = useTransition();
  const icon = buttonIcons[control.action];
  const bare = iconOnly && icon;
  return (
    <Button
      {...button}
      className={clsx("*:size-3! *:fill-current", button.className)}
      icon={icon}
      label={bare ? control.label : undefined}
      tip={control.hint}
      disabled={control.disabled || button.disabled}
      busy={busy}
      onClick={(event) => {
        // The first click of a double click can slide another card's button under the pointer.
        if (event.detail > 1) return;
        const pressed = press({ ticket, control, text, seat, onDone });
        start(() => pressed);
      }}
    >
      {bare ? undefined : control.label}
    </Button>
  );
}

/** controlItem is a control as an entry of a Menu. */
export function controlItem(ticket: Subject, control: Control): MenuAction {
  return {
    label: control.label,
    icon: menuIcons[control.action],
    disabled: control.disabled,
    danger: control.action === "delete",
    onSelect: () => void press({ ticket, control }),
  };
}
