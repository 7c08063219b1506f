import type { Point } from "glassmind";
import { Figures } from "./figures.js";
import type { Heist } from "./heist.js";
import { Light } from "./light.js";
import { penOf } from "./pen.js";
import { paintScenery } from "./scenery.js";

/** A small screen follows the player rather than show cells of fewer CSS pixels than this. */
const SMALLEST_CELL = 30;

/** Shows one heist on the canvas. */
export class Screen {
  readonly #scenery = document.createElement("canvas");
  readonly #light: Light;
  readonly #figures: Figures;
  /** Pixels to a cell, and where the map's top left corner is. */
  #view = { cell: 1, left: 0, top: 0 };

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly heist: Heist,
  ) {
    this.#light = new Light(heist);
    this.#figures = new Figures(penOf(canvas), heist);
  }

  toMap({ offsetX, offsetY }: PointerEvent): Point {
    const { cell, left, top } = this.#view;
    return { x: (offsetX * devicePixelRatio - left) / cell - 0.5, y: (offsetY * devicePixelRatio - top) / cell - 0.5 };
  }

  draw(): void {
    this.#fit();
    this.#repaint();
    const [pen, { cell, left, top }] = [penOf(this.canvas), this.#view];
    pen.resetTransform();
    pen.clearRect(0, 0, this.canvas.width, this.canvas.height);
    pen.drawImage(this.#scenery, left, top);
    pen.setTransform(cell, 0, 0, cell, left + cell / 2, top + cell / 2);
    this.#light.draw(pen);
    this.#figures.draw();
  }

  #fit(): void {
    const { canvas, heist } = this;
    const [width, height] = [Math.round(canvas.clientWidth * devicePixelRatio), Math.round(canvas.clientHeight * devicePixelRatio)];
    if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
    const cell = Math.floor(Math.max(Math.min(width / heist.world.width, height / heist.world.height), SMALLEST_CELL * devicePixelRatio));
    const start = (room: number, cells: number, focus: number) => {
      const spare = room - cells * cell;
      return Math.round(spare >= 0 ? spare / 2 : Math.min(0, Math.max(spare, room / 2 - (focus + 0.5) * cell)));
    };
    const you = heist.world.body(heist.you);
    this.#view = { cell, left: start(width, heist.world.width, you.x), top: start(height, heist.world.height, you.y) };
  }

  #repaint(): void {
    const [{ world, ground }, { cell }] = [this.heist, this.#view];
    if (this.#scenery.width === world.width * cell) return;
    [this.#scenery.width, this.#scenery.height] = [world.width * cell, world.height * cell];
    const pen = penOf(this.#scenery);
    pen.setTransform(cell, 0, 0, cell, cell / 2, cell / 2);
    paintScenery(pen, ground);
  }
}
