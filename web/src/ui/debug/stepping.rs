//! The statements that the selected actor ran in this tick, and stepping through them.

use glassmind_studio::timeline::Statement;
use yew::prelude::*;

use crate::model::{Action, Until};
use crate::ui::Store;
use crate::ui::widgets::line_link;

/// Statements shown to each side of the one that has been stepped to.
const AROUND: usize = 3;

pub fn view(store: &Store) -> Html {
    let model = store.model();
    let (reader, at) = (model.reader(), model.stepped_statement());
    // While it plays they would only flicker.
    let statements = model
        .trace
        .as_ref()
        .filter(|_| !model.playback.is_moving_on())
        .map_or(&[][..], |trace| &trace.statements);
    let row = |(index, statement): (usize, &Statement)| {
        let variable = |(name, value): &(_, _)| html! { <li><span>{ format!("{name}") }</span>{ reader.describe().literal(value) }</li> };
        html! {
            <li aria-current={(at == Some(index)).then_some("step")}>
                <code>{ reader.program.quote(statement.span) }</code>{ line_link(store, statement.span) }
                if at == Some(index) { <ul class="facts">{ for statement.variables.iter().map(variable) }</ul> }
            </li>
        }
    };
    let shown = statements
        .iter()
        .enumerate()
        .skip(at.unwrap_or(0).saturating_sub(AROUND))
        .take(2 * AROUND + 1);
    let button = |label: &'static str, title: &'static str, until| {
        html! {
            <button class="button" {title} disabled={model.selected.is_none()} onclick={store.on(Action::RunUntil(until))}>{ label }</button>
        }
    };
    html! {
        <>
            <div class="tools">
                { button("Next statement", "To the selected actor's next statement (;)", Until::Statement) }
                { button("Next decision", "Until it takes up, ends or changes a task (N)", Until::Decision) }
            </div>
            <div class="statements">
                if statements.is_empty() {
                    <p class="why">{ "Pause to see the statements that the selected actor ran in a tick. In most ticks it only waits or walks on." }</p>
                }
                <ol aria-label="Statements of this tick">{ for shown.map(row) }</ol>
            </div>
        </>
    }
}
