import type { ReactNode } from "react";
import type { Phase, Ticket } from "../../api/generated";
import { Qualification } from "../../planning/Qualification";
import { code, Facts, hash, Link, Rows, Section } from "../../ui";
import { Audit, Findings } from "../Findings";
import { LiveRelated } from "../Related";
import { Results } from "../Results";
import { OperationReport } from "./OperationReport";
import { TestReport } from "./TestReport";

export const pullRequestLink = ({ pull_request: number, pull_request_url: url }: Ticket) =>
  url && (
    <Link href={url} className="underline underline-offset-2">
      Pull request #{number}
    </Link>
  );

/** reportOf draws a phase's artifact as a document. It gives nothing while there is none. */
export function reportOf(phase: Phase, ticket: Ticket): ReactNode {
  const { operations } = ticket.artifacts;
  const summed = phase === "summary" ? ["deploy", "post_deployment", "verify"] : [phase];
  const made = summed.flatMap((name) => operations[name] ?? []);
  return made.length > 0 ? <OperationReport ticketKey={ticket.key} of={made} /> : reports[phase]?.(ticket);
}

const reports: Partial<Record<Phase, (ticket: Ticket) => ReactNode>> = {
  qualify: ({ artifacts: { qualify } }) => qualify && <Qualification of={qualify} />,

  readiness: ({ artifacts: { readiness } }) => readiness && <Findings of={readiness.findings} />,

  // Until they have all ended, a carrier waits for its children. A deployment's gate is about its release.
  gather: ({ children, branch }) => (
    <>
      <Facts of={{ Branch: code(branch) }} />
      <Rows of={children} empty="It has no children yet. Name it as a draft's parent.">
        {(child) => <LiveRelated of={child} />}
      </Rows>
    </>
  ),
  deploy: (ticket) => ticket.stop?.gate === "deploy" && reportOf("pre_deployment", ticket),

  prepare: ({ key, artifacts: { prepare }, branch, worktree }) =>
    prepare && (
      <>
        <Facts of={{ Branch: code(branch), Worktree: code(worktree) || "Removed" }} />
        {prepare.findings.length > 0 && (
          <Section title="Findings">
            <Findings of={prepare.findings} />
          </Section>
        )}
        <Section title="Setup steps and probes">
          <Results ticketKey={key} of={prepare.steps} empty="This project has no setup steps." />
        </Section>
      </>
    ),

  test: (ticket) => (ticket.artifacts.test || ticket.artifacts.test_plan) && <TestReport ticket={ticket} />,

  prepare_manual_qa: ({ artifacts: { prepare_manual_qa: checklist } }) =>
    checklist && (
      <Section title="The checklist for Manual QA">
        <Rows of={checklist.items}>
          {({ title, expected }) => (
            <>
              <p className="font-medium">{title}</p>
              <p className="text-dim">{expected}</p>
            </>
          )}
        </Rows>
      </Section>
    ),

  final_commit: ({ artifacts: { final_commit: final }, branch }) =>
    final && (
      <>
        <Facts of={{ Commit: hash(final.commit), Branch: code(branch) }} />
        <Section title="Commit message">
          <p className="box">{code(final.message)}</p>
        </Section>
        <Audit of={final.findings} />
      </>
    ),

  create_pull_request: (ticket) => {
    const proposal = ticket.artifacts.create_pull_request;
    return (
      proposal && (
        <Facts
          of={{
            Proposal: pullRequestLink(ticket) || "A local branch, with no pull request",
            Branch: code(ticket.branch),
            Into: code(ticket.base),
            Commit: hash(proposal.commit),
          }}
        />
      )
    );
  },

  clean_up: ({ artifacts: { clean_up: report } }) => report && <Findings of={report.findings} />,
};
