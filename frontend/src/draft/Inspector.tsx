import { Pencil, SlidersHorizontal, Trash2, X } from "lucide-react";
import { useEffect, useState } from "react";
import { call, useCall } from "../api";
import type { Lane, Ticket } from "../api/generated";
import { restoreCardFocus } from "../board/focus";
import { ControlButton, press } from "../controls";
import { lanes } from "../controls/LanePicker";
import { IssueChip } from "../intake/IssueChip";
import { builds } from "../kinds";
import { navigate, openTicket } from "../navigation";
import { show } from "../shell/overlays";
import { Button, Chip, capital, Markdown, Notice, ReadState, Segmented, toastError } from "../ui";
import { releaseLabels } from "./CarriedSpec";
import { Configuration } from "./Configuration";
import { SpecPreview } from "./SpecPreview";

/** Inspector shows a draft beside the board. It closes once the draft has started. */
export function Inspector({ project, ticketKey }: { project: string; ticketKey: string }) {
  const read = useCall("Ticket", { key: ticketKey }, { keep: true });
  const ticket = read.data;
  const started = ticket?.key === ticketKey && !ticket.is_draft;
  useEffect(() => {
    if (started) navigate({ view: "board", project });
  }, [started, project]);
  useEffect(() => () => restoreCardFocus(), []);
  return (
    <aside aria-label="Draft inspector" className="flex w-88 shrink-0 flex-col border-l bg-card">
      <div className="flex h-11 shrink-0 items-center gap-2 pt-1.5 pr-2.5 pl-4">
        <span className="cap">BACKLOG</span>
        {ticket && <Chip tone={ticket.tone}>{ticket.chip_label}</Chip>}
        <span className="key flex-1">{ticketKey}</span>
        <Button
          variant="ghost"
          size="sm"
          icon={X}
          label="Close the inspector"
          keys="Esc"
          onClick={() => navigate({ view: "board", project })}
        />
      </div>
      <ReadState of={read} what="the draft" />
      {read.isSuccess && <Details ticket={read.data} />}
    </aside>
  );
}

function Details({ ticket }: { ticket: Ticket }) {
  const { key, draft, stop, controls } = ticket;
  const [primary] = controls.filter(({ place }) => place !== "menu");
  const deletion = controls.find(({ action }) => action === "delete");
  const facts = [
    ticket.kind === "auto" ? "Auto kind" : capital(ticket.kind),
    ...(builds(ticket.kind) ? [`${capital(ticket.depth)} depth`] : []),
    `Priority ${ticket.priority}`,
  ];
  return (
    <>
      <div className="min-h-0 flex-1 space-y-3 overflow-y-auto px-4 pt-1 pb-4">
        <div className="space-y-1">
          <h2 className="text-lg font-semibold wrap-anywhere">{ticket.title}</h2>
          <p className="text-sm text-dim wrap-anywhere">{[...facts, ...ticket.labels].join(" · ")}</p>
        </div>
        {stop && (
          <Notice title={stop.title}>
            <p>{stop.text}</p>
          </Notice>
        )}
        <LaneRow key={key} ticket={ticket} />
        {ticket.issue && (
          <p className="flex items-center justify-between">
            <span className="text-dim">Issue</span> <IssueChip issue={ticket.issue} />
          </p>
        )}
        <Fact name="Branch" value={draft.carrier_branch} />
        <Fact name="Environment" value={draft.environment} />
        <Relation name={draft.stack ? "Stacks on" : "Blocked by"} keys={draft.blocked_by ?? []} />
        <Relation name="Parent" keys={[draft.parent]} />
        <Relation name="Verifies" keys={draft.linked ?? []} />
        <Relation name="Follows" keys={[ticket.follows]} />
        {(draft.body || !draft.spec) && (
          <section className="box space-y-1.5">
            <h3 className="cap">Seed text</h3>
            {draft.body ? (
              <Markdown>{draft.body}</Markdown>
            ) : (
              <p className="text-dim">Nothing yet, beyond its title.</p>
            )}
          </section>
        )}
        {draft.spec && (
          <>
            <SpecPreview spec={draft.spec} />
            <Fact name="On release" value={releaseLabels[draft.on_release]} />
          </>
        )}
        <Configuration ticket={ticket} />
      </div>
      <div className="grid shrink-0 grid-cols-2 gap-2 border-t p-4">
        {primary && <ControlButton variant="primary" ticket={ticket} control={primary} />}
        <Button icon={SlidersHorizontal} onClick={() => show.configureDraft(key)}>
          Configure Draft
        </Button>
        <Button icon={Pencil} keys="E" tip="Change its text and relations." onClick={() => show.editDraft(key)}>
          Edit Draft
        </Button>
        {deletion && (
          <Button variant="danger" icon={Trash2} onClick={() => press({ ticket, control: deletion })}>
            Delete Draft
          </Button>
        )}
      </div>
    </>
  );
}

function LaneRow({ ticket }: { ticket: Ticket }) {
  // The choice shows at once, until the ticket is read again.
  const [chosen, setChosen] = useState<{ lane: Lane; over: Ticket }>();
  const choose = (lane: Lane) => {
    setChosen({ lane, over: ticket });
    call("SetLane", { key: ticket.key, lane }).catch((error) => {
      setChosen(undefined);
      toastError(error);
    });
  };
  return (
    <div className="flex items-center justify-between">
      <span className="text-dim">Lane</span>
      <Segmented
        label="Lane"
        value={chosen?.over === ticket ? chosen.lane : ticket.lane}
        options={lanes}
        onChange={choose}
      />
    </div>
  );
}

function Fact({ name, value }: { name: string; value?: string }) {
  if (!value) return null;
  return (
    <p className="flex justify-between gap-3 wrap-anywhere">
      <span className="shrink-0 text-dim">{name}</span> {value}
    </p>
  );
}

function Relation({ name, keys }: { name: string; keys: string[] }) {
  if (!keys[0]) return null;
  return (
    <div className="flex flex-wrap items-center justify-end gap-1.5">
      <span className="flex-1 whitespace-nowrap text-dim">{name}</span>
      {keys.map((key) => (
        <Button key={key} size="sm" className="font-mono" onClick={() => openTicket(key)}>
          {key}
        </Button>
      ))}
    </div>
  );
}
