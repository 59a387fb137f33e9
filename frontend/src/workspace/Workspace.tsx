import { useEffect, useState } from "react";
import { useCall } from "../api";
import type { Ticket } from "../api/generated";
import { ConflictBanner } from "../course/ConflictBanner";
import { SteerBar } from "../course/SteerBar";
import { operates } from "../kinds";
import { openCard } from "../navigation";
import { AppDrawer } from "../review/app/RunApp";
import { ReadState } from "../ui";
import { Header } from "./Header";
import { pages } from "./pages";
import { PhaseView } from "./phases/PhaseView";
import { Rail } from "./Rail";
import { StopPanel } from "./stop/StopPanel";

/** Workspace is everything about one started ticket. */
export function Workspace({ ticketKey }: { ticketKey: string }) {
  const read = useCall("Ticket", { key: ticketKey });
  const ticket = read.error ? undefined : read.data;
  useEffect(() => {
    if (ticket?.phase === "draft") openCard(ticket);
  }, [ticket]);
  return (
    <div className="flex min-h-0 min-w-0 flex-1 flex-col">
      <Header ticketKey={ticketKey} ticket={ticket} />
      <ReadState of={read} what="the ticket" />
      {ticket && <ConflictBanner ticket={ticket} />}
      {ticket && <Body key={ticketKey} ticket={ticket} />}
    </div>
  );
}

/** placeOf is where the ticket is. A finished one opens on what it delivered, and a cancelled one on its text. */
function placeOf({ rail, phase, kind }: Ticket): string {
  if (phase === "done") return operates(kind) ? "summary" : "review_pull_request";
  return rail.find((station) => station.progress === "current")?.phase ?? pages[0].title;
}

function Body({ ticket }: { ticket: Ticket }) {
  const [picked, setPicked] = useState<string>();
  const current = placeOf(ticket);
  // A ticket that comes to the place being looked at is followed again from there.
  if (picked === current) setPicked(undefined);
  const shown = picked ?? current;
  const station = ticket.rail.find(({ phase }) => phase === shown);
  const { View, title } = pages.find(({ title }) => title === shown) ?? pages[0];
  return (
    <div className="flex min-h-0 flex-1">
      <Rail ticket={ticket} shown={station?.phase ?? title} onPick={setPicked} />
      <div className="flex min-w-0 flex-1 flex-col">
        <div key={shown} className="flex min-h-0 flex-1 flex-col">
          {station ? <PhaseView ticket={ticket} station={station} /> : <View ticket={ticket} />}
        </div>
        <AppDrawer ticket={ticket} />
        <SteerBar ticket={ticket} />
      </div>
      {ticket.stop && (ticket.needs_you || ticket.stop.reason === "time") && (
        <StopPanel ticket={ticket} stop={ticket.stop} shown={shown} onPick={setPicked} />
      )}
    </div>
  );
}
