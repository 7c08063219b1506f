// A chart or a mind that is only looked at, for `web/src/ui/lesson/exhibit.rs`. It is as wide as its column.

import type { Drawing, DrawnBox, Lights } from "./drawing.ts";
import { layOut } from "./layout.ts";
import { Picture, set, svg } from "./picture.ts";
import { measureIn } from "./ruler.ts";

const COLUMN = { width: 380, height: 400 };
/** Rather than shrink below this, it scrolls sideways. */
const LEAST_ZOOM = 0.64;
/** About three columns of boxes. */
const WIDEST_MIND = 600;

const isMotive = (box: DrawnBox) => ["pursuit", "handler"].includes(box.sort);

function keeping(mind: Drawing, isKept: (box: DrawnBox) => boolean): Drawing {
  const boxes = mind.boxes.filter(isKept);
  const has = (id: string) => boxes.some((box) => box.id === id);
  return { ...mind, boxes, arrows: mind.arrows.filter(({ from, to }) => has(from) && has(to)) };
}

/** What a wide mind can do without: its motive if it has only one, or else the built-in steps of its goals. */
function abridged(mind: Drawing): Drawing[] {
  const motives = mind.boxes.filter(isMotive).map((box) => box.id);
  const isPursued = (id: string) => mind.arrows.some(({ from, to, sort }) => to === id && (motives.includes(from) || sort === "pursuit"));
  const ownGoals = keeping(mind, ({ id, sort }) => !["library", "action"].includes(sort) || isPursued(id));
  return motives.length === 1 ? [keeping(mind, (box) => !isMotive(box)), ownGoals] : [ownGoals];
}

export function exhibit(sheet: HTMLElement, json: string) {
  const measure = measureIn(sheet);
  let drawing: Drawing = { ...(JSON.parse(json) as Drawing), isEditable: false };
  let layout = layOut(drawing, measure, COLUMN);
  for (const shorter of drawing.isMind ? abridged(drawing) : []) {
    if (layout.bounds.width > WIDEST_MIND) [drawing, layout] = [shorter, layOut(shorter, measure, COLUMN)];
  }
  const picture = new Picture(drawing, layout);
  const { x, y, width, height } = picture.layout.bounds;
  const canvas = svg("svg", { role: "img", viewBox: `${x - width / 2} ${y - height / 2} ${width} ${height}` }, picture.root);
  Object.assign(canvas.style, { minWidth: `${width * LEAST_ZOOM}px`, maxWidth: `${width}px` });
  for (const part of picture.parts.values()) part.removeAttribute("tabindex");
  sheet.replaceChildren(canvas);
  set(sheet, { tabindex: sheet.scrollWidth > sheet.clientWidth ? 0 : undefined });
  return {
    light(json: string) {
      const lights = JSON.parse(json) as Lights;
      picture.light(lights, (text) => measure(text, false));
      const told = drawing.boxes.map(({ id, title }) => `${title} ${lights.boxes.find((it) => it.id === id)?.badge ?? ""}`.trim());
      set(canvas, { "aria-label": `${drawing.title}: ${told.filter(Boolean).join(", ")}` });
    },
  };
}
