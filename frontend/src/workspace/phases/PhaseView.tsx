import { CircleDashed } from "lucide-react";
import { useState } from "react";
import type { Station, Ticket } from "../../api/generated";
import { StageView } from "../../planning";
import { ManualQAView } from "../../review/qa/ManualQAView";
import { VerdictView } from "../../review/VerdictView";
import { SetupStation } from "../../setup/SetupStation";
import { Document, Empty, Pane, TabbedPane } from "../../ui";
import { BuildView } from "../build/BuildView";
import { RunLog, runsOf } from "../log/RunLog";
import { ReviewView } from "./ReviewView";
import { reportOf } from "./reports";

interface PhaseViewProps {
  ticket: Ticket;
  station: Station;
}

export function PhaseView({ ticket, station }: PhaseViewProps) {
  const { phase, progress, topic } = station;
  if (topic) return <StageView ticket={ticket} station={station} topic={topic} />;
  if (phase === "review") return <VerdictView ticket={ticket} station={station} />;
  if (phase === "manual_qa") return <ManualQAView ticket={ticket} />;
  if (phase === "implement" && ticket.bead_list.length > 0) return <BuildView ticket={ticket} />;
  if (phase === "setup_plan") return <SetupStation ticket={ticket} station={station} />;
  // The gates of the final commit are about lines of the diff.
  const atCommitGate = phase === "final_commit" && progress === "current" && ticket.stop?.reason === "gate";
  const reviews = (phase === "result" || phase === "review_pull_request") && progress !== "pending";
  return reviews || atCommitGate ? (
    <ReviewView ticket={ticket} station={station} />
  ) : (
    <ReportView ticket={ticket} station={station} />
  );
}

function ReportView({ ticket, station }: PhaseViewProps) {
  const report = reportOf(station.phase, ticket);
  const runs = runsOf(ticket, station);
  const current = station.progress === "current";
  const [tab, setTab] = useState<"report" | "log">();
  const shown = tab ?? (report && !current ? "report" : "log");
  const document = report ? (
    <Document>{report}</Document>
  ) : (
    <Empty icon={CircleDashed} title={current ? ticket.caption : "Not reached"}>
      {current ? "Its report appears here when this phase ends." : "The ticket has not come to this phase."}
    </Empty>
  );
  if (runs.length === 0) return <Pane title={station.title}>{document}</Pane>;
  return (
    <TabbedPane
      title={station.title}
      value={shown}
      onChange={setTab}
      tabs={[
        { value: "report", label: "Report" },
        { value: "log", label: "Log" },
      ]}
    >
      {shown === "log" ? <RunLog ticketKey={ticket.key} runs={runs} /> : document}
    </TabbedPane>
  );
}
