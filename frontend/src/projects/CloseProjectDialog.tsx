import { call, queries, queryOf, remember } from "../api";
import type { ProjectSummary } from "../api/generated";
import { currentRoute, navigate, projectOf } from "../navigation";
import { Confirm, count, toast } from "../ui";

export async function closeProject({ key, name }: ProjectSummary) {
  await call("CloseProject", { project: key });
  remember(`profile:${key}`, undefined);
  await queries.invalidateQueries(queryOf("Projects", {}));
  if (projectOf(currentRoute()) === key) navigate({ view: "home" });
  toast(`Closed ${name}. Attach its folder again to restore it.`);
}

export const hasLiveWork = (project: ProjectSummary) => project.live > 0 || Boolean(project.drafting_since);

export function CloseProjectDialog({ project, onClose }: { project: ProjectSummary; onClose: () => void }) {
  const live = hasLiveWork(project);
  const stopped =
    project.live > 0 ? `its agents and pauses ${count(project.live, "live ticket")}` : "drafting its setup plan";
  const stopping = live ? `Closing stops ${stopped}. ` : "";
  return (
    <Confirm
      danger={live}
      title={`Close ${project.name}?`}
      description={`${stopping}Its tickets, worktrees and branches are kept, and attaching the folder again restores it.`}
      action="Close project"
      onConfirm={() => closeProject(project)}
      onClose={onClose}
    />
  );
}
