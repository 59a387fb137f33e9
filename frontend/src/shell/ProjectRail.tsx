import clsx from "clsx";
import { FolderX, House, Keyboard, Plus, Settings } from "lucide-react";
import type { ComponentProps } from "react";
import type { ProjectSummary } from "../api/generated";
import { navigate, projectOf, type Route } from "../navigation";
import { ProjectBadge } from "../projects/ProjectBadge";
import { useContextMenu } from "../ui";
import { show } from "./overlays";

export function ProjectRail({ projects, route }: { projects: ProjectSummary[]; route: Route }) {
  const inSettings = route.view === "settings";
  const current = inSettings ? undefined : projects.find(({ key }) => key === projectOf(route));
  return (
    <nav aria-label="Projects" className="flex w-13 shrink-0 flex-col border-r bg-side py-1.5">
      <RailItem
        name="Home"
        data-keys="H"
        current={!inSettings && !current}
        needsYou={projects.reduce((sum, project) => sum + project.needs_you, 0)}
        onClick={() => navigate({ view: "home" })}
      >
        <House aria-hidden className="size-4" />
      </RailItem>
      <div className="min-h-0 overflow-y-auto [scrollbar-width:none]">
        {projects.map((project, at) => (
          <ProjectItem key={project.key} project={project} number={at + 1} current={project === current} />
        ))}
      </div>
      <RailItem name="Attach a folder" onClick={show.attach}>
        <Plus aria-hidden className="size-4" />
      </RailItem>
      <div className="flex-1" />
      <RailItem name="Keyboard shortcuts" data-keys="?" onClick={show.shortcuts}>
        <Keyboard aria-hidden className="size-4" />
      </RailItem>
      <RailItem name="Settings" data-keys="Mod ," current={inSettings} onClick={() => navigate({ view: "settings" })}>
        <Settings aria-hidden className="size-4" />
      </RailItem>
    </nav>
  );
}

function ProjectItem({ project, number, current }: { project: ProjectSummary; number: number; current: boolean }) {
  const { onContextMenu, menu } = useContextMenu([
    { label: "Project settings", icon: Settings, onSelect: () => navigate({ view: "settings", project: project.key }) },
    { label: "Close project", icon: FolderX, onSelect: () => show.closeProject(project) },
  ]);
  return (
    <>
      <RailItem
        name={project.name}
        data-keys={number <= 9 ? `Mod ${number}` : undefined}
        current={current}
        needsYou={project.needs_you}
        playing={project.playing}
        onClick={() => navigate({ view: "board", project: project.key })}
        onContextMenu={onContextMenu}
      >
        <ProjectBadge project={project} />
      </RailItem>
      {menu}
    </>
  );
}

interface RailItemProps extends ComponentProps<"button"> {
  name: string;
  current?: boolean;
  needsYou?: number;
  playing?: boolean;
}

function RailItem({ name, current, needsYou = 0, playing, children, ...button }: RailItemProps) {
  const waiting = needsYou > 0 && `${needsYou} ${needsYou === 1 ? "needs" : "need"} you`;
  const state = [waiting, playing && "Loop playing"].filter(Boolean).join(", ");
  return (
    <div className="relative flex h-10.5 shrink-0 items-center justify-center">
      {current && <span className="absolute left-0 h-5 w-0.75 rounded-r bg-ink" />}
      <button
        type="button"
        aria-label={name}
        aria-description={state || undefined}
        aria-current={current ? "page" : undefined}
        data-tip={`${name}\n${state}`.trim()}
        data-tip-side="right"
        className={clsx(
          "grid size-8 place-items-center rounded-lg hover:bg-line hover:text-ink",
          current ? "bg-line" : "text-dim",
        )}
        {...button}
      >
        {children}
      </button>
      {waiting && (
        <span
          aria-hidden
          className="pointer-events-none absolute top-0 right-0.5 min-w-3.75 rounded-full bg-[#e9b765] px-1 text-center text-[10px]/3.75 font-semibold text-[#201e1a] ring-2 ring-side"
        >
          {needsYou > 99 ? "99+" : needsYou}
        </span>
      )}
      {playing && (
        <span className="pointer-events-none absolute right-2 bottom-1 size-2 rounded-full bg-go ring-2 ring-side" />
      )}
    </div>
  );
}
