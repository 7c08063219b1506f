// What a drag does, by what it begins on.

import type { Board } from "./board.ts";
import type { Spot } from "./drawing.ts";
import { around, dot, overlap, snap } from "./geometry.ts";
import { arrowhead, set, svg } from "./picture.ts";

/** Both take a pixel of the page. */
export interface Drag {
  move(to: Spot): void;
  /** With nothing, it is called off. */
  end?(at?: Spot): void;
}

export function dragFrom(board: Board, event: PointerEvent): Drag {
  const [target, start]: [Element, Spot] = [event.target as Element, [event.clientX, event.clientY]];
  const id = target.closest<SVGElement>(".node")?.dataset.id;
  const { end, wire } = target.closest<SVGElement>(".grip")?.dataset ?? {};
  if (event.button === 0 && board.picture?.drawing.isEditable) {
    if (id !== undefined) return target.closest(".port") ? link(board, id) : carry(board, id, start);
    if (end) return redirect(board, wire, end === "head");
  }
  return event.button === 0 && event.shiftKey && !board.picture?.drawing.isMind ? lasso(board, start) : pan(board, start);
}

/** Marks the box at a pixel as the one that is aimed at, and gives its id. */
export function aim(board: Board, pixel: Spot | undefined, except: string[] = []) {
  const at = pixel && dot(board.camera.spotAt(pixel));
  const id = at && board.picture?.layout.boxes.find((it) => !except.includes(it.box.id) && overlap(it, at, 4))?.box.id;
  for (const [other, part] of board.picture?.parts ?? []) part.classList.toggle("aimed", other === id);
  return id;
}

function band(board: Board, from: Spot, to: Spot, hasHead = true) {
  board.sketch.replaceChildren(svg("path", { d: `M${from.join(" ")}L${to.join(" ")}${hasHead ? arrowhead(from, to) : ""}` }));
}

function middle(board: Board, id: string): Spot {
  const { x = 0, y = 0 } = board.box(id) ?? {};
  return [x, y];
}

function pan(board: Board, start: Spot): Drag {
  let last = start;
  return {
    move(to) {
      board.camera.pan(to[0] - last[0], to[1] - last[1]);
      last = to;
    },
  };
}

function lasso(board: Board, start: Spot): Drag {
  const area = (to: Spot) => around([start, to].map((pixel) => dot(board.camera.spotAt(pixel))));
  return {
    move(to) {
      const { x, y, width, height } = area(to);
      board.sketch.replaceChildren(svg("rect", { x: x - width / 2, y: y - height / 2, width, height }));
    },
    end(at) {
      if (at) board.tell({ select: (board.picture?.layout.boxes ?? []).filter((it) => overlap(it, area(at))).map((it) => it.box.id) });
    },
  };
}

function link(board: Board, from: string): Drag {
  return {
    move(to) {
      aim(board, to, [from]);
      band(board, middle(board, from), board.camera.spotAt(to));
    },
    end(at) {
      const to = aim(board, at, [from]);
      if (at && to !== undefined) board.tell({ link: [from, to, at] });
    },
  };
}

function redirect(board: Board, wire: string | undefined, isHead: boolean): Drag {
  const { labels = [], points = [] } = board.picture?.bundleOf(wire) ?? {};
  const arrow = (labels.find((label) => board.selection.includes(label.arrow.id)) ?? labels[0])?.arrow.id ?? "";
  const fixed = points.at(isHead ? 0 : -1) ?? [0, 0];
  return {
    move(to) {
      aim(board, to);
      if (isHead) band(board, fixed, board.camera.spotAt(to));
      else band(board, board.camera.spotAt(to), fixed);
    },
    end(at) {
      const box = aim(board, at);
      if (box !== undefined) board.tell(isHead ? { moveHead: [arrow, box] } : { moveTail: [arrow, box] });
    },
  };
}

/** A box that is let go on another goes back, and an arrow joins the two. */
function carry(board: Board, id: string, start: Spot): Drag {
  const party = board.party(id);
  const joining = link(board, id);
  const isJoining = (at?: Spot) => party.length === 1 && aim(board, at, party) !== undefined;
  const way = (to: Spot): Spot => {
    const [[fromX, fromY], [x, y]] = [board.camera.spotAt(start), board.camera.spotAt(to)];
    return [snap(x - fromX), snap(y - fromY)];
  };
  const shift = (by: Spot) => {
    const [spots, isAway] = [new Map(board.spots(party, by)), by.some(Boolean)];
    for (const moved of party) set(board.picture?.parts.get(moved) ?? null, { transform: `translate(${spots.get(moved)?.join(" ")})` });
    const threads = [];
    for (const [bundle, line] of board.picture?.lines ?? []) {
      const { from = "", to = "" } = bundle.labels[0]?.arrow ?? {};
      const isLoose = isAway && (party.includes(from) || party.includes(to));
      for (const part of [line, ...bundle.labels.map((label) => board.picture?.parts.get(label.arrow.id))]) part?.classList.toggle("loose", isLoose);
      if (isLoose) threads.push(svg("path", { class: "thread", d: `M${spots.get(from)?.join(" ")}L${spots.get(to)?.join(" ")}` }));
    }
    board.sketch.replaceChildren(...threads);
  };
  return {
    move(to) {
      shift(isJoining(to) ? [0, 0] : way(to));
      if (isJoining(to)) joining.move(to);
    },
    end(at) {
      shift([0, 0]);
      if (isJoining(at)) return joining.end?.(at);
      if (!at || !way(at).some(Boolean)) return;
      board.camera.isFitted = false;
      board.tell({ place: board.spots(party, way(at)) });
    },
  };
}
