import { ScrollText } from "lucide-react";
import { useState } from "react";
import type { CommandResult } from "../api/generated";
import { Button, Chip, type ChipTone, code, duration, Rows } from "../ui";
import { LogList } from "./log/LogList";

const NO_CHECKS = "This project names no checks. Add them to its setup plan.";

/** A check can fail thousands of tests. Its log names the rest. */
const NAMES_SHOWN = 20;

function outcomeOf(result: CommandResult): [tone: ChipTone, word: string, explanation?: string] {
  if (result.flaky) return ["attention", "Flaky", "It failed, and passed when run again."];
  if (result.passed) return ["ok", "Passed"];
  if (result.accepted) return ["attention", "Accepted", "It fails as the base does, which you have accepted."];
  return ["danger", result.timed_out ? "Timed out" : `Failed, exit ${result.exit_code}`];
}

interface ResultsProps {
  of: CommandResult[] | null;
  empty?: string;
  /** With its ticket's key, each result offers its log. */
  ticketKey?: string;
}

/** Results lists commands that Ropewalk ran. */
export function Results({ of, empty = NO_CHECKS, ticketKey }: ResultsProps) {
  return (
    <Rows of={of} empty={empty}>
      {(result) => <Result key={String(result.log_ids)} result={result} ticketKey={ticketKey} />}
    </Rows>
  );
}

function Result({ result, ticketKey }: { result: CommandResult; ticketKey?: string }) {
  const { name, command, failures, output, run, log_ids: ids } = result;
  const [open, setOpen] = useState(false);
  const [tone, word, explanation] = outcomeOf(result);
  // A command without a name of its own is named by its start.
  const named = name !== command && !name.endsWith("…");
  const more = failures.length - NAMES_SHOWN;
  return (
    <>
      <div className="flex items-center gap-2">
        <span className="min-w-0 flex-1 font-medium">{named ? name : code(command)}</span>
        <span className="shrink-0 text-sm text-dim tabular-nums">{duration(result.millis)}</span>
        <Chip tone={tone}>{word}</Chip>
        {ticketKey && run > 0 && (
          <Button
            variant="ghost"
            size="sm"
            icon={ScrollText}
            aria-label={`Log of ${name}`}
            aria-expanded={open}
            className="-mr-1.5 aria-expanded:text-ink"
            onClick={() => setOpen(!open)}
          >
            Log
          </Button>
        )}
      </div>
      {named && <p className="text-dim">{code(command)}</p>}
      {explanation && <p className="mt-1 text-sm text-dim">{explanation}</p>}
      {failures.length > 0 && (
        <ul aria-label={`Failing tests of ${name}`} className="mt-1 list-disc pl-4 marker:text-edge">
          {failures.slice(0, NAMES_SHOWN).map((test) => (
            <li key={test}>{code(test)}</li>
          ))}
          {more > 0 && <li className="text-dim">and {more} more</li>}
        </ul>
      )}
      {output && !open && !result.accepted && <p className="mt-1.5 rounded-md bg-mute p-2">{code(output)}</p>}
      {open && ticketKey && (
        <div className="mt-2 flex max-h-80 flex-col rounded-md border bg-bg">
          <LogList request={{ key: ticketKey, run, ids }} live={false} />
        </div>
      )}
    </>
  );
}
