import type { Run } from "../api/generated";
import { Select } from "../ui";
import { RunLog } from "../workspace/log/RunLog";

interface StageLogProps {
  ticketKey: string;
  runs: Run[];
  /** step is the one whose runs are shown: the latest, unless it is given. */
  step?: string;
  onStep: (step: string) => void;
}

export function StageLog({ ticketKey, runs, step = runs.at(-1)?.step ?? "", onStep }: StageLogProps) {
  const steps = [...new Map(runs.map((run) => [run.step, run])).values()];
  const picker = steps.length > 1 && (
    <Select
      aria-label="Step"
      value={step}
      options={steps.map((run) => ({ value: run.step, label: [run.title, run.seat].filter(Boolean).join(" · ") }))}
      onChange={onStep}
    />
  );
  return <RunLog ticketKey={ticketKey} runs={runs.filter((run) => run.step === step)} source={picker} />;
}
