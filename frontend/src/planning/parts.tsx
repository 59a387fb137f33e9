import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";
import type { Criterion } from "../api/generated";
import { Markdown, useField } from "../ui";
import { Rows, Section } from "../workspace/document";

/** Prose is a section of running text. It is left out when there is none. */
export function Prose({ title, children }: { title: string; children?: string }) {
  if (!children) return null;
  return (
    <Section title={title}>
      <Markdown>{children}</Markdown>
    </Section>
  );
}

/** Bullets is a section that lists sentences. It is left out when there are none. */
export function Bullets({ title, of }: { title: string; of?: string[] }) {
  if (!of?.length) return null;
  return (
    <Section title={title}>
      <ul className="list-disc space-y-1 pl-4 marker:text-edge">
        {[...of.entries()].map(([position, text]) => (
          <li key={position}>
            <Markdown>{text}</Markdown>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function Criteria({ of }: { of: Criterion[] }) {
  return (
    <Rows of={of} empty="None.">
      {({ id, text }) => (
        <div className="flex items-baseline gap-3">
          <span className="key min-w-7">{id}</span>
          <Markdown>{text}</Markdown>
        </div>
      )}
    </Rows>
  );
}

/** Notice is something that the user should not miss. */
export function Notice({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <div role="status" className="space-y-1.5 rounded-lg border border-you-line bg-you-bg px-3 py-2.5 wrap-anywhere">
      <p className="font-medium text-you">{title}</p>
      {children}
    </div>
  );
}

export function Gaps({ title, of }: { title: string; of: string[] }) {
  if (of.length === 0) return null;
  return (
    <Notice title={title}>
      <ul className="list-disc space-y-1 pl-4">
        {[...new Set(of)].map((gap) => (
          <li key={gap}>{gap}</li>
        ))}
      </ul>
    </Notice>
  );
}

/** GrowingText is a text field as tall as its text. A hidden copy sets the height, since WebKit has no field-sizing. */
export function GrowingText({ className, ...field }: ComponentProps<"textarea"> & { value: string }) {
  return (
    <div className={clsx("relative min-w-0", className)}>
      <div
        aria-hidden
        className="input invisible [font:inherit] whitespace-pre-wrap wrap-anywhere"
      >{`${field.value} `}</div>
      <textarea
        className="input absolute inset-0 size-full resize-none overflow-hidden [font:inherit] [text-decoration:inherit] aria-invalid:border-bad"
        {...useField()}
        {...field}
      />
    </div>
  );
}
