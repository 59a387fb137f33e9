import { call, queries } from "../api";
import type { Foreseen } from "../api/generated";
import { show } from "../shell/overlays";
import { count, toast, toastError } from "../ui";
import { createStore } from "../ui/store";

/** Outlook is what the deep look ahead has found for a playing Loop. */
export type Outlook = "looking" | Foreseen[] | undefined;

export const outlooks = createStore<Record<string, Outlook>>({});

export const setOutlook = (project: string, outlook: Outlook) =>
  outlooks.set({ ...outlooks.get(), [project]: outlook });

async function setLoop(project: string, playing: boolean) {
  await call("SetLoop", { project, playing });
  await queries.invalidateQueries({ queryKey: ["Board", { project }] });
}

export const pauseLoop = (project: string) => setLoop(project, false);

/** playLoop plays at once. The stops that take minutes to foresee are looked for meanwhile. */
export async function playLoop(project: string, known: Foreseen[] = []) {
  await setLoop(project, true);
  if (outlooks.get()[project] !== "looking") void lookAhead(project, known);
}

async function lookAhead(project: string, known: Foreseen[]) {
  setOutlook(project, "looking");
  try {
    const stops = await call("Foresee", { project, deep: true });
    const news = stops.filter((stop) => !known.some(({ title }) => title === stop.title));
    setOutlook(project, news);
  } catch (error) {
    setOutlook(project, undefined);
    toastError(error);
  }
}

/** toggleLoop is the hub's button. Playing first shows the stops that are quick to foresee. */
export async function toggleLoop(project: string, playing: boolean) {
  try {
    if (playing) return await pauseLoop(project);
    const stops = await call("Foresee", { project, deep: false });
    if (stops.length > 0) show.foreseen(project, stops);
    else await playLoop(project);
  } catch (error) {
    toastError(error);
  }
}

export const resumeAll = (project: string) =>
  call("ResumeAll", { project }).then((cards) => toast(`Re-queued ${count(cards.length, "ticket")}.`), toastError);
