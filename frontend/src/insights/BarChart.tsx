import type { Charts, Period } from "../api/generated";

interface BarChartProps {
  charts: Charts;
  title: string;
  /** figure sums up the whole span, and caption says how. */
  figure: string;
  caption: string;
  colour: string;
  of: (period: Period) => number;
  write: (value: number) => string;
}

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

function nameOf(from: string, unit: string): string {
  const [year, month = 1, day] = from.split("-").map(Number);
  if (unit === "month") return `${MONTHS[month - 1]} ${year}`;
  return `${unit === "week" ? "Week of " : ""}${day} ${MONTHS[month - 1]}`;
}

export function BarChart({ charts, title, figure, caption, colour, of, write }: BarChartProps) {
  const bars = charts.periods.map((period) => ({
    key: period.from,
    name: nameOf(period.from, charts.unit),
    value: of(period),
  }));
  const most = Math.max(...bars.map(({ value }) => value));
  return (
    <section aria-label={title} className="box min-w-0 space-y-1 px-4 py-3">
      <h2 className="cap">{title}</h2>
      <p className="flex items-baseline gap-2">
        <span className="shrink-0 text-xl font-semibold tabular-nums">{figure}</span>
        <span className="truncate text-sm text-dim">{caption}</span>
      </p>
      <p aria-hidden className="h-4 text-right text-xs text-dim tabular-nums">
        {most > 0 && write(most)}
      </p>
      <div className="flex h-24 border-y [border-top-style:dashed]">
        {bars.map(({ key, name, value }) =>
          value > 0 ? (
            <div
              key={key}
              role="img"
              aria-label={`${name}: ${write(value)}`}
              data-tip={`${write(value)}\n${name}`}
              className="flex min-w-0 flex-1 items-end justify-center hover:bg-mute"
            >
              <div
                className={`min-h-px w-3/4 max-w-8 rounded-t-xs ${colour}`}
                style={{ height: `${(100 * value) / most}%` }}
              />
            </div>
          ) : (
            <div key={key} className="flex-1" />
          ),
        )}
      </div>
      <p aria-hidden className="flex justify-between text-xs text-dim">
        <span>{bars[0]?.name}</span>
        <span>{bars.at(-1)?.name}</span>
      </p>
    </section>
  );
}
