//! Stepping, breakpoints, watches, warnings and the profile, beside the running world.

mod breakpoints;
mod profile;
mod stepping;
mod watches;

use glassmind_studio::debug::{Warning, warnings};
use yew::prelude::*;

use super::use_store;
use super::widgets::{empty, icon, line_link, message, tick_link};

const MOST_WARNINGS: usize = 20;

#[component]
pub fn DebugPanel() -> Html {
    let store = use_store();
    let model = store.model();
    let found = warnings(model.reader(), &model.debugger.chronicle);
    let warning = |warning: &Warning| {
        html! {
            <li>
                <span class="caution">{ icon("warning") }</span>
                <div>
                    { message(&warning.text) }{ "." }
                    { warning.span.map(|span| line_link(&store, span)) }
                    { warning.tick.map(|tick| tick_link(&store, tick)) }
                    <p class="why">{ message(warning.hint) }</p>
                </div>
            </li>
        }
    };
    html! {
        <section class="debug-panel" aria-label="Debugger">
            { stepping::view(&store) }
            <details open=true><summary>{ "Breakpoints" }</summary><breakpoints::Breakpoints /></details>
            <details open=true><summary>{ "Watches" }</summary>{ watches::view(&store) }</details>
            <details open=true>
                <summary>{ "Warnings" }<span class="count">{ found.len() }</span></summary>
                if model.timeline.shows_past() && !found.is_empty() {
                    <p class="moment">{ icon("clock") }{ "These are of the whole run, and not only up to this tick." }</p>
                }
                if found.is_empty() { { empty("Nobody has dithered, got stuck or kept failing. After a minute, what has never run is listed too.") } }
                <ul class="reasons" aria-label="Warnings">{ for found.iter().take(MOST_WARNINGS).map(warning) }</ul>
            </details>
            <details open=true><summary>{ "Profile" }</summary><profile::ProfileTable /></details>
        </section>
    }
}
