// The mouse and fingers on the board.

import type { Board } from "./board.ts";
import { aim, dragFrom, type Drag } from "./drags.ts";
import type { Spot } from "./drawing.ts";
import { snap } from "./geometry.ts";

/** As in `web/src/ui/editors/goals/palette.rs`. */
const DRAGGED_STEP = "application/x-glassmind-step";
/** A pointer that moves fewer pixels than this is clicking. */
const SLOP = 5;

const pixelOf = (event: MouseEvent): Spot => [event.clientX, event.clientY];
const apart = (a: Spot, b: Spot) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export function followPointer(board: Board) {
  const fingers = new Map<number, Spot>();
  let held: { drag: Drag; start: Spot } | undefined;
  let hasDragged = false;
  const letGo = (at?: Spot) => {
    const drag = held?.drag;
    held = undefined;
    if (hasDragged) drag?.end?.(at);
    aim(board, undefined);
    board.sketch.replaceChildren();
  };

  board.listen("pointerdown", (event) => {
    if (event.button > 1) return;
    if (event.isPrimary) fingers.clear();
    fingers.set(event.pointerId, pixelOf(event));
    letGo();
    hasDragged = fingers.size > 1;
    if (!hasDragged) held = { drag: dragFrom(board, event), start: pixelOf(event) };
  });
  board.listen("pointermove", (event) => {
    const [before, now] = [fingers.get(event.pointerId), pixelOf(event)];
    if (!before) return;
    fingers.set(event.pointerId, now);
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      board.camera.zoomBy(apart(now, other) / (apart(before, other) || 1), [(before[0] + other[0]) / 2, (before[1] + other[1]) / 2]);
      board.camera.pan((now[0] - before[0]) / 2, (now[1] - before[1]) / 2);
    } else if (held && (hasDragged ||= apart(held.start, now) > SLOP)) {
      held.drag.move(now);
    }
  }, window);
  for (const name of ["pointerup", "pointercancel"] as const) {
    board.listen(name, (event) => fingers.delete(event.pointerId) && letGo(name === "pointerup" ? pixelOf(event) : undefined), window);
  }
  board.listen("keydown", (event) => event.key === "Escape" && letGo(), window);
  // Chromium would end a quick drag with an unseen fling, and spend the next tap on stopping it.
  board.listen("touchmove", (event) => event.preventDefault());
  board.listen("wheel", (event) => {
    event.preventDefault();
    board.camera.zoomBy(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.0015)), pixelOf(event));
  });

  // A screen reader clicks without a pointer.
  board.listen("click", (event) => {
    if (hasDragged && event.detail > 0) return;
    const target = event.target as Element;
    const { id, wire } = target.closest<SVGElement>("[data-id], [data-wire]")?.dataset ?? {};
    const hit = id ?? wire;
    if (hit === undefined || (board.picture?.drawing.isMind && !board.box(hit))) board.tell({ select: [] });
    else if (target.closest(".port")) board.tell({ link: [hit, null, pixelOf(event)] });
    else if (event.shiftKey || event.ctrlKey || event.metaKey || board.isGathering) board.toggle(hit);
    else board.tell(board.box(hit) ? { select: [hit] } : { recall: hit });
  });
  // On a phone the first of two clicks may bring the details over its box, and they must not take the second.
  let clicked: string | undefined;
  const nodeOf = (event: Event) => (event.target as Element).closest<SVGElement>(".node")?.dataset.id;
  board.listen("click", (event) => {
    const isCovered = event.detail === 2 && clicked !== undefined && !board.sheet.contains(event.target as Node);
    if (isCovered) event.stopPropagation();
    else clicked = nodeOf(event);
  }, document, true);
  board.listen("dblclick", (event) => {
    const id = nodeOf(event) ?? clicked;
    if (id !== undefined) board.tell({ open: id });
  }, document);

  board.listen("dragover", (event) => {
    if (!event.dataTransfer?.types.includes(DRAGGED_STEP)) return;
    event.preventDefault();
    aim(board, pixelOf(event));
  });
  board.listen("dragleave", () => aim(board, undefined));
  board.listen("drop", (event) => {
    const code = event.dataTransfer?.getData(DRAGGED_STEP);
    if (!code) return;
    event.preventDefault();
    event.stopPropagation();
    const [onto, [x, y]] = [aim(board, pixelOf(event)), board.camera.spotAt(pixelOf(event))];
    aim(board, undefined);
    board.tell(onto === undefined ? { addState: [code, [snap(x), snap(y)], board.spots()] } : { addStep: [code, onto] });
  });
}
