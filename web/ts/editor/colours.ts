// Colours by the core's parser, and a hanging indent for lines that wrap.

import { countColumn, RangeSetBuilder, type EditorState } from "@codemirror/state";
import { Decoration, EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { ask } from "./host.ts";

/** A longer text is coloured again when typing pauses, and not at every key. */
const MOST_AT_ONCE = 50_000;
const PAUSE_MS = 300;

function colour(state: EditorState) {
  const builder = new RangeSetBuilder<Decoration>();
  for (const [from, to, style] of ask(state, "highlight")) {
    builder.add(from, to, Decoration.mark({ class: `ink-${style}` }));
  }
  return builder.finish();
}

class Colours {
  decorations;
  private timer?: number;

  constructor(view: EditorView) {
    this.decorations = colour(view.state);
  }

  update({ docChanged, state, changes, view }: ViewUpdate) {
    if (!docChanged) return;
    this.destroy();
    if (state.doc.length <= MOST_AT_ONCE) {
      this.decorations = colour(state);
      return;
    }
    this.decorations = this.decorations.map(changes);
    this.timer = window.setTimeout(() => {
      this.decorations = colour(view.state);
      view.dispatch();
    }, PAUSE_MS);
  }

  destroy() {
    clearTimeout(this.timer);
  }
}

const hangingIndent = EditorView.decorations.of(({ state: { doc, tabSize }, viewport }) => {
  const builder = new RangeSetBuilder<Decoration>();
  for (let at = viewport.from; at <= viewport.to; at = doc.lineAt(at).to + 1) {
    const { from, text } = doc.lineAt(at);
    const columns = countColumn(text, tabSize, text.search(/\S|$/));
    builder.add(from, from, Decoration.line({ attributes: { style: `--indent: ${columns}ch` } }));
  }
  return builder.finish();
});

export const colours = [
  ViewPlugin.fromClass(Colours, { decorations: (plugin) => plugin.decorations }),
  hangingIndent,
];
