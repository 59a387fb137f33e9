import { X } from "lucide-react";
import { type KeyboardEvent, useId, useState } from "react";
import { useCall } from "../api";
import { useField } from "../ui";

const MOST = 6;
const KEY = /^\S+-\d+$/;
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

interface TicketPickerProps {
  project: string;
  /** self is never offered. */
  self?: string;
  keys: string[];
  onChange: (keys: string[]) => void;
}

/** TicketPicker collects tickets by key or by words of their text. */
export function TicketPicker({ project, self, keys, onChange }: TicketPickerProps) {
  const id = useId();
  const [typed, setTyped] = useState("");
  const [active, setActive] = useState(0);
  const text = typed.trim();
  const search = useCall("Search", { project, text }, { enabled: Boolean(text), keep: true });
  const found = (text ? (search.data ?? []) : []).map(({ card }) => card);
  const offered = found.filter(({ key }) => key !== self && !keys.includes(key)).slice(0, MOST);
  const typedKey = KEY.test(text) ? text.toUpperCase() : undefined;

  const type = (next: string) => {
    setTyped(next);
    setActive(0);
  };
  const pick = (key?: string) => {
    if (key && !keys.includes(key)) onChange([...keys, key]);
    type("");
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Backspace" && !typed) onChange(keys.slice(0, -1));
    const step = STEPS[event.key];
    if (!text) return;
    if (step) setActive(Math.max(0, Math.min(active + step, offered.length - 1)));
    else if (event.key === "Escape") type("");
    else if (event.key !== "Enter") return;
    else if (typedKey && active === 0) pick(typedKey);
    else if (offered[active] && !search.isPlaceholderData) pick(offered[active].key);
    event.preventDefault();
    event.stopPropagation();
  };
  return (
    <div className="input relative flex flex-wrap items-center gap-1 px-1.5! py-0.5! focus-within:outline-1 focus-within:-outline-offset-1 focus-within:outline-ink">
      {keys.map((key) => (
        <button
          key={key}
          type="button"
          aria-label={`Remove ${key}`}
          className="key flex h-6 items-center gap-1 rounded bg-mute px-1.5 hover:text-ink"
          onClick={() => onChange(keys.filter((other) => other !== key))}
        >
          {key}
          <X aria-hidden className="size-3" />
        </button>
      ))}
      <input
        {...useField()}
        role="combobox"
        autoComplete="off"
        aria-autocomplete="list"
        aria-expanded={offered.length > 0}
        aria-controls={id}
        aria-activedescendant={offered[active] && `${id}-${active}`}
        data-suggesting={text || undefined}
        placeholder={keys.length > 0 ? "" : "Key or title"}
        className="h-6 w-10 grow px-1 outline-none"
        value={typed}
        onChange={(event) => type(event.target.value)}
        onKeyDown={onKeyDown}
        onBlur={() => pick(typedKey)}
      />
      {text && !search.isPending && (
        <div className="absolute bottom-full left-0 z-10 mb-1 w-88 rounded-lg border border-edge bg-card p-1 shadow-pop">
          <div id={id} role="listbox" aria-label="Tickets" hidden={offered.length === 0}>
            {offered.map(({ key, title }, at) => (
              <div
                key={key}
                id={`${id}-${at}`}
                role="option"
                tabIndex={-1}
                aria-selected={at === active}
                className="cursor-default truncate rounded-md px-2 py-1.5 aria-selected:bg-mute"
                onMouseMove={() => setActive(at)}
                onMouseDown={(event) => {
                  event.preventDefault();
                  pick(key);
                }}
              >
                <span className="key mr-1">{key}</span> {title}
              </div>
            ))}
          </div>
          {offered.length === 0 && (
            <p className="px-2 py-1.5 text-dim">{search.error?.message ?? "No ticket matches."}</p>
          )}
        </div>
      )}
    </div>
  );
}
