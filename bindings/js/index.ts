import { Core } from "./core.js";
import { init } from "./init.js";

export { init };

export class World {
  readonly #core: Core;

  private constructor(core: Core) {
    this.#core = core;
  }

  static async load(text: string): Promise<World> {
    await init();
    return new World(Core.load(text));
  }

  step(ticks = 1): void {
    for (let tick = 0; tick < ticks; tick++) this.#core.step();
  }

  hash(): string {
    return this.#core.hash();
  }

  positions(): { xy: Float64Array } {
    return { xy: this.#core.positions() };
  }

  free(): void {
    this.#core.free();
  }
}
