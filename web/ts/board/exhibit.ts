// A chart or a mind that is only looked at, for `web/src/ui/lesson/exhibit.rs`. It is as wide as its column.

import type { Drawing, Lights } from "./drawing.ts";
import { layOut } from "./layout.ts";
import { Picture, set, svg } from "./picture.ts";
import { measureIn } from "./ruler.ts";

const COLUMN = { width: 380, height: 400 };
/** Rather than shrink below this, it scrolls sideways. */
const LEAST_ZOOM = 0.64;
/** About three columns of boxes. */
const WIDEST_MIND = 600;

/** The library's goals and the actions stay only where they are pursued for their own sake. */
function withoutBuiltInSteps(mind: Drawing): Drawing {
  const motives = mind.boxes.filter((box) => ["pursuit", "handler"].includes(box.sort)).map((box) => box.id);
  const isPursued = (id: string) => mind.arrows.some(({ from, to, sort }) => to === id && (motives.includes(from) || sort === "pursuit"));
  const boxes = mind.boxes.filter(({ id, sort }) => !["library", "action"].includes(sort) || isPursued(id));
  const isKept = (id: string) => boxes.some((box) => box.id === id);
  return { ...mind, boxes, arrows: mind.arrows.filter(({ from, to }) => isKept(from) && isKept(to)) };
}

export function exhibit(sheet: HTMLElement, json: string) {
  const [whole, measure] = [{ ...(JSON.parse(json) as Drawing), isEditable: false }, measureIn(sheet)];
  let [drawing, layout] = [whole as Drawing, layOut(whole, measure, COLUMN)];
  if (whole.isMind && layout.bounds.width > WIDEST_MIND) {
    drawing = withoutBuiltInSteps(whole);
    layout = layOut(drawing, measure, COLUMN);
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
