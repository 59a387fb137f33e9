import { useState } from "react";
import { call } from "../api";
import { Button, clock, Dialog, toastError, useNow } from "../ui";
import { deferred } from "../ui/deferred";
import type { Drafting } from "./drafting";

const LogList = deferred(() => import("../workspace/log/LogList").then((module) => module.LogList), { ahead: false });

/** The backend's SetupRun. */
const SETUP_RUN = -1;

/** DraftControls open a draft's log, and while the draft is under way, time it and cancel it. */
export function DraftControls({ project, drafting }: { project: string; drafting: Drafting }) {
  const [watching, watch] = useState(false);
  const live = "since" in drafting;
  return (
    <>
      {live && <Elapsed since={drafting.since} />}
      <Button size="sm" onClick={() => watch(true)}>
        Show the log
      </Button>
      {live && (
        <Button size="sm" onClick={() => call("CancelSetupDraft", { project }).catch(toastError)}>
          Cancel drafting
        </Button>
      )}
      {watching && (
        <Dialog width="lg" title={`Drafting the setup plan of ${project}`} onClose={() => watch(false)}>
          <div className="-mx-4 flex h-[60vh] flex-col">
            <LogList request={{ key: project, run: SETUP_RUN }} live={live} />
          </div>
        </Dialog>
      )}
    </>
  );
}

function Elapsed({ since }: { since: number }) {
  return <span className="text-sm text-dim tabular-nums">{clock(useNow(1000) - since)}</span>;
}
