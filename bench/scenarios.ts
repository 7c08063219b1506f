// The scenarios that are timed natively: the realistic crowds at any size, and one for each cliff.

import { readFileSync } from "node:fs";

import { seeded } from "./report.ts";

export const REALISTIC = ["guards", "village", "flock", "battle"];

export function realistic(name: string): string {
  return readFileSync(`tests/crowds/${name}.glass`, "utf8");
}

/** With ten times the actors, at the same density. A drawn map repeats. */
export function tenfold(text: string): string {
  const wider = (side: string | number) => Math.round(Number(side) * Math.sqrt(10));
  const repeated = (drawing: string) => {
    const rows = drawing.trim().split("\n");
    const line = (y: number) => (rows[y % rows.length] ?? "").repeat(4).slice(0, wider(rows.length));
    return drawn(Array.from({ length: wider(rows.length) }, (_, y) => line(y)));
  };
  return text
    .replace(/^crowd \d+/gm, (crowd) => `${crowd}0`)
    .replace(/^map open (\d+) by \1/m, (_, side: string) => `map open ${wider(side)} by ${wider(side)}`)
    .replace(/^var side = (\d+)/m, (_, side: string) => `var side = ${wider(side)}`)
    .replace(/^map """([^"]*)"""/m, (_, drawing: string) => repeated(drawing));
}

/** Its creatures pass through each other. */
export function ghostly(text: string): string {
  return text.replace(/^kind \w+ : creature \{/gm, "$& radius 0;");
}

function drawn(rows: string[]): string {
  return `map """\n${rows.join("\n")}\n"""\n`;
}

/** A tenth of it is wall, but for a clearing in the middle. */
function rubble(side: number): string {
  const random = seeded(1);
  const cell = (x: number, y: number) => (random() < 0.1 && Math.hypot(x - side / 2, y - side / 2) > 15 ? "#" : ".");
  return drawn(Array.from({ length: side }, (_, y) => Array.from({ length: side }, (_, x) => cell(x, y)).join("")));
}

export const CROWD = readFileSync("tests/acceptance/crowd.glass", "utf8");

const CONDITION = "nearest(walker) != none and distance(nearest(walker)) < 2";

export const SPELLINGS: [string, string][] = [
  ["In a `define`", `${CROWD.replace(CONDITION, "is_crowded()")}\ndefine is_crowded = ${CONDITION}`],
  ["With `sees`", CROWD.replace(CONDITION, "sees(walker) and 2 > distance(self, nearest(walker))")],
  ["With `near`", CROWD.replace(CONDITION, "count(near(walker, 1.999)) > 0")],
];

export function wanderers(doors: number): string {
  const door = (at: number) => `thing door${at} : door at (${200 + (at % 25) * 2}, ${Math.floor(at / 25) * 3})`;
  return `map open 256 by 256
    room west from (0, 0) to (150, 255)
    crowd 1000 creature in west { pursue wander() }
    ${Array.from({ length: doors }, (_, at) => door(at)).join("\n")}`;
}

export function rush(place: string): string {
  return `${rubble(600)}crowd 10000 creature anywhere { pursue go_to(${place}) once }`;
}

export const COURIERS = `${rubble(200)}crowd 1000 creature anywhere { pursue carry() }
  goal carry { do go_to(random_spot(self, 60)) else { }; repeat }`;
