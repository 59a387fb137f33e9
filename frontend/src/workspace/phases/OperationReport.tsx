import type { Operation } from "../../api/generated";
import { code, Facts, hash, Rows, Section } from "../../ui";
import { Findings } from "../Findings";
import { Related } from "../Related";
import { Results } from "../Results";

/** OperationReport is one step of a carrier, a deployment or a verification. */
export function OperationReport({ ticketKey, of }: { ticketKey: string; of: Operation }) {
  return (
    <>
      <p className="wrap-anywhere">{of.summary}</p>
      <Facts of={{ Commit: hash(of.commit), Deploy: code(of.deploy), "Health check": code(of.health) }} />
      {of.findings.length > 0 && (
        <Section title="Criteria">
          <Findings of={of.findings} />
        </Section>
      )}
      {of.results.length > 0 && (
        <Section title="Commands">
          <Results ticketKey={ticketKey} of={of.results} />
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
