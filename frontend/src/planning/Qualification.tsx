import type { Qualification as Qualified } from "../api/generated";
import { capital, code, Markdown, Rows, Section } from "../ui";
import { Bullets } from "./parts";

export function Qualification({ of }: { of: Qualified }) {
  return (
    <>
      <div className="box space-y-1">
        <div className="flex flex-wrap items-center gap-2">
          <h3 className="mr-auto text-lg font-semibold">
            {capital(of.kind)}, at {capital(of.depth)} depth
          </h3>
          {[...new Set(of.labels)].map((label) => (
            <span key={label} className="tag">
              {label}
            </span>
          ))}
        </div>
        <p className="text-dim wrap-anywhere">
          {of.reason || "It was filed with all that is needed, so no model was asked."}
        </p>
      </div>
      <Bullets title="Acceptance criteria" of={of.criteria} />
      {of.files.length > 0 && (
        <Section title="Relevant files">
          <Rows of={of.files}>
            {({ path, relevance, reason, excerpt }) => (
              <>
                <div className="flex items-center justify-between gap-2 font-medium">
                  {code(path)}
                  <span className="tag">{capital(relevance)} relevance</span>
                </div>
                <p className="text-dim">{reason}</p>
                {excerpt && <p className="mt-1.5 mb-1 rounded-md bg-mute p-2">{code(excerpt.trimEnd())}</p>}
              </>
            )}
          </Rows>
        </Section>
      )}
      {of.sub_tickets?.length ? (
        <Section title="Proposed sub-tickets">
          <Rows of={of.sub_tickets}>
            {({ title, body }) => (
              <>
                <p className="font-medium">{title}</p>
                <Markdown className="text-dim">{body}</Markdown>
              </>
            )}
          </Rows>
          <p className="text-sm text-dim">They were filed in Backlog as Manual drafts, which wait for this ticket.</p>
        </Section>
      ) : null}
    </>
  );
}
