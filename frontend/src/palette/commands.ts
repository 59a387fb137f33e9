import { call, host, queries, queryOf } from "../api";
import type { Card, Filter, Ticket } from "../api/generated";
import { archiveLabel } from "../board/ColumnView";
import { focusedCard } from "../board/focus";
import { resumeAll, toggleLoop } from "../board/loop";
import { boardRequest, narrow } from "../board/view";
import { press } from "../controls";
import { lanes, setLane } from "../controls/LanePicker";
import { stopLanding } from "../course/LandButton";
import { currentRoute, navigate, openCard, projectOf } from "../navigation";
import { appCommands } from "../review/app/commands";
import { takeOverEngine } from "../shell/Banners";
import { closing, show } from "../shell/overlays";
import { status } from "../shell/status";
import { toastError } from "../ui";
import { openers } from "../workspace/Openers";
import { keys } from "./keys";

/** Command is one thing that the user can do now. The palette lists them, and shortcuts run them. */
export interface Command {
  group: string;
  label: string;
  keys?: string;
  /** disabled is the reason why it cannot run. */
  disabled?: string | false;
  run: () => unknown;
}

type Entry = Omit<Command, "group"> | false | undefined;

const inGroup = (group: string, entries: Entry[]): Command[] =>
  entries.flatMap((entry) => (entry ? { group, ...entry } : []));

const projects = () => queries.getQueryData(queryOf("Projects", {}).queryKey) ?? [];

/** currentProject is the attached project that the window is inside, if any. */
const currentProject = () => projects().find(({ key }) => key === projectOf(currentRoute()));

/** currentCard is the ticket that commands act on: the focused card, or else the one that is open. */
export function currentCard(): Card | Ticket | undefined {
  const route = currentRoute();
  const key = route.view === "ticket" ? route.key : route.view === "board" && route.draft;
  return focusedCard() ?? (key ? queries.getQueryData(queryOf("Ticket", { key }).queryKey) : undefined);
}

function cardCommands(card: Card | Ticket): Command[] {
  const { key } = card;
  const draft = card.phase === "draft";
  const open = "stop" in card;
  // A stop is answered only while its explanation is on screen.
  const controls = card.controls.filter(({ place }) => open || place !== "stop");
  return inGroup(key, [
    !open && { label: "Open", run: () => openCard(card) },
    draft && { label: "Edit Draft", keys: keys.edit, run: () => show.editDraft(key) },
    draft && { label: "Configure Draft", run: () => show.configureDraft(key) },
    ...controls.map((control) => ({
      label: control.label,
      disabled: control.disabled,
      run: () => press({ ticket: card, control }),
    })),
    ...appCommands(card, open),
    ...(card.worktree ? openers : []).map(({ opener, label }) => ({
      label,
      run: () => call("OpenWorktree", { key, with: opener }).catch(toastError),
    })),
    ...lanes.map(
      ({ value, label }) =>
        !card.lane_lock &&
        value !== card.lane && { label: `Move to the ${label} lane`, run: () => setLane(key, value) },
    ),
  ]);
}

const filters: { filter: Filter; label: string; keys: string }[] = [
  { filter: "needs_you", label: "Show only what needs you", keys: keys.needsYou },
  { filter: "advancing", label: "Show only what is advancing", keys: keys.advancing },
  { filter: "in_loop", label: "Show only what is in the Loop", keys: keys.inLoop },
];

function projectCommands(): Command[] {
  const summary = currentProject();
  if (!summary) return [];
  const project = summary.key;
  const request = boardRequest(project);
  const board = queries.getQueryData(queryOf("Board", request).queryKey);
  const toBoard = () => currentRoute().view === "board" || navigate({ view: "board", project });
  const look = (change: Parameters<typeof narrow>[1]) => {
    narrow(project, change);
    toBoard();
  };
  return inGroup(summary.name, [
    { label: "New draft", keys: keys.newDraft, run: () => show.newTicket(project) },
    {
      label: summary.playing ? "Pause Loop" : "Play Loop",
      keys: keys.loop,
      disabled: board?.hub.disabled && board.hub.hint,
      run: () => toggleLoop(project, summary.playing),
    },
    Boolean(board?.stopped) && { label: "Resume All", run: () => resumeAll(project) },
    Boolean(board?.ready) && { label: "Land all", run: () => show.landAll(project) },
    Boolean(board?.landing) && { label: "Stop landing", run: () => stopLanding(project) },
    currentRoute().view !== "board" && { label: "Go to the board", keys: keys.board, run: toBoard },
    ...filters.map(({ filter, ...entry }) =>
      filter === request.filter
        ? { ...entry, label: "Show all cards", run: () => look({ filter: "" }) }
        : { ...entry, run: () => look({ filter }) },
    ),
    {
      label: request.archived ? "Hide archived" : "Show archived",
      keys: keys.archived,
      run: () => look({ archived: !request.archived }),
    },
    board && board.archivable > 0 && { label: archiveLabel(board.archivable), run: () => show.archive(project) },
    { label: "Insights", run: () => navigate({ view: "insights", project }) },
    { label: "Lessons", run: () => navigate({ view: "insights", project, page: "lessons" }) },
    { label: "Import and export", run: () => show.transfer(project) },
    { label: "Project settings", run: () => navigate({ view: "settings", project }) },
    { label: "Close project", run: () => show.closeProject(summary) },
  ]);
}

/** A search and a hasty Enter can land on Quit, so it asks as closing the window does. */
async function quit() {
  const { tickets, setup_plans } = await call("Live", {});
  const live = status.get().remote ? 0 : tickets + setup_plans;
  if (live > 0) closing.set(live);
  else await host().Quit();
}

function windowCommands(): Command[] {
  const [only, second] = currentProject() ? [] : projects();
  return inGroup("Ropewalk", [
    only && !second && { label: "New draft", keys: keys.newDraft, run: () => show.newTicket(only.key) },
    only &&
      !second && {
        label: "Go to the board",
        keys: keys.board,
        run: () => navigate({ view: "board", project: only.key }),
      },
    { label: "Go to Home", keys: keys.home, run: () => navigate({ view: "home" }) },
    ...projects().map(({ key, name }, at) => ({
      label: `Go to ${name} (${key})`,
      keys: at < 9 ? `Mod ${at + 1}` : undefined,
      run: () => navigate({ view: "board", project: key }),
    })),
    ...(second ? projects() : []).map(({ key }) => ({ label: `New draft in ${key}`, run: () => show.newTicket(key) })),
    { label: "Search tickets", keys: keys.search, run: show.search },
    { label: "Attach a folder", run: show.attach },
    { label: "Settings", keys: keys.settings, run: () => navigate({ view: "settings" }) },
    { label: "Keyboard shortcuts", keys: keys.help, run: show.shortcuts },
    status.get().remote && { label: "Take over from rope run", run: takeOverEngine },
    { label: "Quit", run: () => quit().catch(toastError) },
  ]);
}

export const commands = (card?: Card | Ticket) => [
  ...(card ? cardCommands(card) : []),
  ...projectCommands(),
  ...windowCommands(),
];
