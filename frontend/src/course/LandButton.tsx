import { GitMerge, Square } from "lucide-react";
import { call } from "../api";
import { show } from "../shell/overlays";
import { Button, count, toastError } from "../ui";

export const stopLanding = (project: string) => call("LandAll", { project, stop: true }).catch(toastError);

/** LandButton heads the Review column while there is something to land. */
export function LandButton({ project, ready, landing }: { project: string; ready: number; landing: number }) {
  if (landing > 0) {
    return (
      <Button
        size="sm"
        icon={Square}
        className="*:size-3! *:fill-current"
        tip={`${count(landing, "ticket")} still to land. Those that have merged stay merged.`}
        onClick={() => stopLanding(project)}
      >
        Stop landing
      </Button>
    );
  }
  return (
    ready > 0 && (
      <Button
        size="sm"
        icon={GitMerge}
        tip="Merge the ready tickets one by one, each checked on the latest base."
        onClick={() => show.landAll(project)}
      >
        Land all
      </Button>
    )
  );
}
