// A layout as SVG, and the lights on it. `static/styles/board.css` gives it its look.

import type { Drawing, DrawnBox, Light, Lights, Spot } from "./drawing.ts";
import type { Bundle, Layout, PlacedBox, PlacedLabel } from "./layout.ts";
import { INDENT, isDot, isPill, LEADING, PADDING, TITLE_LEADING } from "./typeset.ts";

type Attributes = Record<string, string | number | undefined>;

const SIGNS: Record<Light["tone"], string> = {
  running: "M-2.5-4L4 0L-2.5 4z",
  suspended: "M-3.5-3.5h2.5v7h-2.5zM1-3.5h2.5v7H1z",
  asleep: "M-1-4.5a4.6 4.6 0 1 0 5.5 5.5A4.2 4.2 0 0 1-1-4.5z",
  waiting: "M0-2.5a2.5 2.5 0 1 0 0 5a2.5 2.5 0 1 0 0-5",
};

const NOUNS: Partial<Record<DrawnBox["sort"], string>> = {
  state: "State",
  steps: "Goal",
  goal: "Goal",
  library: "Library goal",
  action: "Action",
  handler: "Handler",
  pursuit: "Pursuit",
};

/** Text goes in as text, so nothing in a scenario can become markup. */
export function svg(tag: string, attributes: Attributes, ...children: (Node | string | false)[]) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  set(element, attributes);
  element.append(...children.filter((child) => child !== false));
  return element;
}

export function set(element: Element | null, attributes: Attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) element?.removeAttribute(name);
    else if (element?.getAttribute(name) !== String(value)) element?.setAttribute(name, String(value));
  }
}

/** `top` is that of the first row. */
function text(kind: string, rows: string[], x: number, top: number, leading: number) {
  // A space that takes no room keeps the rows apart for whatever reads the text.
  const space = (index: number) => index < rows.length - 1 && svg("tspan", { "font-size": 0 }, " ");
  const row = (words: string, index: number) => svg("tspan", { x, y: top + (index + 0.5) * leading + 4.5 }, words, space(index));
  return svg("text", { class: kind }, ...rows.map(row));
}

function frame({ width, height }: { width: number; height: number }, kind: string, rx: number, margin = 0) {
  return svg("rect", { class: kind, x: -width / 2 - margin, y: -height / 2 - margin, width: width + 2 * margin, height: height + 2 * margin, rx: rx + margin });
}

export function arrowhead([fromX, fromY]: Spot, [x, y]: Spot) {
  const length = Math.hypot(x - fromX, y - fromY) || 1;
  const [alongX, alongY] = [(x - fromX) / length, (y - fromY) / length];
  const barb = (side: number) => `${x - 9 * alongX + side * alongY} ${y - 9 * alongY - side * alongX}`;
  return `M${x} ${y}L${barb(4.5)}L${barb(-4.5)}z`;
}

/** With round corners, and short of its head. */
function shaft(points: Spot[]) {
  const toward = ([x, y]: Spot, [toX, toY]: Spot, most: number) => {
    const share = Math.min(most / (Math.hypot(toX - x, toY - y) || 1), 0.5);
    return `${x + (toX - x) * share} ${y + (toY - y) * share}`;
  };
  const piece = (point: Spot, index: number) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before) return `M${point.join(" ")}`;
    return after ? `L${toward(point, before, 10)}Q${point.join(" ")} ${toward(point, after, 10)}` : `L${toward(point, before, 6)}`;
  };
  return points.map(piece).join("");
}

export class Picture {
  readonly root = svg("g", {});
  /** The boxes and labels, by their ids. */
  readonly parts = new Map<string, SVGElement>();
  readonly lines = new Map<Bundle, SVGElement>();
  private readonly names = new Map<string, string>();

