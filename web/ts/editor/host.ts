// What the editor asks of `web/src/bin/assist.rs`, and tells `web/src/ui/code/answers.rs`.
// Positions are CodeMirror's: UTF-16 units, with one for any line end.

import { Facet, type EditorState } from "@codemirror/state";
import { load } from "../modules.ts";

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
  /** With the id of its file, if that is another. */
  definition: [file: number | null, from: number, to: number] | null;
  renamable: Result<string>;
  /** The whole project, as the page takes it back. */
  rename: Result<string>;
  format: Result<string>;
}

type Report =
  | "type"
  | "replace"
  | "replace-all"
  | "adjust"
  | "settle"
  | "undo"
  | "redo"
  | "apply"
  | "restart"
  | "breakpoint"
  | "definition"
  | "complain";

interface Assist {
  /** Gives JSON. */
  answer: (question: keyof Answers, text: string, around: string, position: number, word: string) => string;
}

const { answer } = await load<Assist>("assist");

export interface Host {
  tell: (report: Report, detail: string) => void;
  /** The whole project and which of its files this is, as the assistant takes them. */
  around: () => string;
}

export const host = Facet.define<Host, Host | undefined>({ combine: (hosts) => hosts[0] });

export function ask<Question extends keyof Answers>(
  state: EditorState,
  question: Question,
  position = 0,
  word = "",
) {
  const around = question === "highlight" ? undefined : state.facet(host)?.around();
  return JSON.parse(answer(question, state.doc.toString(), around ?? "", position, word)) as Answers[Question];
}

/** Gives true, as a command does that has handled its key. */
export function tell(state: EditorState, report: Report, detail = "") {
  state.facet(host)?.tell(report, detail);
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
