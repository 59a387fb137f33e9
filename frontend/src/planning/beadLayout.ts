import { graphlib, layout } from "@dagrejs/dagre";

export type Needs = [id: number, after: number[]][];

/** Point lies along the direction in which beads follow each other (x), and across it (y). */
interface Point {
  x: number;
  y: number;
}

/** Style is a card's size, and the gap between a bead and those that need it. An upright graph runs downwards. */
interface Style {
  width: number;
  height: number;
  gap: number;
  upright?: boolean;
}

export const MARGIN = 16;
const SIDE_GAP = 12;
const ROOMY: Style = { width: 208, height: 72, gap: 44 };
const TIGHT_GAP = 24;
const NARROWEST = 120;
/** Below this width, titles suffer. A graph that has to scroll anyway keeps it. */
const READABLE = 168;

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

function arrange(needs: Needs, { width, height, gap, upright }: Style) {
  const [along, across] = upright ? [height, width] : [width, height];
  const placed = ({ x, y }: Point) => (upright ? { x: y, y: x } : { x, y });
  const graph = new graphlib.Graph().setGraph({
    // Ranking from the last beads backwards puts each as early as it can start, beside those that it runs with.
    rankdir: "RL",
    ranker: "longest-path",
    nodesep: SIDE_GAP,
    ranksep: gap,
    marginx: MARGIN,
    marginy: MARGIN,
  });
  for (const [id] of needs) graph.setNode(String(id), { width: along, height: across });
  for (const [id, after] of needs) {
    for (const other of after)
      if (other !== id && graph.hasNode(String(other))) graph.setEdge(String(id), String(other), {});
  }
  // A short list of beads reads best in the order of its ids.
  layout(graph, { disableOptimalOrderHeuristic: needs.length <= 8 });
  const centre = (id: number | string): Point => graph.node(String(id));
  const write = (...points: Point[]) => points.map(placed).map(({ x, y }) => `${x} ${y}`);
  const edges = graph.edges().map((edge) => {
    // Only an edge that passes other beads needs the bends that lead round them.
    const bends: Point[] = graph.edge(edge).points.slice(2, -2);
    const points = [centre(edge.v), ...bends.filter((_, at) => at % 2 === 0), centre(edge.w)]
      .flatMap(({ x, y }) => [
        { x: x + along / 2, y },
        { x: x - along / 2, y },
      ])
      .slice(1, -1);
    const curves = points.map((to, at) => {
      const from = points[at - 1];
      if (!from) return `M${write(to)}`;
      const x = (from.x + to.x) / 2;
      return `C${write({ x, y: from.y }, { x, y: to.y }, to)}`;
    });
    return { ids: [Number(edge.v), Number(edge.w)], path: curves.join("") };
  });
  const boxOf = (id: number) => {
    const { x, y } = placed(centre(id));
    return { left: x - width / 2, top: y - height / 2, width, height };
  };
  const whole = needs.length > 0 ? graph.graph() : {};
  const size = placed({ x: whole.width ?? 0, y: whole.height ?? 0 });
  return { boxOf, edges, size: { width: size.x, height: size.y }, ranks: needs.map(([id]) => centre(id).x) };
}

/** layoutFor gives the layout for a width: roomy cards, else narrower ones, else upright where that is allowed. */
export function layoutFor(all: Needs, mayStand: boolean) {
  const needs = direct(all);
  const roomy = arrange(needs, ROOMY);
  const depth = new Set(roomy.ranks).size;
  const breadth = (roomy.size.height - 2 * MARGIN + SIDE_GAP) / (ROOMY.height + SIDE_GAP);
  return (room: number) => {
    if (roomy.size.width <= room) return roomy;
    const share = (cards: number, gap: number) => Math.floor((room - 2 * MARGIN + gap) / cards - gap);
    const [lying, standing] = [share(depth, TIGHT_GAP), share(breadth, SIDE_GAP)];
    const upright = mayStand && lying < READABLE && standing > lying && standing >= NARROWEST;
    const fitting = upright ? standing : lying;
    const width = fitting < NARROWEST ? READABLE : Math.min(ROOMY.width, fitting);
    return arrange(needs, { ...ROOMY, width, gap: TIGHT_GAP, upright });
  };
}
