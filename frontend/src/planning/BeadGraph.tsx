import clsx from "clsx";
import { type ReactNode, useLayoutEffect, useMemo, useRef, useState } from "react";
import { layoutFor, MARGIN } from "./beadLayout";

interface GraphBead {
  id: number;
  title: string;
  after: number[];
}

interface BeadGraphProps<B> {
  beads: B[];
  /** status is drawn under a bead's title, such as a chip that follows its run. */
  status?: (bead: B) => ReactNode;
  selected?: number;
  onSelect: (id: number) => void;
  /** mayStand lets a graph that is too long for its frame run downwards. */
  mayStand?: boolean;
  className?: string;
}

/** Room is left for a scroll bar, since a width that came and went with it could make the layout flicker. */
const SCROLLBAR = 12;

const bringIntoView = (frame: HTMLElement | null) => {
  const card = frame?.querySelector("[aria-pressed=true]");
  if (!card || !frame) return;
  // scrollIntoView would also move the page around the graph.
  const [inner, outer] = [card.getBoundingClientRect(), frame.getBoundingClientRect()];
  const past = (start: number, end: number) => Math.min(0, start - MARGIN) || Math.max(0, end + MARGIN);
  frame.scrollBy(
    past(inner.left - outer.left, inner.right - outer.right),
    past(inner.top - outer.top, inner.bottom - outer.bottom),
  );
};

/** BeadGraph draws each bead after those that it needs. */
export function BeadGraph<B extends GraphBead>({
  beads,
  status,
  selected,
  onSelect,
  mayStand = false,
  className,
}: BeadGraphProps<B>) {
  const shape = JSON.stringify(beads.map(({ id, after }) => [id, after]));
  const fit = useMemo(() => layoutFor(JSON.parse(shape), mayStand), [shape, mayStand]);
  const [room, setRoom] = useState(Number.POSITIVE_INFINITY);
  const { boxOf, edges, size } = useMemo(() => fit(room), [fit, room]);
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return;
    const measure = () => setRoom(element.offsetWidth - SCROLLBAR);
    const watch = new ResizeObserver(measure);
    measure();
    watch.observe(element);
    return () => watch.disconnect();
  }, []);
  // biome-ignore lint/correctness/useExhaustiveDependencies: either may take the selected card out of sight.
  useLayoutEffect(() => bringIntoView(frame.current), [selected, size]);
  return (
    <div ref={frame} data-graph className={clsx("overflow-auto", className)}>
      <div className={clsx("relative", beads.length > 1 && "mx-auto")} style={size}>
        <svg aria-hidden="true" {...size} className="absolute fill-none">
          {edges.map(({ ids, path }) => (
            <path
              key={String(ids)}
              d={path}
              strokeWidth={1.25}
              className={ids.some((id) => id === selected) ? "stroke-ink" : "stroke-edge"}
            />
          ))}
        </svg>
        <ol aria-label="Beads">
          {beads.map((bead) => {
            const { id, title, after } = bead;
            return (
              <li key={id} className="absolute" style={boxOf(id)}>
                <button
                  type="button"
                  aria-pressed={id === selected}
                  aria-description={after.length > 0 ? `After ${after.join(", ")}` : undefined}
                  data-tip={title}
                  className="box flex size-full flex-col justify-center gap-1 px-2.5 py-0 text-left hover:border-edge aria-pressed:border-ink"
                  onClick={() => onSelect(id)}
                >
                  <span className="flex items-baseline gap-2">
                    <span className="key">{id}</span>
                    <span className="line-clamp-2 leading-4.5 font-medium wrap-anywhere">{title}</span>
                  </span>
                  {status && (
                    <span className="@container flex w-full items-center gap-2 text-sm text-dim">{status(bead)}</span>
                  )}
                </button>
              </li>
            );
          })}
        </ol>
      </div>
    </div>
  );
}
