import { useState } from "react";
import type { Bead, Ticket } from "../../api/generated";
import { BeadGraph } from "../../planning/BeadGraph";
import { Chip, Countdown, Pane, spend, spendInFull, TabbedPane } from "../../ui";
import { DiffView } from "../diff/DiffView";
import { RunLog } from "../log/RunLog";
import { BeadDetails, causes } from "./BeadDetails";
import { BeadInput } from "./BeadInput";
import { BeadOutput } from "./BeadOutput";

const tabs = [
  { value: "log", label: "Log" },
  { value: "details", label: "Details" },
  { value: "diff", label: "Diff" },
  { value: "input", label: "Input" },
  { value: "output", label: "Output" },
] as const;

/** followed is the bead that the ticket has stopped for, or else one that is being built. */
function followed({ bead_list: beads, stop }: Ticket) {
  return (
    beads.find(({ step }) => step === stop?.step) ??
    beads.find(({ running }) => running) ??
    beads.find(({ progress }) => progress !== "done") ??
    beads.at(-1)
  );
}

/** BuildView is the live graph of a ticket's beads, above all that there is on one of them. */
export function BuildView({ ticket }: { ticket: Ticket }) {
  const beads = ticket.bead_list;
  // A pick holds until the ticket stops for something, or gets another bead.
  const occasion = `${beads.length} ${ticket.stop?.since}`;
  const [picked, setPicked] = useState<{ id: number; occasion: string }>();
  const [tab, setTab] = useState<(typeof tabs)[number]["value"]>("log");
  const bead = beads.find(({ id }) => id === picked?.id && occasion === picked.occasion) ?? followed(ticket);
  if (!bead) return null;
  const runs = ticket.runs.filter((run) => run.step === bead.step);
  // A failed bead's stop gives the same words.
  const note =
    bead.landing || (ticket.stop?.error && ticket.stop.step === bead.step) ? undefined : bead.failure_notes.at(-1);
  const lone = beads.length === 1;
  const details = (
    <TabbedPane
      title={lone ? "Implement" : `Bead ${bead.id}`}
      after={<Figures ticket={ticket} bead={bead} lone={lone} />}
      value={tab}
      onChange={setTab}
      tabs={tabs}
    >
      {tab === "log" && note && (
        <div className="shrink-0 border-b px-4 py-2">
          <h3 className="cap">Note from attempt {bead.failure_notes.length}</h3>
          <p className="line-clamp-2 wrap-anywhere">{note.text}</p>
        </div>
      )}
      {tab === "log" && <RunLog key={bead.id} ticketKey={ticket.key} runs={runs} />}
      {tab === "details" && <BeadDetails key={bead.id} ticket={ticket} bead={bead} />}
      {tab === "diff" && (
        <DiffView key={bead.id} request={{ key: ticket.key, bead: bead.id }}>
          {!bead.landing && <span className="truncate text-sm text-dim">Not landed yet</span>}
        </DiffView>
      )}
      {tab === "input" && <BeadInput key={bead.id} ticketKey={ticket.key} runs={runs} />}
      {tab === "output" && <BeadOutput key={bead.id} ticketKey={ticket.key} bead={bead} />}
    </TabbedPane>
  );
  if (lone) return details;
  return (
    <Pane title="Implement" after={<Counter ticket={ticket} />}>
      <BeadGraph
        className="max-h-[45%] shrink-0 border-b [@media(height<800px)]:max-h-48"
        beads={beads}
        status={(bead) => <BeadStatus bead={bead} />}
        selected={bead.id}
        onSelect={(id) => setPicked({ id, occasion })}
      />
      {details}
    </Pane>
  );
}

/** Figures gives what neither the graph nor the ticket's header says of a bead. */
function Figures({ ticket, bead, lone }: { ticket: Ticket; bead: Bead; lone: boolean }) {
  const { deadline, usage, running, remark } = bead;
  const spent = spendInFull(usage);
  const more = [lone && running && remark, spent !== spendInFull(ticket.usage) && (deadline ? spend(usage) : spent)]
    .filter(Boolean)
    .join(" · ");
  return (
    <span className="truncate text-sm text-dim" data-tip={spent || undefined}>
      {deadline && (
        <>
          <Countdown until={deadline} /> left in this attempt{more && " · "}
        </>
      )}
      {more}
    </span>
  );
}

function Counter({ ticket: { beads, beads_done, bead_list } }: { ticket: Ticket }) {
  const running = bead_list.filter((bead) => bead.running).length;
  const share = (part: number) => ({ width: `${(100 * part) / beads}%` });
  const words = [`${beads_done} of ${beads} done`, running > 0 && `${running} running`];
  return (
    <div className="flex min-w-0 items-center gap-3">
      <span role="status" className="truncate text-sm text-dim tabular-nums">
        {words.filter(Boolean).join(" · ")}
      </span>
      <span aria-hidden className="flex h-1.5 w-24 shrink-0 overflow-clip rounded-full bg-line">
        <span className="bg-ok" style={share(beads_done)} />
        <span className="bg-go opacity-40" style={share(running)} />
      </span>
    </div>
  );
}

function BeadStatus({ bead: { status, tone, remark, progress, cause = "planned", deadline } }: { bead: Bead }) {
  const words = remark || (cause !== "planned" && causes[cause]);
  return (
    <>
      <Chip tone={progress === "done" ? "ok" : tone}>{status}</Chip>
      <span className="truncate @max-[124px]:sr-only">
        {words ||
          (deadline && (
            <>
              <Countdown until={deadline} /> left
            </>
          ))}
      </span>
    </>
  );
}
