import type { Criterion } from "../api/generated";
import { Markdown, Notice, Rows, Section } from "../ui";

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
