// With Alt held, a number can be dragged sideways while the world follows it.

import { EditorView } from "@codemirror/view";
import { ask, tell } from "./host.ts";

const PIXELS_PER_STEP = 6;

/** The number at a position, with its sign and without its unit. */
function numberAt({ state }: EditorView, position: number) {
  const span = ask(state, "highlight").find(
    ([from, to, style]) => style === "digits" && from <= position && position <= to,
  );
  const digits = span && /^[\d.]+/.exec(state.sliceDoc(span[0], span[1]))?.[0];
  if (!digits) return;
  const isNegative = /[^\w)\]]-$/.test(state.sliceDoc(Math.max(span[0] - 2, 0), span[0]));
  return { from: span[0] - Number(isNegative), written: (isNegative ? "-" : "") + digits };
}

export const scrub = EditorView.domEventHandlers({
  mousedown(start, view) {
    const position = start.altKey && !view.state.readOnly ? view.posAtCoords(start) : null;
    const number = position === null ? undefined : numberAt(view, position);
    if (!number) return false;
    const { from, written } = number;
    const { state } = view;
    const [before, after] = [state.sliceDoc(0, from), state.sliceDoc(from + written.length)];
    // A step is one in the last place that is written.
    const decimals = Math.min(written.split(".")[1]?.length ?? 0, 9);
    const drag = new AbortController();
    const move = ({ clientX }: MouseEvent) => {
      const steps = Math.round((clientX - start.clientX) / PIXELS_PER_STEP);
      const value = Number(written) + steps / 10 ** decimals;
      tell(state, "adjust", before + value.toFixed(decimals) + after);
    };
    const release = () => {
      drag.abort();
      tell(state, "settle");
    };
    addEventListener("mousemove", move, drag);
    addEventListener("mouseup", release, drag);
    return true;
  },
});
