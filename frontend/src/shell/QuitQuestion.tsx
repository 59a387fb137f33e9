import { host, useCall } from "../api";
import { Confirm, count } from "../ui";

/** QuitQuestion is asked when the window is closed over live work. */
export function QuitQuestion({ live, onClose }: { live: number; onClose: () => void }) {
  const tickets = live - (useCall("Live", {}).data?.setup_plans ?? 0);
  return (
    <Confirm
      danger
      title={tickets > 0 ? `Quit with ${count(tickets, "live ticket")}?` : "Quit while a setup plan is being drafted?"}
      description={
        tickets > 0
          ? "Every agent stops. Worktrees and branches stay as they are, and Resume All continues from them later. That costs no attempt."
          : "Its agent stops, and the plan will have to be drafted again."
      }
      action="Stop and quit"
      dismiss="Keep working"
      onConfirm={() => host().Quit()}
      onClose={onClose}
    />
  );
}
