import type { ReactNode } from "react";
import type { Claim, Ticket } from "../../api/generated";
import { Chip, code, hash, Rows, Section } from "../../ui";
import { Results } from "../Results";
import { useShows } from "../stop/inView";

/** TestReport is the whole-ticket test. Its plan is drafted while beads run, so that can come first. */
export function TestReport({ ticket }: { ticket: Ticket }) {
  const { test, test_plan: plan } = ticket.artifacts;
  useShows("checks");
  const fateOf = ({ command }: Claim) => {
    if (!test) return undefined;
    if (test.dropped.includes(command)) return "Its program does not exist.";
    const ran = test.checks.some((check) => check.command === command);
    return ran ? "" : "Its test files were not written, or a bead named its own check for them.";
  };
  return (
    <>
      {test && (
        <Section title="Checks">
          <Results ticketKey={ticket.key} of={test.checks} />
          {test.checks.length > 0 && <p className="text-sm text-dim">Ropewalk ran these on tree {hash(test.tree)}.</p>}
        </Section>
      )}
      {plan && (
        <Section title="Drafted test plan">
          <Rows of={plan.checks} empty="It adds nothing to the checks of the project and the beads.">
            {(claim) => {
              const dropped = fateOf(claim);
              return (
                <ClaimRow claim={claim} note={dropped}>
                  <Chip>{dropped ? "Dropped" : test ? "Ran" : "Planned"}</Chip>
                </ClaimRow>
              );
            }}
          </Rows>
        </Section>
      )}
      {test && (
        <>
          <Section title="Delivered files">
            <Rows of={test.delivered} empty="None.">
              {code}
            </Rows>
          </Section>
          <Section title="Local-only files">
            <Rows of={test.local_only} empty="None: setup and checks left nothing that git would see.">
              {code}
            </Rows>
            {test.local_only.length > 0 && (
              <p className="text-sm text-dim">Setup or the checks made these. They are never committed.</p>
            )}
          </Section>
        </>
      )}
    </>
  );
}

/** ClaimRow is a check, with what it is said to show. */
export function ClaimRow({ claim, note, children }: { claim: Claim; note?: string; children?: ReactNode }) {
  const { command, criteria, test_files } = claim;
  const about = [criteria.length > 0 && `For ${criteria.join(", ")}`, test_files.join(", ")].filter(Boolean);
  return (
    <>
      <div className="flex items-center justify-between gap-2">
        {code(command)}
        {children}
      </div>
      <p className="text-sm text-dim">{about.join(" · ")}</p>
      {note && <p className="text-sm text-dim">{note}</p>}
    </>
  );
}
