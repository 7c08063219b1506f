// Which part of the picture is seen. It only transforms a layer, so panning draws nothing again.

import type { Spot } from "./drawing.ts";
import { fitting, type Rect } from "./geometry.ts";

const [LEAST_ZOOM, MOST_FITTED_ZOOM, MOST_ZOOM] = [0.05, 1.15, 3];
/** The pixels at the bottom that the board's buttons take. */
const TOOLS = 36;

export class Camera {
  /** Whether the user has left it as it was fitted, so that it should follow the picture. */
  isFitted = true;
  private x = 0;
  private y = 0;
  private zoom = 1;
  private resting = 0;

  constructor(private readonly sheet: HTMLElement, private readonly layer: HTMLElement) {}

  fit(bounds: Rect) {
    const room = { width: this.sheet.clientWidth, height: this.sheet.clientHeight - TOOLS };
    this.zoom = Math.max(Math.min(fitting(bounds, room), MOST_FITTED_ZOOM), LEAST_ZOOM);
    this.moveTo(room.width / 2 - bounds.x * this.zoom, room.height / 2 - bounds.y * this.zoom);
    this.isFitted = true;
  }

  /** While it moves, the layer is kept as a bitmap. At rest it is drawn sharp again. */
  pan(across: number, down: number) {
    this.layer.style.willChange = "transform";
    clearTimeout(this.resting);
    this.resting = window.setTimeout(() => (this.layer.style.willChange = ""), 300);
    this.moveTo(this.x + across, this.y + down);
    this.isFitted = false;
  }

  /** About a pixel of the page, or else the middle. */
  zoomBy(factor: number, pixel?: Spot) {
    const { left, top, width, height } = this.sheet.getBoundingClientRect();
    const [x, y] = this.spotAt(pixel ?? [left + width / 2, top + height / 2]);
    const before = this.zoom;
    this.zoom = Math.min(Math.max(before * factor, LEAST_ZOOM), MOST_ZOOM);
    this.pan(x * (before - this.zoom), y * (before - this.zoom));
  }

  spotAt([x, y]: Spot): Spot {
    const { left, top } = this.sheet.getBoundingClientRect();
    return [(x - left - this.x) / this.zoom, (y - top - this.y) / this.zoom];
  }

  /** How far it would have to pan to bring something into view. */
  wayTo({ x, y, width, height }: Rect): Spot {
    const way = (middle: number, half: number, room: number) => Math.max(half - middle, 0) + Math.min(room - middle - half, 0);
    return [
      way(this.x + x * this.zoom, (width / 2) * this.zoom, this.sheet.clientWidth),
      way(this.y + y * this.zoom, (height / 2) * this.zoom, this.sheet.clientHeight),
    ];
  }

  private moveTo(x: number, y: number) {
    [this.x, this.y] = [x, y];
    this.layer.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${this.zoom})`;
  }
}
