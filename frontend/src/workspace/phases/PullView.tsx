import type { Pull } from "../../api/generated";
import { ciTones } from "../../board/CIChip";
import { Chip, capital, code, count, Document, Link, Rows, Section } from "../../ui";

const Named = ({ url, children }: { url: string; children: string }) =>
  url ? (
    <Link href={url} className="font-medium hover:underline">
      {children}
    </Link>
  ) : (
    <span className="font-medium">{children}</span>
  );

/** PullView is what was last seen of the pull request on GitHub. */
export function PullView({ pull }: { pull: Pull }) {
  return (
    <Document>
      {pull.stale && (
        <p role="status" className="box">
          <Chip tone="attention">Stale</Chip> {pull.stale}
        </p>
      )}
      <Section title="CI">
        <Rows of={pull.checks} empty="No check has reported on this commit.">
          {({ name, state, url }) => (
            <div className="flex items-center justify-between gap-2">
              <Named url={url}>{name}</Named>
              <Chip tone={ciTones[state]}>{capital(state)}</Chip>
            </div>
          )}
        </Rows>
        {pull.unread && <p className="text-sm text-dim">{pull.unread}</p>}
      </Section>
      <Section title="Comments">
        <Rows of={pull.comments} empty="None so far.">
          {({ author, url, place, text, outcome }) => (
            <>
              <div className="flex items-baseline gap-2">
                <Named url={url}>{author || "A deleted account"}</Named>
                <span className="min-w-0 flex-1 text-dim">{code(place)}</span>
                <span className="shrink-0 text-sm text-dim">{outcome}</span>
              </div>
              <p>{text}</p>
            </>
          )}
        </Rows>
      </Section>
      <p className="text-sm text-dim">
        {count(pull.rounds, "follow-up round")} so far. After {pull.most_rounds}, Ropewalk asks you first.
      </p>
    </Document>
  );
}
