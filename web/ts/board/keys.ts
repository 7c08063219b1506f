// The keys on the board. Those that it has no use for go on to the page.

import type { Board } from "./board.ts";
import type { Gesture, Spot } from "./drawing.ts";
import { GRID, type Rect } from "./geometry.ts";

const WAYS: Record<string, Spot> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const CHORDS: Record<string, Gesture> = { c: "copy", x: "cut", v: "paste" };
const ZOOMS: Record<string, number> = { "+": 1.25, "=": 1.25, "-": 0.8 };
const DETAILS = ".goal-details";

export function followKeys(board: Board) {
  board.listen("keydown", (event) => {
    const id = (event.target as SVGElement).dataset.id;
    if (event.altKey || !(event.ctrlKey || event.metaKey ? chord(board, event, id) : press(board, event, id))) return;
    event.preventDefault();
    event.stopPropagation();
  });
  board.listen("keydown", (event) => {
    if (event.key !== "Escape" || !(event.target as Element).closest?.(DETAILS)) return;
    (board.picture?.parts.get(board.selection[0] ?? "") ?? board.sheet).focus({ preventScroll: true });
  }, document);
  board.listen("focusin", (event) => {
    const target = event.target as SVGElement;
    const rect = rects(board).get(target.dataset.id ?? "");
    const way = rect && target.matches(":focus-visible") ? board.camera.wayTo({ ...rect, width: rect.width + 40, height: rect.height + 40 }) : [0, 0];
    if (way.some(Boolean)) board.camera.pan(way[0] ?? 0, way[1] ?? 0);
  });
}

/** Of all that can have the focus. */
function rects(board: Board) {
  const { boxes = [], bundles = [] } = board.picture?.layout ?? {};
  const labels = board.picture?.drawing.isMind ? [] : bundles.flatMap((bundle) => bundle.labels).filter((it) => it.width);
  return new Map<string, Rect>([...boxes.map((it) => [it.box.id, it] as const), ...labels.map((it) => [it.arrow.id, it] as const)]);
}

/** What has the focus is acted on, along with the selection if it is a part of that. */
function include(board: Board, id: string | undefined) {
  if (id !== undefined && !board.selection.includes(id)) board.tell({ select: [id] });
}

function chord(board: Board, { key, code }: KeyboardEvent, id: string | undefined) {
  if (board.picture?.drawing.isMind) return false;
  // A keyboard for another script has the Latin letters in their US places.
  const letter = (/^[a-z]$/i.test(key) ? key : code.replace("Key", "")).toLowerCase();
  const gesture = letter === "a" ? { select: board.spots().map((it) => it[0]) } : CHORDS[letter];
  if (gesture === "copy" || gesture === "cut") include(board, id);
  if (gesture) board.tell(gesture);
  return gesture !== undefined;
}

function press(board: Board, { key, shiftKey }: KeyboardEvent, id: string | undefined) {
  const [way, zoom, { isMind, isEditable } = {}] = [WAYS[key], ZOOMS[key], board.picture?.drawing];
  if (zoom) board.zoom(zoom);
  else if (key === "0") board.fit();
  else if (key === "Escape") board.tell(board.selection.length ? { select: [] } : "back");
  else if ((key === "Delete" || key === "Backspace") && !isMind) {
    include(board, id);
    board.tell("delete");
  } else if (id === undefined) return false;
  else if (way && shiftKey && isEditable && board.box(id)) board.tell({ place: board.spots(board.party(id), [way[0] * 2 * GRID, way[1] * 2 * GRID]) });
  else if (way) step(board, id, way);
  else if (key === " " && shiftKey) board.toggle(id);
  else if (key === "Enter" && isMind && board.picture?.parts.get(id)?.dataset.goal) board.tell({ open: id });
  else if (key === "Enter") {
    board.tell(board.box(id) ? { select: [id] } : { recall: id });
    setTimeout(() => document.querySelector<HTMLElement>(DETAILS)?.focus());
  } else return false;
  return true;
}

/** Moves the focus to the closest box or label in a direction. */
function step(board: Board, id: string, [wayX, wayY]: Spot) {
  const all = rects(board);
  const from = all.get(id) ?? { x: 0, y: 0 };
  const ahead = [...all].flatMap(([other, { x, y }]) => {
    const [along, aside] = [(x - from.x) * wayX + (y - from.y) * wayY, Math.abs((x - from.x) * wayY + (y - from.y) * wayX)];
    return along > 0 ? [{ other, distance: along + 2.5 * aside }] : [];
  });
  const [closest] = ahead.sort((a, b) => a.distance - b.distance);
  if (closest) board.picture?.parts.get(closest.other)?.focus({ preventScroll: true });
}
