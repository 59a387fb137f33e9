import { CircleDashed } from "lucide-react";
import type { Station, Ticket } from "../api/generated";
import { Button, Document, Empty, Pane } from "../ui";
import { RunLog, runsOf } from "../workspace/log/RunLog";
import { openSetupPlan } from "./drafting";
import { PlanDocument } from "./PlanDocument";
import { SetupPlanView } from "./SetupPlanView";

/** SetupStation shows the project's plan while the ticket has yet to take it, and afterwards the one that it took. */
export function SetupStation({ ticket, station }: { ticket: Ticket; station: Station }) {
  const { project, key, caption, stop, setup_at_fault, column } = ticket;
  const taken = ticket.artifacts.setup_plan;
  const current = station.progress === "current";
  if (taken && !current && !setup_at_fault) {
    const source = taken.version > 0 ? `version ${taken.version} of the project's plan` : "the project's settings";
    return (
      <Pane
        title={station.title}
        after={
          <Button size="sm" onClick={() => openSetupPlan(project)}>
            Open the project's plan
          </Button>
        }
      >
        <Document>
          <p className="text-dim">This ticket took its commands from {source}.</p>
          <PlanDocument plan={taken} hooks={taken.hooks} />
        </Document>
      </Pane>
    );
  }
  const empty = (
    <Empty
      icon={CircleDashed}
      title={current && stop?.reason === "failure" ? "No plan was drafted" : current ? caption : "Not reached"}
    >
      {column === "done"
        ? "The ticket never came to this phase."
        : "The plan appears here once an agent has drafted it."}
    </Empty>
  );
  if (column === "done") return <Pane title={station.title}>{empty}</Pane>;
  const runs = runsOf(ticket, station);
  const log = runs.length > 0 ? <RunLog ticketKey={key} runs={runs} /> : undefined;
  return <SetupPlanView project={project} ticket={{ empty, log }} />;
}
