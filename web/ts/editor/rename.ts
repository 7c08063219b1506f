// Asks for a new name, and stays open to say why one is refused.

import { StateEffect, StateField } from "@codemirror/state";
import { keymap, showPanel, type EditorView, type PanelConstructor } from "@codemirror/view";
import { ask, message, tell } from "./host.ts";

const setPanel = StateEffect.define<PanelConstructor | null>();

const panel = StateField.define<PanelConstructor | null>({
  create: () => null,
  update(shown, { effects, docChanged }) {
    const asked = effects.find((effect) => effect.is(setPanel));
    return asked ? asked.value : docChanged ? null : shown;
  },
  provide: (field) => showPanel.from(field),
});

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  return made;
}

function form(view: EditorView, position: number, name: string) {
  const close = () => {
    view.dispatch({ effects: setPanel.of(null) });
    view.focus();
  };
  const dom = element("form", { className: "rename" });
  const label = message("label", `Rename \`${name}\` to`);
  const field = element("input", { value: name, ariaLabel: "New name", spellcheck: false });
  const refusal = element("p", { className: "problem", role: "alert" });
  label.append(field);
  dom.append(
    label,
    element("button", { className: "button primary", textContent: "Rename" }),
    element("button", { className: "button", textContent: "Cancel", type: "button", onclick: close }),
    refusal,
  );
  dom.onkeydown = (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    close();
  };
  dom.onsubmit = (event) => {
    event.preventDefault();
    const result = ask(view.state, "rename", position, field.value);
    if ("Err" in result) return refusal.replaceChildren(message("span", `${result.Err}.`));
    close();
    tell(view.state, "replace-all", result.Ok);
  };
  const mount = () => {
    field.focus();
    field.select();
  };
  return { dom, top: true, mount };
}

export function rename(view: EditorView) {
  if (view.state.readOnly) return false;
  const { head } = view.state.selection.main;
  const name = ask(view.state, "renamable", head);
  if ("Err" in name) return tell(view.state, "complain", `Not renamed: ${name.Err}.`);
  view.dispatch({ effects: setPanel.of(() => form(view, head, name.Ok)) });
  return true;
}

export const renaming = [panel, keymap.of([{ key: "F2", run: rename }])];
