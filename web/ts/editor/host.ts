// What the editor asks of the page and tells it. `web/src/ui/code/answers.rs` is the other side.
// Positions are CodeMirror's: UTF-16 units, with one for any line end.

import { Facet, type EditorState } from "@codemirror/state";

export interface Help {
  usage: string;
  doc: string;
}

export interface Suggestion {
  word: string;
  sort: string;
  help: Help;
  arguments: boolean | null;
  rank: number;
}

export type Result<T> = { Ok: T } | { Err: string };

interface Answers {
  highlight: [from: number, to: number, style: string][];
  complete: [from: number, suggestions: Suggestion[]] | null;
  hover: [from: number, to: number, help: Help] | null;
  definition: [isInLibrary: boolean, from: number, to: number] | null;
  renamable: Result<string>;
  rename: Result<string>;
  format: Result<string>;
}

type News =
  | "type"
  | "replace"
  | "adjust"
  | "settle"
  | "undo"
  | "redo"
  | "apply"
  | "restart"
  | "breakpoint"
  | "library"
  | "complain";

export interface Host {
  /** Gives JSON. */
  ask: (question: keyof Answers, text: string, position: number, word: string) => string;
  tell: (news: News, detail: string) => void;
}

export const host = Facet.define<Host, Host | undefined>({ combine: (hosts) => hosts[0] });

export function ask<Question extends keyof Answers>(
  state: EditorState,
  question: Question,
  position = 0,
  word = "",
) {
  const answer = state.facet(host)?.ask(question, state.doc.toString(), position, word);
  return JSON.parse(answer ?? "null") as Answers[Question];
}

/** Gives true, as a command does that has handled its key. */
export function tell(state: EditorState, news: News, detail = "") {
  state.facet(host)?.tell(news, detail);
  return true;
}

/** An element for one of the core's messages, in which backticks mark code. It stays text. */
export function message(tag: string, text: string) {
  const element = document.createElement(tag);
  text.split("`").forEach((piece, index) => {
    const code = Object.assign(document.createElement("code"), { textContent: piece });
    element.append(index % 2 ? code : piece);
  });
  return element;
}
