// The Code view's editor. The page owns the text and its history; this shows the one and reports keys.

import { setDiagnostics } from "@codemirror/lint";
import { diff } from "@codemirror/merge";
import { openSearchPanel } from "@codemirror/search";
import { EditorState, type StateEffect } from "@codemirror/state";
import { EditorView, tooltips } from "@codemirror/view";
import { assist, format, select } from "./assist.ts";
import { fromPage, reportChanges } from "./changes.ts";
import { colours } from "./colours.ts";
import { host, message, type Host } from "./host.ts";
import { lines, setLines, type Lines } from "./lines.ts";
import { rename, renaming } from "./rename.ts";
import { scrub } from "./scrub.ts";
import { typing } from "./typing.ts";

type Problem = [from: number, to: number, isError: boolean, text: string, hint: string | null];

const COMMANDS = { format, rename, find: openSearchPanel };
/** Bounds the search for a small difference between two texts. */
const DIFF_LIMITS = { scanLimit: 2000, timeout: 100 };

/** Where each text was left. */
const visits = new Map<string, { head: number; scroll: StateEffect<unknown> }>();
/** The requests to reveal a place that have been met, in whichever text. */
const revealed = new Set<string>();

class Editor {
  private readonly view;

  constructor(
    parent: Element,
    private readonly key: string,
    text: string,
    isLibrary: boolean,
    page: Host,
  ) {
    const state = EditorState.create({
      doc: text,
      extensions: [
        host.of(page),
        EditorState.readOnly.of(isLibrary),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({
          "aria-label": isLibrary ? "Library text" : "Scenario text",
          tabindex: "0",
        }),
        tooltips({ position: "fixed" }),
        [scrub, assist, renaming, lines, typing, colours, reportChanges()],
      ],
    });
    const visit = visits.get(key);
    const anchor = Math.min(visit?.head ?? 0, state.doc.length);
    const placed = state.update({ selection: { anchor } }).state;
    this.view = new EditorView({ parent, state: placed, scrollTo: visit?.scroll });
  }

  /** Changes only what differs. The caret goes to a lone change, as after an undo, and else stays. */
  setText(text: string) {
    const { state } = this.view;
    const wanted = state.toText(text).toString();
    const differences = diff(state.doc.toString(), wanted, DIFF_LIMITS);
    const last = differences.at(-1);
    if (!last) return;
    const isLone = differences.length === 1;
    this.view.dispatch({
      changes: differences.map(({ fromA, toA, fromB, toB }) => ({
        from: fromA,
        to: toA,
        insert: wanted.slice(fromB, toB),
      })),
      ...(isLone && { selection: { anchor: last.toB }, scrollIntoView: true }),
      annotations: fromPage.of(true),
    });
  }

  setProblems(json: string) {
    const problems = (JSON.parse(json) as Problem[]).map(([from, to, isError, text, hint]) => ({
      from: this.clamp(from),
      to: this.clamp(to),
      severity: isError ? ("error" as const) : ("warning" as const),
      message: text,
      renderMessage: () => message("span", hint ? `${text} (${hint})` : text),
    }));
    this.view.dispatch(setDiagnostics(this.view.state, problems));
  }

  setLines(json: string) {
    this.view.dispatch({ effects: setLines.of(JSON.parse(json) as Lines) });
  }

  /** Selects the first line of a stretch, once for each request. */
  reveal(request: string, from: number, to: number) {
    if (revealed.has(request)) return;
    revealed.add(request);
    const start = this.clamp(from);
    select(this.view, start, Math.min(to, this.view.state.doc.lineAt(start).to));
  }

  run(command: keyof typeof COMMANDS) {
    this.view.focus();
    COMMANDS[command](this.view);
  }

  destroy() {
    const { view } = this;
    visits.set(this.key, { head: view.state.selection.main.head, scroll: view.scrollSnapshot() });
    view.destroy();
  }

  private clamp(position: number) {
    return Math.min(position, this.view.state.doc.length);
  }
}

export function mount(
  parent: Element,
  key: string,
  text: string,
  isLibrary: boolean,
  tell: Host["tell"],
  around: Host["around"],
) {
  return new Editor(parent, key, text, isLibrary, { tell, around });
}