  /** A box is followed by the labels of its arrows, for Tab and for screen readers. */
  constructor(readonly drawing: Drawing, readonly layout: Layout) {
    const titles = new Map(drawing.boxes.map((box) => [box.id, box.title]));
    const labels = layout.bundles.flatMap((bundle) => bundle.labels);
    this.root.append(svg("g", { "aria-hidden": "true" }, ...layout.bundles.map((bundle) => this.line(bundle))));
    for (const placed of layout.boxes) {
      const own = labels.filter((label) => label.arrow.from === placed.box.id);
      const leadsTo = own.map(({ arrow }) => `${titles.get(arrow.to)} ${arrow.label}`.trim());
      this.root.append(this.box(placed, drawing.isMind && own.length ? `Leads to ${leadsTo.join(", ")}` : ""));
      for (const label of own.filter((it) => it.width)) this.root.append(this.label(label, titles));
    }
    if (drawing.isEditable) this.root.append(svg("g", { "aria-hidden": "true" }, ...layout.bundles.flatMap(grips)));
  }

  private line(bundle: Bundle) {
    const [before = [0, 0], head = [0, 0]] = bundle.points.slice(-2);
    const arrows = bundle.labels.map((label) => label.arrow);
    const sort = arrows.every((arrow) => arrow.sort === arrows[0]?.sort) ? arrows[0]?.sort : "plain";
    const d = shaft(bundle.points);
    const line = svg("g", { class: `wire ${sort}`, "data-wire": arrows[0]?.id },
      svg("path", { class: "reach", d }), svg("path", { class: "shaft", d }), svg("path", { class: "head", d: arrowhead(before, head) }));
    this.lines.set(bundle, line);
    return line;
  }

  private part(id: string, name: string, { x, y }: { x: number; y: number }, attributes: Attributes) {
    const part = svg("g", { ...attributes, "data-id": id, transform: `translate(${x} ${y})`, "aria-label": name });
    this.parts.set(id, part);
    this.names.set(id, name);
    return part;
  }

  private label(label: PlacedLabel, titles: Map<string, string>) {
    const { id, from, to, label: words, code } = label.arrow;
    const name = `From ${titles.get(from)} to ${titles.get(to)}: ${words}`;
    const role = this.drawing.isMind ? { "aria-hidden": "true" } : { role: "button", tabindex: 0, "data-arrow": id };
    const part = this.part(id, name, label, { class: `caption ${label.arrow.sort}`, ...role });
    part.append(frame(label, "face", 9), text("words", label.rows, 0, 2.5 - label.height / 2, LEADING - 2));
    if (code) part.append(svg("title", {}, code));
    return part;
  }

  private box(placed: PlacedBox, leadsTo: string) {
    const { box, width, height, title, lines, spacing } = placed;
    const said = [`${NOUNS[box.sort] ?? ""} ${box.title}`.trim(), ...box.lines.map((line) => line[0]), box.repeats ? "repeats" : "", leadsTo];
    const part = this.part(box.id, said.filter(Boolean).join(". "), placed, {
      class: `node is-${isDot(box) ? "dot" : box.sort}`,
      role: "button",
      tabindex: 0,
      "data-state": ["state", "steps"].includes(box.sort) ? box.name : undefined,
      "data-goal": ["goal", "library"].includes(box.sort) ? box.name : undefined,
    });
    const radius = isPill(box) || isDot(box) ? height / 2 : 8;
    part.append(frame(placed, "halo", radius, 4), frame(placed, "face", radius));

    const [left, isCard] = [PADDING - width / 2, box.sort === "steps"];
    const rows = lines.reduce((sum, line) => sum + line.rows.length, 0);
    let top = -(title.length * TITLE_LEADING + rows * LEADING + lines.length * spacing + (isCard ? 14 : 0)) / 2;
    if (title.length) part.append(text("name", title, isPill(box) ? 0 : left, top, TITLE_LEADING));
    if (box.repeats) {
      const transform = `translate(${width / 2 - 16} ${top + 10})`;
      part.append(svg("path", { class: "again", transform, d: "M4.4 1a4.5 4.5 0 1 1-1.2-4.2L4.8-1.6M4.8-4.8v3.2H1.6" }));
    }
    top += title.length * TITLE_LEADING;
    if (isCard) part.append(svg("path", { class: "rule", d: `M${-width / 2} ${(top += 14) - 7}h${width}` }));
    for (const line of lines) {
      const band = svg("rect", { class: "band", x: 4 - width / 2, y: top + 0.5, width: width - 8, height: line.rows.length * LEADING + spacing, rx: 4 });
      part.append(svg("g", { class: line.isStep ? "deed slow" : "deed" }, band, text("words", line.rows, left + line.depth * INDENT, top + spacing / 2, LEADING)));
      top += line.rows.length * LEADING + spacing;
    }

    part.append(svg("g", { class: "lamp", transform: `translate(${this.drawing.isMind ? 14 - width / 2 : 1 - width / 2} ${(this.drawing.isMind ? -3 : 1) - height / 2})` }));
    if (this.drawing.isEditable && !["finish", "fail"].includes(box.sort) && !isDot(box)) {
      const transform = `translate(${width / 2 - 2} ${height / 2 - 2})`;
      part.append(svg("g", { class: "port", transform }, svg("circle", { class: "reach", r: 18 }), svg("circle", { r: 10 }), svg("path", { d: "M-4.5 0h9M1-3.5L4.5 0L1 3.5" })));
    }
    if (box.help) part.append(svg("title", {}, box.help));
    return part;
  }

