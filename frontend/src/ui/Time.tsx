import { useEffect, useState } from "react";
import { ago, clock } from "./format";

/** useNow renders again at an interval. Use it in a leaf, so that little is repainted. */
export function useNow(everyMs: number): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return now;
}

export function Countdown({ until }: { until: string }) {
  return (
    <time dateTime={until} data-tip={`Until ${new Date(until).toLocaleString()}`} className="tabular-nums">
      {clock(Date.parse(until) - useNow(1000))}
    </time>
  );
}

export function Ago({ time }: { time: string }) {
  return (
    <time dateTime={time} data-tip={new Date(time).toLocaleString()} className="whitespace-nowrap">
      {ago(time, useNow(60_000))}
    </time>
  );
}
