// Breaks the text of boxes and labels into lines, and so gives them their sizes. No word is ever broken.

import type { Drawing, DrawnArrow, DrawnBox } from "./drawing.ts";
import { evenUp, type Size } from "./geometry.ts";

/** The width of a text, in a title's type or in the small one. */
export type Measure = (text: string, isTitle: boolean) => number;

export const TITLE_LEADING = 18;
export const LEADING = 16;
export const PADDING = 12;
export const INDENT = 14;

export interface SetBox extends Size {
  box: DrawnBox;
  title: string[];
  lines: { rows: string[]; depth: number; isStep: boolean }[];
  /** Between its lines. */
  spacing: number;
}

export interface SetLabel extends Size {
  arrow: DrawnArrow;
  rows: string[];
}

/** Past the most rows, whole words give way to an ellipsis. A number stays with its unit. */
function wrap(text: string, width: number, most: number, widthOf: (text: string) => number) {
  const rows: string[][] = [];
  for (const word of text.split(/ (?!(?:s|min|h|d)\b)/).filter(Boolean)) {
    const row = rows.at(-1);
    if (row && widthOf([...row, word].join(" ")) <= width) row.push(word);
    else rows.push([word]);
  }
  const last = rows.length > most ? rows[most - 1] : undefined;
  while (last && last.length > 1 && widthOf(`${last.join(" ")} …`) > width) last.pop();
  last?.push("…");
  return rows.slice(0, most).map((row) => row.join(" "));
}

export const isDot = (box: DrawnBox) => box.sort === "start" && box.lines.length === 0;

export const isPill = (box: DrawnBox) => ["any", "finish", "fail"].includes(box.sort);

/** The more boxes there are, or the less room, the narrower each is. */
export function typeset({ boxes, arrows, isMind }: Drawing, measure: Measure, isNarrow: boolean) {
  const states = boxes.filter((box) => box.sort === "state").length;
  const isCrowded = states > 6 || (isNarrow && !isMind);
  const small = (text: string) => measure(text, false);

  const setBox = (box: DrawnBox): SetBox => {
    if (isDot(box)) return { box, title: [], lines: [], spacing: 0, width: 20, height: 20 };
    const room = box.sort === "steps" ? (isNarrow ? 260 : 380) : isMind ? 156 : isCrowded ? 136 : 196;
    const sign = box.repeats ? 18 : 0;
    const title = wrap(box.title, room - sign, 3, (text) => measure(text, true));
    const said: DrawnBox["lines"] = box.lines.length || !["state", "steps"].includes(box.sort) ? box.lines : [["no steps", 0, false]];
    const most = isCrowded && box.sort !== "steps" && said.length > 1 ? 1 : 2;
    const lines = said.map(([text, depth, isStep], index) => {
      const more = box.hasMore && index === said.length - 1 ? " …" : "";
      return { depth, isStep, rows: wrap(text + more, room - depth * INDENT, most, small) };
    });
    const widths = lines.flatMap(({ rows, depth }) => rows.map((row) => small(row) + depth * INDENT));
    const width = Math.max(...title.map((row) => measure(row, true) + sign), ...widths) + 2 * PADDING;
    const spacing = box.sort === "steps" ? 4 : 0;
    const height = title.length * TITLE_LEADING + widths.length * LEADING + lines.length * spacing + (box.sort === "steps" ? 30 : isCrowded ? 10 : 14);
    return { box, title, lines, spacing, width: evenUp(Math.max(width, box.sort === "steps" ? 200 : 80)), height: evenUp(height) };
  };
  const set = boxes.map(setBox);
  // Boxes of one sort look alike, unless a long word has widened one.
  for (const sorts of [["state"], ["pursuit", "handler"], ["goal", "library", "action"]]) {
    const alike = set.filter((it) => sorts.includes(it.box.sort));
    const width = Math.min(Math.max(120, ...alike.map((it) => it.width)), sorts.includes("goal") ? 140 : 220);
    for (const it of alike) [it.width, it.height] = [Math.max(it.width, width), Math.max(it.height, isMind ? 0 : 60)];
  }

  const setLabel = (arrow: DrawnArrow): SetLabel => {
    const rows = wrap(arrow.label, isCrowded ? 104 : 150, isCrowded ? 3 : 4, small);
    if (rows.length === 0) return { arrow, rows, width: 0, height: 0 };
    return { arrow, rows, width: Math.ceil(Math.max(...rows.map(small))) + 12, height: rows.length * (LEADING - 2) + 6 };
  };
  return { boxes: set, labels: arrows.map(setLabel) };
}
