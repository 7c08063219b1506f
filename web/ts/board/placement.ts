// Where the boxes go. Dagre puts them in layers. Layers make a long chain of states too long to read,
// so its order is also folded into a grid.

import { Graph, layout } from "@dagrejs/dagre";
import type { Spot } from "./drawing.ts";
import { evenUp, overlap, snap, type Rect, type Size } from "./geometry.ts";

/** Between two boxes, by their indices, with the size of its label. */
export interface Edge extends Size {
  from: number;
  to: number;
}

/** `roots` stand in the first layer, in this order. */
export function inLayers(boxes: Size[], edges: Edge[], direction: "TB" | "LR", roots: number[] = []): Spot[] {
  const graph = new Graph({ multigraph: true });
  const isTree = roots.length > 0;
  graph.setGraph({ rankdir: direction, nodesep: isTree ? 26 : 60, ranksep: isTree ? 56 : 70, edgesep: isTree ? 12 : 24 });
  boxes.forEach(({ width, height }, index) => graph.setNode(`box ${index}`, { width, height }));
  if (isTree) graph.setNode("top", { width: 1, height: 1 });
  for (const root of roots) graph.setEdge("top", `box ${root}`, { weight: 100 });
  edges.forEach(({ from, to, width, height }, index) => {
    if (from !== to) graph.setEdge(`box ${from}`, `box ${to}`, { width, height, labelpos: "c", weight: roots.includes(from) ? 3 : 1 }, String(index));
  });
  layout(graph, { constraints: roots.slice(1).map((root, index) => ({ left: `box ${roots[index]}`, right: `box ${root}` })) });
  const placed = boxes.map((box, index): Rect => {
    const { x, y } = graph.node(`box ${index}`) as { x: number; y: number };
    return { ...box, x: snap(x), y: snap(y) };
  });
  straighten(placed, edges, direction === "TB" ? "x" : "y", new Set(roots));
  if (roots.length === 1) turnUpright(placed, edges);
  if (isTree) orderLeaves(placed, edges);
  return placed.map(({ x, y }) => [x, y]);
}

/** Mirrors a tree whose first fork reads from the bottom up. */
function turnUpright(boxes: Rect[], edges: Edge[]) {
  const fromLeft = [...edges].sort((a, b) => (boxes[a.from]?.x ?? 0) - (boxes[b.from]?.x ?? 0));
  const forks = fromLeft.map(({ from }) => edges.filter((it) => it.from === from));
  const rows = forks.find((fork) => fork.length > 1)?.map(({ to }) => boxes[to]?.y ?? 0) ?? [];
  if ((rows[0] ?? 0) > (rows.at(-1) ?? 0)) for (const box of boxes) box.y = -box.y;
}

/** The boxes that only one leads to, and that lead nowhere, swap places to read in the order of its arrows. */
function orderLeaves(boxes: Rect[], edges: Edge[]) {
  const leaves = edges.filter((edge) => edges.every((it) => it === edge || (it.to !== edge.to && it.from !== edge.to)));
  for (const parent of new Set(leaves.map((edge) => edge.from))) {
    const siblings = leaves.filter(({ from }) => from === parent).flatMap(({ to }) => boxes[to] ?? []);
    const [first, rows] = [siblings[0], siblings.map((box) => box.y).sort((a, b) => a - b)];
    if (siblings.some(({ x, width, height }) => x !== first?.x || width !== first.width || height !== first.height)) continue;
    siblings.forEach((box, index) => (box.y = rows[index] ?? box.y));
  }
}

/** Puts a box in line with the one that leads to it, where it nearly is and there is room. */
function straighten(boxes: Rect[], edges: Edge[], axis: "x" | "y", settled: Set<number>) {
  for (const { from, to } of edges) {
    const [source, box] = [boxes[from], boxes[to]];
    settled.add(from);
    if (!source || !box || settled.has(to) || Math.abs(source[axis] - box[axis]) > (axis === "x" ? 110 : 40)) continue;
    const moved = { ...box, [axis]: source[axis] };
    if (boxes.some((other) => other !== box && overlap(moved, other, 24))) continue;
    boxes[to] = moved;
    settled.add(to);
  }
}

