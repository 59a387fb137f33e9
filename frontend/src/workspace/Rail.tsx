import { Check, Circle } from "lucide-react";
import type { Station, Ticket } from "../api/generated";
import { useUnsaved } from "../planning/unsaved";
import { capital, RailButton, RailGroup } from "../ui";
import { tones } from "../ui/Chip";
import { pagesOf } from "./pages";

interface RailProps {
  ticket: Ticket;
  /** shown is a phase, or the title of a page. */
  shown: string;
  onPick: (place: string) => void;
}

const markColours = { plain: "text-dim", attention: "text-you", moving: "text-go", danger: "text-bad" };

function markOf({ progress }: Station, ticket: Ticket) {
  if (progress === "done") return <Check aria-hidden className="text-ok" />;
  if (progress === "pending") return <Circle aria-hidden className="p-px" />;
  return <Circle aria-hidden fill="currentColor" className={`p-px ${markColours[ticket.tone]}`} />;
}

function noteOf({ phase, progress, topic, note }: Station, ticket: Ticket) {
  if (topic) return capital(note ?? "");
  if (phase === "implement") return ticket.beads > 0 ? `${ticket.beads_done}/${ticket.beads}` : undefined;
  // The handoff of Manual QA repeats its name.
  if (progress !== "done" || phase === "manual_qa") return undefined;
  // Its handoff counts the proof's readings, and "2 fail without the change" would read as red here.
  if (phase === "test" && ticket.artifacts.test) {
    const passed = ticket.artifacts.test.checks.filter((check) => check.passed).length;
    return passed > 0 ? `${passed} passed` : "Unverified";
  }
  if (phase === "review")
    return ticket.artifacts.review?.findings.some(({ blocking }) => blocking) ? "Overruled" : "OK";
  return ticket.timeline
    .findLast((event) => event.kind === "handoff" && event.phase === phase)
    ?.text.replace(/\.$/, "");
}

export function Rail({ ticket, shown, onPick }: RailProps) {
  const unsaved = useUnsaved(ticket);
  const columns = [...new Set(ticket.rail.map((station) => station.column))];
  return (
    <nav
      aria-label="Phases and pages"
      className="flex w-46 shrink-0 scroll-pb-10 flex-col gap-2 overflow-x-hidden overflow-y-auto border-r px-2 pt-2 xl:w-58"
    >
      {columns.map((column) => (
        <RailGroup key={column} title={capital(column)}>
          {ticket.rail
            .filter((station) => station.column === column)
            .map((station) => (
              <RailButton
                key={station.phase}
                roving
                title={station.title}
                mark={markOf(station, ticket)}
                note={station.topic && unsaved.includes(station.topic) ? "Unsaved" : noteOf(station, ticket)}
                state={capital(station.progress)}
                faint={station.progress === "pending"}
                selected={station.phase === shown}
                highlight={station.progress === "current" && ticket.tone !== "plain" ? tones[ticket.tone] : undefined}
                onClick={() => onPick(station.phase)}
              />
            ))}
        </RailGroup>
      ))}
      <RailGroup docks title="Ticket">
        {pagesOf(ticket).map(({ title, icon: Icon }) => (
          <RailButton
            key={title}
            roving
            tip={title}
            title={title}
            mark={<Icon aria-hidden className="text-dim" />}
            selected={title === shown}
            onClick={() => onPick(title)}
          />
        ))}
      </RailGroup>
    </nav>
  );
}