  light({ boxes, arrows, selection }: Lights, widthOf: (text: string) => number) {
    for (const [id, part] of this.parts) {
      const light = boxes.find((it) => it.id === id);
      const now = light ? light.badge || light.tone : arrows.includes(id) ? "taken last" : "";
      const before = part.getAttribute("aria-label");
      set(part, {
        "data-tone": light?.tone ?? (now ? "running" : undefined),
        "aria-current": light?.tone === "running" || arrows.includes(id) ? "true" : undefined,
        "aria-pressed": part.hasAttribute("role") ? String(selection.includes(id)) : undefined,
        "aria-label": `${this.names.get(id)}${now && ` (${now})`}`,
      });
      if (before !== part.getAttribute("aria-label")) part.querySelector(".lamp")?.replaceChildren(...this.lamp(light, widthOf));
      part.querySelectorAll(".deed").forEach((line, index) => line.classList.toggle("now", index === light?.line));
    }
    for (const [bundle, line] of this.lines) {
      const has = (ids: string[]) => bundle.labels.some((label) => ids.includes(label.arrow.id));
      // A mind's arrows share trunks, so those of the selected box are picked out.
      const ends = this.drawing.isMind ? bundle.labels.flatMap(({ arrow }) => [arrow.from, arrow.to]) : [];
      for (const [mark, isOn] of [["chosen", has(selection) || ends.some((id) => selection.includes(id))], ["lit", has(arrows)]] as const) {
        // What is marked goes over the arrows that share its trunk.
        if (isOn && !line.classList.contains(mark) && (mark === "lit" || this.drawing.isMind)) line.parentElement?.append(line);
        line.classList.toggle(mark, isOn);
      }
    }
    for (const grip of this.root.querySelectorAll<SVGElement>(".grip")) {
      const bundle = this.bundleOf(grip.dataset.wire);
      grip.classList.toggle("chosen", bundle?.labels.some((label) => selection.includes(label.arrow.id)) ?? false);
    }
  }

  bundleOf(arrow: string | undefined) {
    return this.layout.bundles.find((bundle) => bundle.labels.some((label) => label.arrow.id === arrow));
  }

  /** A sign, so that colour is not the only signal. In a mind it has words too, since no arrow comes from above. */
  private lamp(light: Light | undefined, widthOf: (text: string) => number) {
    if (!light?.badge) return [];
    const words = this.drawing.isMind ? light.badge : "";
    const pill = svg("rect", { x: -9, y: -9, width: words ? widthOf(words) * 0.92 + 26 : 18, height: 18, rx: 9 });
    return [pill, svg("path", { d: SIGNS[light.tone] }), words ? svg("text", { x: 9, y: 4 }, words) : svg("title", {}, light.badge)];
  }
}

function grips({ points, labels }: Bundle) {
  const grip = (end: string, [cx, cy]: Spot = [0, 0]) => svg("circle", { class: "grip", "data-end": end, "data-wire": labels[0]?.arrow.id, cx, cy, r: 5 });
  return [grip("tail", points[0]), grip("head", points.at(-1))];
}
