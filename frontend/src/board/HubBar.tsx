import clsx from "clsx";
import { ChartColumn, Lightbulb, Pause, Play, Search, X } from "lucide-react";
import { useTransition } from "react";
import type { Board, BoardRequest, Counter, Filter, Hub, ProjectSummary } from "../api/generated";
import { navigate } from "../navigation";
import { show } from "../shell/overlays";
import { Button, type ChipTone, count, Keys, money, spend, tokens } from "../ui";
import { tones } from "../ui/Chip";
import { resumeAll, toggleLoop } from "./loop";
import { narrow } from "./view";

const counterTones: Partial<Record<Filter, ChipTone>> = { needs_you: "attention", advancing: "moving" };

interface HubBarProps {
  project: ProjectSummary;
  board?: Board;
  request: BoardRequest;
}

export function HubBar({ project, board, request }: HubBarProps) {
  return (
    <header className="@container flex min-h-13 shrink-0 flex-wrap items-center gap-x-3 border-b px-4 py-2 whitespace-nowrap">
      <h1
        className="max-w-36 truncate text-lg font-semibold @6xl:max-w-56"
        data-tip={`${project.name}\n${project.path}`}
      >
        {project.name}
      </h1>
      {board && (
        <>
          <LoopButton project={project.key} hub={board.hub} />
          <span role="status" className="min-w-19 text-dim">
            {board.hub.state}
          </span>
          <div className="flex gap-1.5">
            {board.hub.counters.map((counter) => (
              <CounterButton key={counter.filter} counter={counter} request={request} />
            ))}
          </div>
          {board.stopped > 0 && (
            <Button
              size="sm"
              tip={`Re-queue ${count(board.stopped, "stopped ticket")}. This costs no attempt.`}
              onClick={() => resumeAll(project.key)}
            >
              Resume All
            </Button>
          )}
          <span
            className="ml-auto text-dim tabular-nums"
            data-tip={`What this project's agents have used since midnight: ${tokens(board.today.tokens)}`}
          >
            {spend(board.today) || money(0)} today
          </span>
          <LookBack project={project} />
          {(board.archived > 0 || request.archived) && (
            <Button
              variant="ghost"
              className="-mx-2 px-2! font-normal!"
              onClick={() => narrow(project.key, { archived: !request.archived })}
            >
              {request.archived ? "Hide archived" : `Show archived (${board.archived})`}
            </Button>
          )}
          <button
            type="button"
            aria-label="Search"
            data-tip="Search tickets, or run a command"
            data-keys="Mod K"
            className="flex h-8 shrink-0 items-center gap-2 rounded-md border bg-card px-2 text-dim hover:border-edge @6xl:w-48"
            onClick={() => show.palette()}
          >
            <Search aria-hidden />
            <span className="hidden flex-1 items-center justify-between @6xl:flex">
              Search <Keys keys="Mod K" />
            </span>
          </button>
        </>
      )}
    </header>
  );
}

function LookBack({ project: { key, offers } }: { project: ProjectSummary }) {
  return (
    <div className="-mx-2 flex">
      <Button
        variant="ghost"
        icon={ChartColumn}
        label="Insights"
        tip="Lead time, cost, seats and lessons"
        onClick={() => navigate({ view: "insights", project: key })}
      />
      {offers > 0 && (
        <Button
          variant="ghost"
          icon={Lightbulb}
          className="px-2! font-normal!"
          label={count(offers, "lesson")}
          tip="Offered by failures that were overcome"
          onClick={() => navigate({ view: "insights", project: key, page: "lessons" })}
        >
          {offers}
        </Button>
      )}
    </div>
  );
}

function LoopButton({ project, hub }: { project: string; hub: Hub }) {
  const [busy, start] = useTransition();
  return (
    <Button
      variant="primary"
      className="w-30 *:fill-current"
      icon={hub.playing ? Pause : Play}
      tip={hub.hint}
      keys="Shift P"
      disabled={hub.disabled && hub.hint}
      busy={busy}
      onClick={() => start(() => toggleLoop(project, hub.playing))}
    >
      {hub.button}
    </Button>
  );
}

function CounterButton({ counter, request }: { counter: Counter; request: BoardRequest }) {
  const on = request.filter === counter.filter;
  return (
    <button
      type="button"
      aria-pressed={on}
      data-tip={on ? "Show all cards" : "Show only these cards"}
      className={clsx(
        "flex h-6 items-center gap-1 rounded-full border px-2 text-sm font-medium tabular-nums",
        tones[(counter.count > 0 && counterTones[counter.filter]) || "plain"],
        on ? "border-current" : "border-transparent hover:border-edge",
      )}
      onClick={() => narrow(request.project, { filter: on ? "" : counter.filter })}
    >
      {counter.count} {counter.label}
      {on && <X aria-hidden className="size-3" />}
    </button>
  );
}
