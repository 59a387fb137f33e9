import { useState } from "react";
import type { Station, Ticket } from "../../api/generated";
import { CIChip } from "../../board/CIChip";
import { Integration } from "../../review/Integration";
import { ProofView } from "../../review/proof/ProofView";
import { Chip, Document, Markdown, Rows, Section, TabbedPane } from "../../ui";
import { TicketDiff } from "../diff/TicketDiff";
import { Audit } from "../Findings";
import { PullView } from "./PullView";
import { reportOf } from "./reports";
import { useUnsavedWording, Wording } from "./Wording";

type Tab = "changes" | "proof" | "summary" | "text" | "github";

/** ReviewView is what a decision rests on: the whole diff, the checks and, once there is one, the final commit. */
export function ReviewView({ ticket, station }: { ticket: Ticket; station: Station }) {
  const { result } = ticket.artifacts;
  const confirms = station.phase === "review_pull_request";
  const final = confirms ? ticket.artifacts.final_commit : null;
  const [unsaved] = useUnsavedWording(ticket.key);
  const [picked, setTab] = useState<Tab>(unsaved && ticket.can_reword ? "text" : "changes");
  const pull = confirms ? ticket.pull : null;
  const tab = (picked === "text" && !final) || (picked === "github" && !pull) ? "changes" : picked;
  const tabs: { value: Tab; label: string }[] = [
    { value: "changes", label: "Diff" },
    ...(ticket.kind === "carrier" ? [] : [{ value: "proof" as const, label: "Proof" }]),
    { value: "summary", label: "Summary" },
  ];
  if (final) tabs.push({ value: "text", label: ticket.pull_request ? "Commit and PR text" : "Commit message" });
  if (pull) tabs.push({ value: "github", label: "On GitHub" });
  const outcome = !confirms && result && (result.by === "user" ? "Approved by you" : "Gate off");
  return (
    <TabbedPane
      title={station.title}
      // A narrow window has room for five tabs, but not for the title as well.
      className={pull ? "max-xl:[&>div>h2]:sr-only" : undefined}
      after={station.progress === "done" && outcome ? <Chip>{outcome}</Chip> : <CIChip pull={pull} />}
      value={tab}
      onChange={setTab}
      tabs={tabs}
    >
      {tab === "changes" && <TicketDiff ticket={ticket} />}
      {tab === "proof" && <ProofView ticket={ticket} />}
      {tab === "summary" && (
        <Document>
          {confirms && reportOf("create_pull_request", ticket)}
          {ticket.kind === "carrier" ? (
            reportOf("gather", ticket)
          ) : (
            <Section title="What was done">
              <Rows of={ticket.bead_list.flatMap((bead) => bead.landing ?? [])} empty="No bead has landed.">
                {(landing) => <Markdown>{landing.summary}</Markdown>}
              </Rows>
            </Section>
          )}
          {reportOf("test", ticket)}
          {final && <Integration ticket={ticket} final={final} />}
          {final && <Audit of={final.findings} />}
        </Document>
      )}
      {tab === "github" && pull && <PullView pull={pull} />}
      {tab === "text" && final && <Wording ticket={ticket} final={final} />}
    </TabbedPane>
  );
}
