import type { SeatRow } from "../api/generated";
import { count, spend } from "../ui";

export function SeatTable({ seats }: { seats: SeatRow[] }) {
  return (
    <div className="box px-4">
      <table aria-label="Seats" className="w-full table-fixed text-left tabular-nums">
        <thead className="cap">
          <tr className="*:py-1 *:font-semibold">
            <th className="w-1/4">Seat</th>
            <th data-tip="Beads that landed in their first attempt">First-try rate</th>
            <th data-tip="Votes that this seat's draft won">Council wins</th>
            <th className="w-28 text-right">Cost</th>
          </tr>
        </thead>
        <tbody>
          {seats.map((seat) => (
            <tr key={seat.name} className="border-t *:py-2">
              <th scope="row" className="pr-4 font-medium wrap-anywhere">
                {seat.name}
              </th>
              <Share part={seat.first_try} whole={seat.beads} noun="bead" />
              <Share part={seat.wins} whole={seat.votes} noun="vote" />
              <td className="text-right">{spend({ ...seat, cached_tokens: 0 }) || "–"}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Share({ part, whole, noun }: { part: number; whole: number; noun: string }) {
  if (whole === 0) return <td className="text-dim">No {noun}s</td>;
  const percent = Math.round((100 * part) / whole);
  return (
    <td>
      <div className="flex items-center gap-2 pr-4 whitespace-nowrap">
        <div className="h-2 w-24 min-w-8 overflow-hidden rounded-full bg-line">
          <div className="h-full bg-ok" style={{ width: `${percent}%` }} />
        </div>
        <span className="w-10 shrink-0">{percent} %</span>
        <span className="text-sm text-dim">
          {part} of {count(whole, noun)}
        </span>
      </div>
    </td>
  );
}
