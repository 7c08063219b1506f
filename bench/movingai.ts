// Reads the maps and trips of the Moving AI benchmarks.

import { readFileSync } from "node:fs";

import type { Point } from "./glassmind.ts";

export interface Trip {
  from: Point;
  to: Point;
  /** The published length of the best route. */
  length: number;
}

export interface Benchmark {
  /** Row by row: 1 for a wall, and 0 for floor. */
  walls: number[][];
  trips: Trip[];
}

function lines(path: string): string[] {
  const all = readFileSync(path, "utf8").split("\n");
  return all.map((line) => line.trim()).filter(Boolean);
}

/** Reads `NAME.map` and `NAME.map.scen`. */
export function readBenchmark(map: string): Benchmark {
  const rows = lines(map);
  const walls = rows.slice(rows.indexOf("map") + 1).map((row) => Array.from(row, (cell) => (".GS".includes(cell) ? 0 : 1)));
  const trip = (line: string): Trip => {
    const [x0 = NaN, y0 = NaN, x1 = NaN, y1 = NaN, length = NaN] = line.split(/\s+/).slice(-5).map(Number);
    return { from: { x: x0, y: y0 }, to: { x: x1, y: y1 }, length };
  };
  return { walls, trips: lines(`${map}.scen`).slice(1).map(trip) };
}
