import type { Point } from "glassmind";
import type { Steering } from "./heist.js";
import { distance, headingTo } from "./space.js";

const WAYS: Record<string, Point | undefined> = {
  ArrowRight: { x: 1, y: 0 },
  KeyD: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  KeyW: { x: 0, y: -1 },
  ArrowLeft: { x: -1, y: 0 },
  KeyA: { x: -1, y: 0 },
  ArrowDown: { x: 0, y: 1 },
  KeyS: { x: 0, y: 1 },
};

/** The keys that are held, and the pointer while it is pressed on the map. */
export class Controls {
  readonly #held = new Set<string>();
  #pointer: PointerEvent | null = null;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly toMap: (event: PointerEvent) => Point,
    actions: Record<string, (() => void) | undefined>,
  ) {
    addEventListener("keydown", (event) => {
      const isForButton = event.code === "Space" && event.target instanceof HTMLButtonElement;
      if (event.ctrlKey || event.metaKey || event.altKey || isForButton) return;
      if (WAYS[event.code] ?? actions[event.code]) event.preventDefault();
      if (!event.repeat) actions[event.code]?.();
      this.#held.add(event.code);
    });
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    addEventListener("blur", () => this.#held.clear());
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#pointer = event;
    });
    canvas.addEventListener("pointermove", (event) => (this.#pointer &&= event));
    canvas.addEventListener("lostpointercapture", () => (this.#pointer = null));
    // Chromium would end a quick drag with an unseen fling, and spend the next tap on stopping it.
    canvas.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  }

  steering(from: Point): Steering {
    let to = from;
    for (const way of [...this.#held].flatMap((code) => WAYS[code] ?? [])) to = { x: to.x + way.x, y: to.y + way.y };
    if (this.#pointer) to = this.toMap(this.#pointer);
    const isRunning = this.#held.has("ShiftLeft") || this.#held.has("ShiftRight");
    return { heading: distance(from, to) > 0.2 ? headingTo(from, to) : null, isRunning };
  }
}

interface Keyboard {
  keyboard?: { getLayoutMap(): Promise<ReadonlyMap<string, string>> };
}

/** Keys go by their place, so each is named as the player's own layout has it, where the browser tells. */
export async function nameKeys(): Promise<void> {
  const layout = await (navigator as Keyboard).keyboard?.getLayoutMap().catch(() => undefined);
  for (const key of document.querySelectorAll<HTMLElement>("kbd[data-code]")) {
    key.textContent = layout?.get(key.dataset.code ?? "")?.toUpperCase() ?? key.textContent;
  }
}
