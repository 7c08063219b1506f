//! Stepping, breakpoints, watches and warnings, beside the running world.

mod breakpoints;
mod stepping;
mod watches;

use yew::prelude::*;

use crate::model::{DebugBrief, Pane, PaneAction, WarningRow};
use crate::ui::GuestStore;
use crate::ui::widgets::{empty, icon, message, moment_link, place_link};

pub fn view(store: &GuestStore<Pane<DebugBrief>>) -> Html {
    let pane = store.model();
    let Some(brief) = &pane.brief else { return html! {} };
    let warning = |warning: &WarningRow| {
        html! {
            <li>
                <span class="caution">{ icon("warning") }</span>
                <div>
                    { message(&warning.text) }{ "." }
                    { warning.span.map(|span| place_link(warning.place.clone(), store.on(PaneAction::Reveal(span)))) }
                    { warning.tick.map(|tick| moment_link(tick, store.on(PaneAction::Seek(tick)))) }
                    <p class="why">{ message(&warning.hint) }</p>
                </div>
            </li>
        }
    };
    html! {
        <>
            { stepping::view(store, brief) }
            <details open=true><summary>{ "Breakpoints" }</summary><breakpoints::Breakpoints /></details>
            <details open=true><summary>{ "Watches" }</summary>{ watches::view(store, brief) }</details>
            <details open=true>
                <summary>{ "Warnings" }<span class="count">{ brief.warning_count }</span></summary>
                if brief.shows_past && !brief.warnings.is_empty() {
                    <p class="moment">{ icon("clock") }{ "These are of the whole run, and not only up to this tick." }</p>
                }
                if brief.warnings.is_empty() { { empty("Nobody has dithered, got stuck or kept failing. After a minute, what has never run is listed too.") } }
                <ul class="reasons" aria-label="Warnings">{ for brief.warnings.iter().map(warning) }</ul>
            </details>
        </>
    }
}
