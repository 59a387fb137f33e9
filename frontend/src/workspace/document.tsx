import type { ReactNode } from "react";
import type { Finding, Grade } from "../api/generated";
import { Chip, type ChipTone, capital, clock, Ticks } from "../ui";

/** Pane is the middle of the workspace: a heading, and a view below it. */
export function Pane({ title, after, children }: { title: string; after?: ReactNode; children: ReactNode }) {
  return (
    <>
      <div className="flex h-10 shrink-0 items-center justify-between gap-3 border-b px-4">
        <PaneTitle>{title}</PaneTitle>
        {after}
      </div>
      {children}
    </>
  );
}

export const PaneTitle = ({ children }: { children: string }) => (
  <h2 className="truncate font-semibold has-[+[role=tablist]]:border-r has-[+[role=tablist]]:pr-4">{children}</h2>
);

/** Document is a scrolling page of sections. */
export function Document({ children }: { children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls from the keyboard
    <div tabIndex={0} className="relative min-h-0 flex-1 overflow-y-auto -outline-offset-2">
      <div className="max-w-200 space-y-5 p-4">{children}</div>
    </div>
  );
}

export function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section className="space-y-1.5">
      <h3 className="cap">{title}</h3>
      {children}
    </section>
  );
}

/** Rows is a bordered list, or a sentence when there is nothing in it. */
export function Rows<T>({ of, empty, children }: { of: T[] | null; empty?: string; children: (item: T) => ReactNode }) {
  if (!of?.length) return <p className="text-dim">{empty}</p>;
  return (
    <ul className="divide-y rounded-lg border bg-card">
      {[...of.entries()].map(([position, item]) => (
        <li key={position} className="px-3 py-2 wrap-anywhere">
          {children(item)}
        </li>
      ))}
    </ul>
  );
}

/** Facts lists names with their values, and leaves out the empty ones. */
export function Facts({ of }: { of: Record<string, ReactNode> }) {
  return (
    <dl className="box space-y-1.5 empty:hidden">
      {Object.entries(of).map(
        ([name, value]) =>
          Boolean(value) && (
            <div key={name} className="flex gap-3">
              <dt className="w-24 shrink-0 text-dim">{name}</dt>
              <dd className="min-w-0 wrap-anywhere">{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

const Code = ({ children }: { children: string }) => (
  <code className="font-mono text-sm whitespace-pre-wrap wrap-anywhere">{children}</code>
);

export const code = (text?: string) => text && <Code>{text}</Code>;
export const hash = (id?: string) => code(id?.slice(0, 7));

export function duration(ms: number): string {
  if (ms < 1000) return `${ms} ms`;
  return ms < 60_000 ? `${(ms / 1000).toFixed(1)} s` : clock(ms);
}

const grades: Record<Grade, ChipTone> = { pass: "ok", warning: "attention", failure: "danger" };

export function Findings({ of }: { of: Finding[] | null }) {
  return (
    <Rows of={of} empty="Nothing to report.">
      {({ name, grade, text }) => (
        <>
          <div className="flex items-center justify-between gap-2">
            <span className="font-medium">{name}</span>
            <Chip tone={grades[grade]}>{capital(grade)}</Chip>
          </div>
          <p className="whitespace-pre-line text-dim wrap-anywhere">
            <Ticks>{text}</Ticks>
          </p>
        </>
      )}
    </Rows>
  );
}
