import clsx from "clsx";
import { Trophy } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Cell, Stage, Tally } from "../../api/generated";
import { Chip, Scrollable, Section } from "../../ui";
import { memberName, signed } from "./names";

export const Winner = () => (
  <Chip tone="ok">
    <Trophy aria-hidden className="size-3" />
    Winner
  </Chip>
);

function Table({ label, children }: { label: string; children: ReactNode }) {
  return (
    <Scrollable className="@container relative overflow-x-auto rounded-lg border bg-card">
      <table
        aria-label={label}
        className="w-full text-center tabular-nums [&_th]:px-1 [&_th]:py-1.5 [&_th]:font-medium [&_th:first-child]:pl-3 [&_th:first-child]:text-left [&_thead]:text-sm [&_thead]:text-dim"
      >
        {children}
      </table>
    </Scrollable>
  );
}

/** ScoreMatrix has a row for each draft and a column for each ballot. Choosing a draft shows what was said of it. */
export function ScoreMatrix({ stage, tally }: { stage: Stage; tally: Tally }) {
  const [shown = tally.winner, setShown] = useState<number>();
  const voters = [...new Set(tally.cells.map(({ voter }) => voter))];
  return (
    <>
      <Section title="Scores">
        <Table label="Scores">
          <thead>
            <tr>
              <th scope="col">Draft of</th>
              <th scope="col">Score</th>
              {voters.map((voter) => (
                <th key={voter} scope="col" data-tip={stage.members[voter]?.name}>
                  <span className="@max-xl:sr-only">Member </span>
                  {voter + 1}'s vote
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {tally.scores.map(({ draft, score }) => (
              <tr key={draft} className="border-t has-aria-pressed:bg-bg">
                <th scope="row">
                  <button
                    type="button"
                    aria-pressed={draft === shown}
                    className="flex min-h-8 w-full items-center gap-x-2 gap-y-0.5 whitespace-nowrap @max-2xl:flex-col @max-2xl:items-start @max-2xl:justify-center hover:underline aria-pressed:font-semibold"
                    onClick={() => setShown(draft)}
                  >
                    {memberName(draft)}
                    {draft === tally.winner && <Winner />}
                  </button>
                </th>
                <td className={clsx("px-1.5 text-lg", draft === tally.winner && "font-semibold")}>{signed(score)}</td>
                {voters.map((voter) => (
                  <MatrixCell
                    key={voter}
                    cell={tally.cells.find((cell) => cell.draft === draft && cell.voter === voter)}
                  />
                ))}
              </tr>
            ))}
          </tbody>
        </Table>
        <p className="text-sm text-dim">
          Each ballot is centred on its own mean, so a harsh voter counts like a kind one. A draft's score is the mean
          of its centred votes{tally.cells.some(({ dropped }) => dropped) && ", without its author's own"}.
        </p>
      </Section>
      <Section title={`Ballots on ${memberName(shown)}'s draft`}>
        <Ballots stage={stage} cells={tally.cells.filter(({ draft }) => draft === shown)} />
      </Section>
    </>
  );
}

function MatrixCell({ cell }: { cell?: Cell }) {
  if (!cell) return <td>–</td>;
  const { dropped, centred, total, reason } = cell;
  return (
    <td className="p-0.5" data-tip={reason}>
      <div className={clsx("rounded-md p-1 whitespace-nowrap", !dropped && centred > 0.005 && "bg-ok-bg")}>
        <p className={dropped ? "text-sm leading-4.75 text-dim" : "font-medium"}>{dropped ? "Own" : signed(centred)}</p>
        <p className={clsx("text-xs text-dim", dropped && "line-through")}>
          {total.toFixed(2)}
          <span className="@max-xl:sr-only"> of 10</span>
        </p>
      </div>
    </td>
  );
}

function Ballots({ stage: { rubric }, cells }: { stage: Stage; cells: Cell[] }) {
  return (
    <Table label="Ballots">
      <thead>
        <tr>
          <th scope="col">Voter</th>
          {rubric.map(({ name, meaning, weight }) => (
            <th key={name} scope="col" data-tip={meaning}>
              {name} <span className="block font-normal">{weight} %</span>
            </th>
          ))}
          <th scope="col">Total</th>
        </tr>
      </thead>
      {cells.map(({ voter, scores, total, reason, dropped }) => (
        <tbody key={voter} className={clsx("border-t", dropped && "text-dim")}>
          <tr>
            <th scope="row" className="whitespace-nowrap">
              {memberName(voter)}
            </th>
            {rubric.map(({ name }, at) => (
              <td key={name}>{scores[at]}</td>
            ))}
            <td className={clsx("font-medium", dropped && "line-through")}>{total.toFixed(2)}</td>
          </tr>
          <tr>
            <td colSpan={rubric.length + 2} className="px-3 pb-2 text-left text-dim wrap-anywhere">
              {dropped && <span className="tag mr-2">Not counted</span>}
              {reason}
            </td>
          </tr>
        </tbody>
      ))}
    </Table>
  );
}
