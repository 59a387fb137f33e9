import clsx from "clsx";
import { BadgeCheck, CircleDashed, CircleDot, Contrast, Equal, type LucideIcon, UserCheck } from "lucide-react";
import type { CommandResult, Reading, Verdict } from "../../api/generated";
import { Chip, capital, count } from "../../ui";

/** Only what is proven is green. */
export const readings: Record<Reading, { icon: LucideIcon; bar: string; meaning: string }> = {
  proven: {
    icon: BadgeCheck,
    bar: "bg-ok",
    meaning: "The same named test fails without the change, and passes with it.",
  },
  fails_without_the_change: {
    icon: Contrast,
    bar: "bg-dim",
    meaning: "The check is red without the change and green with it, but no named test says why.",
  },
  preserved: { icon: Equal, bar: "bg-dim", meaning: "A refactor's unchanged tests pass before and after." },
  checked_by_the_user: { icon: UserCheck, bar: "bg-dim", meaning: "You passed it in Manual QA." },
  passing_only: {
    icon: CircleDot,
    bar: "bg-edge",
    meaning: "The check is green, but it is green without the change too, or that run cannot tell.",
  },
  unproven: { icon: CircleDashed, bar: "bg-line", meaning: "Nothing covers it." },
};

export function ReadingChip({ reading, stale }: { reading: Reading; stale?: boolean }) {
  const { icon: Icon, meaning } = readings[reading];
  return (
    <Chip tone={reading === "proven" && !stale ? "ok" : "plain"} data-tip={meaning} className="pl-1.5">
      <Icon aria-hidden className="size-3" />
      {capital(reading)}
      {stale && " (stale)"}
    </Chip>
  );
}

/** provenOf counts nothing but what reads proven. With none, it says what did pass. */
export function provenOf(criteria: Verdict[], checks: CommandResult[]): string {
  const proven = criteria.filter(({ reading }) => reading === "proven").length;
  if (proven === 0) {
    const passed = checks.filter((check) => check.passed).length;
    if (passed === 0) return "Nothing proven";
    const gap = criteria.every(({ evidence }) => evidence.length === 0)
      ? "with no test for this change"
      : "short of proof";
    return `${count(passed, "check")} passed, ${gap}`;
  }
  return `${proven} of ${criteria.length} ${criteria.length === 1 ? "criterion" : "criteria"} proven`;
}

/** ReadingBar has one segment for each criterion. */
export function ReadingBar({ of, stale }: { of: Verdict[]; stale: boolean }) {
  return (
    <div aria-hidden className={clsx("flex h-2 gap-0.5", stale && "opacity-50 grayscale")}>
      {of.map(({ id, reading }) => (
        <span
          key={id}
          data-tip={`${id}: ${capital(reading)}`}
          className={clsx("flex-1 rounded-xs", readings[reading].bar)}
        />
      ))}
    </div>
  );
}
