// Boxes and arrows lie on a grid, so that they line up.

import type { Spot } from "./drawing.ts";

export const GRID = 10;

export interface Size {
  width: number;
  height: number;
}

/** `x` and `y` are its middle. */
export interface Rect extends Size {
  x: number;
  y: number;
}

export const snap = (length: number) => Math.round(length / GRID) * GRID;

/** A size whose edges are on the grid when its middle is. */
export const evenUp = (length: number) => Math.ceil(length / (2 * GRID)) * 2 * GRID;

export const dot = ([x, y]: Spot): Rect => ({ x, y, width: 0, height: 0 });

export function overlap(a: Rect, b: Rect, gap = 0) {
  return Math.abs(a.x - b.x) < (a.width + b.width) / 2 + gap && Math.abs(a.y - b.y) < (a.height + b.height) / 2 + gap;
}

export function around(rects: Rect[], margin = 0): Rect {
  let [left, top, right, bottom] = rects.length ? [Infinity, Infinity, -Infinity, -Infinity] : [0, 0, 0, 0];
  for (const { x, y, width, height } of rects) {
    [left, right] = [Math.min(left, x - width / 2), Math.max(right, x + width / 2)];
    [top, bottom] = [Math.min(top, y - height / 2), Math.max(bottom, y + height / 2)];
  }
  return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left + 2 * margin, height: bottom - top + 2 * margin };
}

/** The scale at which something fits in a room. */
export const fitting = (size: Size, room: Size) => Math.min(room.width / size.width, room.height / size.height);

/** The closest place to where a box wants to be that is this far from the others. */
export function freePlace(wanted: Rect, others: Rect[], gap: number): Rect {
  for (let reach = 0; ; reach += 2 * GRID) {
    for (const [x, y] of [[0, 1], [1, 0], [0, -1], [-1, 0], [1, 1], [-1, 1], [1, -1], [-1, -1]] as const) {
      const tried = { ...wanted, x: wanted.x + x * reach, y: wanted.y + y * reach };
      if (!others.some((other) => overlap(tried, other, gap))) return tried;
    }
  }
}
