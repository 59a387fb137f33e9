import { Pencil } from "lucide-react";
import { useCall } from "../api";
import type { Control, Ticket } from "../api/generated";
import type { PlaceProps } from "../planning/PaperStop";
import { Notice } from "../planning/parts";
import { Button } from "../ui";
import { opened, SAVE_FIRST, useSetupEdit } from "./unsaved";

const atGate = ({ stop }: Ticket) => stop?.topic === "setup";

/** useHeldBySetup says why a stop's controls must wait: an unsaved edit, or a version that is not yet on screen. */
export function useHeldBySetup(ticket: Ticket): Control["disabled"] {
  const { project, stop, setup_at_fault } = ticket;
  const [unsaved] = useSetupEdit(project);
  const { data: plan } = useCall("SetupPlan", { project }, { enabled: atGate(ticket) });
  if (unsaved && (atGate(ticket) || setup_at_fault)) return SAVE_FIRST;
  const outdated = atGate(ticket) && plan && stop?.subject !== `setup-v${plan.versions.length}`;
  return outdated ? "The new version is loading." : undefined;
}

/** SetupStop stands above the controls of a stop that the setup plan has to do with, and leads to the plan. */
export function SetupStop({ ticket, shown, onPick }: { ticket: Ticket } & PlaceProps) {
  const { project, setup_at_fault } = ticket;
  const [unsaved] = useSetupEdit(project);
  if (!atGate(ticket) && !setup_at_fault) return null;
  const edit = () => {
    opened.set(project);
    onPick("setup_plan");
  };
  return (
    <>
      {unsaved && <Notice title={SAVE_FIRST} />}
      {setup_at_fault && (
        <Button className="w-full" icon={Pencil} tip="Change the project's commands, and then retry." onClick={edit}>
          Edit setup plan
        </Button>
      )}
      {!setup_at_fault && shown !== "setup_plan" && (
        <Button className="w-full" onClick={() => onPick("setup_plan")}>
          Show the setup plan
        </Button>
      )}
    </>
  );
}
