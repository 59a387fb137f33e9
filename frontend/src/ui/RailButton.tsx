import clsx from "clsx";
import type { KeyboardEvent, ReactNode } from "react";

/** A group that docks becomes a row of icons in a short window, so that it is never scrolled out of sight. */
export function RailGroup({ title, docks, children }: { title: string; docks?: boolean; children: ReactNode }) {
  return (
    <div className={docks ? "dock" : undefined}>
      <p className="cap px-2 py-1">{title}</p>
      <ul aria-label={title}>{children}</ul>
    </div>
  );
}

interface RailButtonProps {
  title: string;
  mark: ReactNode;
  /** note is drawn at the right, and state is read out with it. */
  note?: string;
  state?: string;
  tip?: string;
  selected: boolean;
  /** highlight holds the colours of the selected button. */
  highlight?: string;
  faint?: boolean;
  /** roving leaves it to the arrow keys, unless it is the selected one. */
  roving?: boolean;
  onClick: () => void;
}

/** stepWithArrows moves to the next button of the same nav, and presses it. */
export function stepWithArrows(event: KeyboardEvent<HTMLButtonElement>) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const buttons = [...(event.currentTarget.closest("nav")?.querySelectorAll("button") ?? [])];
  const next = buttons[buttons.indexOf(event.currentTarget) + step];
  next?.focus();
  next?.click();
}

/** RailButton is one entry of a side rail. The arrow keys move through those of its nav. */
export function RailButton(props: RailButtonProps) {
  const { title, mark, note, state, tip, selected, highlight, faint, roving, onClick } = props;
  return (
    <li>
      <button
        type="button"
        aria-label={title}
        aria-description={[state, note].filter(Boolean).join(", ") || undefined}
        aria-current={selected ? "page" : undefined}
        data-tip={tip}
        tabIndex={roving && !selected ? -1 : 0}
        onClick={onClick}
        onKeyDown={stepWithArrows}
        className={clsx(
          "flex h-7 w-full items-center gap-2 rounded-md px-2 text-left -outline-offset-2 [@media(max-height:720px)]:h-6",
          selected ? ["font-semibold", highlight ?? "bg-mute"] : ["hover:bg-mute", faint && "text-dim"],
        )}
      >
        {mark}
        {/* A note that does not fit wraps out of sight. */}
        <span className="flex h-5 min-w-0 flex-1 flex-wrap items-baseline justify-between gap-2 overflow-hidden">
          <span className="truncate">{title}</span>
          <span className={clsx("text-sm font-normal", !(selected && highlight) && "text-dim")}>{note}</span>
        </span>
      </button>
    </li>
  );
}
