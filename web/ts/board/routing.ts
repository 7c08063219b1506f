// The arrows' ways between the boxes, wherever those are. Each is the cheapest way along the grid that
// passes a clear place for its label. Bends, crossings and running beside another arrow cost more.

import type { Spot } from "./drawing.ts";
import { around, GRID, type Rect, type Size } from "./geometry.ts";
import type { Edge } from "./placement.ts";

export interface Route {
  points: Spot[];
  /** The middle of its label. */
  label: Spot;
  cost: number;
  /** Whether it has found a way, and room for its label. */
  isClear: boolean;
}

/** East, south, west and north. */
const STEP_X = [1, 0, -1, 0];
const STEP_Y = [0, 1, 0, -1];
const [EAST, SOUTH, WEST, NORTH] = [0, 1, 2, 3];
/** What a cell holds. A line is across or down by the parity of its direction. */
const [ACROSS, DOWN, LABEL, BOX] = [1, 2, 4, 8];
const [BEND, CROSSING, COVERING, CROWDING] = [5, 7, 50, 0.7];
/** How many cells an arrow may stray from its ends. */
const STRAYING = 26;
/** For one arrow and for all. Past these a chart is too large for the search, and arrows go straight. */
const [MOST_CELLS, MOST_EFFORT] = [200_000, 4_000_000];

/** A cell two steps out from a box's side. */
interface Port {
  x: number;
  y: number;
  side: number;
  cost: number;
}

/** In a tree, arrows go from east to west, and those with an end in common share their trunk. */
export function route(boxes: Rect[], edges: Edge[], isTree: boolean): Route[] {
  const ground = new Ground(boxes, edges, isTree);
  const length = ({ from, to }: Edge) => {
    const [a, b] = [ground.box(from), ground.box(to)];
    return from === to ? Infinity : Math.abs(a.x - b.x) + Math.abs(a.y - b.y) + (a.x === b.x || a.y === b.y ? 0 : 100);
  };
  const routes = new Map([...edges].sort((a, b) => length(a) - length(b) || 0).map((edge) => [edge, ground.lay(edge)]));
  return edges.flatMap((edge) => routes.get(edge) ?? []);
}

class Ground {
  private readonly left: number;
  private readonly top: number;
  private readonly columns: number;
  private readonly rows: number;
  private readonly cells: Uint8Array;
  /** The arrows through each cell of a tree. */
  private readonly trunks = new Map<number, Edge[]>();
  private effort = 0;

  constructor(private readonly boxes: Rect[], private readonly edges: Edge[], private readonly isTree: boolean) {
    const all = around(boxes, (STRAYING + 2) * GRID);
    [this.left, this.top] = [all.x - all.width / 2, all.y - all.height / 2];
    [this.columns, this.rows] = [all.width / GRID + 1, all.height / GRID + 1];
    this.cells = new Uint8Array(this.columns * this.rows);
    for (const box of boxes) this.fill(this.cell([box.x, box.y]), box.width / 2 / GRID + 1, box.height / 2 / GRID + 1, BOX);
  }

  box(index: number): Rect {
    return this.boxes[index] ?? { x: 0, y: 0, width: 0, height: 0 };
  }

  private cell([x, y]: Spot): Spot {
    return [Math.round((x - this.left) / GRID), Math.round((y - this.top) / GRID)];
  }

  private pixel([x, y]: Spot): Spot {
    return [this.left + x * GRID, this.top + y * GRID];
  }

  private at(x: number, y: number) {
    return this.cells[y * this.columns + x] ?? BOX;
  }

  private fill([x, y]: Spot, across: number, down: number, content: number) {
    for (let row = y - down; row <= y + down; row++) {
      for (let column = x - across; column <= x + across; column++) this.cells[row * this.columns + column] = this.at(column, row) | content;
    }
  }

  private hasReturn({ from, to }: Edge) {
    return from !== to && this.edges.some((other) => other.from === to && other.to === from);
  }

  /** Two arrows between the same boxes keep to either side of the middle. */
  private ports(edge: Edge, isTail: boolean): Port[] {
    const box = this.box(isTail ? edge.from : edge.to);
    const [x, y] = this.cell([box.x, box.y]);
    const [across, down] = [box.width / 2 / GRID, box.height / 2 / GRID];
    const lean = this.hasReturn(edge) ? Math.sign(edge.from - edge.to) : 0;
    const sides = this.isTree ? [isTail ? EAST : WEST] : edge.from === edge.to ? [EAST] : [EAST, SOUTH, WEST, NORTH];
    return sides.flatMap((side) => {
      const [stepX = 0, stepY = 0] = [STEP_X[side], STEP_Y[side]];
      const reach = this.isTree ? 0 : Math.max(stepX ? down - (down > 2 ? 1 : 2) : across - 2, 0);
      const wanted = edge.from === edge.to ? (isTail ? 1 : -1) * Math.min(reach, 6) : lean * Math.min(reach, stepX ? 2 : 4);
      return Array.from({ length: 2 * reach + 1 }, (_, index) => {
        const along = index - reach;
        const port = { x: x + stepX * (across + 2) + (stepX ? 0 : along), y: y + stepY * (down + 2) + (stepY ? 0 : along), side };
        const isTaken = !this.isTree && this.at(port.x - stepX, port.y - stepY) !== BOX;
        return { ...port, cost: Math.abs(along - wanted) * (edge.from === edge.to ? 3 : lean ? 0.6 : 0.25) + (isTaken ? COVERING : 0) };
      });
    });
  }

