// Tells the page of each change to the text, and of where one step of its undo history ends.

import { Annotation, Transaction } from "@codemirror/state";
import { EditorView, type ViewUpdate } from "@codemirror/view";
import { tell } from "./host.ts";

/** A key that comes later than this after the last one begins a new step. */
const PAUSE_MS = 1000;
/** What single keys do. A paste, drop, cut, completion or command is a step of its own. */
const KEYSTROKE = /^(input|input\.type.*|delete\.(backward|forward))$/;

/** Marks a change that the page made, and so knows of. */
export const fromPage = Annotation.define<true>();

function isKeystroke(change: Transaction) {
  return KEYSTROKE.test(change.annotation(Transaction.userEvent) ?? "");
}

class Reporter {
  /** When the last key came, unless something has since ended the run of keys. */
  private lastKey = -Infinity;

  update({ state, view, transactions, docChanged, selectionSet }: ViewUpdate) {
    if (!docChanged || transactions.some((change) => change.annotation(fromPage))) {
      if ((docChanged || selectionSet) && !view.composing) this.lastKey = -Infinity;
      return;
    }
    const edits = transactions.filter((change) => change.docChanged);
    if (!edits.every(isKeystroke)) {
      tell(state, "replace", state.doc.toString());
      return;
    }
    const continuesWord = edits.some(
      (change) => change.annotation(Transaction.userEvent) === "input.type.compose",
    );
    if (Date.now() - this.lastKey > PAUSE_MS && !continuesWord) tell(state, "settle");
    this.lastKey = Date.now();
    tell(state, "type", state.doc.toString());
  }
}

export function reportChanges() {
  const reporter = new Reporter();
  return EditorView.updateListener.of((update) => reporter.update(update));
}
