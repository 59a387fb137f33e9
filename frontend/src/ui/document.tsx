import type { ReactNode } from "react";
import { Scrollable } from "./Scrollable";

/** Document is a scrolling page of sections. */
export function Document({ children }: { children: ReactNode }) {
  return (
    <Scrollable className="relative min-h-0 flex-1 overflow-y-auto">
      <div className="max-w-200 space-y-5 p-4">{children}</div>
    </Scrollable>
  );
}

export function Section({ title, after, children }: { title: string; after?: ReactNode; children: ReactNode }) {
  return (
    <section className="space-y-1.5">
      <div className="flex items-center justify-between gap-3">
        <h3 className="cap">{title}</h3>
        {after}
      </div>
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
