import { useState } from "react";
import type { Bead, Cause, Note, Ticket } from "../../api/generated";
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
      <ol aria-label="Beads" className="flex shrink-0 overflow-x-auto border-b p-4">
        {beads.map((each) => (
          <li
            key={each.id}
            className="flex shrink-0 items-center not-first:before:w-6 not-first:before:border-t not-first:before:border-edge"
          >
            <BeadCard
              ticket={ticket}
              bead={each}
              selected={each === bead}
              onClick={() => setPicked(each === current ? undefined : each.id)}
            />
          </li>
        ))}
      </ol>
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

const bringIntoView = (card: HTMLElement | null) => card?.scrollIntoView({ block: "nearest", inline: "nearest" });

function BeadCard({ ticket, bead, selected, onClick }: BeadProps & { selected: boolean; onClick: () => void }) {
  return (
    <button
      ref={selected ? bringIntoView : undefined}
      type="button"
      aria-pressed={selected}
      data-tip={bead.title}
      className="box w-64 scroll-mx-4 space-y-1.5 text-left hover:border-edge aria-pressed:border-ink"
      onClick={onClick}
    >
      <span className="flex items-baseline gap-2">
        <span className="key">{bead.id}</span>
        <span className="truncate font-medium">{bead.title}</span>
      </span>
      <span className="flex items-center gap-2 text-sm text-dim">
        {bead.progress === "done" ? (
          <Chip tone="ok">Done</Chip>
        ) : bead.progress === "current" && ticket.chip_label ? (
          <Chip tone={ticket.tone}>{ticket.chip_label}</Chip>
        ) : (
          <Chip>Pending</Chip>
        )}
        <span className="truncate">
          {bead.attempt > 1 ? `Attempt ${bead.attempt}` : causes[bead.cause ?? "planned"]}
        </span>
      </span>
    </button>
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
      {landing && (
        <>
          <Section title="What was done">
            <div className="box">
              <Markdown>{landing.summary}</Markdown>
            </div>
          </Section>
          <Section title="Checks">
            <Results of={landing.checks} empty="No check ran for this bead." />
          </Section>
        </>
      )}
      <Notes title="Failed attempts" notes={bead.failure_notes} />
      <Notes title="Your notes" notes={bead.user_notes} />
      <Facts
        of={{
          Cause: causes[bead.cause ?? "planned"],
          Attempt: bead.attempt,
          After: bead.after?.map((id) => `Bead ${id}`).join(", "),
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
