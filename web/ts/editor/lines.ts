// Line numbers, breakpoints, and the bands on lines that run or have mistakes.

import { forEachDiagnostic } from "@codemirror/lint";
import { RangeSet, StateEffect, StateField, type EditorState } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  GutterMarker,
  keymap,
  lineNumberMarkers,
  lineNumbers,
} from "@codemirror/view";
import { tell } from "./host.ts";

export interface Lines {
  running: number[];
  stops: number[];
}

export const setLines = StateEffect.define<Lines>();

const marked = StateField.define<Lines>({
  create: () => ({ running: [], stops: [] }),
  update: (lines, { effects }) => effects.find((effect) => effect.is(setLines))?.value ?? lines,
});

function starts({ doc }: EditorState, numbers: number[]) {
  return numbers.filter((number) => number <= doc.lines).map((number) => doc.line(number).from);
}

const bands = EditorView.decorations.of(({ state }) => {
  const band = (name: string, at: number) => Decoration.line({ class: name }).range(at);
  const all = starts(state, state.field(marked).running).map((at) => band("is-running", at));
  forEachDiagnostic(state, ({ severity }, from) => {
    all.push(band(`has-${severity}`, state.doc.lineAt(from).from));
  });
  return Decoration.set(all, true);
});

const breakpoint = new (class extends GutterMarker {
  override elementClass = "has-breakpoint";
})();

function toggleBreakpoint({ state }: EditorView, position: number) {
  return !state.readOnly && tell(state, "breakpoint", String(state.doc.lineAt(position).number));
}

export const lines = [
  marked,
  bands,
  lineNumbers({ domEventHandlers: { click: (view, line) => toggleBreakpoint(view, line.from) } }),
  lineNumberMarkers.compute([marked, "doc"], (state) => {
    const stops = starts(state, state.field(marked).stops);
    return RangeSet.of(stops.map((at) => breakpoint.range(at)), true);
  }),
  keymap.of([{ key: "F9", run: (view) => toggleBreakpoint(view, view.state.selection.main.head) }]),
];
