import type { Usage } from "../api/generated";

/** capital turns one of the backend's names into a label: "take_over" reads "Take over". */
export const capital = (name: string) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");

/** count writes a number with its noun: "1 ticket", "2 tickets". */
export const count = (n: number, noun: string) => `${n} ${noun}${n === 1 ? "" : "s"}`;

/** grouped writes 12,345. The board is drawn without toLocaleString, whose first call loads megabytes of locale data. */
export const grouped = (n: number) => String(n).replace(/\B(?=(\d{3})+$)/g, ",");

export const money = (usd: number) => (usd > 0 && usd < 0.005 ? "<$0.01" : `$${usd.toFixed(2)}`);

export function tokens(n: number): string {
  if (n < 1000) return count(n, "token");
  return n < 999_950 ? `${+(n / 1e3).toFixed(1)}k tokens` : `${+(n / 1e6).toFixed(1)}M tokens`;
}

/** spend is the cost, or the tokens where the agent reports none. It is empty when nothing was used. */
export function spend(usage: Usage): string {
  if (usage.cost_usd > 0) return money(usage.cost_usd);
  return usage.tokens > 0 ? tokens(usage.tokens) : "";
}

/** cost says what was paid, or why that is not known. */
export function cost({ cost_usd, subscription }: Usage): string {
  if (cost_usd > 0) return money(cost_usd) + (subscription ? " and a subscription" : "");
  return subscription ? "Subscription" : "Not reported";
}

/** spendInFull is the cost and the tokens together. It is empty when nothing was used. */
export function spendInFull(usage: Usage): string {
  if (usage.cost_usd > 0) return `${cost(usage)} · ${tokens(usage.tokens)}`;
  return usage.tokens > 0
    ? `${tokens(usage.tokens)}, ${usage.subscription ? "on a subscription" : "no cost reported"}`
    : "";
}

/** clock writes a duration as 3:07 or 1:03:07. */
export function clock(ms: number): string {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const pad = (n: number) => String(n).padStart(2, "0");
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}

export function ago(time: string, now: number): string {
  const minutes = Math.floor((now - Date.parse(time)) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  return minutes < 1440 ? `${Math.floor(minutes / 60)} h ago` : `${count(Math.floor(minutes / 1440), "day")} ago`;
}

export function duration(ms: number): string {
  if (ms < 1000) return `${ms} ms`;
  return ms < 60_000 ? `${(ms / 1000).toFixed(1)} s` : clock(ms);
}
