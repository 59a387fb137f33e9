import clsx from "clsx";
import { useEffect, useState } from "react";
import { useCall } from "../api";
import type { ProjectSummary } from "../api/generated";
import { BoardView } from "../board/BoardView";
import { asking } from "../controls/press";
import { openTicket, projectOf, type Route, useRoute } from "../navigation";
import { useShortcuts } from "../palette/shortcuts";
import { deferred } from "../ui";
import { Toasts } from "../ui/Toasts";
import { Tooltips } from "../ui/Tooltips";
import { Banners } from "./Banners";
import { Boundary } from "./Boundary";
import { CannotOpen } from "./CannotOpen";
import { closing, overlay } from "./overlays";
import { ProjectRail } from "./ProjectRail";
import { status } from "./status";

const Workspace = deferred(() => import("../workspace/Workspace").then((module) => module.Workspace));
const HomeView = deferred(() => import("../home/HomeView").then((module) => module.HomeView));
const SettingsView = deferred(() => import("../settings/SettingsView").then((module) => module.SettingsView));
const InsightsView = deferred(() => import("../insights/InsightsView").then((module) => module.InsightsView), {
  ahead: false,
});
const Welcome = deferred(() => import("../projects/Welcome").then((module) => module.Welcome));
const ControlQuestion = deferred(() => import("../controls/ControlQuestion").then((module) => module.ControlQuestion));
const QuitQuestion = deferred(() => import("./QuitQuestion").then((module) => module.QuitQuestion));

export function App() {
  const route = useRoute();
  const projects = useCall("Projects", {}).data ?? [];
  const { error } = status.use();
  useShortcuts();
  useEffect(() => window.runtime.EventsOn("open-ticket", openTicket), []);
  if (error) return <CannotOpen error={error} />;
  return (
    <div className="flex h-full">
      <ProjectRail projects={projects} route={route} />
      <main className="flex min-w-0 flex-1 flex-col">
        <Banners />
        <Boundary resetOn={route}>
          <View route={route} projects={projects} />
        </Boundary>
        {/* Menus open after this, so that the view is not restyled: see index.html. */}
        <div hidden />
      </main>
      <Dialogs />
      <Toasts />
      <Tooltips />
    </div>
  );
}

function View({ route, projects }: { route: Route; projects: ProjectSummary[] }) {
  if (route.view === "settings") return <SettingsView project={route.project} page={route.page} />;
  if (projects.length === 0) return <Welcome />;
  const project = projects.find(({ key }) => key === projectOf(route));
  if (route.view === "home" || !project) return <HomeView projects={projects} />;
  if (route.view === "insights") return <InsightsView key={project.key} project={project} page={route.page} />;
  return <ProjectView key={project.key} project={project} route={route} />;
}

/** The board stays laid out behind a ticket that was opened from it, so that going back is quick and finds each column as it was. */
function ProjectView({ project, route }: { project: ProjectSummary; route: Route }) {
  const onBoard = route.view === "board";
  const [visited, setVisited] = useState(onBoard);
  if (onBoard && !visited) setVisited(true);
  return (
    <div className="relative flex min-h-0 flex-1 flex-col">
      {route.view === "ticket" && <Workspace ticketKey={route.key} />}
      {visited && (
        <div className={clsx("absolute inset-0 flex flex-col", !onBoard && "invisible")}>
          <BoardView project={project} shown={onBoard} draft={onBoard ? route.draft : undefined} />
        </div>
      )}
    </div>
  );
}

function Dialogs() {
  const shown = overlay.use();
  const pressed = asking.use();
  const live = closing.use();
  useEffect(() => window.runtime.EventsOn("confirm-close", closing.set), []);
  return (
    <>
      {shown}
      {pressed && <ControlQuestion pressed={pressed} />}
      {live > 0 && <QuitQuestion live={live} onClose={() => closing.set(0)} />}
    </>
  );
}
