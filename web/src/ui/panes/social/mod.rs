//! What the selected actor thinks of others, and why.

mod graph;
mod ledger;

use glassmind::world::Feeling;
use glassmind_lang::base::Text;
use yew::prelude::*;

use crate::model::{Opinion, Pane, SocialBrief};
use crate::ui::widgets::{empty, icon, setter};
use crate::ui::{GuestStore, use_guest};
use ledger::amount;

pub fn view(_: &GuestStore<Pane<SocialBrief>>) -> Html {
    html! { <Social /> }
}

#[component]
fn Social() -> Html {
    // None until the user has opened or closed one: the first ledger starts open.
    let (store, opened) = (use_guest::<Pane<SocialBrief>>(), use_state(|| None::<Option<Text>>));
    let pane = store.model();
    let Some(brief) = &pane.brief else { return html! {} };
    let open = opened.as_ref().map_or(brief.opinions.first().map(|it| &it.name), Option::as_ref);
    let row = |Opinion { name, feelings, ledgers }: &Opinion| {
        let is_open = open == Some(name);
        let toggled = Some((!is_open).then(|| name.clone()));
        let onclick = setter(&opened).reform(move |_| toggled.clone());
        html! {
            <li key={&**name}>
                <button class="opinion" aria-expanded={is_open.to_string()} {onclick}>
                    <span>{ icon("down") }{ &**name }</span>
                    { for feelings.map(gauge) }
                </button>
                if is_open { { for Feeling::ALL.into_iter().zip(ledgers).map(|(feeling, it)| ledger::view(&store, brief, feeling, it)) } }
            </li>
        }
    };
    html! {
        <>
            if brief.opinions.is_empty() {
                { empty("There is nobody else to have an opinion of.") }
            } else {
                { headings("Its opinion of") }
                <ul class="opinions">{ for brief.opinions.iter().map(row) }</ul>
            }
            if !brief.factions.is_empty() {
                <details open=true><summary>{ "Factions" }</summary>{ graph::view(brief) }</details>
            }
            if brief.player.is_some() {
                <details><summary>{ "What is my reputation?" }</summary>{ reputation(brief) }</details>
            }
        </>
    }
}

fn headings(first: &'static str) -> Html {
    html! { <div class="opinion headings"><span>{ first }</span><span>{ "Like" }</span><span>{ "Trust" }</span></div> }
}

/// A bar that grows to the right or the left of its middle.
fn gauge(value: f64) -> Html {
    html! {
        <span class={classes!("gauge", (value < 0.0).then_some("below"))} style={format!("--share: {}", value.abs() / 10.0)}>
            <i />{ amount(value) }
        </span>
    }
}

fn reputation(SocialBrief { standings, names, .. }: &SocialBrief) -> Html {
    if standings.is_empty() && names.is_empty() {
        return empty("No faction keeps an account of you.");
    }
    let faction = |(title, feelings): &(Text, [f64; 2])| {
        html! { <li class="opinion"><span>{ &**title }</span>{ for feelings.map(gauge) }</li> }
    };
    let name = |(name, value): &(_, f64)| html! { <li><span>{ format!("known as {name}") }</span>{ amount(*value) }</li> };
    html! {
        <div class="reputation">
            { headings("With") }
            <ul>{ for standings.iter().map(faction) }</ul>
            <ul class="facts">{ for names.iter().map(name) }</ul>
        </div>
    }
}
