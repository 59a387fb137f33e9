import { GitCompareArrows } from "lucide-react";
import type { Ticket } from "../api/generated";
import { Scrollable } from "../ui";
import { TicketLink } from "../workspace/Related";
import { filesOf } from "./Conflicts";

/** ConflictBanner lies across the workspace, with every file that the radar names. */
export function ConflictBanner({ ticket: { conflicts, not_landed } }: { ticket: Ticket }) {
  if (conflicts.length === 0 && !not_landed) return null;
  return (
    <section aria-label="Conflicts" className="flex shrink-0 gap-2 border-b bg-you-bg px-4 py-2 text-you">
      <GitCompareArrows aria-hidden className="mt-0.75 shrink-0" />
      <Scrollable className="max-h-20 min-w-0 flex-1 overflow-y-auto wrap-anywhere">
        {not_landed && <p>Not landed. {not_landed}</p>}
        {conflicts.map((clash) => (
          <p key={clash.with}>
            Conflicts with {clash.base ? clash.with : <TicketLink to={clash.with} />} in{" "}
            <span className="font-mono text-sm">{filesOf(clash)}</span>
          </p>
        ))}
      </Scrollable>
    </section>
  );
}
