import { ClipboardCheck, Hourglass, X } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { useCall } from "../api";
import { useRoute } from "../navigation";
import { Button, ErrorNote } from "../ui";
import { DraftControls } from "./DraftControls";
import { type Drafting, draftPlan, openSetupPlan, setDrafting } from "./drafting";

const bar = "flex min-h-9 shrink-0 items-center gap-2 border-b px-4 py-1.5";

export function DraftingBanner({ project, drafting }: { project: string; drafting: Drafting }) {
  const dismiss = <Button variant="ghost" size="sm" icon={X} label="Dismiss" onClick={() => setDrafting(project)} />;
  if ("since" in drafting) {
    return (
      <div className={`${bar} bg-side`}>
        <Hourglass aria-hidden className="text-go" />
        <p role="status" className="min-w-0 flex-1">
          An agent is drafting the setup plan of {project}. You can go on meanwhile.
        </p>
        <DraftControls project={project} drafting={drafting} />
      </div>
    );
  }
  if ("error" in drafting) {
    return (
      <div className="flex max-h-48 shrink-0 items-start gap-2 overflow-y-auto border-b bg-bad-bg pr-4 pl-1">
        <div className="min-w-0 flex-1">
          <p className="-mb-1.5 px-3 pt-2 font-medium">The setup plan of {project} was not drafted.</p>
          <ErrorNote error={drafting.error} />
        </div>
        <div className="flex gap-2 pt-2">
          <Button size="sm" onClick={() => draftPlan(project, drafting.commentary)}>
            Try again
          </Button>
          <DraftControls project={project} drafting={drafting} />
          {dismiss}
        </div>
      </div>
    );
  }
  return (
    <Ready project={project}>
      <Button size="sm" onClick={() => openSetupPlan(project)}>
        Review the plan
      </Button>
      {dismiss}
    </Ready>
  );
}

/** The news is over once the plan is on screen, or has been approved elsewhere. */
function Ready({ project, children }: { project: string; children: ReactNode }) {
  const route = useRoute();
  const plan = useCall("SetupPlan", { project });
  const approved = !plan.isFetching && plan.data?.unapproved.length === 0;
  const over = approved || (route.view === "settings" && route.project === project && route.page === "setup");
  useEffect(() => {
    if (over) setDrafting(project);
  }, [over, project]);
  if (over || !plan.data?.unapproved.length) return null;
  return (
    <div className={`${bar} border-you-line bg-you-bg`}>
      <ClipboardCheck aria-hidden className="text-you" />
      <p role="status" className="min-w-0 flex-1">
        The setup plan of {project} is drafted, and waits for your approval.
      </p>
      {children}
    </div>
  );
}
