import { useMutation, useQuery } from "@tanstack/react-query";
import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDown, ArrowUpToLine, ScrollText } from "lucide-react";
import { type UIEvent, useCallback, useId, useLayoutEffect, useMemo, useRef, useState } from "react";
import type { LogRequest } from "../../api/generated";
import { Button, Empty, ReadState, Scrollable } from "../../ui";
import { blocksOf, type LogRow, rowsOf } from "./blocks";
import { LogLine } from "./LogLine";
import { createLogWindow } from "./logWindow";
import { useMarks } from "./useMarks";

/** Within AT_END pixels of the bottom the log follows, and within NEAR of either end it reads on. */
const AT_END = 24;
const NEAR = 400;
const UPWARD_KEYS = ["ArrowUp", "PageUp", "Home"];

function guessHeight({ block, open }: LogRow): number {
  const shown = open || block.kind === "message" || block.kind === "output";
  return 30 + (shown ? 17 * (block.text.split("\n").length - 1) : 0);
}

/** LogList shows one request's entries. Give it a new key when the request changes. */
export function LogList({ request, live }: { request: LogRequest; live: boolean }) {
  const [log] = useState(() => createLogWindow(request));
  // The request names the run, so this runs again whenever its log grows.
  const growth = useQuery({
    queryKey: ["Log", request, useId()],
    queryFn: async () => {
      const began = performance.now();
      await log.catchUp();
      // Resting for twice as long as it took keeps a flood of output from filling the window's time.
      return new Promise<null>((resolve) => setTimeout(resolve, 2 * (performance.now() - began), null));
    },
    gcTime: 0,
  });
  const move = useMutation({ mutationFn: (go: () => Promise<void>) => go() });
  const page = log.page.use();
  const following = log.following.use();
  const [flipped, setFlipped] = useState<ReadonlySet<number>>(new Set());
  const filtered = Boolean(request.search || request.kinds);
  const rows = useMemo(() => rowsOf(blocksOf(page?.entries ?? []), flipped, filtered), [page, flipped, filtered]);

  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((at: number) => rows[at]?.block.offset ?? -1, [rows]),
    estimateSize: (at) => (rows[at] ? guessHeight(rows[at]) : 0),
    // This holds the view still as rows come and go above it. Following is decided here, not by the list.
    anchorTo: "end",
    scrollEndThreshold: -1,
    paddingStart: 4,
    paddingEnd: 16,
    overscan: 1,
  });
  useLayoutEffect(() => {
    if (following) scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  });

  useMarks(scroller, request.search);

  const lastTop = useRef(0);
  const onScroll = ({ currentTarget: { scrollTop, scrollHeight, clientHeight } }: UIEvent) => {
    const upwards = scrollTop < lastTop.current;
    const below = scrollHeight - clientHeight - scrollTop;
    lastTop.current = scrollTop;
    if (!upwards && below <= AT_END && !page?.has_later) log.following.set(true);
    if (move.isPending || log.following.get()) return;
    if (upwards && scrollTop < NEAR && page?.has_earlier) move.mutate(log.earlier);
    else if (!upwards && below < NEAR && page?.has_later) move.mutate(log.later);
  };
  const stay = (go?: () => Promise<void>) => {
    log.following.set(false);
    if (go) move.mutate(go);
  };
  // The list scrolls upwards by itself as rows are measured and dropped, so only the user's own input ends following.
  const leaveEnd = (upwards: boolean) => upwards && Boolean(scroller.current?.scrollTop) && stay();
  const flip = (offset: number) => {
    const next = new Set(flipped);
    if (!next.delete(offset)) next.add(offset);
    setFlipped(next);
    stay();
  };
  const toStart = () => stay(() => log.toStart().then(() => void requestAnimationFrame(() => list.scrollToOffset(0))));

  const height = list.getTotalSize();
  const overflows = height > (list.scrollRect?.height ?? 0);
  return (
    <div className="relative flex min-h-0 flex-1 flex-col">
      <ReadState
        of={{
          error: growth.error ?? move.error,
          isPending: growth.isPending && !page,
          refetch: () => move.mutate(log.catchUp),
        }}
        what="the log"
      />
      {page?.entries.length === 0 && (
        <Empty icon={ScrollText} title={filtered ? "Nothing in this log matches" : "Nothing logged yet"}>
          {filtered ? "Try another word, or another kind of entry." : live && "Entries appear as they are written."}
        </Empty>
      )}
      <Scrollable
        ref={scroller}
        role="log"
        aria-label="Log entries"
        aria-live="off"
        className={rows.length ? "min-h-0 flex-1 overflow-y-auto [overflow-anchor:none]" : "hidden"}
        onScroll={onScroll}
        onWheel={({ deltaY }) => leaveEnd(deltaY < 0)}
        onTouchMove={() => leaveEnd(true)}
        onMouseDown={({ target, currentTarget }) => leaveEnd(target === currentTarget)}
        onKeyDown={({ key, shiftKey }) => leaveEnd(UPWARD_KEYS.includes(key) || (key === " " && shiftKey))}
        onFocus={({ target, currentTarget }) => leaveEnd(target !== currentTarget)}
      >
        <div className="relative [&_::highlight(found)]:bg-ink [&_::highlight(found)]:text-bg" style={{ height }}>
          {list.getVirtualItems().map(({ key, index, start }) => {
            const row = rows[index];
            return (
              row && (
                <div
                  key={key}
                  ref={list.measureElement}
                  data-index={index}
                  className="absolute inset-x-4"
                  style={{ top: start }}
                >
                  <LogLine
                    {...row}
                    live={live && !filtered && !page?.has_later}
                    onFlip={() => flip(row.block.offset)}
                    onExpand={(cut) => stay(() => log.expand(cut))}
                  />
                </div>
              )
            );
          })}
        </div>
      </Scrollable>
      <div className="absolute right-5 bottom-3 flex gap-1.5">
        {page?.has_earlier && (
          <Button size="sm" icon={ArrowUpToLine} onClick={toStart}>
            Start
          </Button>
        )}
        {!following && (overflows || page?.has_later) && (
          <Button size="sm" icon={ArrowDown} onClick={() => move.mutate(log.toEnd)}>
            Latest
          </Button>
        )}
      </div>
    </div>
  );
}
