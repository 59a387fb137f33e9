import type { Operation } from "../../api/generated";
import { code, Facts, hash, Rows, Section } from "../../ui";
import { Findings } from "../Findings";
import { Related } from "../Related";
import { Results } from "../Results";

/** OperationReport is a step of a carrier, a deployment or a verification, with any that led up to it. */
export function OperationReport({ ticketKey, of: steps }: { ticketKey: string; of: Operation[] }) {
  const of = steps.at(-1);
  if (!of) return null;
  const results = steps.flatMap((step) => step.results);
  return (
    <>
      <p className="wrap-anywhere">{steps.map(({ summary }) => summary).join(" ")}</p>
      <Facts of={{ Commit: hash(of.commit), Deploy: code(of.deploy), "Health check": code(of.health) }} />
      {of.findings.length > 0 && (
        <Section title="Criteria">
          <Findings of={of.findings} />
        </Section>
      )}
      {results.length > 0 && (
        <Section title="Commands">
          <Results ticketKey={ticketKey} of={results} />
        </Section>
      )}
      {of.tickets.length > 0 && (
        <Section title={of.findings.length > 0 ? "Bugs filed" : "Tickets"}>
          <Rows of={of.tickets}>{(named) => <Related of={named} />}</Rows>
        </Section>
      )}
    </>
  );
}
