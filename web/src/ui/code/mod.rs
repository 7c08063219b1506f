//! The scenario's text and the library's, beside the running world.

mod answers;
mod editor;
mod positions;

use glassmind::unstable::base::{Origin, Span};
use glassmind::unstable::debug::Breakpoint;
use glassmind::unstable::views;
use glassmind::{Diagnostic, Severity};
use gloo::timers::callback::Timeout;
use yew::prelude::*;

use super::scenarios::download_text;
use super::script::{Script, use_script};
use super::widgets::{empty, icon, icon_button, message, setter, switch};
use super::{Store, use_store};
use crate::model::Action;
use editor::{Editor, Lines};

/// How long after the last key the text is checked.
const CHECK_DELAY_MS: u32 = 300;

#[component]
pub fn CodePanel() -> Html {
    let (store, shown) = (use_store(), use_state_eq(|| Origin::Scenario));
    let (script, command) = (use_script("editor"), use_state(|| ("", 0)));
    let model = store.model();
    let (draft, check) = (&model.draft, store.on(Action::Check));
    use_effect_with(draft.text.clone(), move |_| {
        let timer = Timeout::new(CHECK_DELAY_MS, move || check.emit(()));
        move || drop(timer)
    });
    let show = setter(&shown);
    use_effect_with(model.revealed, {
        let show = show.clone();
        move |revealed| revealed.iter().for_each(|(span, _)| show.emit(span.origin))
    });

    let (is_scenario, is_applied) = (*shown == Origin::Scenario, model.is_applied());
    let paused_at =
        model.selected.into_iter().flat_map(|actor| views::paused_at(model.reader(), actor));
    let running: Vec<_> = paused_at
        .filter(|span| span.origin == *shown && (is_applied || !is_scenario))
        .map(|span| model.reader().program.line(span))
        .collect();
    let lines = model.debugger.breakpoints.iter().filter_map(Breakpoint::on_line);
    let stops: Vec<_> = lines.filter(|_| is_scenario).collect();
    let tool = |name: &'static str, label, keys| {
        let request = (name, command.1 + 1);
        icon_button(name, label, keys, setter(&command).reform(move |_| request))
    };
    html! {
        <section class="code-panel" aria-label="Code">
            <header>
                { switch("segments small", "Text to show",
                    &[(Origin::Scenario, "Scenario"), (Origin::Library, "Library")], *shown, &show) }
                <span class="spacer" />
                { tool("find", "Find in the text", "Ctrl F") }
                if is_scenario {
                    { tool("rename", "Rename the name at the caret", "F2") }
                    { tool("format", "Format the text", "Shift Alt F") }
                    { icon_button("download", "Download the text", "", download_text(&store)) }
                    <button class="button" title="Apply the text and start from tick 0"
                        onclick={store.on(Action::Apply { restart: true })}>
                        { "Restart" }
                    </button>
                    <button class="button primary" disabled={is_applied}
                        title="Apply the text, keeping positions, memory and time (Ctrl Enter)"
                        onclick={store.on(Action::Apply { restart: false })}>{ "Apply" }</button>
                } else {
                    <span class="why">{ "Copy a goal into your scenario to change it" }</span>
                }
            </header>
            { match script {
                Script::Loading => html! { <div class="editor" aria-busy="true" /> },
                Script::Failed => empty("The editor could not be loaded. Your text is safe; check the connection and reload the page."),
                Script::Loaded(script) => html! {
                    <Editor key={format!("{} {}", *shown as u8, model.document.serial)} store={store.clone()}
                        {script} origin={*shown} lines={Lines { running, stops }} command={*command} />
                },
            } }
            if is_scenario && !draft.diagnostics.is_empty() {
                <ul class="diagnostics" aria-label="Problems">
                    { for draft.diagnostics.iter().map(|found| diagnostic(&store, found)) }
                </ul>
            }
        </section>
    }
}

fn diagnostic(store: &Store, found: &Diagnostic) -> Html {
    let (class, word) = if found.severity() == Severity::Error {
        ("problem", "Error")
    } else {
        ("caution", "Warning")
    };
    html! {
        <li {class}>
            <button onclick={store.on(Action::Reveal(Span::new(Origin::Scenario, found.bytes())))}>
                { icon("warning") }
                <span>
                    <strong>{ format!("{word} at line {}: ", found.line()) }</strong>
                    { message(found.message()) }
                    if let Some(hint) = found.hint() { <span class="hint">{ message(hint) }</span> }
                </span>
            </button>
        </li>
    }
}
