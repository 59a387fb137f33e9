import { CircleDashed } from "lucide-react";
import { useState } from "react";
import type { Review, Station, Ticket } from "../api/generated";
import { Criteria } from "../planning/parts";
import { ProofView } from "../review/proof/ProofView";
import { Chip, code, Document, Empty, Markdown, Rows, Section, TabbedPane } from "../ui";
import { TicketDiff } from "../workspace/diff/TicketDiff";
import { RunLog, runsOf } from "../workspace/log/RunLog";
import { Results } from "../workspace/Results";
import { useShows } from "../workspace/stop/inView";
import { BlockingChip } from "./comments/Finding";

const tabs = [
  { value: "verdict", label: "Verdict" },
  { value: "diff", label: "Diff" },
  { value: "proof", label: "Proof" },
  { value: "log", label: "Log" },
] as const;

/** VerdictView is the independent review, with the change that it judged. */
export function VerdictView({ ticket, station }: { ticket: Ticket; station: Station }) {
  const { review, test } = ticket.artifacts;
  const [picked, setTab] = useState<(typeof tabs)[number]["value"]>();
  const settled = station.progress === "done" || ticket.stop?.gate === "verdict";
  const tab = picked ?? (station.progress === "current" && !settled ? "log" : "verdict");
  useShows("verdict", tab === "verdict");
  useShows("checks", tab === "verdict");
  return (
    <TabbedPane title={station.title} value={tab} onChange={setTab} tabs={tabs}>
      {tab === "diff" && <TicketDiff ticket={ticket} />}
      {tab === "proof" && <ProofView ticket={ticket} />}
      {tab === "log" && <RunLog ticketKey={ticket.key} runs={runsOf(ticket, station)} />}
      {tab === "verdict" && !review && (
        <Empty icon={CircleDashed} title="No verdict yet">
          Once the work is built and checked, a fresh run reads the whole change against its criteria.
        </Empty>
      )}
      {tab === "verdict" && review && (
        <Document>
          <Verdict
            review={review}
            note={settled ? ticket.runs.findLast((run) => run.step === "review")?.seat : "From the last round"}
          />
          <Section title="Checks">
            <Results of={test?.checks ?? []} />
          </Section>
          {ticket.criteria.length > 0 && (
            <Section title="Judged against">
              <Criteria of={ticket.criteria} />
            </Section>
          )}
        </Document>
      )}
    </TabbedPane>
  );
}

function Verdict({ review, note }: { review: Review; note?: string }) {
  const findings = review.findings.toSorted((a, b) => Number(b.blocking) - Number(a.blocking));
  return (
    <>
      <div className="box space-y-2">
        <div className="flex items-center justify-between gap-3">
          {findings[0]?.blocking ? <Chip tone="danger">Not OK</Chip> : <Chip tone="ok">OK</Chip>}
          <span className="truncate text-sm text-dim">{note}</span>
        </div>
        <Markdown>{review.summary}</Markdown>
      </div>
      <Section title="Findings">
        <Rows of={findings} empty="None.">
          {({ path, line, text, blocking }) => (
            <>
              <div className="mb-1 flex items-center justify-between gap-2">
                <span className="text-dim">{code(line ? `${path}:${line}` : path)}</span>
                <BlockingChip blocking={blocking} />
              </div>
              <Markdown>{text}</Markdown>
            </>
          )}
        </Rows>
      </Section>
    </>
  );
}