  /** Of stepping into a cell in a direction. */
  private toll(edge: Edge, x: number, y: number, direction: number) {
    const [content, own] = [this.at(x, y), direction % 2 ? DOWN : ACROSS];
    if (content & BOX) return Infinity;
    if (content & LABEL) return COVERING;
    const sharers = content && this.isTree ? this.trunks.get(y * this.columns + x) : undefined;
    if (sharers?.every((it) => it.from === edge.from) || sharers?.every((it) => it.to === edge.to)) return 1;
    const beside = direction % 2 ? this.at(x - 1, y) | this.at(x + 1, y) : this.at(x, y - 1) | this.at(x, y + 1);
    return 1.1 + (content & own ? COVERING : content ? CROSSING : 0) + (beside & own ? CROWDING : 0) + (beside & BOX ? 0.3 : 0);
  }

  lay(edge: Edge): Route {
    const [from, to] = [this.box(edge.from), this.box(edge.to)];
    const area = new Window(around([from, to], STRAYING * GRID), (spot) => this.cell(spot));
    const isAffordable = area.size <= MOST_CELLS && this.effort < MOST_EFFORT;
    const fits = isAffordable && edge.width ? area.clearings(edge, (x, y) => this.at(x, y) !== 0) : undefined;
    const found = isAffordable ? (this.search(edge, area, fits) ?? (fits && this.search(edge, area, undefined))) : undefined;
    if (!found) {
      const points: Spot[] = [[from.x, from.y + from.height / 2], [to.x, to.y - to.height / 2]];
      return { points, label: [(from.x + to.x) / 2, (from.y + to.y) / 2], cost: 1000, isClear: false };
    }

    const { path, cost } = found;
    const turns = path.map((cell, index) => {
      const [before, after] = [path[index - 1], path[index + 1]];
      if (!before || !after) return true;
      const lines = (before[1] === cell[1] ? ACROSS : DOWN) | (after[1] === cell[1] ? ACROSS : DOWN);
      this.fill(cell, 0, 0, lines);
      const key = cell[1] * this.columns + cell[0];
      if (this.isTree) this.trunks.set(key, [...(this.trunks.get(key) ?? []), edge]);
      return lines === (ACROSS | DOWN);
    });
    // A label is best on a straight part, and near enough to its source to be read with it.
    const wanted = Math.min((path.length - 1) / 2, 14 + edge.width / GRID);
    const flaws = path.map(([x, y], index) => {
      const reach = Math.ceil((path[index + 1]?.[1] === y ? edge.width : edge.height) / 2 / GRID);
      const isOnBend = turns.slice(Math.max(index - reach, 0), index + reach + 1).includes(true);
      return Math.abs(index - wanted) + (isOnBend ? 12 : 0) + (fits?.(x, y) ? 0 : 1000);
    });
    const label = path[flaws.indexOf(Math.min(...flaws))] ?? [0, 0];
    if (edge.width) this.fill(label, Math.floor((edge.width / 2 + 4) / GRID), Math.floor((edge.height / 2 + 4) / GRID), LABEL);
    const isCovering = edge.width > 0 && !fits?.(...label);
    const points = path.filter((_, index) => turns[index]).map((it) => this.pixel(it));
    return { points, label: this.pixel(label), cost: cost + (isCovering ? 300 : 0), isClear: !isCovering };
  }

