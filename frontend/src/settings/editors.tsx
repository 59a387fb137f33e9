import clsx from "clsx";
import { type ComponentType, useState } from "react";
import type { Row, Seat } from "../api/generated";
import { Button, capital, Input, Select, Textarea } from "../ui";
import { CommandsEditor } from "./CommandsEditor";
import { CouncilEditor } from "./CouncilEditor";
import { SeatPicker } from "./SeatPicker";

export interface EditorProps {
  row: Row;
  helpId: string;
  /** save says whether the value was accepted; revert takes a refusal off the screen. */
  save: (value: string) => Promise<boolean>;
  revert: () => void;
}

function Toggle({ row, helpId, save }: EditorProps) {
  const on = row.value === "true";
  return (
    <button
      type="button"
      role="switch"
      aria-checked={on}
      aria-label={row.label}
      aria-describedby={helpId}
      onClick={() => save(String(!on))}
      className="flex shrink-0 items-center gap-2 self-start rounded-full text-sm text-dim @md:self-auto"
    >
      {row.display}
      <span className={clsx("flex h-5 w-9 rounded-full p-0.5", on ? "justify-end bg-ink" : "bg-edge")}>
        <span className="size-4 rounded-full bg-card" />
      </span>
    </button>
  );
}

interface LineProps extends EditorProps {
  shown?: string;
  encode?: (text: string) => string;
  placeholder?: string;
  className?: string;
}

/** Line saves on Enter or on leaving, and keeps what was typed if that is refused. */
function Line({ row, helpId, save, revert, shown = row.display, encode = String, ...input }: LineProps) {
  const [typed, setTyped] = useState<string>();
  const commit = async () => {
    if (typed === undefined) return;
    if (typed === shown) revert();
    else if (!(await save(typed.trim() && encode(typed.trim())))) return;
    setTyped((now) => (now === typed ? undefined : now));
  };
  return (
    <Input
      className="shrink-0 tabular-nums @md:w-32"
      {...input}
      aria-label={row.label}
      aria-describedby={helpId}
      spellCheck={false}
      value={typed ?? shown}
      onChange={(event) => setTyped(event.target.value)}
      onBlur={commit}
      onKeyDown={(event) => {
        if (event.key !== "Enter" || typed === undefined) return;
        event.preventDefault();
        event.stopPropagation();
        void commit();
      }}
    />
  );
}

function Program(props: EditorProps) {
  const words: string[] = JSON.parse(props.row.value);
  return (
    <Line
      {...props}
      className="shrink-0 @md:w-56"
      placeholder={props.row.display}
      shown={words.some((word) => /[\s"']/.test(word)) ? props.row.value : words.join(" ")}
      encode={(text) => (text.startsWith("[") ? text : JSON.stringify(text))}
    />
  );
}

const Address = (props: EditorProps) => <Line {...props} className="shrink-0 @md:w-56" />;

function Command(props: EditorProps) {
  const { value } = props.row;
  return (
    <Line
      {...props}
      className="font-mono text-sm"
      placeholder="Shell command"
      shown={JSON.parse(value) ?? ""}
      encode={JSON.stringify}
    />
  );
}

function Choice({ row, helpId, save }: EditorProps) {
  return (
    <Select
      className="shrink-0 @md:w-32"
      aria-label={row.label}
      aria-describedby={helpId}
      value={row.value}
      options={row.choices.map((value) => ({ value, label: capital(value) }))}
      onChange={save}
    />
  );
}

function Choices({ row, helpId, save }: EditorProps) {
  const chosen: string[] = JSON.parse(row.value);
  const flip = (choice: string) => (chosen.includes(choice) ? chosen.filter((c) => c !== choice) : [...chosen, choice]);
  return (
    <fieldset aria-label={row.label} aria-describedby={helpId} className="flex shrink-0 flex-wrap gap-x-4">
      {row.choices.map((choice) => (
        <label key={choice} className="flex h-6 items-center gap-1.5">
          <input
            type="checkbox"
            checked={chosen.includes(choice)}
            onChange={() => save(JSON.stringify(flip(choice)))}
          />
          {capital(choice)}
        </label>
      ))}
    </fieldset>
  );
}

function SeatEditor({ row, save }: EditorProps) {
  const seat: Seat = JSON.parse(row.value);
  return (
    <SeatPicker
      seat={seat}
      unset={Object.values(seat).some(Boolean) ? "Ropewalk's choice" : row.display}
      onChange={(seat) => save(JSON.stringify(seat))}
    />
  );
}

/** The text stays folded until asked for, since an agent's environment can hold keys. */
function Yaml({ row, helpId, save, revert }: EditorProps) {
  const [typed, setTyped] = useState<string>();
  const editing = typed !== undefined;
  const toggle = () => {
    revert();
    setTyped(editing ? undefined : row.value === "{}" ? "" : JSON.stringify(JSON.parse(row.value), null, 2));
  };
  return (
    <div className="space-y-2">
      <div className="flex items-center gap-2">
        <span className="min-w-0 flex-1 font-mono text-sm wrap-anywhere">{row.display}</span>
        <Button size="sm" aria-label={`${editing ? "Cancel editing" : "Edit"} ${row.label}`} onClick={toggle}>
          {editing ? "Cancel" : "Edit"}
        </Button>
      </div>
      {editing && (
        <div className="flex flex-col items-end gap-2">
          <Textarea
            autoFocus
            rows={8}
            aria-label={row.label}
            aria-describedby={helpId}
            placeholder="YAML or JSON"
            spellCheck={false}
            className="font-mono text-sm"
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
          <Button size="sm" variant="primary" onClick={async () => (await save(typed)) && setTyped(undefined)}>
            Save
          </Button>
        </div>
      )}
    </div>
  );
}

const editors: Record<string, ComponentType<EditorProps>> = {
  bool: Toggle,
  choice: Choice,
  choices: Choices,
  seat: SeatEditor,
  seats: CouncilEditor,
  argv: Program,
  url: Address,
  text: Command,
  names: CommandsEditor,
  paths: CommandsEditor,
  commands: CommandsEditor,
  checks: CommandsEditor,
  yaml: Yaml,
};

/** Numbers, money and durations are one line, which the backend reads as it displays them. */
export const editorOf = (type: string) => editors[type] ?? Line;

export const wideTypes = ["seats", "text", "names", "paths", "commands", "checks", "yaml"];
