import clsx from "clsx";
import { Check, ChevronRight, Minus, X } from "lucide-react";
import { useState } from "react";
import type { ArtifactEvidence, CommandResult, Proof, Verdict } from "../../api/generated";
import { Button, code, Markdown } from "../../ui";
import { LogList } from "../../workspace/log/LogList";
import { ReadingChip } from "./readings";

interface CardProps {
  ticketKey: string;
  verdict: Verdict;
  view: Proof;
}

export function CriterionCard({ ticketKey, verdict, view }: CardProps) {
  const { id, text, reading, reason, evidence } = verdict;
  return (
    <section aria-label={id} className="divide-y rounded-lg border bg-card">
      <div className="space-y-1 px-3 py-2.5">
        <div className="flex items-baseline gap-2.5">
          <span className="key">{id}</span>
          <div className="min-w-0 flex-1 font-medium">
            <Markdown>{text}</Markdown>
          </div>
          <span className="flex self-start">
            <ReadingChip reading={reading} stale={Boolean(view.stale)} />
          </span>
        </div>
        <p className="text-dim wrap-anywhere">{reason}</p>
      </div>
      {[...evidence.entries()].map(([position, one]) => (
        <CheckEvidence key={position} ticketKey={ticketKey} verdict={verdict} view={view} evidence={one} />
      ))}
    </section>
  );
}

function CheckEvidence({ ticketKey, verdict, view, evidence }: CardProps & { evidence: ArtifactEvidence }) {
  const { command, test_files: files, tests, without, reading, reason } = evidence;
  const [open, setOpen] = useState(false);
  const stale = Boolean(view.stale);
  const withChange = view.checks.find((check) => check.command === command);
  return (
    <div className="space-y-1.5 px-3 py-2">
      <table className={clsx("w-full table-fixed text-left text-sm [&_:is(th,td)]:py-0.5", stale && "grayscale")}>
        <thead className="text-dim *:*:font-normal">
          <tr>
            <th>Check</th>
            <th className="w-34 xl:w-36">Without the change</th>
            <th className="w-22 xl:w-28">With it</th>
          </tr>
        </thead>
        <tbody className="align-top">
          <tr>
            <th scope="row" className="pr-3 font-normal">
              {code(command)}
            </th>
            <Outcome {...outcomeOf(without, "Not run")} />
            <Outcome {...outcomeOf(withChange, stale ? "Not kept" : "Not run")} />
          </tr>
          {tests.map((test) => (
            <tr key={test}>
              <th scope="row" className="pr-3 pl-1 font-normal wrap-anywhere">
                <span className="block border-l border-edge pl-2">{test}</span>
              </th>
              <Outcome word="Fails" passed={false} />
              <Outcome word="Passes" passed />
            </tr>
          ))}
        </tbody>
      </table>
      {(verdict.evidence.length > 1 || reason !== verdict.reason) && (
        <p className="text-sm text-dim wrap-anywhere">
          <ReadingChip reading={reading} stale={stale} /> {reason !== verdict.reason && reason}
        </p>
      )}
      <div className="flex flex-wrap items-center justify-between gap-x-3 text-sm text-dim">
        <p className="min-w-0">{files.length > 0 ? <>Test files: {code(files.join(", "))}</> : "No test files"}</p>
        {without && (
          <Button
            variant="ghost"
            size="sm"
            icon={ChevronRight}
            aria-expanded={open}
            className="-mr-2 aria-expanded:*:rotate-90"
            onClick={() => setOpen(!open)}
          >
            Output without the change
          </Button>
        )}
      </div>
      {open && without && (
        <div className="flex max-h-80 flex-col rounded-md border bg-bg">
          <LogList
            request={{
              key: ticketKey,
              run: without.run,
              ids: without.flaky ? without.log_ids : without.log_ids.slice(-1),
            }}
            live={false}
          />
        </div>
      )}
    </div>
  );
}

interface OutcomeProps {
  word: string;
  /** passed is left out where the run cannot tell. */
  passed?: boolean;
}

function outcomeOf(result: CommandResult | null | undefined, missing: string): OutcomeProps {
  if (!result) return { word: missing };
  if (result.timed_out) return { word: "Timed out" };
  if (result.flaky) return { word: "Flaky" };
  return result.passed ? { word: "Passes", passed: true } : { word: `Exits ${result.exit_code}`, passed: false };
}

function Outcome({ word, passed }: OutcomeProps) {
  const [Icon, colour] = passed === undefined ? [Minus, "text-dim"] : passed ? [Check, "text-ok"] : [X, "text-bad"];
  return (
    <td className={colour}>
      <span className="flex items-center gap-1 font-medium">
        <Icon aria-hidden />
        {word}
      </span>
    </td>
  );
}
