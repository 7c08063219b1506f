// The words round the map.

import type { Heist } from "./heist.js";
import { distance } from "./space.js";

/** In no more light than this, the guards see you no further than in the dark. */
const SHADOW = 0.3;

export function element<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/** Writes only a change, or a screen reader would announce it at every frame. */
export function write(id: string, text: string): void {
  const target = element(id, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}

export function showStatus(heist: Heist): void {
  const { world } = heist;
  const you = world.body(heist.you);
  const cover = world.terrain(you) === "bush" ? "Hidden" : world.exposure(you) > SHADOW ? "In the light" : "In shadow";
  write("aim", world.body("moonstone").carrier === null ? "Take the moonstone from the vault" : "Get back to the gate");
  write("cover", cover);
  element("cover", HTMLElement).dataset.cover = cover;
  write("health", String(Math.max(0, Number(world.get("hp", you)))));
  write("pebbles", String(Number(world.get("pebbles", you))));
  element("snuff", HTMLButtonElement).disabled = !heist.lampInReach();
  element("throw", HTMLButtonElement).disabled = world.get("pebbles", you) === 0;
  const [closest] = heist.all("guard").sort((a, b) => distance(a, you) - distance(b, you));
  write("mind", closest ? world.explain(closest) : "There are no guards.");
}
