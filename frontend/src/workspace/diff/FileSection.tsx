import { keepPreviousData, useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { memo } from "react";
import { queryOf } from "../../api";
import type { DiffLinesRequest, DiffRequest } from "../../api/generated";
import { AnnotatedLines } from "../../review/comments/AnnotatedLines";
import { Button, capital, ErrorNote } from "../../ui";
import { Tally } from "./Tally";
import { FILES, KEPT_MS, LINES, useDiffPage } from "./useDiff";

const LINE_HEIGHT = 20;

interface FileSectionProps {
  request: DiffRequest;
  index: number;
  /** pages says how many pages of lines each path shows: one unless set, and none when folded. */
  pages: Record<string, number>;
  setPages: (pages: Record<string, number>) => void;
}

export const FileSection = memo(function FileSection({ request, index, pages, setPages }: FileSectionProps) {
  const { data: diff, error, refetch } = useDiffPage(request, index);
  const file = diff?.files[index % FILES];
  if (error) return <ErrorNote error={error} onRetry={refetch} />;
  if (!diff || !file) return <div className="h-57 rounded-lg border bg-card" />;
  const name = `/${file.path}`;
  const shown = pages[name] ?? 1;
  const show = (count: number) => setPages({ ...pages, [name]: count });
  const offsets = Array.from({ length: shown }, (_, page) => page * LINES);
  return (
    <article aria-label={file.path} className="overflow-clip rounded-lg border bg-card">
      <button
        type="button"
        aria-expanded={shown > 0}
        className="sticky top-0 z-1 flex min-h-8 w-full items-center gap-2 bg-card px-2.5 py-1 text-left -outline-offset-2 hover:bg-mute aria-expanded:border-b"
        onClick={({ currentTarget }) => {
          // Folding from deep inside a file would otherwise leave the view far below it.
          const section = currentTarget.parentElement;
          if (section && section.getBoundingClientRect().top < currentTarget.getBoundingClientRect().top - 1) {
            section.scrollIntoView();
          }
          show(shown ? 0 : 1);
        }}
      >
        <ChevronRight aria-hidden className={clsx("text-dim", shown > 0 && "rotate-90")} />
        <span className="min-w-0 flex-1 font-mono text-sm wrap-anywhere">
          {file.old_path && <span className="text-dim">{file.old_path} → </span>}
          {file.path}
        </span>
        {file.status !== "modified" && <span className="tag">{capital(file.status)}</span>}
        <Tally {...file} />
      </button>
      {offsets.map((offset, page) => (
        <Lines
          key={offset}
          request={{ key: request.key, from: diff.from, to: diff.to, file, offset, limit: LINES }}
          onMore={page === shown - 1 ? () => show(shown + 1) : undefined}
        />
      ))}
    </article>
  );
});

function Lines({ request, onMore }: { request: DiffLinesRequest; onMore?: () => void }) {
  const query = { ...queryOf("DiffLines", request), gcTime: KEPT_MS };
  const { data, error, refetch } = useQuery({ ...query, placeholderData: keepPreviousData });
  if (error) return <ErrorNote error={error} onRetry={refetch} className="m-2" />;
  if (!data) {
    const expected = Math.min(LINES, request.file.added + request.file.removed + 1);
    return <div role="status" aria-label="Loading lines" style={{ height: expected * LINE_HEIGHT }} />;
  }
  if (data.lines.length === 0) return <p className="px-3 py-1.5 text-sm text-dim">No lines to show.</p>;
  return (
    <>
      <AnnotatedLines
        ticketKey={request.key}
        path={request.file.path}
        lines={data.lines}
        first={!request.offset}
        last={!data.more}
      />
      {data.more && onMore && (
        <div className="border-t p-2 text-center">
          <Button size="sm" onClick={onMore}>
            Show more lines
          </Button>
        </div>
      )}
    </>
  );
}
