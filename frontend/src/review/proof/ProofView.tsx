import clsx from "clsx";
import { BadgeCheck, Flag } from "lucide-react";
import { type ArtifactProof, type Proof, readingValues, type Ticket } from "../../api/generated";
import { capital, code, Document, Empty, Fold, hash, Notice, ReadState, Section } from "../../ui";
import { Results } from "../../workspace/Results";
import { useShows } from "../../workspace/stop/inView";
import { CriterionCard } from "./CriterionCard";
import { provenOf, ReadingBar, ReadingChip, readings } from "./readings";
import { useProof } from "./useProof";

/** ProofView shows, for each criterion, what the app's own runs found with and without the change. */
export function ProofView({ ticket }: { ticket: Ticket }) {
  const read = useProof(ticket.key);
  const view = read.data;
  useShows("proof");
  useShows("checks", Boolean(view?.checks.length));
  if (read.error || !view) return <ReadState of={read} what="the proof" />;
  const { proof, stale, checks } = view;
  if (!proof) {
    return (
      <Empty icon={BadgeCheck} title={ticket.column === "done" ? "No proof" : "No proof yet"}>
        Once a ticket is built and tested, Ropewalk runs each check again without the change, to see what it proves.
      </Empty>
    );
  }
  return (
    <Document>
      <div className="space-y-2">
        {stale && (
          <Notice title={`Stale: ${stale}`}>
            <p>What follows is about earlier files. It is computed again after the ticket's next test.</p>
          </Notice>
        )}
        <Headline view={view} proof={proof} base={ticket.base} />
        {view.unverified && (
          <Notice title="Unverified">
            <p>No check passed on these files, so this ticket never merges by itself.</p>
          </Notice>
        )}
        {proof.flags.length > 0 && <Flags of={proof.flags} />}
      </div>
      <Section title="Criteria">
        <div className="space-y-2">
          {proof.criteria.map((verdict) => (
            <CriterionCard key={verdict.id} ticketKey={ticket.key} verdict={verdict} view={view} />
          ))}
        </div>
      </Section>
      {checks.length > 0 && (
        <Section title="Every check, with the change">
          <Results ticketKey={ticket.key} of={checks} />
        </Section>
      )}
      <Fold title="What the readings mean">
        <dl className="grid grid-cols-[auto_1fr] text-dim gap-x-3 gap-y-1.5">
          {readingValues.map((reading) => (
            <div key={reading} className="contents">
              <dt>
                <ReadingChip reading={reading} />
              </dt>
              <dd>{readings[reading].meaning}</dd>
            </div>
          ))}
        </dl>
      </Fold>
    </Document>
  );
}

function Headline({ view, proof, base }: { view: Proof; proof: ArtifactProof; base: string }) {
  const { criteria } = proof;
  const stale = Boolean(view.stale);
  const compared = criteria.some(({ evidence }) => evidence.some(({ without }) => without));
  return (
    <div className="rounded-lg border bg-card">
      <div className="space-y-2.5 p-4">
        <h3 className={clsx("text-xl font-semibold text-balance", stale && "text-dim")}>
          {provenOf(criteria, view.checks)}
        </h3>

        <ReadingBar of={criteria} stale={stale} />
        <ul aria-label="Readings" className={clsx("flex flex-wrap gap-x-4 gap-y-1 text-sm", stale && "grayscale")}>
          {readingValues.map((reading) => {
            const having = criteria.filter((verdict) => verdict.reading === reading).length;
            return (
              having > 0 && (
                <li key={reading} className="flex items-center gap-1.5 text-dim">
                  <span className={clsx("size-2.5 rounded-xs", readings[reading].bar)} />
                  {capital(reading)} <b className="font-semibold text-ink">{having}</b>
                </li>
              )
            );
          })}
        </ul>
      </div>
      <p className="border-t px-4 py-2 text-sm text-dim wrap-anywhere [&_code]:text-ink">
        For {view.commit && <span data-tip={view.commit}>commit {hash(view.commit)}, </span>}
        <span data-tip={proof.tree}>tree {hash(proof.tree)}</span>.
        {compared && (
          <>
            {" "}
            “Without the change” is {code(base)} at <span data-tip={proof.base}>{hash(proof.base)}</span>, with only a
            check's test files added.
          </>
        )}
      </p>
    </div>
  );
}

function Flags({ of }: { of: string[] }) {
  return (
    <Notice title="Flagged: these could make green checks mean less">
      <ul aria-label="Flags" className="space-y-1">
        {[...new Set(of)].map((flag) => (
          <li key={flag} className="flex gap-2">
            <Flag aria-hidden className="mt-0.5 text-you" />
            {flag}
          </li>
        ))}
      </ul>
      <p className="text-sm">A flagged ticket never merges by itself.</p>
    </Notice>
  );
}
