import { call, faultOf, queries, queryOf } from "../api";
import type { ProjectSummary } from "../api/generated";
import { navigate } from "../navigation";
import { toastError } from "../ui";
import { createStore } from "../ui/store";

/** Drafting is a draft that was asked for, here or elsewhere: under way since a time, ready for a look, or failed. */
export type Drafting = { since: number; elsewhere?: true } | { ready: true } | { error: unknown; commentary: string };

export const draftings = createStore<Record<string, Drafting | undefined>>({});

export const setDrafting = (project: string, drafting?: Drafting) =>
  draftings.set({ ...draftings.get(), [project]: drafting });

export const useDrafting = (project: string) => draftings.usePart((all) => all[project]);

export const underWay = (drafting?: Drafting) => drafting !== undefined && "since" in drafting;

export const openSetupPlan = (project: string) => navigate({ view: "settings", project, page: "setup" });

/** ownEnd is when this window's own last draft of each project ended. A list of projects may be older than that. */
const ownEnd: Record<string, number> = {};

/** followDrafts takes in the drafts that rope has asked for. */
export function followDrafts(projects: ProjectSummary[]) {
  for (const [key, known] of Object.entries(draftings.get())) {
    const project = projects.find((one) => one.key === key);
    if (known && "elsewhere" in known && !project?.drafting_since) setDrafting(key, project && { ready: true });
  }
  for (const { key, drafting_since } of projects) {
    const since = Date.parse(drafting_since ?? "");
    if (since > (ownEnd[key] ?? 0) && !underWay(draftings.get()[key])) setDrafting(key, { since, elsewhere: true });
  }
}

/** draftPlan takes minutes, and goes on wherever the user goes. It says whether it has made a plan. */
export async function draftPlan(project: string, commentary = ""): Promise<boolean> {
  if (underWay(draftings.get()[project])) return false;
  setDrafting(project, { since: Date.now() });
  try {
    const plan = await call("DraftSetupPlan", { project, commentary });
    await queries.invalidateQueries(queryOf("SetupPlan", { project }));
    setDrafting(project, plan.unapproved.length > 0 ? { ready: true } : undefined);
    return true;
  } catch (error) {
    setDrafting(project, faultOf(error).code === "draft_cancelled" ? undefined : { error, commentary });
    return false;
  } finally {
    ownEnd[project] = Date.now();
  }
}

/** draftIfMissing spares the agent where a restored plan or the chosen settings have made it needless. */
export function draftIfMissing(project: string) {
  return call("SetupPlan", { project }).then(
    (plan) => !plan.from_settings && plan.versions.length === 0 && draftPlan(project),
    toastError,
  );
}
