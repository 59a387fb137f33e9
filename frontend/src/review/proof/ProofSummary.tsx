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
    <Section
      title="Proof"
      after={
        <Button variant="ghost" size="sm" className="-my-1 -mr-2" onClick={onOpen}>
          See the proof
        </Button>
      }
    >
      <ReadingBar of={criteria} stale={stale} />
      <p className={`text-balance ${stale ? "text-dim" : "font-medium"}`}>
        {provenOf(criteria, view.checks)}{" "}
        {view.unverified && (
          <Chip tone="attention" className="ml-1">
            Unverified
          </Chip>
        )}
      </p>
      {stale && <Notice title={`Stale: ${view.stale}`} />}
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
