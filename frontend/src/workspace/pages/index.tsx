import { BadgeCheck, Bot, Camera, FileDiff, FileText, History } from "lucide-react";
import type { Ticket } from "../../api/generated";
import { operates } from "../../kinds";
import { ProofView } from "../../review/proof/ProofView";
import { Pane } from "../../ui";
import { TicketDiff } from "../diff/TicketDiff";
import { Agents } from "./Agents";
import { Snapshots } from "./Snapshots";
import { TicketText } from "./TicketText";
import { Timeline } from "./Timeline";

function Changes({ ticket }: { ticket: Ticket }) {
  return (
    <Pane title="Changes">
      <TicketDiff ticket={ticket} />
    </Pane>
  );
}

function Proof({ ticket }: { ticket: Ticket }) {
  return (
    <Pane title="Proof">
      <ProofView ticket={ticket} />
    </Pane>
  );
}

/** The views of a ticket that belong to no phase. */
export const pages = [
  { title: "Ticket", icon: FileText, View: TicketText },
  { title: "Timeline", icon: History, View: Timeline },
  { title: "Agents", icon: Bot, View: Agents },
  { title: "Changes", icon: FileDiff, View: Changes },
  { title: "Proof", icon: BadgeCheck, View: Proof },
  { title: "Snapshots", icon: Camera, View: Snapshots },
] as const;

/** pagesOf leaves out the pages that a ticket's kind never fills. */
export function pagesOf({ kind }: Ticket) {
  const unfilled = operates(kind)
    ? ["Changes", "Proof", "Snapshots"]
    : kind === "carrier"
      ? ["Proof", "Snapshots"]
      : [];
  return pages.filter(({ title }) => !unfilled.includes(title));
}