/** Fills a grid to and fro in this order, and then swaps boxes so that arrows are short, straight and uncrossed. */
export function inGrid(boxes: Size[], edges: Edge[], order: number[], columns: number): Spot[] {
  const rows = Math.ceil(boxes.length / columns);
  const cells = boxes.map((): Spot => [0, 0]);
  order.forEach((box, place) => {
    const row = Math.floor(place / columns);
    cells[box] = [row % 2 ? columns - 1 - (place % columns) : place % columns, row];
  });
  anneal(cells, edges.filter((edge) => edge.from !== edge.to), columns, rows);
  // A chart is read from its first box, so that one is turned to the top left.
  const [firstColumn = 0, firstRow = 0] = cells[0] ?? [];
  for (const cell of cells) {
    if (2 * firstColumn >= columns) cell[0] = columns - 1 - cell[0];
    if (2 * firstRow >= rows) cell[1] = rows - 1 - cell[1];
  }

  const isDense = edges.length > 1.5 * boxes.length;
  const positions = (axis: 0 | 1, side: keyof Size, least: number) => {
    const sizes = Array<number>(axis ? rows : columns).fill(0);
    boxes.forEach((box, index) => {
      const line = cells[index]?.[axis] ?? 0;
      sizes[line] = Math.max(sizes[line] ?? 0, box[side]);
    });
    let edge = 0;
    return sizes.map((size, line) => {
      const crossing = edges.filter(({ from, to }) => (cells[from]?.[axis] ?? 0) <= line !== (cells[to]?.[axis] ?? 0) <= line);
      const middle = edge + size / 2;
      edge += size + evenUp(Math.max(least, ...crossing.map((it) => it[side] + (axis ? 56 : 40))));
      return middle;
    });
  };
  const [across, down] = [positions(0, "width", isDense ? 140 : 80), positions(1, "height", isDense ? 120 : 80)];
  return cells.map(([column, row]) => [across[column] ?? 0, down[row] ?? 0]);
}

/** The same chart always comes out the same, since its dice are seeded. */
function anneal(cells: Spot[], edges: Edge[], columns: number, rows: number) {
  const at = (box: number) => cells[box] ?? ([0, 0] as Spot);
  const touching = cells.map((_, box) => edges.filter((edge) => edge.from === box || edge.to === box));
  const side = (a: Spot, b: Spot, c: Spot) => Math.sign((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]));
  const costOf = ({ from, to }: Edge) => {
    const [a, b] = [at(from), at(to)];
    const length = Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);
    const isBlocked = length > 1 && (a[0] === b[0] || a[1] === b[1]);
    let cost = length + (length > 1 ? 0.5 : 0) + (isBlocked ? 1 : 0) + (from < to && (b[0] < a[0] || b[1] < a[1]) ? 0.1 : 0);
    for (const other of edges.length <= 40 ? edges : []) {
      const [c, d] = [at(other.from), at(other.to)];
      if (side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0) cost += 0.7;
    }
    return cost;
  };
  // The first box belongs at the top, and to the left.
  const costAt = (box: number) => (touching[box] ?? []).reduce((sum, edge) => sum + costOf(edge), box ? 0 : 5 * at(0)[1] + 0.5 * at(0)[0]);

  let seed = 1;
  const roll = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const tries = Math.min(500 * cells.length, 30_000);
  for (let done = 0; done < tries; done++) {
    const [box, column, row] = [Math.floor(roll() * cells.length), Math.floor(roll() * columns), Math.floor(roll() * rows)];
    const other = cells.findIndex((cell) => cell[0] === column && cell[1] === row);
    const cost = () => costAt(box) + (other < 0 ? 0 : costAt(other));
    const [before, home] = [cost(), at(box)];
    const swap = (here: Spot, there: Spot) => {
      if (other >= 0) cells[other] = there;
      cells[box] = here;
    };
    swap([column, row], home);
    // A large grid stays cool, since there is no time to find its order again.
    const heat = (cells.length > 30 ? 0.8 : 2) * (1 - done / tries) ** 2;
    if (cost() - before > -heat * Math.log(roll()) - 1e-9) swap(home, [column, row]);
  }
}
