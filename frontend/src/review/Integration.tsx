import type { FinalCommit, Ticket } from "../api/generated";
import { count, hash, Rows, Section } from "../ui";

/** Integration lists the beads' commits in the order that they landed, and the one commit that they became. */
export function Integration({ ticket, final }: { ticket: Ticket; final: FinalCommit }) {
  const landed = ticket.bead_list
    .flatMap(({ id, title, landing }) => (landing ? { id, title, ...landing } : []))
    .sort((a, b) => a.order - b.order);
  return (
    <Section title="Integration">
      <Rows of={landed}>
        {({ id, title, commit, parent }) => (
          <div className="flex items-baseline justify-between gap-3">
            <span>
              {id}. {title}
            </span>
            <span className="shrink-0 text-dim">{commit === parent ? "No change" : hash(commit)}</span>
          </div>
        )}
      </Rows>
      <p className="text-sm text-dim">
        {count(landed.length, "bead")}, squashed into commit {hash(final.commit)} with tree {hash(final.tree)}.
      </p>
    </Section>
  );
}
