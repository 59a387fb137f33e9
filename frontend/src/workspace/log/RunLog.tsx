import { ScrollText } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Run, RunlogKind, Station, Ticket } from "../../api/generated";
import { capital, Empty, Input, Select, useSettled } from "../../ui";
import { LogList } from "./LogList";

const filters: Record<string, RunlogKind[] | undefined> = {
  Everything: undefined,
  Prompts: ["prompt"],
  Messages: ["message"],
  Thinking: ["thinking"],
  "Tool calls": ["tool"],
  "Commands and output": ["command", "output"],
  Edits: ["edit"],
  "Notes and errors": ["note", "error"],
};

/** A run that has ended on a question or a limit waits for nothing itself: a later one continues it. */
export const statusOf = ({ status }: Run) => (status === "waiting" ? "Paused" : capital(status));

/** An attempt has several runs once it has been interrupted or has asked a question. */
function nameOf(run: Run, runs: Run[]): string {
  const alike = runs.filter(({ attempt, title }) => attempt === run.attempt && title === run.title);
  const mixed = runs.some(({ title }) => title !== run.title);
  const position = alike.indexOf(run) + 1;
  const name = run.seat ? `Attempt ${run.attempt}${alike.length > 1 ? `, run ${position}` : ""}` : `Run ${position}`;
  return `${mixed ? `${run.title}, ${name.toLowerCase()}` : name}: ${statusOf(run)}`;
}

/** useRunPicker gives one of the runs, and the control that picks it: the latest, until the user picks another. */
export function useRunPicker(runs: Run[]) {
  const [picked, setPicked] = useState<string>();
  const latest = runs.at(-1);
  const run = runs.find(({ id }) => String(id) === picked) ?? latest;
  const picker = run && runs.length > 1 && (
    <Select
      aria-label="Run"
      value={String(run.id)}
      options={runs.map((run) => ({ value: String(run.id), label: nameOf(run, runs) }))}
      onChange={(id) => setPicked(id === String(latest?.id) ? undefined : id)}
    />
  );
  return { run, picker };
}

/** RunLog shows the log of one of the runs. A source says where they are from, in place of the seat. */
export function RunLog({ ticketKey, runs, source }: { ticketKey: string; runs: Run[]; source?: ReactNode }) {
  const { run, picker } = useRunPicker(runs);
  const [filter, setFilter] = useState("Everything");
  const [typed, setTyped] = useState("");
  const search = useSettled(typed.trim());
  if (!run) {
    return (
      <Empty icon={ScrollText} title="No run yet">
        Its log appears here as soon as it starts.
      </Empty>
    );
  }
  const request = { key: ticketKey, run: run.id, kinds: filters[filter], search };
  return (
    <>
      <div className="flex shrink-0 items-center gap-2 border-b px-4 py-2">
        {source}
        {picker}
        <span className="w-0 flex-1 truncate text-sm text-dim">{!source && (run.seat || "Run by Ropewalk")}</span>
        <Select
          aria-label="Kind of entry"
          className="w-32 shrink-0"
          value={filter}
          options={Object.keys(filters).map((value) => ({ value, label: value }))}
          onChange={setFilter}
        />
        <Input
          type="search"
          aria-label="Search the log"
          placeholder="Search"
          className="w-44 shrink-100 min-w-28!"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
      </div>
      <LogList
        key={JSON.stringify(request)}
        request={request}
        live={run.status === "claimed" || run.status === "running"}
      />
    </>
  );
}

/** runsOf also goes by the steps' names, since a revision leaves the rail once it is made. */
export const runsOf = ({ runs }: Ticket, { steps, topic }: Station) =>
  runs.filter(({ step }) => steps.includes(step) || step.split(".")[0] === topic);
