import { useState } from "react";
import type { Ticket } from "../../api/generated";
import { Segmented, Select } from "../../ui";
import { DiffView } from "./DiffView";

const views = [
  { value: "net", label: "Net Diff" },
  { value: "bead", label: "By Bead" },
  { value: "file", label: "By File" },
] as const;

/** TicketDiff shows all that a ticket changed: as a whole, bead by bead, or file by file. */
export function TicketDiff({ ticket }: { ticket: Ticket }) {
  const landed = ticket.bead_list.filter((bead) => bead.landing);
  const [view, setView] = useState<(typeof views)[number]["value"]>("net");
  const [picked, setBead] = useState<number>();
  const bead = view === "bead" ? (picked ?? landed[0]?.id) : undefined;
  return (
    <DiffView request={{ key: ticket.key, bead }} byFile={view === "file"}>
      <Segmented
        label="Diff view"
        value={view}
        options={views.filter(({ value }) => value !== "bead" || landed.length > 0)}
        onChange={setView}
      />
      {bead !== undefined && (
        <Select
          aria-label="Bead"
          className="max-w-72"
          value={String(bead)}
          options={landed.map(({ id, title }) => ({ value: String(id), label: `${id}. ${title}` }))}
          onChange={(id) => setBead(Number(id))}
        />
      )}
    </DiffView>
  );
}
