//! The tickets, the reason for each, what is left out, and the draw.

use glassmind::unstable::base::words::{number, signed};
use glassmind::unstable::views::{ActionView, WantsView};
use yew::prelude::*;

use crate::ui::Store;
use crate::ui::widgets::{line_link, message};

const MOST_STUBS: usize = 12;

pub fn view(store: &Store, view: &WantsView) -> Html {
    html! {
        <div class="raffle">
            <p class="why">{ message(view.last_draw.as_deref().unwrap_or("It has not drawn yet.")) }</p>
            <ul>{ for view.actions.iter().map(|view| action(store, view)) }</ul>
        </div>
    }
}

fn action(store: &Store, action: &ActionView) -> Html {
    // The last stub is cut short if the tickets are not whole.
    let stub = |index: usize| html! { <i style={format!("--share: {}", (action.tickets - index as f64).min(1.0))} /> };
    let reason = |(tickets, why): &(f64, String)| html! { <li><span class="amount">{ signed(*tickets) }</span>{ why }</li> };
    let standing = match &action.left_out {
        Some(why) => format!("left out: {why}"),
        None => format!("{:.0}% of the draw", 100.0 * action.odds),
    };
    html! {
        <li key={&*action.name} class={classes!("entry", action.left_out.is_some().then_some("left-out"))}>
            <header>
                <code>{ &*action.name }</code>
                <span class="stubs" role="img" aria-label={format!("{} tickets", number(action.tickets))}>
                    { for (0..MOST_STUBS.min(action.tickets.ceil() as usize)).map(stub) }
                </span>
                if action.was_drawn { <span class="tag">{ "last drawn" }</span> }
                <span class="standing" title={standing.clone()}>{ standing }</span>
            </header>
            <p>{ &action.ability }<span class="count">{ format!("{} ap", number(action.cost)) }</span>
                { line_link(store, action.span) }
            </p>
            <ul class="terms">
                { for action.reasons.iter().map(reason) }
                if action.reasons.is_empty() { <li><span class="amount">{ "0" }</span>{ "serves none of its wants" }</li> }
            </ul>
        </li>
    }
}
