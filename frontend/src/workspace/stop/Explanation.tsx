import type { Stop, Ticket } from "../../api/generated";
import { useControlText } from "../../controls/typed";
import type { PlaceProps } from "../../planning/PaperStop";
import { UnsentComments } from "../../review/comments/CommentBar";
import { ProofSummary } from "../../review/proof/ProofSummary";
import { Countdown, code, count, ErrorNote, Markdown, Notice, Rows, Section, Ticks } from "../../ui";
import { Findings } from "../Findings";
import { pullRequestLink } from "../phases/reports";
import { useUnsavedWording } from "../phases/Wording";
import { Results } from "../Results";
import { inView } from "./inView";

export interface StopProps extends PlaceProps {
  ticket: Ticket;
  stop: Stop;
}

export const interviews = ({ reason, gate }: Stop) => reason === "question" && gate === "interview";

const headings: Record<string, string> = {
  confirm: "Review and finish",
  tool: "Allow this?",
  ceiling: "A ceiling is reached",
  deploy: "Deploy this release?",
};

/** Explanation is all that the user needs to know to answer a stop. */
export function Explanation({ ticket, stop, shown, onPick }: StopProps) {
  const beside = inView.use();
  const heading = (text: string) => <h2 className="text-lg font-semibold wrap-anywhere">{text}</h2>;
  if (stop.reason === "question" && !interviews(stop)) {
    return (
      <>
        {heading("The agent asks")}
        <Markdown>{stop.text ?? stop.title}</Markdown>
        <Suggestions ticket={ticket} answers={stop.items ?? []} />
      </>
    );
  }
  const confirms = stop.gate === "confirm" && ticket.phase !== "summary";
  const judges = confirms || stop.gate === "result" || stop.gate === "verdict";
  const summedUp = ticket.phase === "summary" && shown === "summary";
  const said = summedUp || (stop.gate === "verdict" && beside.includes("verdict"));
  const hindrance = ticket.controls.find(({ action }) => action === "merge")?.disabled || ticket.remark;
  const bead = ticket.bead_list.find(({ step }) => step === stop.step);
  const title =
    stop.reason === "failure" ? `${ticket.phase_title} failed` : (headings[stop.gate ?? stop.reason] ?? stop.title);
  return (
    <>
      <div className="space-y-1">
        {heading(title)}
        {bead && ticket.beads > 1 && (
          <p className="wrap-anywhere">
            Bead {bead.id}: {bead.title}
          </p>
        )}
        {stop.text && stop.text !== title && !said && (
          <p className="whitespace-pre-line text-dim wrap-anywhere">
            <Ticks>{stop.text}</Ticks>
          </p>
        )}
      </div>
      {summedUp && <p className="text-dim">Confirming moves it to Done.</p>}
      {hindrance && <Notice title={hindrance} />}
      <ErrorNote error={stop.error} />
      {stop.until && (
        <p className="box">
          It tries again by itself in{" "}
          <b className="font-semibold">
            <Countdown until={stop.until} />
          </b>
          .
        </p>
      )}
      {!said && <Items ticket={ticket} stop={stop} />}
      {confirms && <Destination ticket={ticket} />}
      <UnsentComments ticket={ticket} />
      {(judges || stop.gate === "manual_qa") && !beside.includes("proof") && (
        <ProofSummary ticketKey={ticket.key} onOpen={() => onPick("Proof")} />
      )}
      {judges && !beside.includes("checks") && (
        <Section title="Checks">
          <Results of={ticket.artifacts.test?.checks ?? []} />
        </Section>
      )}
      {confirms && ticket.kind !== "carrier" && !beside.includes("audit") && (
        <Section title="Audit">
          <Findings of={ticket.artifacts.final_commit?.findings ?? []} />
        </Section>
      )}
    </>
  );
}

/** Items is what a stop is about: commands, tests, files or sentences. */
function Items({ ticket, stop: { gate, gaps, red, items = [] } }: Pick<StopProps, "ticket" | "stop">) {
  if (gate === "deploy") return <Rows of={[ticket.artifacts.operations.pre_deployment?.deploy]}>{code}</Rows>;
  if (red?.tests.length) {
    return (
      <>
        <Section title="Command">
          <p className="box">{code(red.command)}</p>
        </Section>
        <Section title={count(red.tests.length, "failing test")}>
          <Rows of={items}>{code}</Rows>
        </Section>
      </>
    );
  }
  const sentences = gaps || gate === "verdict" || gate === "sandbox";
  return items.length > 0 && <Rows of={items}>{sentences ? String : code}</Rows>;
}

function Destination({ ticket }: { ticket: Ticket }) {
  const [unsaved] = useUnsavedWording(ticket.key);
  return (
    <>
      <p className="wrap-anywhere">
        {pullRequestLink(ticket) || <>Local branch {code(ticket.branch)}</>}, into {code(ticket.base)}.
      </p>
      {unsaved && <Notice title="Your edits to the commit's text are not saved yet." />}
    </>
  );
}

function Suggestions({ ticket, answers }: { ticket: Ticket; answers: string[] }) {
  const [text, setText] = useControlText(ticket.key, "answer");
  if (answers.length === 0) return null;
  // A suggestion takes the place of another, but never of the user's own words.
  const choose = (answer: string) => setText(!text.trim() || answers.includes(text) ? answer : `${text}\n${answer}`);
  return (
    <Section title="Suggested answers">
      {[...new Set(answers)].map((answer) => (
        <button
          key={answer}
          type="button"
          aria-pressed={text === answer}
          className="box block w-full py-2 text-left wrap-anywhere hover:border-edge aria-pressed:border-ink"
          onClick={() => choose(answer)}
        >
          {answer}
        </button>
      ))}
    </Section>
  );
}
