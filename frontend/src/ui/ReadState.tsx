import { ErrorNote } from "./ErrorNote";

interface ReadStateProps {
  of: { error: unknown; isPending: boolean; refetch: () => unknown };
  /** what completes "Loading …". */
  what: string;
  /** bare is for a place that has margins already. */
  bare?: boolean;
}

/** ReadState shows that a read has failed, or holds its place with still bars. Otherwise it draws nothing. */
export function ReadState({ of: { error, isPending, refetch }, what, bare }: ReadStateProps) {
  if (!isPending) return <ErrorNote error={error} onRetry={refetch} className={bare ? undefined : "m-4 max-w-160"} />;
  return (
    <div
      role="status"
      aria-label={`Loading ${what}`}
      className={`w-full max-w-120 space-y-2.5 ${bare ? "py-1" : "p-4"}`}
    >
      <div className="h-3 w-2/5 rounded bg-line" />
      <div className="h-3 w-4/5 rounded bg-line" />
      <div className="h-3 w-3/5 rounded bg-line" />
    </div>
  );
}
