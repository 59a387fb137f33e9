import { FolderPlus } from "lucide-react";
import { useState } from "react";
import { AgentList } from "../settings/AgentList";
import { SystemStatus } from "../settings/SystemStatus";
import { Button } from "../ui";
import { AttachSheet } from "./AttachSheet";

/** Welcome is the first launch: what was found on this computer, and the way in. */
export function Welcome() {
  const [attaching, setAttaching] = useState(false);
  return (
    <div className="min-h-0 flex-1 overflow-y-auto">
      <div className="mx-auto max-w-180 space-y-6 px-6 pt-[8vh] pb-10">
        <div className="flex items-end gap-8">
          <div className="flex-1 space-y-1">
            <h1 className="text-xl font-semibold">Welcome to Ropewalk</h1>
            <p className="text-dim">
              Drop ideas on a board, press Play Loop, and come back to pull requests from your own coding agents.
            </p>
          </div>
          <Button variant="primary" icon={FolderPlus} onClick={() => setAttaching(true)}>
            Attach a project
          </Button>
        </div>
        <AgentList />
        <SystemStatus brief />
      </div>
      <AttachSheet open={attaching} onClose={() => setAttaching(false)} />
    </div>
  );
}
