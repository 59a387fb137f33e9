import { X } from "lucide-react";
import type { Seat } from "../api/generated";
import { Button } from "../ui";
import type { EditorProps } from "./editors";
import { SeatPicker, seatLabel } from "./SeatPicker";

/** CouncilEditor ends in an empty seat, which becomes a member as soon as something is chosen for it. */
export function CouncilEditor({ row, helpId, save }: EditorProps) {
  const seats: Seat[] = JSON.parse(row.value);
  const saveAll = (next: Seat[]) => save(JSON.stringify(next.filter((seat) => Object.values(seat).some(Boolean))));
  return (
    <fieldset aria-label={row.label} aria-describedby={helpId} className="flex min-w-0 flex-wrap gap-2">
      {[...[...seats, undefined].entries()].map(([position, seat]) => (
        <div key={position} className="flex min-w-0 items-center gap-0.5">
          <SeatPicker
            seat={seat ?? { agent: "" }}
            unset={seat ? "Nobody" : "Add a seat"}
            onChange={(next) => saveAll(seats.toSpliced(position, 1, next))}
          />
          {seat && (
            <Button
              variant="ghost"
              size="sm"
              icon={X}
              label={`Remove ${seatLabel(seat)}`}
              onClick={() => saveAll(seats.toSpliced(position, 1))}
            />
          )}
        </div>
      ))}
    </fieldset>
  );
}
