// A picture as a file of its own, which needs no style sheet.

import { Picture, set, svg } from "./picture.ts";

const SHAPE = ["fill", "stroke", "stroke-width", "stroke-dasharray", "stroke-linecap", "stroke-linejoin"];
const TYPE = ["fill", "font-family", "font-size", "font-weight", "text-anchor"];

/** Without lights or handles, and in the present theme. `sheet` lends it its styles. */
export function asFile({ drawing, layout }: Picture, sheet: HTMLElement) {
  const { x, y, width, height } = layout.bounds;
  const [left, top] = [x - width / 2, y - height / 2];
  const { root } = new Picture({ ...drawing, isEditable: false }, layout);
  for (const unseen of root.querySelectorAll(".halo, .reach, .band, .lamp")) unseen.remove();
  const file = svg("svg", { width, height, viewBox: `${left} ${top} ${width} ${height}`, role: "img" }, svg("title", {}, drawing.title), root);
  sheet.append(file);
  for (const element of root.querySelectorAll("rect, path, text")) {
    const style = getComputedStyle(element);
    for (const name of element.tagName === "text" ? TYPE : SHAPE) element.setAttribute(name, style.getPropertyValue(name));
  }
  file.remove();
  for (const element of root.querySelectorAll("*")) set(element, { class: undefined, role: undefined, tabindex: undefined });
  root.before(svg("rect", { x: left, y: top, width, height, fill: getComputedStyle(sheet).backgroundColor }));
  return new XMLSerializer().serializeToString(file);
}
