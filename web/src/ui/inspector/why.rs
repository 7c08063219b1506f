//! Why it did that, and why not something else.

use glassmind::EntityId;
use glassmind::unstable::views::{Because, Inquiry};
use yew::prelude::*;

use crate::ui::Store;
use crate::ui::widgets::{empty, icon, line_link, message, tick_link};

pub fn view(store: &Store, id: EntityId) -> Html {
    let model = store.model();
    let Some(trace) = model.trace.as_ref().filter(|trace| trace.actor == id) else {
        return empty("Step one tick, and its reasons will show here.");
    };
    let inquiry =
        Inquiry { timeline: &model.timeline, chronicle: &model.debugger.chronicle, trace };
    let section = |title: &'static str, answers: Vec<Because>, otherwise: &str| {
        html! {
            <section class="reasons" aria-label={title}>
                <h3>{ title }</h3>
                if answers.is_empty() { <p class="why">{ otherwise }</p> } else { { list(store, &answers) } }
            </section>
        }
    };
    html! {
        <>
            { section("What it does", inquiry.stacks(), "It has no goals.") }
            { section("Whom it sees", inquiry.sight(), "It has nobody to see, or no sight.") }
            { section("What has failed", inquiry.failures(), "No goal of its has failed.") }
            { empty("The Social tab says where each opinion came from, and Wants why an action has its tickets.") }
        </>
    }
}

fn list(store: &Store, answers: &[Because]) -> Html {
    let answer = |answer: &Because| {
        html! {
            <li class={classes!(answer.is_yes.then_some("yes"))}>
                { icon(if answer.is_yes { "check" } else { "close" }) }
                <div>
                    { message(&answer.text) }
                    { answer.span.map(|span| line_link(store, span)) }
                    { answer.tick.map(|tick| tick_link(store, tick)) }
                    if !answer.details.is_empty() { { list(store, &answer.details) } }
                </div>
            </li>
        }
    };
    html! { <ul>{ for answers.iter().map(answer) }</ul> }
}
