// Cheapest routes on the Moving AI maps: an actor of the npm package against the A* of PathFinding.js.

import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";

import PF from "pathfinding";

import { type Point, World } from "./glassmind.ts";
import { type Benchmark, readBenchmark, type Trip } from "./movingai.ts";
import { figure, median, printTable, progress, time } from "./report.ts";

/** The trips are dealt into this many rounds, so that a slow spell of the machine hits both sides. */
const ROUNDS = 10;

export async function measureRoutes(folder: string): Promise<void> {
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => existsSync(join(folder, `${name}.scen`))) : [];
  if (names.length === 0) {
    console.log(`\nRoutes were not measured: ${resolve(folder)} has no Moving AI map with a .map.scen beside it.`);
    console.log("Name a folder that has with --maps FOLDER.");
    return;
  }
  const rows = [["Map", "Routes", "Ours a second", "PathFinding.js", "Times faster", "Preparing", "Changing a cell"]];
  for (const name of names) {
    progress(`routes on ${name}`);
    const benchmark = readBenchmark(join(folder, name));
    const walker = await Walker.on(benchmark);
    const { ours, theirs } = race(walker, new Peer(benchmark), benchmark.trips);
    const count = benchmark.trips.length;
    rows.push([
      name.replace(/\.map$/, ""),
      count.toLocaleString("en"),
      figure((1000 * count) / ours),
      figure((1000 * count) / theirs),
      figure(theirs / ours),
      `${figure(await preparing(benchmark))} ms`,
      `${figure(1000 * repainting(walker, benchmark))} µs`,
    ]);
    walker.world.free();
  }
  printTable("Routes, each checked against its published length", rows);
}

/** The milliseconds that each side takes for all the trips. */
function race(walker: Walker, peer: Peer, trips: Trip[]): { ours: number; theirs: number } {
  const total = { ours: 0, theirs: 0 };
  const round = (index: number) => trips.filter((_, at) => at % ROUNDS === index);
  // Once untimed, so that the engine has compiled both.
  for (const trip of round(0)) [walker, peer].forEach((side) => side.time(trip));
  for (let index = 0; index < ROUNDS; index++) {
    for (const trip of round(index)) total.ours += walker.time(trip);
    for (const trip of round(index)) total.theirs += peer.time(trip);
  }
  return total;
}

/** What the first route on a map takes more than the same one again, in milliseconds. */
async function preparing(benchmark: Benchmark): Promise<number> {
  const [trip, extras] = [longest(benchmark), [] as number[]];
  while (extras.length < 5) {
    const walker = await Walker.on(benchmark);
    extras.push(Math.max(walker.time(trip) - walker.time(trip), 0));
    walker.world.free();
  }
  return median(extras);
}

/** What it takes to put up or take down a wall on a prepared map, in milliseconds. */
function repainting(walker: Walker, benchmark: Benchmark): number {
  const trip = longest(benchmark);
  const cells = benchmark.trips.map(({ to }) => to).filter(({ x, y }) => x !== trip.from.x || y !== trip.from.y);
  walker.time(trip);
  const spent = time(() => {
    for (const cell of cells) {
      walker.world.setTerrain(cell, "wall");
      walker.world.setTerrain(cell, "floor");
    }
  });
  // Checks that the route has survived it.
  walker.time(trip);
  return spent / (2 * cells.length);
}

function longest({ trips }: Benchmark): Trip {
  return trips.reduce((a, b) => (b.length > a.length ? b : a));
}

function check(who: string, { from, to, length }: Trip, points: Point[]): void {
  let [at, found] = [from, 0];
  for (const next of points) [at, found] = [next, found + Math.hypot(next.x - at.x, next.y - at.y)];
  if (!(Math.abs(found - length) <= 0.01) || at.x !== to.x || at.y !== to.y) {
    throw new Error(`${who} gives ${found} from (${from.x}, ${from.y}) to (${to.x}, ${to.y}), not ${length}`);
  }
}

/** An actor that plans a route at every tick. The whole tick is timed. */
class Walker {
  private constructor(readonly world: World) {}

  static async on({ walls }: Benchmark): Promise<Walker> {
    const rows = walls.map((row) => row.map((wall) => (wall ? "#" : ".")).join(""));
    const kind = "kind planner : creature { var aim = none; var way = none; every 0.1s { self.way = path_to(self.aim) } }";
    return new Walker(await World.load(`map """\n${rows.join("\n")}\n"""\n${kind}\ncrowd 1 planner anywhere`));
  }

  time(trip: Trip): number {
    const { world } = this;
    const [id = 0] = world.positions().ids;
    world.place(id, trip.from);
    world.set("aim", trip.to, id);
    const spent = time(() => world.step());
    check("Glassmind", trip, (world.get("way", id) ?? []) as Point[]);
    return spent;
  }
}

/** What a search writes on the nodes of its grid. */
const UNSEARCHED = { g: 0, h: 0, f: 0, opened: false, closed: false, parent: null };

/** PathFinding.js. Its grid is reset in place between searches, which is not timed. */
class Peer {
  readonly #grid: PF.Grid;
  readonly #nodes: (PF.Node & typeof UNSEARCHED)[];
  readonly #finder = new PF.AStarFinder({ diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles });

  constructor({ walls }: Benchmark) {
    const grid = (this.#grid = new PF.Grid(walls));
    // Giving every node all its fields at once keeps them of one shape, which the engine likes.
    const nodes = walls.flatMap((row, y) => row.map((_, x) => Object.assign(grid.getNodeAt(x, y), UNSEARCHED)));
    this.#nodes = nodes.filter((node) => node.walkable);
  }

  time(trip: Trip): number {
    let path: number[][] = [];
    const spent = time(() => (path = this.#finder.findPath(trip.from.x, trip.from.y, trip.to.x, trip.to.y, this.#grid)));
    for (const node of this.#nodes) if (node.opened) Object.assign(node, UNSEARCHED);
    check("PathFinding.js", trip, path.map(([x = NaN, y = NaN]) => ({ x, y })));
    return spent;
  }
}
