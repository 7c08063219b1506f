// The game's own geometry: rays for cones and bolts, and bodies with a size.

import type { Point, Terrain } from "glassmind";

export type Ground = readonly (readonly Terrain[])[];

const RADIUS = 0.28;

export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
export const headingTo = (from: Point, to: Point) => (Math.atan2(from.y - to.y, to.x - from.x) * 180) / Math.PI;
export const terrainAt = (ground: Ground, x: number, y: number): Terrain => ground[Math.round(y)]?.[Math.round(x)] ?? "wall";
export const isWall = (terrain: Terrain) => terrain === "wall";
export const isOpaque = (terrain: Terrain) => terrain === "wall" || terrain === "bush";
export const isSolid = (terrain: Terrain) => terrain === "wall" || terrain === "block";

export function offset(from: Point, heading: number, cells: number): Point {
  const radians = (heading * Math.PI) / 180;
  return { x: from.x + Math.cos(radians) * cells, y: from.y - Math.sin(radians) * cells };
}

/** Turns from one heading toward another by a share of the shorter way. */
export function turned(from: number, to: number, share: number): number {
  return from + (((((to - from) % 360) + 540) % 360) - 180) * share;
}

/** How far a ray gets, up to `range`, before it enters a cell that stops it. */
export function reach(ground: Ground, from: Point, heading: number, range: number, stops: (terrain: Terrain) => boolean): number {
  const way = offset({ x: 0, y: 0 }, heading, 1);
  const toEdge = (cell: number, start: number, speed: number) => (speed === 0 ? Infinity : (cell + Math.sign(speed) / 2 - start) / speed);
  let [x, y, gone] = [Math.round(from.x), Math.round(from.y), 0];
  while (gone < range && !stops(terrainAt(ground, x, y))) {
    const [across, down] = [toEdge(x, from.x, way.x), toEdge(y, from.y, way.y)];
    gone = Math.min(across, down);
    if (across < down) x += Math.sign(way.x);
    else y += Math.sign(way.y);
  }
  return Math.min(gone, range);
}

/** Where a body ends up that tries to take a step. It slides along what is solid, and round its corners. */
export function slide(ground: Ground, from: Point, step: Point): Point {
  let [x, y] = [from.x + step.x, from.y + step.y];
  const clamp = (value: number, cell: number) => Math.min(Math.max(value, cell - 0.5), cell + 0.5);
  for (const row of [0, -1, 1].map((aside) => Math.round(from.y) + aside)) {
    for (const column of [0, -1, 1].map((aside) => Math.round(from.x) + aside)) {
      const closest = { x: clamp(x, column), y: clamp(y, row) };
      const gap = distance({ x, y }, closest);
      if (gap >= RADIUS || !isSolid(terrainAt(ground, column, row))) continue;
      if (gap === 0) return from;
      [x, y] = [closest.x + ((x - closest.x) * RADIUS) / gap, closest.y + ((y - closest.y) * RADIUS) / gap];
    }
  }
  return { x, y };
}
