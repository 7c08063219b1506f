// Two blocks of 500 walkers change sides: the npm package against recast-navigation's crowd.

import { Crowd, init as initRecast } from "recast-navigation";
import { generateSoloNavMesh } from "recast-navigation/generators";

import { type Point, World } from "./glassmind.ts";
import { figure, printTable, time } from "./report.ts";

const [WIDTH, HEIGHT] = [100, 56];
const [COLUMNS, ROWS, SPACING] = [20, 25, 2];
const [SPEED, RADIUS, TICK] = [2, 0.3, 0.1];
/** Twice as long as the walk takes with nobody in the way. */
const TICKS = 600;
/** The two take turns of this many ticks, so that a slow spell of the machine hits both. */
const TURN = 10;
const ARRIVED = 0.5;

interface Trip {
  from: Point;
  to: Point;
}

interface Walkers {
  step(): void;
  places(): Point[];
}

/** Each walks to its own place in the other block, so all cover the same distance. */
function trips(): Trip[] {
  const shift = WIDTH - 4 - (COLUMNS - 1) * SPACING;
  return Array.from({ length: COLUMNS * ROWS }, (_, index) => {
    const west = { x: 2 + (index % COLUMNS) * SPACING, y: 4 + Math.floor(index / COLUMNS) * SPACING };
    const east = { x: west.x + shift, y: west.y };
    return [{ from: west, to: east }, { from: east, to: west }];
  }).flat();
}

async function ours(all: Trip[]): Promise<Walkers> {
  const cast = all.map(({ from, to }, index) =>
    `actor w${index} : walker at (${from.x}, ${from.y}) { pursue go_to((${to.x}, ${to.y})) once }`);
  const kind = `kind walker : creature { speed ${SPEED}; radius ${RADIUS}; vision 0 range 0 }`;
  const world = await World.load([`map open ${WIDTH} by ${HEIGHT}`, kind, ...cast].join("\n"));
  return { step: () => world.step(), places: () => world.bodies() };
}

async function recast(all: Trip[]): Promise<Walkers> {
  await initRecast();
  const corners = [-1, 0, -1, WIDTH, 0, -1, WIDTH, 0, HEIGHT, -1, 0, HEIGHT];
  const { navMesh } = generateSoloNavMesh(corners, [0, 2, 1, 0, 3, 2], { walkableRadius: 0 });
  if (!navMesh) throw new Error("recast-navigation made no mesh");
  const crowd = new Crowd(navMesh, { maxAgents: all.length, maxAgentRadius: RADIUS });
  const agents = all.map(({ from, to }) => {
    const agent = crowd.addAgent({ x: from.x, y: 0, z: from.y }, { radius: RADIUS, maxSpeed: SPEED });
    agent.requestMoveTarget({ x: to.x, y: 0, z: to.y });
    return agent;
  });
  const places = () => agents.map((agent) => agent.position()).map(({ x, z }) => ({ x, y: z }));
  return { step: () => crowd.update(TICK), places };
}

const gap = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

class Tally {
  /** For each turn, its milliseconds and how many had arrived by its end. */
  readonly turns: { spent: number; arrived: number }[] = [];
  closest = Infinity;

  constructor(
    readonly walkers: Walkers,
    readonly all: Trip[],
  ) {}

  takeTurn(): void {
    const spent = time(() => {
      for (let tick = 0; tick < TURN; tick++) this.walkers.step();
    });
    const places = this.walkers.places();
    const arrived = this.all.filter(({ to }, index) => gap(places[index] ?? { x: NaN, y: NaN }, to) < ARRIVED).length;
    this.turns.push({ spent, arrived });
    for (const [index, place] of places.entries()) {
      for (const other of places.slice(0, index)) this.closest = Math.min(this.closest, gap(place, other));
    }
  }

  /** The mean milliseconds of a tick in its first turns. */
  tick(turns: number): number {
    return this.turns.slice(0, turns).reduce((sum, turn) => sum + turn.spent, 0) / (turns * TURN);
  }
}

export async function measureCrossing(): Promise<void> {
  const all = trips();
  const [us, peer] = [new Tally(await ours(all), all), new Tally(await recast(all), all)];
  for (let tick = 0; tick < TICKS; tick += TURN) [us, peer].forEach((tally) => tally.takeTurn());
  // One of ours that has arrived costs next to nothing, so only the ticks before any has are compared.
  const busy = us.turns.findIndex((turn) => turn.arrived > 0);
  const row = (name: string, tally: Tally) => [
    name,
    `${figure(tally.tick(busy))} ms`,
    figure(tally.tick(busy) / us.tick(busy)),
    String(tally.turns.at(-1)?.arrived),
    tally.closest.toFixed(2),
  ];
  printTable(`${figure(all.length)} walkers crossing`, [
    ["", "A tick", "Times ours", `Arrived in ${TICKS * TICK} s`, "Closest two"],
    row("Ours", us),
    row("recast-navigation", peer),
  ]);
}
