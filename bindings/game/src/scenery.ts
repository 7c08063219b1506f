// The map. It never changes, so it is painted once and kept.

import type { Terrain } from "glassmind";
import { box, disc, line, type Pen } from "./pen.js";
import { type Ground, isWall, offset, terrainAt } from "./space.js";

/** West of this column is out of doors. */
const HOUSE = 10;

/** The same number from 0 to 1 whenever it is asked about the same place. */
function scatter(x: number, y: number, salt = 0): number {
  const wave = Math.sin(x * 127.1 + y * 311.7 + salt * 74.7) * 43758.5453;
  return wave - Math.floor(wave);
}

const near = (x: number, y: number, salt: number, spread: number) => ({
  x: x + (scatter(x, y, salt) - 0.5) * spread,
  y: y + (scatter(x, y, -salt) - 0.5) * spread,
});

export function paintScenery(pen: Pen, ground: Ground): void {
  const each = (wanted: (terrain: Terrain) => boolean, paint: (pen: Pen, x: number, y: number, ground: Ground) => void) =>
    ground.forEach((row, y) => row.forEach((terrain, x) => wanted(terrain) && paint(pen, x, y, ground)));
  each(() => true, floor);
  each((terrain) => terrain === "water", water);
  each((terrain) => terrain === "block", crate);
  each((terrain) => terrain === "bush", bush);
  each(isWall, (pen, x, y) => box(pen, x - 0.4, y - 0.35, 1.02, 1.02, "#0006"));
  each(isWall, wall);
}

function floor(pen: Pen, x: number, y: number): void {
  if (x < HOUSE) {
    box(pen, x - 0.5, y - 0.5, 1.02, 1.02, `hsl(178 30% ${12 + scatter(x, y) * 1.2}%)`);
    for (let tuft = 1; tuft < 5; tuft++) {
      const at = near(x, y, tuft, 0.85);
      line(pen, at, offset(at, 70 + 10 * tuft, 0.12), "hsl(165 28% 19%)", 0.03);
    }
    return;
  }
  box(pen, x - 0.5, y - 0.5, 1.02, 1.02, "hsl(228 28% 12%)");
  for (const [left, top] of [[-0.5, -0.5], [0, -0.5], [-0.5, 0], [0, 0]] as const) {
    box(pen, x + left + 0.015, y + top + 0.015, 0.47, 0.47, `hsl(226 24% ${15 + scatter(x + left, y + top) * 3}%)`, 0.04);
  }
}

function water(pen: Pen, x: number, y: number): void {
  box(pen, x - 0.5, y - 0.5, 1.02, 1.02, "hsl(212 55% 20%)");
  for (const at of [near(x, y, 1, 0.6), near(x, y, 2, 0.6)]) line(pen, offset(at, 180, 0.12), offset(at, 0, 0.12), "hsl(205 55% 36%)", 0.035);
}

function crate(pen: Pen, x: number, y: number): void {
  box(pen, x - 0.38, y - 0.36, 0.9, 0.9, "#0005", 0.06);
  box(pen, x - 0.45, y - 0.45, 0.9, 0.9, "hsl(24 22% 29%)", 0.06);
  box(pen, x - 0.34, y - 0.34, 0.68, 0.68, "hsl(24 22% 20%)");
  line(pen, { x: x - 0.34, y: y + 0.34 }, { x: x + 0.34, y: y - 0.34 }, "hsl(24 22% 29%)", 0.12);
}

function bush(pen: Pen, x: number, y: number): void {
  disc(pen, { x, y: y + 0.06 }, 0.6, "hsl(160 40% 8%)");
  for (let clump = 1; clump < 14; clump++) disc(pen, near(x, y, clump, 0.75), 0.3 - clump * 0.014, `hsl(152 38% ${13 + clump}%)`);
}

function wall(pen: Pen, x: number, y: number, ground: Ground): void {
  box(pen, x - 0.5, y - 0.5, 1.02, 1.02, "hsl(226 20% 29%)");
  for (const course of [0, 1, 2]) {
    const [top, joint] = [y - 0.5 + course / 3, x + ((course + y) % 2 ? -0.25 : 0.25)];
    box(pen, x - 0.5, top, 1, 0.025, "#0003");
    box(pen, joint, top, 0.025, 1 / 3, "#0003");
  }
  if (!isWall(terrainAt(ground, x, y - 1))) box(pen, x - 0.5, y - 0.5, 1.02, 0.06, "hsl(222 26% 44%)");
  if (!isWall(terrainAt(ground, x, y + 1))) box(pen, x - 0.5, y + 0.24, 1.02, 0.28, "hsl(228 24% 19%)");
}
