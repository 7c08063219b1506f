//! The tickets, the steps from them to the odds, what is left out, and the draw.

use glassmind_lang::base::words::{number, signed};
use glassmind_studio::views::{ActionView, ManoeuvreView};
use yew::prelude::*;

use crate::model::{Pane, PaneAction, WantsBrief};
use crate::ui::GuestStore;
use crate::ui::widgets::{message, place_link};

const MOST_STUBS: usize = 12;

pub fn view(
    store: &GuestStore<Pane<WantsBrief>>,
    WantsBrief { view, places, .. }: &WantsBrief,
) -> Html {
    html! {
        <div class="raffle">
            <p class="why">{ message(view.last_draw.as_deref().unwrap_or("It has not drawn yet.")) }</p>
            <ul>{ for view.actions.iter().zip(places).map(|(view, place)| action(store, view, place.clone())) }</ul>
            { manoeuvre(&view.manoeuvre) }
        </div>
    }
}

fn term(amount: &str, why: &str) -> Html {
    html! { <li><span class="amount">{ amount }</span>{ why }</li> }
}

fn share(odds: f64) -> String {
    if odds < 0.005 {
        "under 1% of the draw".into()
    } else {
        format!("{:.0}% of the draw", 100.0 * odds)
    }
}

fn manoeuvre(manoeuvre: &ManoeuvreView) -> Html {
    html! {
        <div class={classes!("entry", manoeuvre.odds.is_none().then_some("left-out"))}>
            <header>
                <b>{ &manoeuvre.title }</b>
                <span class="standing">{ manoeuvre.odds.map_or("no walking to do".into(), share) }</span>
            </header>
            <p>{ &manoeuvre.forecast }</p>
            <ul class="terms">{ for manoeuvre.steps.iter().map(|(amount, why)| term(amount, why)) }</ul>
        </div>
    }
}

fn action(
    store: &GuestStore<Pane<WantsBrief>>,
    action: &ActionView,
    place: Option<String>,
) -> Html {
    // The last stub is cut short if the tickets are not whole.
    let stub = |index: usize| html! { <i style={format!("--share: {}", (action.tickets - index as f64).min(1.0))} /> };
    let standing = if action.left_out.is_some() { "left out".into() } else { share(action.odds) };
    html! {
        <li key={&*action.name} class={classes!("entry", action.left_out.is_some().then_some("left-out"))}>
            <header>
                <code>{ &*action.name }</code>
                <span class="stubs" role="img" aria-label={format!("{} tickets", number(action.tickets))}>
                    { for (0..MOST_STUBS.min(action.tickets.ceil() as usize)).map(stub) }
                </span>
                if action.was_drawn { <span class="tag">{ "last drawn" }</span> }
                <span class="standing">{ standing }</span>
            </header>
            <p>{ &action.ability }<span class="count">{ format!("{} ap", number(action.cost)) }</span>
                { place_link(place, store.on(PaneAction::Reveal(action.span))) }
            </p>
            <ul class="terms">
                { for action.reasons.iter().map(|(tickets, why)| term(&signed(*tickets), why)) }
                if action.reasons.is_empty() { { term("0", "serves none of its wants") } }
                { for action.steps.iter().map(|(amount, why)| term(amount, why)) }
                if let Some(why) = &action.left_out { { term("out", why) } }
            </ul>
        </li>
    }
}
