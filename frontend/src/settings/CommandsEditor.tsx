import { Plus, X } from "lucide-react";
import { useState } from "react";
import type { Check, Row } from "../api/generated";
import { ExclusiveBox } from "../setup/ExclusiveBox";
import { Button, capital, GrowingText, Input } from "../ui";
import type { EditorProps } from "./editors";

type Item = Check & { id: number };

function itemsOf(row: Row): Item[] {
  const entries = Object.entries<string | Omit<Check, "name">>(JSON.parse(row.value));
  return entries.map(([name, value], id) => ({
    id,
    name: row.type === "checks" ? name : "",
    ...(typeof value === "string" ? { command: value } : value),
  }));
}

function encode(items: Item[]): string {
  const written = items.filter(({ name, command }) => name.trim() || command.trim());
  return JSON.stringify(
    written.map(({ name, command, exclusive }, at) => {
      if (exclusive) return { name: name.trim() || `check-${at + 1}`, command, exclusive };
      return name.trim() ? { name, command } : command;
    }),
  );
}

/** CommandsEditor edits a list of commands, paths, names or checks. It saves on Enter or on leaving the list. */
export function CommandsEditor({ row, helpId, save, revert }: EditorProps) {
  const [typed, setTyped] = useState<Item[]>();
  const saved = itemsOf(row);
  const items = typed ?? saved;
  const named = row.type === "checks";
  const noun = named ? "command" : row.type.slice(0, -1);
  const commit = async (next = typed) => {
    if (!next) return;
    setTyped(next);
    if (encode(next) === encode(saved)) revert();
    else if (!(await save(encode(next)))) return;
    setTyped((now) => (now === next ? undefined : now));
  };
  const edited = (id: number, part: Partial<Check>) =>
    items.map((item) => (item.id === id ? { ...item, ...part } : item));
  const edit = (id: number, part: Partial<Check>) => setTyped(edited(id, part));
  return (
    <fieldset
      aria-label={row.label}
      aria-describedby={helpId}
      className="min-w-0 space-y-1.5"
      onBlur={(event) => event.currentTarget.contains(event.relatedTarget) || commit()}
      onKeyDown={(event) => {
        if (event.key !== "Enter" || event.shiftKey || event.target instanceof HTMLButtonElement) return;
        event.preventDefault();
        event.stopPropagation();
        void commit();
      }}
    >
      {items.map(({ id, name, command, exclusive }, at) => (
        <div key={id} className="flex items-start gap-1.5">
          {named && (
            <Input
              autoFocus={!name && !command}
              aria-label={`Name ${at + 1}`}
              placeholder="test"
              className="w-28 shrink-0"
              value={name}
              onChange={(event) => edit(id, { name: event.target.value })}
            />
          )}
          <GrowingText
            autoFocus={!named && !command}
            aria-label={`${capital(noun)} ${at + 1}`}
            placeholder={noun === "command" ? "Shell command" : capital(noun)}
            spellCheck={false}
            className="flex-1 font-mono text-sm leading-4.5"
            value={command}
            onChange={(event) => edit(id, { command: event.target.value })}
          />
          {named && (
            <ExclusiveBox
              position={at + 1}
              checked={Boolean(exclusive)}
              onChange={(exclusive) => (command.trim() ? commit : setTyped)(edited(id, { exclusive }))}
            />
          )}
          <Button
            variant="ghost"
            icon={X}
            label={`Remove ${noun} ${at + 1}`}
            onClick={() => commit(items.filter((item) => item.id !== id))}
          />
        </div>
      ))}
      <Button
        size="sm"
        icon={Plus}
        onClick={() => setTyped([...items, { id: (items.at(-1)?.id ?? -1) + 1, name: "", command: "" }])}
      >
        Add {named ? "check" : noun}
      </Button>
    </fieldset>
  );
}
