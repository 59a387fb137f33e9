import { host } from "../api";
import { Confirm, count } from "../ui";

/** QuitQuestion is asked when the window is closed over live work. */
export function QuitQuestion({ live, onClose }: { live: number; onClose: () => void }) {
  return (
    <Confirm
      danger
      title={`Quit with ${count(live, "live ticket")}?`}
      description="Every agent stops. Worktrees and branches stay as they are, and Resume All continues from them later. That costs no attempt."
      action="Stop and quit"
      dismiss="Keep working"
      onConfirm={() => host().Quit()}
      onClose={onClose}
    />
  );
}
