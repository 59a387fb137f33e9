import type { Content, Reproduction, Stage } from "../../api/generated";
import { Notice, Rows } from "../../ui";
import { ExchangeView } from "../interview/ExchangeView";
import { BeadList, BlueprintView } from "./BlueprintView";
import { DiagnosisView } from "./DiagnosisView";
import { SpecView } from "./SpecView";

interface PaperViewProps {
  /** paper is a version or a member's draft. */
  paper: Content & { reproduction?: Reproduction | null };
  stage: Stage;
  narrow?: boolean;
  /** besideStop leaves it to the stop to say that a bug was not reproduced. */
  besideStop?: boolean;
}

export function PaperView({ paper, stage, narrow, besideStop }: PaperViewProps) {
  const { interview, spec, diagnosis, blueprint, reproduction } = paper;
  return (
    <div className="@container space-y-5">
      {interview && (
        <Rows of={interview.questions} empty="No questions: the ticket is clear.">
          {(exchange) => <ExchangeView exchange={exchange} />}
        </Rows>
      )}
      {spec && <SpecView spec={spec} fullAnswers={paper === stage.current ? stage.full_answers : undefined} />}
      {diagnosis && !diagnosis.test && !besideStop && (
        <Notice title="The bug was not reproduced">
          <p>{reproduction?.reason}</p>
        </Notice>
      )}
      {diagnosis && <DiagnosisView diagnosis={diagnosis} reproduction={reproduction} />}
      {blueprint &&
        (narrow ? (
          <BeadList beads={blueprint.beads} />
        ) : (
          <BlueprintView blueprint={blueprint} criteria={stage.criteria} />
        ))}
    </div>
  );
}
