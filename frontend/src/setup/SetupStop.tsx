import { useCall } from "../api";
import type { Control, Ticket } from "../api/generated";
import type { PlaceProps } from "../planning/PaperStop";
import { Button, Notice } from "../ui";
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

type Props = { ticket: Ticket } & PlaceProps;

/** SetupStop stands above the controls of a stop that the setup plan has to do with. */
export function SetupStop({ ticket, shown, onPick }: Props) {
  const [unsaved] = useSetupEdit(ticket.project);
  return (
    <>
      {unsaved && (atGate(ticket) || ticket.setup_at_fault) && <Notice title={SAVE_FIRST} />}
      {atGate(ticket) && shown !== "setup_plan" && (
        <Button className="w-full" onClick={() => onPick("setup_plan")}>
          Show the setup plan
        </Button>
      )}
    </>
  );
}

/** EditSetupButton opens the plan's editor beside a failure that it may mend. */
export function EditSetupButton({ ticket: { project, setup_at_fault }, shown, onPick }: Props) {
  const [unsaved] = useSetupEdit(project);
  const open = opened.use() === project || Boolean(unsaved);
  if (!setup_at_fault) return null;
  return (
    <Button
      className="grow"
      tip="Change the project's commands, and then retry."
      disabled={open && shown === "setup_plan" && "Its editor is open."}
      onClick={() => {
        opened.set(project);
        onPick("setup_plan");
      }}
    >
      Edit setup plan
    </Button>
  );
}