  /** A* over a cell, a direction, and whether a place for the label has been passed. */
  private search(edge: Edge, area: Window, fits: ((x: number, y: number) => boolean) | undefined) {
    const [costs, parents] = [new Float32Array(area.size * 8).fill(Infinity), new Int32Array(area.size * 8)];
    const heads = new Map(this.ports(edge, false).map((port) => [area.index(port.x, port.y), port]));
    const target = this.box(edge.to);
    const [goalX, goalY] = this.cell([target.x, target.y]);
    const open = new Heap();
    const reach = (x: number, y: number, direction: number, hasRoom: boolean, cost: number, parent: number) => {
      const state = area.index(x, y) * 8 + direction * 2 + Number(hasRoom || fits?.(x, y));
      if (Math.fround(cost) >= (costs[state] ?? 0)) return;
      [costs[state], parents[state]] = [cost, parent];
      const rest = Math.max(Math.abs(x - goalX) - target.width / 2 / GRID - 2, 0) + Math.max(Math.abs(y - goalY) - target.height / 2 / GRID - 2, 0);
      open.push(state, cost + 1.1 * rest);
    };
    for (const { x, y, side, cost } of this.ports(edge, true)) reach(x, y, side, !fits, cost + this.toll(edge, x, y, side), -1);

    let best: { state: number; port: Port; cost: number } | undefined;
    const done = new Uint8Array(area.size * 8);
    while (open.size && open.least < (best?.cost ?? Infinity)) {
      const state = open.pop();
      if (done[state]) continue;
      done[state] = 1;
      this.effort++;
      const [[x, y], direction, cost] = [area.cell(state >> 3), (state >> 1) & 3, costs[state] ?? 0];
      const port = state & 1 ? heads.get(state >> 3) : undefined;
      if (port && port.side !== direction) {
        const whole = cost + port.cost + (direction === (port.side + 2) % 4 ? 0 : BEND + 2);
        if (whole < (best?.cost ?? Infinity)) best = { state, port, cost: whole };
      }
      for (let turn = 3; turn <= 5; turn++) {
        const next = (direction + turn) % 4;
        const [toX, toY] = [x + (STEP_X[next] ?? 0), y + (STEP_Y[next] ?? 0)];
        if (area.has(toX, toY)) reach(toX, toY, next, (state & 1) === 1, cost + this.toll(edge, toX, toY, next) + (turn === 4 ? 0 : BEND), state);
      }
    }
    if (!best) return undefined;

    const path: Spot[] = [];
    let side = 0;
    for (let state = best.state; state >= 0; state = parents[state] ?? -1) {
      path.unshift(area.cell(state >> 3));
      side = (state >> 1) & 3;
    }
    const inward = ([x, y]: Spot, from: number) => [1, 2].map((steps): Spot => [x - steps * (STEP_X[from] ?? 0), y - steps * (STEP_Y[from] ?? 0)]);
    return { path: [...inward(path[0] ?? [0, 0], side).reverse(), ...path, ...inward([best.port.x, best.port.y], best.port.side)], cost: best.cost };
  }
}

/** The cells that one search may use. */
class Window {
  private readonly left: number;
  private readonly top: number;
  private readonly columns: number;
  private readonly rows: number;
  readonly size: number;

  constructor({ x, y, width, height }: Rect, cell: (spot: Spot) => Spot) {
    [this.left, this.top] = cell([x - width / 2, y - height / 2]);
    [this.columns, this.rows] = [width / GRID + 1, height / GRID + 1];
    this.size = this.columns * this.rows;
  }

  has(x: number, y: number) {
    return x >= this.left && y >= this.top && x < this.left + this.columns && y < this.top + this.rows;
  }

  index(x: number, y: number) {
    return (y - this.top) * this.columns + x - this.left;
  }

  cell(index: number): Spot {
    return [this.left + (index % this.columns), this.top + Math.floor(index / this.columns)];
  }

  /** Says whether a label would cover nothing at a cell, by a table of running sums. */
  clearings(label: Size, isTaken: (x: number, y: number) => boolean) {
    const sums = new Int32Array(this.size);
    for (let row = 1; row < this.rows; row++) {
      for (let column = 1, run = 0; column < this.columns; column++) {
        run += Number(isTaken(this.left + column, this.top + row));
        sums[row * this.columns + column] = run + (sums[(row - 1) * this.columns + column] ?? 0);
      }
    }
    const [across, down] = [Math.ceil((label.width / 2 - 4) / GRID), Math.ceil((label.height / 2 - 4) / GRID)];
    const sum = (x: number, y: number) => sums[this.index(x, y)] ?? 0;
    return (x: number, y: number) => {
      const [left, top, right, bottom] = [x - across - 1, y - down - 1, x + across, y + down];
      return this.has(left, top) && this.has(right, bottom) && sum(right, bottom) - sum(left, bottom) - sum(right, top) + sum(left, top) === 0;
    };
  }
}

class Heap {
  private readonly items: number[] = [];
  private readonly keys: number[] = [];

  get size() {
    return this.items.length;
  }

  get least() {
    return this.key(0);
  }

  private key(place: number) {
    return this.keys[place] ?? Infinity;
  }

  private put(place: number, item: number | undefined, key: number) {
    this.items[place] = item ?? 0;
    this.keys[place] = key;
  }

  push(item: number, key: number) {
    let place = this.size;
    for (let parent; place > 0 && this.key((parent = (place - 1) >> 1)) > key; place = parent) this.put(place, this.items[parent], this.key(parent));
    this.put(place, item, key);
  }

  pop() {
    const [first, item, key] = [this.items[0] ?? 0, this.items.pop(), this.keys.pop() ?? 0];
    let place = 0;
    for (let child = 1; child < this.size; child = 2 * place + 1) {
      if (this.key(child + 1) < this.key(child)) child++;
      if (this.key(child) >= key) break;
      this.put(place, this.items[child], this.key(child));
      place = child;
    }
    if (this.size) this.put(place, item, key);
    return first;
  }
}
