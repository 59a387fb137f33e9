import clsx from "clsx";
import { ListChecks } from "lucide-react";
import { useEffect, useState } from "react";
import { useCall } from "../../api";
import { type ManualQA, type QAEntry, type QARound, qAStatusValues, type Ticket } from "../../api/generated";
import { Chip, Document, Empty, ErrorNote, Markdown, Pane, ReadState, Rows, Section, TabbedPane } from "../../ui";
import { saveErrors, saveSoon, useEntries } from "./autosave";
import { ItemCard } from "./ItemCard";
import { StatusChip, statuses } from "./statuses";

const TITLE = "Manual QA";

/** ManualQAView is the checklist that the user tries by hand. The stop's controls end the round. */
export function ManualQAView({ ticket: { key } }: { ticket: Ticket }) {
  const read = useCall("ManualQA", { key });
  const view = read.data;
  // What a quit left unsaved is saved now.
  useEffect(() => saveSoon(key), [key]);
  if (view?.current) return <Rounds key={view.current.number} ticketKey={key} view={view} round={view.current} />;
  return (
    <Pane title={TITLE}>
      <ReadState of={read} what="the checklist" />
      {view && (
        <Empty icon={ListChecks} title="No checklist yet">
          Once the work is built and tested, an agent writes down what to try by hand.
        </Empty>
      )}
    </Pane>
  );
}

const endOf = ({ ended, skipped }: QARound) => (skipped ? "Skipped" : ended ? "Submitted" : "Not submitted");

function Rounds({ ticketKey, view, round }: { ticketKey: string; view: ManualQA; round: QARound }) {
  const [tab, setTab] = useState<"checklist" | "coverage" | "earlier">("checklist");
  const { entries, saved } = useEntries(ticketKey, round);
  const error = saveErrors.usePart((errors) => errors[ticketKey]);
  const tabs: { value: typeof tab; label: string }[] = [
    { value: "checklist", label: "Checklist" },
    { value: "coverage", label: "Coverage" },
  ];
  if (view.earlier.length > 0) tabs.push({ value: "earlier", label: "Earlier rounds" });
  const saveState = saved ? "Saved" : error ? "Not saved" : "Saving…";
  return (
    <TabbedPane
      title={TITLE}
      after={view.open ? <span className="text-sm text-dim">{saveState}</span> : <Chip>{endOf(round)}</Chip>}
      value={tab}
      onChange={setTab}
      tabs={tabs}
    >
      <ErrorNote error={error} onRetry={() => saveSoon(ticketKey)} className="mx-4 mt-4" />
      <Document key={tab}>
        {tab === "checklist" && <Round ticketKey={ticketKey} round={{ ...round, entries }} open={view.open} />}
        {tab === "coverage" && <Coverage view={view} entries={entries} />}
        {tab === "earlier" &&
          view.earlier.toReversed().map((past) => <Round key={past.number} ticketKey={ticketKey} round={past} />)}
      </Document>
    </TabbedPane>
  );
}

function Round({ ticketKey, round, open = false }: { ticketKey: string; round: QARound; open?: boolean }) {
  const tally = qAStatusValues.flatMap((status) => {
    const having = round.entries.filter((entry) => entry.status === status).length;
    return having > 0 ? `${having} ${status}` : [];
  });
  return (
    <section className="space-y-2">
      <div className="flex flex-wrap items-baseline justify-between gap-x-3">
        <h3 className="text-lg font-semibold">Round {round.number}</h3>
        <p className="text-dim">
          {!open && `${endOf(round)}: `}
          {tally.join(", ")}
        </p>
      </div>
      <div aria-hidden className="mb-3 flex h-2 gap-0.5">
        {[...round.entries.entries()].map(([index, { status }]) => (
          <span key={index} className={clsx("flex-1 rounded-xs", statuses[status].bar)} />
        ))}
      </div>
      {[...round.entries.entries()].map(([index, entry]) => {
        const item = round.items[index];
        return (
          item && <ItemCard key={index} {...{ ticketKey, item, entry, open }} round={round.number} number={index + 1} />
        );
      })}
    </section>
  );
}

function Coverage({ view, entries }: { view: ManualQA; entries: QAEntry[] }) {
  const covered = view.coverage.filter(({ items }) => items.length > 0).length;
  return (
    <Section title={`Criteria with an item: ${covered} of ${view.coverage.length}`}>
      <Rows of={view.coverage} empty="This ticket names no criteria.">
        {({ id, text, items }) => (
          <div className="flex items-baseline gap-2.5">
            <span className="key">{id}</span>
            <div className="min-w-0 space-y-1">
              <Markdown>{text}</Markdown>
              <div className="flex flex-wrap gap-1">
                {items.map((item) => (
                  <StatusChip key={item} item={item} status={entries[item - 1]?.status ?? "pending"} />
                ))}
                {items.length === 0 && <Chip tone="attention">No item covers it</Chip>}
              </div>
            </div>
          </div>
        )}
      </Rows>
      <p className="text-sm text-dim">
        Once you submit, a criterion whose items all pass reads as checked by you, unless a check shows more.
      </p>
    </Section>
  );
}
