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
  return (
    <Pane title="Implement" after={beads.length > 1 ? <Counter ticket={ticket} /> : <Lone bead={bead} />}>
      {beads.length > 1 && (
        <BeadGraph
          className="max-h-[45%] shrink-0 border-b [@media(height<800px)]:max-h-1/3"
          beads={beads}
          status={(bead) => <BeadStatus bead={bead} />}
          selected={bead.id}
          onSelect={(id) => setPicked({ id, occasion })}
        />
      )}
      <TabbedPane
        title={`Bead ${bead.id}`}
        after={
          <span className="truncate text-sm text-dim" data-tip={spendInFull(bead.usage) || undefined}>
            {bead.deadline ? (
              <>
                <Countdown until={bead.deadline} /> left in this attempt{spend(bead.usage) && ` · ${spend(bead.usage)}`}
              </>
            ) : (
              spendInFull(bead.usage)
            )}
          </span>
        }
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
    </Pane>
  );
}

/** Lone stands in for a graph of one bead. Its tabs give the time left. */
function Lone({ bead }: { bead: Bead }) {
  return (
    <div role="status" className="flex min-w-0 items-center gap-2 text-sm text-dim">
      <BeadStatus bead={{ ...bead, deadline: undefined }} />
    </div>
  );
}

function Counter({ ticket: { beads, beads_done, bead_list, eta } }: { ticket: Ticket }) {
  const running = bead_list.filter((bead) => bead.running).length;
  const share = (part: number) => ({ width: `${(100 * part) / beads}%` });
  const words = [`${beads_done} of ${beads} done`, running > 0 && `${running} running`, eta && `${eta} left`];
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
      <span className="truncate">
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
