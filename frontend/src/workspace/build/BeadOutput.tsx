import { CircleDashed } from "lucide-react";
import type { Bead } from "../../api/generated";
import { code, Document, Empty, Facts, hash, Markdown, Rows, Section } from "../../ui";
import { ClaimRow } from "../phases/TestReport";
import { Results } from "../Results";

/** BeadOutput is the submission that landed, and the checks that Ropewalk ran on it. */
export function BeadOutput({ ticketKey, bead: { landing } }: { ticketKey: string; bead: Bead }) {
  if (!landing) {
    return (
      <Empty icon={CircleDashed} title="Nothing has landed">
        The submission appears here once its checks pass. The log has those that were sent back.
      </Empty>
    );
  }
  const { summary, results, checks = [], commit, parent, commit_subject, no_change_reason } = landing;
  return (
    <Document>
      <Section title="What was done">
        <div className="box">
          <Markdown>{summary}</Markdown>
        </div>
      </Section>
      <Section title="Checks">
        <Results ticketKey={ticketKey} of={results} empty="No check ran for this bead." />
      </Section>
      {checks.length > 0 && (
        <Section title="Tests that its agent named">
          <Rows of={checks}>{(claim) => <ClaimRow claim={claim} />}</Rows>
        </Section>
      )}
      <Facts
        of={{
          Commit: commit === parent ? "None" : hash(commit),
          Subject: code(commit_subject),
          "No change": no_change_reason,
        }}
      />
    </Document>
  );
}
