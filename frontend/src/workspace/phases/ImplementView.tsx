import { useState } from "react";
import type { Bead, Cause, Note, Ticket } from "../../api/generated";
import { BeadGraph } from "../../planning/BeadGraph";
import { BeadPlan } from "../../planning/papers/BlueprintView";
import { Ago, Chip, Countdown, Markdown, Tabs } from "../../ui";
import { DiffView } from "../diff/DiffView";
import { code, Document, Facts, hash, PaneTitle, Results, Rows, Section } from "../document";
import { RunLog } from "../log/RunLog";

const causes: Record<Cause, string> = {
  planned: "Planned",
  test_fix: "Mends a red test",
  requested: "Changes you asked for",
  review_fix: "Mends what the review found",
  commit_fix: "Mends what the hooks refused",
  handed_back: "Your own edits",
  tool_edits: "Edits that hooks or checks made",
};

export function ImplementView({ ticket }: { ticket: Ticket }) {
  const beads = ticket.bead_list;
  const [picked, setPicked] = useState<number>();
  const [tab, setTab] = useState<"log" | "details" | "diff">("log");
  const current = beads.find((bead) => bead.progress === "current") ?? beads.at(-1);
  const bead = beads.find(({ id }) => id === picked) ?? current;
  if (!bead) return null;
  const note = bead.landing ? undefined : bead.failure_notes?.at(-1);
  return (
    <>
      <BeadGraph
        className="max-h-2/5 shrink-0 border-b"
        beads={beads}
        status={(bead) => <BeadStatus ticket={ticket} bead={bead} />}
        selected={bead.id}
        onSelect={(id) => setPicked(id === current?.id ? undefined : id)}
      />
      <Tabs
        key={bead.id}
        label="Bead"
        className="flex-1"
        before={<PaneTitle>{`Bead ${bead.id}`}</PaneTitle>}
        after={
          ticket.deadline &&
          bead.progress === "current" && (
            <span className="truncate text-sm text-dim">
              <Countdown until={ticket.deadline} /> left in this attempt
            </span>
          )
        }
        value={tab}
        onChange={setTab}
        tabs={[
          { value: "log", label: "Log" },
          { value: "details", label: "Details" },
          { value: "diff", label: "Diff" },
        ]}
      >
        {tab === "log" && note && (
          <div className="shrink-0 border-b px-4 py-2">
            <h3 className="cap">Note from attempt {bead.failure_notes.length}</h3>
            <p className="line-clamp-2 wrap-anywhere">{note.text}</p>
          </div>
        )}
        {tab === "log" && <RunLog ticketKey={ticket.key} runs={ticket.runs.filter((run) => run.step === bead.step)} />}
        {tab === "details" && <BeadDetails ticket={ticket} bead={bead} />}
        {tab === "diff" && (
          <DiffView request={{ key: ticket.key, bead: bead.id }}>
            {!bead.landing && <span className="truncate text-sm text-dim">Not landed yet</span>}
          </DiffView>
        )}
      </Tabs>
    </>
  );
}

interface BeadProps {
  ticket: Ticket;
  bead: Bead;
}

function noteOf({ bead_list }: Ticket, { attempt, cause = "planned", after, progress }: Bead) {
  if (attempt > 1) return `Attempt ${attempt}`;
  if (cause !== "planned") return causes[cause];
  const awaited = bead_list.filter(({ id, landing }) => after.includes(id) && !landing).map(({ id }) => id);
  return progress === "pending" && awaited.length > 0 && `Waits for ${awaited.join(", ")}`;
}

function BeadStatus({ ticket, bead }: BeadProps) {
  return (
    <>
      {bead.progress === "done" ? (
        <Chip tone="ok">Done</Chip>
      ) : bead.progress === "current" && ticket.chip_label ? (
        <Chip tone={ticket.tone}>{ticket.chip_label}</Chip>
      ) : (
        <Chip>Pending</Chip>
      )}
      <span className="truncate">{noteOf(ticket, bead)}</span>
    </>
  );
}

function BeadDetails({ ticket, bead }: BeadProps) {
  const { landing } = bead;
  const task = bead.description || ticket.draft.body;
  return (
    <Document>
      <Section title="Task">
        <div className="box space-y-2">
          <p className="font-medium wrap-anywhere">{bead.title}</p>
          {task && <Markdown>{task}</Markdown>}
        </div>
      </Section>
      <BeadPlan bead={bead} criteria={ticket.criteria} />
      {landing && (
        <>
          <Section title="What was done">
            <div className="box">
              <Markdown>{landing.summary}</Markdown>
            </div>
          </Section>
          <Section title="Checks">
            <Results of={landing.results} empty="No check ran for this bead." />
          </Section>
        </>
      )}
      <Notes title="Failed attempts" notes={bead.failure_notes} />
      <Notes title="Your notes" notes={bead.user_notes} />
      <Facts
        of={{
          Cause: causes[bead.cause ?? "planned"],
          Attempt: bead.attempt,
          Commit: landing?.commit !== landing?.parent && hash(landing?.commit),
          Subject: code(landing?.commit_subject),
          "No change": landing?.no_change_reason,
        }}
      />
    </Document>
  );
}

function Notes({ title, notes }: { title: string; notes: Note[] | null }) {
  if (!notes?.length) return null;
  return (
    <Section title={title}>
      <Rows of={notes}>
        {({ text, at }) => (
          <>
            <span className="float-right ml-3 text-sm text-dim">
              <Ago time={at} />
            </span>
            <p className="whitespace-pre-wrap">{text}</p>
          </>
        )}
      </Rows>
    </Section>
  );
}
