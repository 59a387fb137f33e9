import { ChartColumn } from "lucide-react";
import { useCall, useRemembered } from "../api";
import type { Charts } from "../api/generated";
import { count, Empty, money, ReadState, Segmented, spend, tokens } from "../ui";
import { BarChart } from "./BarChart";
import { SeatTable } from "./SeatTable";

const spans = [
  { value: "7", label: "7 days" },
  { value: "30", label: "30 days" },
  { value: "90", label: "90 days" },
  { value: "0", label: "All time" },
];

export function ChartsPage({ project }: { project: string }) {
  const [days, setDays] = useRemembered("insights:days", "30");
  const read = useCall("Insights", { project, days: Number(days) }, { keep: true });

  return (
    <>
      <Segmented label="Span" value={days} options={spans} onChange={setDays} />
      <ReadState bare of={read} what="the charts" />
      {read.data && <Drawn charts={read.data} />}
    </>
  );
}

function elapsed(ms: number): string {
  if (ms < 59_500) return `${+(ms / 1000).toFixed(ms < 10_000 ? 1 : 0)} s`;
  if (ms < 3_570_000) return `${Math.round(ms / 60_000)} min`;
  return ms < 172_800_000 ? `${+(ms / 3_600_000).toFixed(1)} h` : `${+(ms / 86_400_000).toFixed(1)} days`;
}

function Drawn({ charts }: { charts: Charts }) {
  const { total, seats } = charts;
  if (total.done === 0 && seats.length === 0 && !spend(total.spent)) {
    return (
      <Empty icon={ChartColumn} title="Nothing to chart in this span">
        A ticket counts here once it is done.
      </Empty>
    );
  }
  const priced = total.spent.cost_usd > 0 || total.spent.tokens === 0;
  const median = (ms: number) => (total.done > 0 ? elapsed(ms) : "–");
  return (
    <>
      <div className="grid grid-cols-2 gap-4">
        <BarChart
          charts={charts}
          title="Lead time"
          figure={median(total.lead_millis)}
          caption="Median, from start to done"
          colour="bg-go"
          of={(period) => period.lead_millis}
          write={elapsed}
        />
        <BarChart
          charts={charts}
          title="Waiting on you"
          figure={median(total.waited_millis)}
          caption="Median, at gates, questions and failures"
          colour="bg-you-line dark:bg-you"
          of={(period) => period.waited_millis}
          write={elapsed}
        />
        <BarChart
          charts={charts}
          title="Cost"
          figure={spend(total.spent) || money(0)}
          caption={
            total.ticket_cost_usd > 0 ? `In all; the median ticket cost ${money(total.ticket_cost_usd)}` : "In all"
          }
          colour="bg-dim"
          of={({ spent }) => (priced ? spent.cost_usd : spent.tokens)}
          write={priced ? money : tokens}
        />
        <BarChart
          charts={charts}
          title="Done"
          figure={count(total.done, "ticket")}
          caption="Without cancelled ones"
          colour="bg-ok"
          of={(period) => period.done}
          write={(done) => count(done, "ticket")}
        />
      </div>
      {seats.length > 0 && <SeatTable seats={seats} />}
    </>
  );
}
