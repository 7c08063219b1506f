// Keys, brackets and indentation. Undo is the page's, which all editors share.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentService } from "@codemirror/language";
import { nextDiagnostic } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { countColumn, EditorState } from "@codemirror/state";
import { drawSelection, EditorView, highlightSpecialChars, keymap } from "@codemirror/view";
import { tell } from "./host.ts";

/** One step in from a line that opens a bracket, and one out for a line that closes one. */
const indentation = indentService.of((context, position) => {
  const { doc, tabSize } = context.state;
  const end = context.simulatedBreak === position ? position : Math.max(position - 1, 0);
  const above = doc.sliceString(doc.lineAt(end).from, end);
  const opens = /[{([]\s*(\/\/.*)?$/.test(above);
  const closes = /^\s*[})\]]/.test(context.textAfterPos(position));
  const level = countColumn(above, tabSize, above.search(/\S|$/));
  return Math.max(level + (Number(opens) - Number(closes)) * context.unit, 0);
});

const language = {
  commentTokens: { line: "//" },
  closeBrackets: { brackets: ["(", "[", "{"] },
  indentOnInput: /^\s*\}$/,
};

/** Escape leaves the text, so taking Tab does not trap the keyboard. */
function leave(view: EditorView) {
  view.contentDOM.blur();
  return true;
}

export const typing = [
  EditorState.languageData.of(() => [language]),
  EditorState.tabSize.of(2),
  EditorState.allowMultipleSelections.of(true),
  indentation,
  indentOnInput(),
  closeBrackets(),
  bracketMatching(),
  drawSelection(),
  highlightSpecialChars(),
  highlightSelectionMatches(),
  search({ top: true }),
  keymap.of([
    { key: "Mod-z", run: ({ state }) => state.readOnly || tell(state, "undo") },
    { key: "Mod-y", run: ({ state }) => state.readOnly || tell(state, "redo") },
    { key: "Mod-Shift-z", run: ({ state }) => state.readOnly || tell(state, "redo") },
    { key: "Mod-Enter", run: ({ state }) => tell(state, "apply") },
    { key: "Mod-Shift-Enter", run: ({ state }) => tell(state, "restart") },
    { key: "F8", run: nextDiagnostic },
    ...closeBracketsKeymap,
    ...searchKeymap,
    { key: "Escape", run: leave },
    ...defaultKeymap,
    indentWithTab,
  ]),
  // From the browser's own Edit menu.
  EditorView.domEventHandlers({
    beforeinput: ({ inputType }, { state }) =>
      inputType.startsWith("history") && tell(state, inputType === "historyUndo" ? "undo" : "redo"),
  }),
];
