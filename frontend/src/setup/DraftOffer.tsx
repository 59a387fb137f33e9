import { useEffect, useEffectEvent, useRef } from "react";
import { Button, ErrorNote } from "../ui";
import { DraftControls } from "./DraftControls";
import { draftPlan, underWay, useDrafting } from "./drafting";

/** DraftOffer drafts a project's first setup plan from within a dialog. It also follows a draft begun elsewhere. */
export function DraftOffer({ project, onDrafted }: { project: string; onDrafted: () => void }) {
  const drafting = useDrafting(project);
  const busy = underWay(drafting);
  const wasBusy = useRef(busy);
  const report = useEffectEvent(onDrafted);
  useEffect(() => {
    if (wasBusy.current && !busy) report();
    wasBusy.current = busy;
  }, [busy]);
  return (
    <>
      {drafting && "error" in drafting && <ErrorNote error={drafting.error} />}
      <div className="flex flex-wrap items-center gap-2">
        <Button size="sm" busy={busy} onClick={() => draftPlan(project)}>
          Draft it now
        </Button>
        <span role="status" className="text-sm text-dim empty:-mr-2">
          {busy && "An agent is drafting it. It carries on if you close this."}
        </span>
        {drafting && <DraftControls project={project} drafting={drafting} />}
      </div>
    </>
  );
}
