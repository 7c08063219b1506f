// Completion, hover help, go to definition and format. The core works each of them out.

import {
  acceptCompletion,
  autocompletion,
  closeCompletion,
  insertBracket,
  insertCompletionText,
  selectedCompletion,
  type Completion,
  type CompletionContext,
} from "@codemirror/autocomplete";
import { Prec } from "@codemirror/state";
import { activateHover, EditorView, hoverTooltip, keymap } from "@codemirror/view";
import { ask, message, tell, type Help, type Suggestion } from "./host.ts";

const WORD = /\p{XID_Continue}*$/u;

function helpCard({ usage, doc }: Help) {
  const card = Object.assign(document.createElement("div"), { className: "help" });
  card.append(Object.assign(document.createElement("code"), { textContent: usage }));
  if (doc) card.append(message("p", doc));
  return card;
}

/** Leaves the caret between the brackets, as if the first had been typed. */
function openCall(view: EditorView, { label }: Completion, from: number, to: number) {
  view.dispatch(insertCompletionText(view.state, label, from, to));
  view.dispatch(insertBracket(view.state, "(") ?? view.state.replaceSelection("("));
}

function completion({ word, sort, help, rank, arguments: takes }: Suggestion): Completion {
  return {
    label: word,
    detail: sort,
    boost: rank,
    info: help.usage ? () => helpCard(help) : undefined,
    apply: takes === null ? undefined : takes ? openCall : `${word}()`,
  };
}

function suggest(context: CompletionContext) {
  const isInvited = context.explicit || context.matchBefore(/[\p{XID_Continue}.]$/u);
  const found = isInvited && ask(context.state, "complete", context.pos);
  if (!found) return null;
  return { from: found[0], options: found[1].map(completion), validFor: /^\p{XID_Continue}+$/u };
}

/** Enter after a word that is typed in full makes a new line, though the list is open. */
function closeIfTyped(view: EditorView) {
  const { state } = view;
  const { head } = state.selection.main;
  const typed = WORD.exec(state.sliceDoc(state.doc.lineAt(head).from, head))?.[0];
  if (selectedCompletion(state)?.label === typed) closeCompletion(view);
  return false;
}

const hover = hoverTooltip(
  (view, position) => {
    const found = ask(view.state, "hover", position);
    if (!found) return null;
    const [pos, end, help] = found;
    return { pos, end, above: true, create: () => ({ dom: helpCard(help) }) };
  },
  { hideOnChange: true },
);

function showHelp(view: EditorView) {
  const { head } = view.state.selection.main;
  const help = ask(view.state, "hover", head)?.[2];
  if (help) view.dispatch({ effects: EditorView.announce.of(`${help.usage}. ${help.doc}`) });
  activateHover(view, head, 1);
  return true;
}

export function select(view: EditorView, anchor: number, head: number) {
  view.dispatch({
    selection: { anchor, head },
    effects: EditorView.scrollIntoView(anchor, { y: "center" }),
  });
  view.focus();
}

function goToDefinition(view: EditorView, position = view.state.selection.main.head) {
  const found = ask(view.state, "definition", position);
  if (!found) return false;
  const [file, from, to] = found;
  if (file !== null) tell(view.state, "definition", found.join(" "));
  else select(view, from, to);
  return true;
}

export function format({ state }: EditorView) {
  if (state.readOnly) return false;
  const result = ask(state, "format");
  return "Ok" in result
    ? tell(state, "replace", result.Ok)
    : tell(state, "complain", `Not formatted: ${result.Err}.`);
}

export const assist = [
  Prec.highest(keymap.of([{ key: "Enter", run: closeIfTyped }])),
  autocompletion({ override: [suggest], icons: false }),
  hover,
  keymap.of([
    { key: "Tab", run: acceptCompletion },
    { key: "F1", run: showHelp },
    { key: "F12", run: (view) => goToDefinition(view) || showHelp(view) },
    { key: "Shift-Alt-f", run: format },
  ]),
  EditorView.domEventHandlers({
    mousedown(event, view) {
      const position = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
      return position !== null && goToDefinition(view, position);
    },
  }),
];
