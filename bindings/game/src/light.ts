// The light that the guards see by, laid over the map.

import type { Heist } from "./heist.js";
import { type Pen, penOf } from "./pen.js";
import { isWall } from "./space.js";

export class Light {
  /** One pixel to a cell, which the browser smooths as it scales. */
  readonly #image = document.createElement("canvas");

  constructor(private readonly heist: Heist) {
    [this.#image.width, this.#image.height] = [heist.world.width, heist.world.height];
  }

  draw(pen: Pen): void {
    const { width, height } = this.#image;
    const pixels = new ImageData(width, height);
    this.heist.light.forEach((light, cell) => pixels.data.set([255, 170, 70, 150 * Math.max(0, light - 0.1)], 4 * cell));
    penOf(this.#image).putImageData(pixels, 0, 0);
    pen.save();
    pen.beginPath();
    this.heist.ground.forEach((row, y) => row.forEach((terrain, x) => isWall(terrain) || pen.rect(x - 0.5, y - 0.5, 1, 1)));
    pen.clip();
    pen.globalCompositeOperation = "lighter";
    pen.drawImage(this.#image, -0.5, -0.5);
    pen.restore();
  }
}
