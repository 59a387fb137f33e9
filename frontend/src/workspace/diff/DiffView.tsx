import { useVirtualizer } from "@tanstack/react-virtual";
import clsx from "clsx";
import { FileDiff, PanelLeft, RefreshCw } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { queries } from "../../api";
import type { DiffRequest } from "../../api/generated";
import { Button, Empty, ErrorNote, Loading } from "../../ui";
import { FileSection } from "./FileSection";
import { Tally } from "./Tally";
import { FILES, useDiffPage } from "./useDiff";

/** In a narrower window the list of files starts hidden. */
const ROOM_FOR_LIST = 1200;

interface DiffViewProps {
  request: DiffRequest;
  /** byFile shows one file at a time, beside the list of all. */
  byFile?: boolean;
  /** children share the toolbar. */
  children?: ReactNode;
}

/** DiffView shows a diff's files one after another, and reads only those in view. */
export function DiffView({ request, byFile = false, children }: DiffViewProps) {
  const { data: diff, error, refetch, isPending } = useDiffPage(request, 0, true);
  const [listed, setListed] = useState(innerWidth >= ROOM_FOR_LIST);
  const several = Boolean(diff && diff.count > 1);
  return (
    <div className="@container flex min-h-0 flex-1 flex-col">
      <div className="flex min-h-12 shrink-0 items-center gap-2 border-b px-4">
        {several && (
          <Button
            variant="ghost"
            size="sm"
            icon={PanelLeft}
            label="List of files"
            disabled={byFile && "By File always shows the list."}
            aria-pressed={listed || byFile}
            onClick={() => setListed(!listed)}
          />
        )}
        {children}
        {diff && (
          <>
            <span className={clsx("text-sm whitespace-nowrap text-dim", children && "ml-auto")}>
              {diff.count.toLocaleString("en")} {diff.count === 1 ? "file" : "files"}
            </span>
            <Tally {...diff} />
          </>
        )}
        <Button
          variant="ghost"
          size="sm"
          icon={RefreshCw}
          label="Read the diff again"
          className={clsx(!(children && diff) && "ml-auto")}
          onClick={() => queries.invalidateQueries({ queryKey: ["Diff", request] })}
        />
      </div>
      <ErrorNote error={error} onRetry={refetch} className="m-4" />
      {isPending && <Loading label="Loading the diff" />}
      {diff?.count === 0 && <Empty icon={FileDiff} title="No file has changed" />}
      {diff && diff.count > 0 && (
        <Files
          key={JSON.stringify([request, byFile])}
          request={request}
          count={diff.count}
          listed={byFile || (listed && several)}
          byFile={byFile}
        />
      )}
    </div>
  );
}

const NAME_HEIGHT = 28;

function Files({ request, count, listed, byFile }: DiffViewProps & { count: number; listed: boolean }) {
  const [picked, setPicked] = useState(0);
  const first = byFile ? Math.min(picked, count - 1) : 0;
  const [namesPane, sectionsPane] = [useRef<HTMLElement>(null), useRef<HTMLElement>(null)];
  const names = useVirtualizer({
    count,
    getScrollElement: () => namesPane.current,
    estimateSize: () => NAME_HEIGHT,
    paddingStart: 8,
    overscan: 8,
  });
  const sections = useVirtualizer({
    count: byFile ? 1 : count,
    getScrollElement: () => sectionsPane.current,
    estimateSize: () => 240,
    paddingEnd: 12,
  });
  // How many pages of each file are open lives here, since a section is unmounted once it scrolls away.
  const [pages, setPages] = useState<Record<string, number>>({});
  const top = first + (sections.range?.startIndex ?? 0);
  const goTo = (index: number) => {
    setPicked(index);
    sections.scrollToIndex(byFile ? 0 : index, { align: "start" });
  };
  return (
    <div className="flex min-h-0 flex-1">
      {listed && (
        <nav ref={namesPane} aria-label="Changed files" className="w-36 shrink-0 overflow-y-auto border-r @2xl:w-60">
          <div className="relative" style={{ height: names.getTotalSize() }}>
            {names.getVirtualItems().map(({ index, start }) => (
              <div key={index} className="absolute inset-x-2" style={{ top: start }}>
                <FileName request={request} index={index} current={index === top} onClick={() => goTo(index)} />
              </div>
            ))}
          </div>
        </nav>
      )}
      <section ref={sectionsPane} aria-label="Diff" className="min-w-0 flex-1 overflow-y-auto [overflow-anchor:none]">
        <div className="relative" style={{ height: sections.getTotalSize() }}>
          {sections.getVirtualItems().map(({ index, start }) => (
            <div
              key={first + index}
              ref={sections.measureElement}
              data-index={index}
              className="absolute inset-x-3 pt-3"
              style={{ top: start }}
            >
              <FileSection request={request} index={first + index} pages={pages} setPages={setPages} />
            </div>
          ))}
        </div>
      </section>
    </div>
  );
}

interface FileNameProps {
  request: DiffRequest;
  index: number;
  current: boolean;
  onClick: () => void;
}

function FileName({ request, index, current, onClick }: FileNameProps) {
  const file = useDiffPage(request, index).data?.files[index % FILES];
  if (!file) return <div className="m-2 h-3 rounded bg-mute" />;
  const slash = file.path.lastIndexOf("/");
  return (
    <button
      type="button"
      aria-label={file.path}
      aria-current={current || undefined}
      data-tip={file.path}
      className="flex h-7 w-full items-center gap-1.5 rounded-md px-2 text-left text-sm -outline-offset-2 hover:bg-mute aria-current:bg-mute"
      onClick={onClick}
    >
      <span className="truncate">{file.path.slice(slash + 1)}</span>
      <span className="w-0 flex-1 truncate text-dim">{file.path.slice(0, Math.max(slash, 0))}</span>
      <span className="hidden @2xl:block">
        <Tally {...file} />
      </span>
    </button>
  );
}
