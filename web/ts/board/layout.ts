// From a drawing to where everything is. It needs no browser, but for measuring text.

import type { Drawing, Spot } from "./drawing.ts";
import { around, dot, fitting, freePlace, overlap, snap, type Rect, type Size } from "./geometry.ts";
import { inGrid, inLayers, type Edge } from "./placement.ts";
import { route } from "./routing.ts";
import { isDot, typeset, type Measure, type SetBox, type SetLabel } from "./typeset.ts";

export type PlacedBox = SetBox & Rect;
export type PlacedLabel = SetLabel & Rect;

/** All the arrows from one box to another share a line, on which their labels are stacked. */
export interface Bundle {
  points: Spot[];
  labels: PlacedLabel[];
}

export interface Layout {
  boxes: PlacedBox[];
  bundles: Bundle[];
  bounds: Rect;
}

/** Past these, a chart gets one arrangement and not the best of several, and then no layers at all. */
const [FEW_BOXES, MANY_BOXES] = [16, 60];
/** How much of its flaws the arrangement that is already on the board is held to. */
const LOYALTY = 0.7;
/** How far from the origin a box may be placed. */
const REACH = 10_000;

/** `room` is the space in which it should be legible. The boxes stay where they were `before`, unless that has become much worse. */
export function layOut(drawing: Drawing, measure: Measure, room: Size, before?: Layout): Layout {
  const { boxes, labels } = typeset(drawing, measure, room.width < room.height);
  const index = new Map(boxes.map((it, at) => [it.box.id, at]));
  const bundled = new Map<string, Edge & { labels: SetLabel[] }>();
  for (const label of labels) {
    const [from = 0, to = 0] = [index.get(label.arrow.from), index.get(label.arrow.to)];
    const edge = bundled.get(`${from} ${to}`) ?? { from, to, width: 0, height: 0, labels: [] };
    const height = edge.height + label.height + (edge.height && label.height ? 2 : 0);
    bundled.set(`${from} ${to}`, { from, to, width: Math.max(edge.width, label.width), height, labels: [...edge.labels, label] });
  }
  const edges = [...bundled.values()];

  const finish = (placed: PlacedBox[]) => {
    const routes = route(placed, edges, drawing.isMind);
    const bundles = routes.map(({ points, label: [x, y] }, at): Bundle => {
      let top = y - (edges[at]?.height ?? 0) / 2 - 2;
      const stack = (label: SetLabel) => ({ ...label, x, y: (top += label.height && label.height + 2) - label.height / 2 });
      return { points, labels: edges[at]?.labels.map(stack) ?? [] };
    });
    const bounds = around([...placed, ...bundles.flatMap((it) => [...it.labels, ...it.points.map(dot)])], 20);
    const tangle = routes.reduce((sum, it) => sum + it.cost, 40);
    const isBuried = placed.some((it) => it.box.sort === "state" && it.y < (placed[1]?.y ?? 0) - 40);
    return { boxes: placed, bundles, bounds, isClear: routes.every((it) => it.isClear), flaw: ((isBuried ? 1.3 : 1) * tangle) / Math.min(fitting(bounds, room), 1) ** 3 };
  };
  const at = (spots: Spot[]) => boxes.map((box, which) => ({ ...box, ...pointAt(spots[which]) }));
  if (drawing.isMind) {
    const roots = boxes.flatMap((it, which) => (["pursuit", "handler"].includes(it.box.sort) ? [which] : []));
    return finish(at(inLayers(boxes, edges, "LR", roots.length || !boxes.length ? roots : [0])));
  }
  if (boxes.some((it) => it.box.spot)) return finish(byHand(boxes, edges));
  const old = boxes.flatMap(({ box }) => before?.boxes.find((it) => it.box.id === box.id && !it.box.spot) ?? []);
  const kept = at(old.map(({ x, y }) => [x, y]));
  const canStay = old.length === boxes.length && !kept.some((one) => kept.some((other) => one !== other && overlap(one, other, 30)));
  const same = canStay ? finish(kept) : undefined;
  // While a number is dragged, only the words change.
  if (same && same.bundles.length === before?.bundles.length && same.isClear) return same;
  const tried = arrangements(boxes, edges, room).map((spots) => finish(at(spots)));
  if (same) tried.unshift({ ...same, flaw: same.flaw * LOYALTY });
  return tried.reduce((best, it) => (it.flaw < best.flaw ? it : best));
}

function pointAt([x, y]: Spot = [0, 0]) {
  return { x, y };
}

/** A start that is only a dot takes no place of its own: it goes above the first state. */
function arrangements(boxes: SetBox[], edges: Edge[], room: Size): Spot[][] {
  const [start, first] = boxes;
  if (!start || !first || !isDot(start.box) || edges.some((edge) => edge.from === 0 && edge.width)) return ofBoxes(boxes, edges, room);
  const rest = edges.filter((edge) => edge.from > 0).map((edge) => ({ ...edge, from: edge.from - 1, to: edge.to - 1 }));
  return ofBoxes(boxes.slice(1), rest, room).map((spots) => {
    const others = boxes.slice(1).map((box, at) => ({ ...box, ...pointAt(spots[at]) }));
    const { x, y } = pointAt(spots[0]);
    const [above, beside] = [{ ...start, x, y: y - first.height / 2 - 50 }, { ...start, x: x - first.width / 2 - 50, y }];
    const isBelowAnother = others.slice(1).some((other) => overlap(above, other, 90));
    const place = freePlace(isBelowAnother ? beside : above, others, 40);
    return [[place.x, place.y], ...spots];
  });
}

function ofBoxes(boxes: Size[], edges: Edge[], room: Size): Spot[][] {
  const order = boxes.map((_, index) => index);
  const layers = boxes.length > MANY_BOXES ? undefined : inLayers(boxes, edges, "TB");
  if (layers) order.sort((a, b) => pointAt(layers[a]).y - pointAt(layers[b]).y || pointAt(layers[a]).x - pointAt(layers[b]).x);
  const columns = Math.max(Math.round(Math.sqrt((boxes.length * room.width) / room.height / 1.7)), 1);
  const grid = (across: number) => inGrid(boxes, edges, order, across);
  if (!layers || boxes.length > FEW_BOXES) return [grid(columns)];
  return [layers, inLayers(boxes, edges, "LR"), grid(columns), grid(columns + 1)];
}

/** A box that the user has not placed goes near one that it is joined to. None is left on another. */
function byHand(boxes: SetBox[], edges: Edge[]): PlacedBox[] {
  const placed = new Map<number, PlacedBox>();
  const put = (index: number, box: SetBox, [x, y]: Spot, gap: number) => {
    const within = (length: number) => snap(Math.min(Math.max(length, -REACH), REACH));
    placed.set(index, { ...box, ...freePlace({ ...box, x: within(x), y: within(y) }, [...placed.values()], gap) });
  };
  boxes.forEach((box, index) => box.box.spot && put(index, box, box.box.spot, 1));
  boxes.forEach((box, index) => {
    if (placed.has(index)) return;
    const joined = edges.flatMap(({ from, to }) => (from === index ? placed.get(to) : to === index ? placed.get(from) : undefined) ?? []);
    const { x, y } = joined[0] ?? [...placed.values()].at(-1) ?? pointAt();
    put(index, box, [x, y - (index ? 0 : 40)], isDot(box.box) ? 40 : 90);
  });
  return boxes.flatMap((_, index) => placed.get(index) ?? []);
}
