import { useState } from "react";
import type { Ticket } from "../../api/generated";
import { Segmented, Select } from "../../ui";
import { DiffView } from "./DiffView";

/** TicketDiff shows all that a ticket changed, as a whole or bead by bead. */
export function TicketDiff({ ticket }: { ticket: Ticket }) {
  const landed = ticket.bead_list.filter((bead) => bead.landing);
  const [bead, setBead] = useState<number>();
  return (
    <DiffView request={{ key: ticket.key, bead }}>
      {landed.length > 0 && (
        <Segmented
          label="Diff view"
          value={bead ? "bead" : "net"}
          options={[
            { value: "net", label: "Net Diff" },
            { value: "bead", label: "By Bead" },
          ]}
          onChange={(view) => setBead(view === "bead" ? landed[0]?.id : undefined)}
        />
      )}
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
