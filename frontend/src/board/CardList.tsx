import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useCallback, useEffect, useRef, useState } from "react";
import { call } from "../api";
import type { BoardRequest, Column } from "../api/generated";
import { ErrorNote } from "../ui";
import { CardView } from "./CardView";
import { cardsToFill, lowestRow } from "./heights";

const BARS_HEIGHT = 96;
/** Cards past the board's first ones are read as one stretch around the view, which moves in strides. */
const STRIDE = 20;

interface CardListProps {
  column: Column;
  request: BoardRequest;
  selected?: string;
}

/** CardList draws only the cards that are in view. */
export function CardList({ column, request, selected }: CardListProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const drawnRows = useRef<HTMLUListElement>(null);
  const lowest = lowestRow(column);
  const [height] = useState(() => innerHeight - BARS_HEIGHT);
  // Measuring costs more than drawing, so a column that has not moved just draws enough cards to fill the window.
  const [moved, setMoved] = useState(false);
  useEffect(() => {
    const move = () => setMoved(true);
    addEventListener("resize", move);
    return () => removeEventListener("resize", move);
  }, []);
  const filling = cardsToFill(column, height);
  const guessed = !moved && filling < column.count;
  useEffect(() => {
    if (!guessed || !drawnRows.current) return;
    // A guess that leaves a gap gives way to measuring.
    const watch = new ResizeObserver(([rows]) => {
      if (rows && rows.contentRect.height < height) setMoved(true);
    });
    watch.observe(drawnRows.current);
    return () => watch.disconnect();
  }, [guessed, height]);
  const list = useVirtualizer({
    enabled: moved,
    count: column.count,
    getScrollElement: () => scroller.current,
    estimateSize: () => lowest,
    initialOffset: () => scroller.current?.scrollTop ?? 0,
    initialRect: { width: 0, height },
    overscan: 2,
    useFlushSync: false,
  });
  const items = list.getVirtualItems();
  const rows = moved ? items.map(({ index }) => index) : [...Array(filling).keys()];
  const above = items[0]?.start ?? 0;
  const below = moved ? list.getTotalSize() - (items.at(-1)?.end ?? 0) : (column.count - filling) * lowest;

  const offset = Math.max(0, Math.floor((rows[0] ?? 0) / STRIDE - 0.5) * STRIDE);
  const wanted = { ...request, column: column.column, offset, limit: 3 * STRIDE };
  const beyond = (rows.at(-1) ?? 0) + 2 >= column.cards.length && column.count > column.cards.length;
  const stretch = useQuery({
    queryKey: ["Cards", wanted, "with its request"],
    queryFn: async () => ({ ...wanted, cards: await call("Cards", wanted) }),
    enabled: beyond,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const later = stretch.data?.filter === request.filter && stretch.data?.archived === request.archived && stretch.data;

  // The two reads can be a moment apart, so a card that has just moved may be in both.
  const drawn = new Set<string>();
  return (
    <div
      ref={scroller}
      onScroll={() => setMoved(true)}
      className="absolute inset-0 top-11 scroll-py-10 overflow-y-auto pt-0.5 pb-8 [overflow-anchor:none]"
    >
      <ul ref={drawnRows} style={{ paddingTop: above, paddingBottom: below }}>
        {rows.map((index) => {
          const found = column.cards[index] ?? (later ? later.cards[index - later.offset] : undefined);
          const card = found && !drawn.has(found.key) && drawn.add(found.key) ? found : undefined;
          return (
            <Row
              key={card?.key ?? index}
              index={index}
              of={column.count}
              measure={moved ? list.measureElement : undefined}
            >
              {card ? (
                <CardView card={card} selected={card.key === selected} />
              ) : (
                <div className="h-25 rounded-lg border bg-card/50" />
              )}
            </Row>
          );
        })}
      </ul>
      <ErrorNote error={stretch.error} onRetry={stretch.refetch} className="sticky bottom-0 mx-1" />
    </div>
  );
}

interface RowProps {
  index: number;
  of: number;
  measure?: (row: Element | null) => void;
  children: ReactNode;
}

function Row({ index, of, measure, children }: RowProps) {
  // Sizes are kept by position, so a card that moves is measured again.
  const ref = useCallback(
    (row: HTMLElement | null) => {
      row?.setAttribute("data-index", String(index));
      measure?.(row);
    },
    [index, measure],
  );
  return (
    <li ref={ref} aria-posinset={index + 1} aria-setsize={of} className="px-1 pb-2">
      {children}
    </li>
  );
}
