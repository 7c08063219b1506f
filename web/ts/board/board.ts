// The picture that is shown, what is selected on it, and the camera.

import { Camera } from "./camera.ts";
import type { Drawing, Gesture, Lights, Spot } from "./drawing.ts";
import { asFile } from "./export.ts";
import { around, snap, type Rect } from "./geometry.ts";
import { layOut } from "./layout.ts";
import { Picture, set, svg } from "./picture.ts";
import { measureIn } from "./ruler.ts";
import type { Measure } from "./typeset.ts";

/** A chart is laid out for one of these, so that it does not change with every pixel of the window. */
const [DESK, PHONE] = [{ width: 900, height: 720 }, { width: 390, height: 460 }];

export class Board {
  readonly camera: Camera;
  /** For what is drawn during a drag. */
  readonly sketch = svg("g", { class: "sketch" });
  picture: Picture | undefined;
  isGathering = false;
  private lights: Lights = { boxes: [], arrows: [], selection: [] };
  private readonly canvas = svg("svg", { role: "group", width: 1, height: 1 });
  private readonly measure: Measure;
  private readonly resizes = new ResizeObserver(() => this.camera.isFitted && this.fit());
  private readonly listening = new AbortController();

  constructor(readonly sheet: HTMLElement, readonly tell: (gesture: Gesture) => void) {
    const layer = document.createElement("div");
    layer.append(this.canvas);
    sheet.append(layer);
    this.camera = new Camera(sheet, layer);
    this.resizes.observe(sheet);
    this.measure = measureIn(sheet);
  }

  get title() {
    return this.picture?.drawing.title ?? "";
  }

  get selection() {
    return this.lights.selection;
  }

  listen<Name extends keyof HTMLElementEventMap>(name: Name, listener: (event: HTMLElementEventMap[Name]) => void, target: EventTarget = this.sheet, capture = false) {
    target.addEventListener(name, listener as EventListener, { signal: this.listening.signal, passive: false, capture });
  }

  show(json: string) {
    const drawing = JSON.parse(json) as Drawing;
    const isSame = drawing.key === this.picture?.drawing.key;
    const focused = this.canvas.contains(document.activeElement) ? (document.activeElement as SVGElement).dataset.id : undefined;
    const before = isSame ? this.picture?.layout : undefined;
    this.picture = new Picture(drawing, layOut(drawing, this.measure, innerWidth < 760 ? PHONE : DESK, before));
    this.picture.light(this.lights, (text) => this.measure(text, false));
    this.canvas.replaceChildren(this.picture.root, this.sketch);
    set(this.canvas, { "aria-label": drawing.title, class: drawing.isMind ? "mind" : drawing.isEditable ? "chart editable" : "chart" });

    const added = this.picture.layout.boxes.filter(({ box }) => box.sort === "state" && before?.boxes.every((it) => it.box.id !== box.id));
    // A box stays under the hand that placed it, unless some of the chart has gone out of view.
    const isHeld = drawing.boxes.some((box) => box.spot) && this.camera.wayTo(this.picture.layout.bounds).every((way) => Math.abs(way) < 20);
    if (!isSame || (this.camera.isFitted && !isHeld)) this.fit();
    else if (added.length) this.reveal(added);
    // The button that made a new goal is gone, and the keys should work on its chart.
    if (!isSame && drawing.isEditable && document.activeElement === document.body) this.sheet.focus({ preventScroll: true });
    // The focus goes to what was pasted, or Delete would take the original.
    if (focused !== undefined) (this.picture.parts.get(added[0]?.box.id ?? focused) ?? this.canvas.querySelector<SVGElement>("[data-state], [data-goal]"))?.focus({ preventScroll: true });
  }

  private reveal(boxes: Rect[]) {
    const way = this.camera.wayTo(around(boxes, 20));
    if (way.some(Boolean)) this.camera.pan(...way);
  }

  light(json: string) {
    this.lights = JSON.parse(json) as Lights;
    this.picture?.light(this.lights, (text) => this.measure(text, false));
  }

  zoom(factor: number) {
    this.camera.zoomBy(factor);
  }

  fit() {
    if (this.picture) this.camera.fit(this.picture.layout.bounds);
  }

  gather(isGathering: boolean) {
    this.isGathering = isGathering;
  }

  svg() {
    return this.picture ? asFile(this.picture, this.sheet) : "";
  }

  destroy() {
    this.resizes.disconnect();
    this.listening.abort();
    this.sheet.replaceChildren();
  }

  box(id: string | undefined) {
    return this.picture?.layout.boxes.find((it) => it.box.id === id);
  }

  toggle(id: string) {
    const others = this.selection.filter((it) => it !== id);
    this.tell({ select: this.picture?.drawing.isMind ? [id] : others.length < this.selection.length ? others : [...others, id] });
  }

  /** The boxes that move when this one is dragged. */
  party(id: string) {
    return this.selection.includes(id) ? this.selection.filter((it) => this.box(it)) : [id];
  }

  /** Where every box is, once some have moved. All are kept there, so that none jumps as another moves. */
  spots(moved: string[] = [], [across, down]: Spot = [0, 0]) {
    return (this.picture?.layout.boxes ?? []).map(({ box, x, y }): [string, Spot] => [box.id, moved.includes(box.id) ? [snap(x + across), snap(y + down)] : [x, y]]);
  }
}
