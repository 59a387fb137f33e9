import type { Activity, Member, Run, Stage } from "../../api/generated";
import { Button, Chip, type ChipTone, count, Document, Rows, Section } from "../../ui";
import { Changes } from "../Changes";
import { memberName } from "./names";
import { ScoreMatrix } from "./ScoreMatrix";

interface CouncilProps {
  stage: Stage;
  runs: Run[];
  onLog: (step: string) => void;
}

/** Council tells how a document came about: who drafted, how the vote went, and what the winner then changed. */
export function Council({ stage, runs, onLog }: CouncilProps) {
  const refined = stage.versions.findLast(({ origin }) => origin === "refined");
  return (
    <Document>
      <Section title="Members">
        <Rows of={stage.members}>{(member) => <MemberRow member={member} runs={runs} onLog={onLog} />}</Rows>
      </Section>
      {stage.tally && <ScoreMatrix stage={stage} tally={stage.tally} />}
      {refined && refined.diff.length > 0 && (
        <Section title={`Refinement of ${memberName(refined.author)}'s draft`}>
          <Changes version={refined} stage={stage} />
        </Section>
      )}
    </Document>
  );
}

const activities: Record<Activity, [ChipTone, string]> = {
  waiting: ["plain", "Waiting"],
  running: ["moving", "Running"],
  done: ["ok", "Done"],
  left_out: ["danger", "Left out"],
};

function MemberRow({ member, runs, onLog }: { member: Member } & Omit<CouncilProps, "stage">) {
  const { seat, name, drafting, voting, failure, steps } = member;
  const part = (title: string, activity: Activity, step = "") => {
    const [tone, word] = activities[activity];
    const own = runs.filter((run) => run.step === step);
    return (
      <Button
        variant="ghost"
        size="sm"
        className="min-w-30 justify-start! opacity-100!"
        aria-label={`${title} of ${memberName(seat)}: ${word}`}
        tip="Show its log, with any rejected attempts."
        disabled={own.length === 0 && "It has no run yet."}
        onClick={() => onLog(step)}
      >
        {title}
        <Chip tone={tone}>{word}</Chip>
        {own.length > 1 && count(own.length, "run")}
      </Button>
    );
  };
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-2">
        <span className="font-medium">{memberName(seat)}</span>
        <span className="min-w-24 flex-1 text-dim">{name}</span>
        <span className="-mr-2 flex">
          {part("Draft", drafting, steps[0])}
          {part("Vote", voting, steps[1])}
        </span>
      </div>
      {failure && <p className="text-sm text-bad">{failure}</p>}
    </>
  );
}
