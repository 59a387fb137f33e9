import { useState } from "react";
import { useRemembered, useSend } from "../api";
import type { SetupPlan } from "../api/generated";
import { Button, Confirm, Field, Textarea, toastError } from "../ui";
import { draftPlan, underWay, useDrafting } from "./drafting";

/** PlanActions decide on a plan outside any ticket, whose stop would hold the same. */
export function PlanActions({ project, plan: { unapproved, subject } }: { project: string; plan: SetupPlan }) {
  const [asking, setAsking] = useState(false);
  const [commentary, setCommentary] = useRemembered(`commentary:${project}`, "");
  const busy = underWay(useDrafting(project)) && "An agent is drafting the next version.";
  const allow = useSend("Allow");
  const regenerate = () => void draftPlan(project, commentary).then((drafted) => drafted && setCommentary(undefined));
  return (
    <>
      <Button size="sm" disabled={busy} onClick={() => setAsking(true)}>
        Regenerate with commentary
      </Button>
      {unapproved.length > 0 && (
        <Button
          size="sm"
          variant="primary"
          tip="Every ticket of this project may then run these."
          busy={allow.isPending}
          onClick={() => allow.mutate({ project, gate: "setup", subject }, { onError: toastError })}
        >
          Approve
        </Button>
      )}
      {asking && (
        <Confirm
          title="Regenerate the setup plan"
          description="An agent drafts the next version. You are asked about whatever is new in it."
          action="Regenerate"
          onConfirm={regenerate}
          onClose={() => setAsking(false)}
        >
          <Field label="Commentary" hint="What is wrong or missing. It may be empty.">
            <Textarea data-autofocus value={commentary} onChange={(event) => setCommentary(event.target.value)} />
          </Field>
        </Confirm>
      )}
    </>
  );
}
