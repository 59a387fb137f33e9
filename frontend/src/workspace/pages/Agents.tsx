import { Bot } from "lucide-react";
import { useState } from "react";
import type { Run, RunStatus, Ticket } from "../../api/generated";
import { ControlButton } from "../../controls";
import { Chip, type ChipTone, clock, cost, duration, Empty, grouped, Pane, useNow } from "../../ui";
import { RunLog, statusOf } from "../log/RunLog";

const statusTones: Record<RunStatus, ChipTone> = {
  claimed: "moving",
  running: "moving",
  expired: "danger",
  done: "ok",
  failed: "danger",
  waiting: "plain",
  stopped: "plain",
};

const cell = "px-2 py-1.5 first:pl-4 last:pr-4";
const figure = `${cell} text-right whitespace-nowrap tabular-nums`;

export function Agents({ ticket }: { ticket: Ticket }) {
  const { runs } = ticket;
  const [picked, setPicked] = useState<number>();
  const shown = runs.find(({ id }) => id === picked) ?? runs.findLast(({ seat }) => seat) ?? runs.at(-1);
  const requeue = ticket.controls.find(({ action }) => action === "requeue");
  const resumeAll = requeue && (
    <ControlButton size="sm" ticket={ticket} control={{ ...requeue, label: "Resume All" }} />
  );
  if (!shown) {
    return (
      <Pane title="Agents" after={resumeAll}>
        <Empty icon={Bot} title="No run yet">
          Each agent's conversation, and each set of commands that Ropewalk runs, is listed here.
        </Empty>
      </Pane>
    );
  }
  return (
    <Pane title="Agents" after={resumeAll}>
      <div className="max-h-2/5 shrink-0 overflow-auto border-b">
        <table aria-label="Runs" className="w-full text-left text-sm">
          <thead className="sticky top-0 z-10 bg-bg text-dim [&_th]:font-medium">
            <tr>
              {["Run", "Seat", "Status"].map((name) => (
                <th key={name} className={cell}>
                  {name}
                </th>
              ))}
              {["Time", "Tokens", "Cost"].map((name) => (
                <th key={name} className={figure}>
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {runs.map((run) => (
              <RunRow key={run.id} run={run} selected={run === shown} onPick={() => setPicked(run.id)} />
            ))}
          </tbody>
        </table>
      </div>
      <RunLog ticketKey={ticket.key} runs={[shown]} />
    </Pane>
  );
}

const reveal = (row: HTMLElement | null) => void row?.scrollIntoView({ block: "nearest" });

function RunRow({ run, selected, onPick }: { run: Run; selected: boolean; onPick: () => void }) {
  const { tokens, cached_tokens, cost_usd } = run.usage;
  const started = Date.parse(run.started_at);
  return (
    <tr className="border-t has-aria-pressed:bg-card">
      <td className="w-1/2 max-w-0 min-w-36">
        <button
          type="button"
          ref={selected ? reveal : undefined}
          aria-pressed={selected}
          data-tip={run.title}
          className="flex w-full py-1.5 pl-4 text-left text-base -outline-offset-2 hover:underline aria-pressed:font-semibold"
          onClick={onPick}
        >
          <span className="truncate">{run.title}</span>
          {run.attempt > 1 && <span className="shrink-0 font-normal text-dim">, attempt {run.attempt}</span>}
        </button>
      </td>
      <td className={`${cell} w-1/4 max-w-0 min-w-16 truncate text-dim`} data-tip={run.seat}>
        {run.seat || "Ropewalk"}
      </td>
      <td className={cell}>
        <Chip tone={statusTones[run.status]}>{statusOf(run)}</Chip>
      </td>
      <td className={figure}>
        {run.ended_at
          ? duration(Date.parse(run.ended_at) - started)
          : run.status === "running" && <Since time={started} />}
      </td>
      <td className={figure} data-tip={cached_tokens ? `And ${grouped(cached_tokens)} cached` : undefined}>
        {tokens ? grouped(tokens) : "–"}
      </td>
      <td className={figure}>{cost_usd || tokens ? cost(run.usage) : "–"}</td>
    </tr>
  );
}

const Since = ({ time }: { time: number }) => clock(useNow(1000) - time);
