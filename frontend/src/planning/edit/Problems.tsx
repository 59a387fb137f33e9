import type { Problem } from "../../api/generated";
import { count, Scrollable } from "../../ui";

/** placeOf words a path such as beads.0.after, counting from 1. */
const placeOf = (path: string) => path.replace(/\.(\d+)/g, (_, at) => ` ${Number(at) + 1}`).replaceAll(".", " › ");

/** Problems lists what is wrong with an edit. With onSeek, each leads to its line. */
export function Problems({ of, onSeek }: { of: Problem[]; onSeek?: (problem: Problem) => void }) {
  if (of.length === 0) return null;
  return (
    <Scrollable
      role="status"
      aria-label="Problems"
      className="max-h-32 shrink-0 overflow-y-auto border-t bg-bad-bg px-4 py-2"
    >
      <p className="font-medium text-bad">{count(of.length, "problem")}</p>
      {[...of.entries()].map(([position, problem]) => (
        <p key={position} className="wrap-anywhere">
          {onSeek && problem.line > 0 ? (
            <button
              type="button"
              className="mr-2 h-6 font-mono text-sm underline underline-offset-2"
              onClick={() => onSeek(problem)}
            >
              Line {problem.line}
            </button>
          ) : (
            <span className="mr-2 font-mono text-sm">{placeOf(problem.path)}</span>
          )}
          {problem.message}
        </p>
      ))}
    </Scrollable>
  );
}
