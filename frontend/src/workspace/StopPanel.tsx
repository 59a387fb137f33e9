import { useEffect, useRef } from "react";
import { useRemembered } from "../api";
import type { Control, Stop, Ticket } from "../api/generated";
import { ControlButton } from "../controls";
import { PaperStop, type PlaceProps, useHeldBack } from "../planning/PaperStop";
import { Notice } from "../planning/parts";
import { UnsentComments } from "../review/comments/CommentBar";
import { ProofSummary } from "../review/proof/ProofSummary";
import { EditSetupButton, SetupStop, useHeldBySetup } from "../setup/SetupStop";
import { Ago, Countdown, count, ErrorNote, Markdown, Textarea, Ticks } from "../ui";
import { dismissToast, toasts } from "../ui/toast";
import { code, Findings, Rows, Section } from "./document";
import { pullRequestLink } from "./phases/reports";
import { useUnsavedWording } from "./phases/Wording";
import { Results } from "./Results";

interface StopProps {
  ticket: Ticket;
  stop: Stop;
}

const interviews = ({ reason, gate }: Stop) => reason === "question" && gate === "interview";

const headings: Record<string, string> = {
  confirm: "Review and finish",
  tool: "Allow this?",
  ceiling: "A ceiling is reached",
  deploy: "Deploy this release?",
};

const useTyped = (ticket: Ticket, action: Control["action"]) => useRemembered(`input:${ticket.key}:${action}`, "");

/** StopPanel says why a ticket waits, and holds the controls that answer it. */
export function StopPanel({ ticket, stop, ...place }: StopProps & PlaceProps) {
  const [byPaper, bySetup] = [useHeldBack(ticket), useHeldBySetup(ticket)];
  const held = byPaper || bySetup;
  const cancel =
    (stop.reason === "failure" || stop.gate === "blocker") && ticket.controls.find(({ action }) => action === "cancel");
  const controls = ticket.controls
    .filter((control) => control.place === "stop")
    .map((control) => ({ ...control, disabled: control.disabled || held }));
  // An interview's primary action is in its form.
  const variantOf = (control: Control) => (control === controls[0] && !interviews(stop) ? "primary" : "plain");
  const [typed, pressed] = [true, false].map((text) => controls.filter(({ input }) => (input === "text") === text));
  // A refused merge is both the action's error and the stop's, and here it has the better place.
  const repeated = toasts.use().find(({ text }) => text === stop.error?.message);
  useEffect(() => repeated && dismissToast(repeated), [repeated]);
  return (
    <aside aria-label="Why this ticket waits" className="flex w-76 shrink-0 flex-col border-l bg-card xl:w-88">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls from the keyboard */}
      <div tabIndex={0} className="min-h-0 flex-1 space-y-4 overflow-y-auto px-4 pt-2.5 pb-4 -outline-offset-2">
        <span className="float-right mt-0.75 mb-0! ml-3 text-sm text-dim">
          <Ago time={stop.since} />
        </span>
        <Explanation ticket={ticket} stop={stop} {...place} />
      </div>
      <div className="shrink-0 space-y-3 border-t p-4 empty:hidden">
        <PaperStop ticket={ticket} {...place} />
        <SetupStop ticket={ticket} {...place} />
        {typed?.map((control) => (
          <TextControl key={control.label} ticket={ticket} control={control} variant={variantOf(control)} />
        ))}
        {Boolean(pressed?.length) && (
          <div className="flex flex-wrap-reverse gap-2">
            {pressed?.map((control) => (
              <ControlButton
                key={control.label}
                ticket={ticket}
                control={control}
                variant={variantOf(control)}
                className={control === controls[0] ? "w-full" : "grow"}
              />
            ))}
            <EditSetupButton ticket={ticket} {...place} />
            {cancel && <ControlButton ticket={ticket} control={cancel} variant="danger" className="grow" />}
          </div>
        )}
      </div>
    </aside>
  );
}

