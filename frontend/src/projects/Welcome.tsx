import { FolderPlus } from "lucide-react";
import icon from "../../../build/icon.svg";
import { AgentList } from "../settings/AgentList";
import { SystemStatus } from "../settings/SystemStatus";
import { show } from "../shell/overlays";
import { Button } from "../ui";

/** Welcome is the first launch: what was found on this computer, and the way in. */
export function Welcome() {
  return (
    <div className="min-h-0 flex-1 overflow-y-auto">
      <div className="mx-auto max-w-180 space-y-6 px-6 pt-[6vh] pb-10">
        <div className="flex items-center gap-5">
          <img src={icon} alt="" className="-m-1.5 size-18" />
          <div className="flex-1 space-y-1">
            <h1 className="text-xl font-semibold">Welcome to Ropewalk</h1>
            <p className="text-dim">
              Drop ideas on a board, press Play Loop, and come back to pull requests from your own coding agents.
            </p>
          </div>
          <Button variant="primary" icon={FolderPlus} onClick={show.attach}>
            Attach a project
          </Button>
        </div>
        <AgentList />
        <SystemStatus brief />
      </div>
    </div>
  );
}
