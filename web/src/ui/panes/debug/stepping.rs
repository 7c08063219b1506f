//! The statements that the selected actor ran in this tick, and stepping through them.

use yew::prelude::*;

use crate::model::{DebugBrief, Pane, PaneAction, StatementRow, Until};
use crate::ui::GuestStore;
use crate::ui::widgets::place_link;

pub fn view(store: &GuestStore<Pane<DebugBrief>>, brief: &DebugBrief) -> Html {
    let row = |StatementRow { code, span, place, variables }: &StatementRow| {
        let variable =
            |(name, value): &(String, String)| html! { <li><span>{ name }</span>{ value }</li> };
        html! {
            <li aria-current={variables.is_some().then_some("step")}>
                <code>{ code }</code>{ place_link(place.clone(), store.on(PaneAction::Reveal(*span))) }
                if let Some(variables) = variables { <ul class="facts">{ for variables.iter().map(variable) }</ul> }
            </li>
        }
    };
    let button = |label: &'static str, title: &'static str, until| {
        html! {
            <button class="button" {title} disabled={!brief.has_actor} onclick={store.on(PaneAction::RunUntil(until))}>{ label }</button>
        }
    };
    html! {
        <>
            <div class="tools">
                { button("Next statement", "To the selected actor's next statement (;)", Until::Statement) }
                { button("Next decision", "Until it takes up, ends or changes a task (N)", Until::Decision) }
            </div>
            <div class="statements">
                if brief.statements.is_empty() {
                    <p class="why">{ "While paused, this lists the statements that the selected actor ran in the tick. In most ticks it only waits or walks on." }</p>
                }
                <ol aria-label="Statements of this tick">{ for brief.statements.iter().map(row) }</ol>
            </div>
        </>
    }
}
