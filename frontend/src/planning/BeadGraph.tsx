import { graphlib, layout } from "@dagrejs/dagre";
import clsx from "clsx";
import { type ReactNode, useMemo } from "react";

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
  className?: string;
}

interface Point {
  x: number;
  y: number;
}

const CARD = { width: 208, height: 72 };
const MARGIN = 16;

function curveThrough(points: Point[]): string {
  return points
    .map(({ x, y }, at) => {
      const from = points[at - 1];
      return from ? `C${(from.x + x) / 2} ${from.y} ${(from.x + x) / 2} ${y} ${x} ${y}` : `M${x} ${y}`;
    })
    .join("");
}

type Needs = [id: number, after: number[]][];

/** direct drops the needs that others imply. They only add lines, and a layout with all of them can take seconds. */
function direct(needs: Needs): Needs {
  const afterOf = new Map(needs);
  const earlier = new Map(
    needs.map(([id, after]) => {
      const all = new Set(after);
      for (const found of all) for (const further of afterOf.get(found) ?? []) all.add(further);
      return [id, all];
    }),
  );
  // Within a cycle every need implies every other, so those all stay.
  const implies = (one: number, other: number) => earlier.get(one)?.has(other) && !earlier.get(one)?.has(one);
  return needs.map(([id, after]) => [id, after.filter((need) => !after.some((other) => implies(other, need)))]);
}

function arrange(needs: Needs) {
  const graph = new graphlib.Graph().setGraph({
    rankdir: "LR",
    nodesep: 12,
    ranksep: 44,
    marginx: MARGIN,
    marginy: MARGIN,
  });
  for (const [id] of needs) graph.setNode(String(id), { ...CARD });
  for (const [id, after] of needs) {
    for (const other of after)
      if (other !== id && graph.hasNode(String(other))) graph.setEdge(String(other), String(id), {});
  }
  // A short list of beads reads best in the order of its ids.
  layout(graph, { disableOptimalOrderHeuristic: needs.length <= 8 });
  const centre = (id: number | string): Point => graph.node(String(id));
  const edges = graph.edges().map((edge) => {
    const [from, to] = [centre(edge.v), centre(edge.w)];
    // Only an edge that passes other beads needs the bends that lead round them.
    const bends: Point[] = graph.edge(edge).points.slice(2, -2);
    const ends = [
      { ...from, x: from.x + CARD.width / 2 },
      ...bends
        .filter((_, at) => at % 2 === 0)
        .flatMap(({ x, y }) => [
          { x: x - CARD.width / 2, y },
          { x: x + CARD.width / 2, y },
        ]),
      { ...to, x: to.x - CARD.width / 2 },
    ];
    return { ids: [Number(edge.v), Number(edge.w)], path: curveThrough(ends) };
  });
  const { width = 0, height = 0 } = needs.length > 0 ? graph.graph() : {};
  return { centre, edges, size: { width, height } };
}

const bringIntoView = (card: HTMLElement | null) => {
  const frame = card?.closest("[data-graph]");
  if (!card || !frame) return;
  // scrollIntoView would also move the page around the graph.
  const [inner, outer] = [card.getBoundingClientRect(), frame.getBoundingClientRect()];
  const past = (start: number, end: number) => Math.min(0, start - MARGIN) || Math.max(0, end + MARGIN);
  frame.scrollBy(
    past(inner.left - outer.left, inner.right - outer.right),
    past(inner.top - outer.top, inner.bottom - outer.bottom),
  );
};

/** BeadGraph draws beads from left to right, each after those that it needs. */
export function BeadGraph<B extends GraphBead>({ beads, status, selected, onSelect, className }: BeadGraphProps<B>) {
  const shape = JSON.stringify(beads.map(({ id, after }) => [id, after]));
  const { centre, edges, size } = useMemo(() => arrange(direct(JSON.parse(shape))), [shape]);
  return (
    <div data-graph className={clsx("overflow-auto", className)}>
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
              <li
                key={id}
                className="absolute"
                style={{ ...CARD, left: centre(id).x - CARD.width / 2, top: centre(id).y - CARD.height / 2 }}
              >
                <button
                  ref={id === selected ? bringIntoView : undefined}
                  type="button"
                  aria-pressed={id === selected}
                  aria-description={after.length > 0 ? `After ${after.join(", ")}` : undefined}
                  data-tip={title}
                  className="box flex size-full flex-col justify-center gap-1 py-0 text-left hover:border-edge aria-pressed:border-ink"
                  onClick={() => onSelect(id)}
                >
                  <span className="flex items-baseline gap-2">
                    <span className="key">{id}</span>
                    <span className="line-clamp-2 leading-4.5 font-medium wrap-anywhere">{title}</span>
                  </span>
                  {status && <span className="flex w-full items-center gap-2 text-sm text-dim">{status(bead)}</span>}
                </button>
              </li>
            );
          })}
        </ol>
      </div>
    </div>
  );
}