function Explanation({ ticket, stop, shown, onPick }: StopProps & PlaceProps) {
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
  // What the phase's own view says is not said again beside it.
  const inView = ticket.phase === shown && (stop.gate === "verdict" || shown === "summary");
  const hindrance = ticket.controls.find(({ action }) => action === "merge")?.disabled || ticket.remark;
  const bead = ticket.bead_list.find(({ step }) => step === stop.step);
  return (
    <>
      <div className="space-y-1">
        {heading(
          stop.reason === "failure"
            ? `${ticket.phase_title} failed`
            : (headings[stop.gate ?? stop.reason] ?? stop.title),
        )}
        {bead && ticket.beads > 1 && (
          <p className="wrap-anywhere">
            Bead {bead.id}: {bead.title}
          </p>
        )}
        {stop.text && !inView && (
          <p className="whitespace-pre-line text-dim wrap-anywhere">
            <Ticks>{stop.text}</Ticks>
          </p>
        )}
      </div>
      {inView && shown === "summary" && <p className="text-dim">Confirming moves it to Done.</p>}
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
      {stop.red && stop.red.tests.length > 0 && (
        <>
          <Section title="Command">
            <p className="box">{code(stop.red.command)}</p>
          </Section>
          <Section title={count(stop.red.tests.length, "failing test")}>
            <Rows of={stop.items ?? []}>{code}</Rows>
          </Section>
        </>
      )}
      {stop.reason === "tool" &&
        stop.items?.map((item) => (
          <pre key={item} className="box font-mono text-sm whitespace-pre-wrap wrap-anywhere">
            {item}
          </pre>
        ))}
      {Boolean(stop.items?.length) &&
        !inView &&
        stop.gate !== "deploy" &&
        !stop.red?.tests.length &&
        stop.reason !== "tool" && (
          <Rows of={stop.items ?? []}>
            {stop.gaps || stop.gate === "verdict" || stop.gate === "sandbox" ? String : code}
          </Rows>
        )}
      {stop.gate === "deploy" && <Rows of={[ticket.artifacts.operations.pre_deployment?.deploy]}>{code}</Rows>}
      {confirms && <Destination ticket={ticket} />}
      <UnsentComments ticket={ticket} />
      {(judges || stop.gate === "manual_qa") && shown !== "Proof" && (
        <ProofSummary ticketKey={ticket.key} onOpen={() => onPick("Proof")} />
      )}
      {judges && !inView && (
        <Section title="Checks">
          <Results of={ticket.artifacts.test?.checks ?? []} />
        </Section>
      )}
      {confirms && ticket.kind !== "carrier" && (
        <Section title="Audit">
          <Findings of={ticket.artifacts.final_commit?.findings ?? []} />
        </Section>
      )}
    </>
  );
}

function Destination({ ticket }: { ticket: Ticket }) {
  const [unsaved] = useUnsavedWording(ticket.key);
  return (
    <>
      <p className="wrap-anywhere">
        {pullRequestLink(ticket) || <>Local branch {code(ticket.branch)}</>}, into {code(ticket.base)}.
      </p>
      {unsaved && (
        <p className="rounded-lg bg-you-bg px-3 py-2 text-you">Your edits to the commit's text are not saved yet.</p>
      )}
    </>
  );
}

function Suggestions({ ticket, answers }: { ticket: Ticket; answers: string[] }) {
  const [text, setText] = useTyped(ticket, "answer");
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

interface TextControlProps {
  ticket: Ticket;
  control: Control;
  variant: "primary" | "plain";
}

function TextControl({ ticket, control, variant }: TextControlProps) {
  const [text, setText] = useTyped(ticket, control.action);
  const box = useRef<HTMLDivElement>(null);
  const roomy = variant === "primary" || text !== "";
  return (
    <div ref={box} className="space-y-2">
      <Textarea
        aria-label={control.action === "answer" ? "Your answer" : "Message to the agent"}
        placeholder={control.hint}
        rows={roomy ? 4 : 2}
        className="block resize-none!"
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => {
          if (event.key === "Enter" && (event.metaKey || event.ctrlKey)) box.current?.querySelector("button")?.click();
        }}
      />
      <ControlButton
        ticket={ticket}
        control={control}
        variant={variant}
        keys="Mod Enter"
        className="w-full"
        text={text}
        disabled={!text.trim() && "Write something first."}
        onDone={() => setText(undefined)}
      />
    </div>
  );
}
