import { useVirtualizer } from "@tanstack/react-virtual";
import clsx from "clsx";
import { FileDiff, PanelLeft, RefreshCw } from "lucide-react";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { queries, useCall } from "../../api";
import type { DiffRequest } from "../../api/generated";
import { Notes } from "../../review/comments/AnnotatedLines";
import { CommentBar } from "../../review/comments/CommentBar";
import { currentFindings } from "../../review/comments/Finding";
import { Button, Empty, grouped, ReadState } from "../../ui";
import { FileList } from "./FileList";
import { FileSection } from "./FileSection";
import { Tally } from "./Tally";
import { useDiffPage, useLiveDiff } from "./useDiff";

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
  const read = useDiffPage(request, 0, true);
  const diff = read.data;
  const [listed, setListed] = useState(innerWidth >= ROOM_FOR_LIST);
  const several = Boolean(diff && diff.count > 1);
  const ticket = useCall("Ticket", { key: request.key }).data;
  const working = ticket?.bead_list.some(({ id, running }) => running && (!request.bead || id === request.bead));
  useLiveDiff(request.key, Boolean(working) && !request.snapshot);
  const comments = ticket?.column === "done" ? undefined : ticket?.comments;
  // The review counts lines in the whole change.
  const findings = ticket && !request.bead && !request.snapshot ? currentFindings(ticket) : undefined;
  const notes = useMemo(() => ({ comments, findings }), [comments, findings]);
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
              {grouped(diff.count)} {diff.count === 1 ? "file" : "files"}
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
      <ReadState of={read} what="the diff" />
      {diff?.count === 0 && <Empty icon={FileDiff} title="No file has changed" />}
      {diff && diff.count > 0 && (
        <Notes value={notes}>
          <Files
            key={JSON.stringify([request, byFile])}
            request={request}
            count={diff.count}
            listed={byFile || (listed && several)}
            byFile={byFile}
          />
        </Notes>
      )}
      {ticket && <CommentBar ticket={ticket} />}
    </div>
  );
}

function Files({ request, count, listed, byFile }: DiffViewProps & { count: number; listed: boolean }) {
  const [picked, setPicked] = useState(0);
  const first = byFile ? Math.min(picked, count - 1) : 0;
  const sectionsPane = useRef<HTMLElement>(null);
  const sections = useVirtualizer({
    count: byFile ? 1 : count,
    getScrollElement: () => sectionsPane.current,
    estimateSize: () => 240,
    paddingEnd: 12,
  });
  // How many pages of each file are open lives here, since a section is unmounted once it scrolls away.
  const [pages, setPages] = useState<Record<string, number>>({});
  // The last files cannot reach the top, so a picked one counts for as long as it is in view.
  const { startIndex = 0, endIndex = 0 } = sections.range ?? {};
  const current = byFile ? first : picked >= startIndex && picked <= endIndex ? picked : startIndex;
  const goTo = (index: number) => {
    setPicked(index);
    sections.scrollToIndex(byFile ? 0 : index, { align: "start" });
  };
  return (
    <div className="flex min-h-0 flex-1">
      {listed && <FileList request={request} count={count} current={current} onPick={goTo} />}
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
