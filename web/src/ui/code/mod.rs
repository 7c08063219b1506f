//! The scenario's text and the library's, beside the running world.

mod editor;
mod highlight;

use std::rc::Rc;

use glassmind::unstable::base::{Origin, Span};
use glassmind::unstable::debug::Breakpoint;
use glassmind::unstable::program::LIBRARY;
use glassmind::unstable::views;
use glassmind::{Diagnostic, Severity};
use gloo::timers::callback::Timeout;
use yew::prelude::*;

use super::widgets::{icon, icon_button, message, setter, switch};
use super::{Store, use_store};
use crate::browser;
use crate::model::Action;
use editor::Editor;

/// How long after the last key the text is checked.
const CHECK_DELAY_MS: u32 = 300;

#[component]
pub fn CodePanel() -> Html {
    let (store, shown) = (use_store(), use_state_eq(|| Origin::Scenario));
    let library = use_memo((), |()| Rc::<str>::from(LIBRARY));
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

    let (is_scenario, is_applied) =
        (*shown == Origin::Scenario, *draft.text == *model.world().program().text());
    let paused_at =
        model.selected.into_iter().flat_map(|actor| views::paused_at(model.reader(), actor));
    let running: Vec<_> = paused_at
        .filter(|span| span.origin == *shown && (is_applied || !is_scenario))
        .map(|span| model.reader().program.line(span))
        .collect();
    let lines = model.debugger.breakpoints.iter().filter_map(Breakpoint::on_line);
    let stops: Vec<_> = lines.filter(|_| is_scenario).collect();
    let download = Callback::from({
        let (name, text) = (format!("{}.glass", model.file_name()), draft.text.clone());
        move |_| browser::download(&name, &text)
    });
    html! {
        <section class="code-panel" aria-label="Code">
            <header>
                { switch("segments small", "Text to show",
                    &[(Origin::Scenario, "Scenario"), (Origin::Library, "Library")], *shown, &show) }
                <span class="spacer" />
                if is_scenario {
                    { icon_button("download", "Download the text", "", download) }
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
            <Editor key={format!("{:?} {}", *shown, model.document.serial)}
                text={if is_scenario { draft.text.clone() } else { (*library).clone() }}
                diagnostics={if is_scenario { draft.diagnostics.clone() } else { Rc::default() }}
                revealed={model.revealed.filter(|(span, _)| span.origin == *shown)}
                send={is_scenario.then(|| store.dispatch.clone())}
                {running} {stops} />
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
