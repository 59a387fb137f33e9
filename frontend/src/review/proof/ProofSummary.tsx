import { Flag } from "lucide-react";
import { Button, Chip, ErrorNote, Notice, Rows, Section } from "../../ui";
import { provenOf, ReadingBar, ReadingChip } from "./readings";
import { useProof } from "./useProof";

/** ProofSummary is the proof in a narrow panel, beside the decision that rests on it. */
export function ProofSummary({ ticketKey, onOpen }: { ticketKey: string; onOpen: () => void }) {
  const { data: view, error, refetch } = useProof(ticketKey);
  if (!view?.proof) return <ErrorNote error={error} onRetry={refetch} />;
  const { criteria, flags } = view.proof;
  const stale = Boolean(view.stale);
  return (
    <Section title="Proof">
      <ReadingBar of={criteria} stale={stale} />
      <div className="flex items-center justify-between gap-2 py-0.5">
        <p className={stale ? "text-dim" : "font-medium"}>{provenOf(criteria, view.checks)}</p>
        <Button size="sm" onClick={onOpen}>
          See the proof
        </Button>
      </div>
      {stale && <Notice title={`Stale: ${view.stale}`} />}
      {view.unverified && <Chip tone="attention">Unverified</Chip>}
      {[...new Set(flags)].map((flag) => (
        <p key={flag} className="flex gap-1.5 text-sm text-you wrap-anywhere">
          <Flag aria-label="Flagged" className="mt-px" />
          {flag}
        </p>
      ))}
      <Rows of={criteria}>
        {({ text, reading }) => (
          <>
            <p className="mb-1 line-clamp-2">{text}</p>
            <ReadingChip reading={reading} stale={stale} />
          </>
        )}
      </Rows>
    </Section>
  );
}
