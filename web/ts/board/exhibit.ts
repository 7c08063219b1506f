// A chart or a mind that is only looked at, for `web/src/ui/lesson/exhibit.rs`. It is as wide as its column.

import type { Drawing, Lights } from "./drawing.ts";
import { layOut } from "./layout.ts";
import { Picture, set, svg } from "./picture.ts";
import { measureIn } from "./ruler.ts";

const COLUMN = { width: 380, height: 400 };
/** Rather than shrink below this, it scrolls sideways. */
const LEAST_ZOOM = 0.68;

export function exhibit(sheet: HTMLElement, json: string) {
  const [drawing, measure] = [{ ...(JSON.parse(json) as Drawing), isEditable: false }, measureIn(sheet)];
  const picture = new Picture(drawing, layOut(drawing, measure, COLUMN));
  const { x, y, width, height } = picture.layout.bounds;
  const canvas = svg("svg", { role: "img", viewBox: `${x - width / 2} ${y - height / 2} ${width} ${height}` }, picture.root);
  Object.assign(canvas.style, { minWidth: `${width * LEAST_ZOOM}px`, maxWidth: `${width}px` });
  for (const part of picture.parts.values()) part.removeAttribute("tabindex");
  sheet.replaceChildren(canvas);
  // Of a mind that is too wide, the goals matter more than what starts them.
  if (drawing.isMind) sheet.scrollLeft = (picture.layout.boxes[0]?.width ?? 0) * LEAST_ZOOM;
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
