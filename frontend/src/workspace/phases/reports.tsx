import type { ReactNode } from "react";
import type { Phase, Ticket } from "../../api/generated";
import { Qualification } from "../../planning/Qualification";
import { Link } from "../../ui";
import { code, Facts, Findings, hash, Results, Rows, Section } from "../document";

export const pullRequestLink = ({ pull_request: number, pull_request_url: url }: Ticket) =>
  url && (
    <Link href={url} className="underline underline-offset-2">
      Pull request #{number}
    </Link>
  );

/** reportOf draws a phase's artifact as a document. It gives nothing while there is none. */
export function reportOf(phase: Phase, ticket: Ticket): ReactNode {
  return reports[phase]?.(ticket);
}

const reports: Partial<Record<Phase, (ticket: Ticket) => ReactNode>> = {
  qualify: ({ artifacts: { qualify } }) => qualify && <Qualification of={qualify} />,

  readiness: ({ artifacts: { readiness }, base }) =>
    readiness && (
      <>
        <Facts of={{ Base: code(base), "Starts from": hash(readiness.base_commit) }} />
        <Section title="Findings">
          <Findings of={readiness.findings} />
        </Section>
      </>
    ),

  setup_plan: ({ artifacts: { setup_plan: plan } }) =>
    plan && (
      <>
        <Section title="Setup steps">
          <Rows of={plan.setup ?? []} empty="None: a fresh worktree is used as it is.">
            {code}
          </Rows>
        </Section>
        <Section title="Checks">
          <Rows of={plan.checks ?? []} empty="None, so the result will read Unverified.">
            {({ name, command }) => (
              <>
                <p className="font-medium">{name}</p>
                <p className="text-dim">{code(command)}</p>
              </>
            )}
          </Rows>
        </Section>
        <Section title="Git hooks found">
          <Rows of={plan.hooks} empty="None.">
            {code}
          </Rows>
        </Section>
        <Section title="Hook checks">
          <Rows of={plan.hook_checks ?? []} empty="None.">
            {code}
          </Rows>
        </Section>
      </>
    ),

  prepare: ({ artifacts: { prepare }, branch, worktree }) =>
    prepare && (
      <>
        <Facts of={{ Branch: code(branch), Worktree: code(worktree) || "Removed" }} />
        <Section title="Setup steps">
          <Results of={prepare.steps} empty="This project has no setup steps." />
        </Section>
      </>
    ),

  test: ({ artifacts: { test } }) =>
    test && (
      <Section title="Checks">
        <Results of={test.checks} />
        {test.checks?.length > 0 && <p className="text-sm text-dim">Ropewalk ran these on tree {hash(test.tree)}.</p>}
      </Section>
    ),

  final_commit: ({ artifacts: { final_commit: final }, branch }) =>
    final && (
      <>
        <Facts of={{ Commit: hash(final.commit), Branch: code(branch) }} />
        <Section title="Commit message">
          <p className="box">{code(final.message)}</p>
        </Section>
        <Section title="Audit">
          <Findings of={final.findings} />
        </Section>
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
