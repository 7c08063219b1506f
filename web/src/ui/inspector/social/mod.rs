//! What the selected actor thinks of others, and why.

mod graph;
mod ledger;

use glassmind::EntityId;
use glassmind::world::{Feeling, Role, Subject};
use glassmind_lang::base::Sorting;
use glassmind_studio::views;
use yew::prelude::*;

use super::props::TabProps;
use crate::model::Model;
use crate::ui::use_store;
use crate::ui::widgets::{empty, icon, setter};
use ledger::amount;

const MOST_ROWS: usize = 24;

#[component]
pub(super) fn Social(&TabProps { id }: &TabProps) -> Html {
    // None until the user has opened or closed one: the first ledger starts open.
    let (store, opened) = (use_store(), use_state(|| None::<Option<EntityId>>));
    let model = store.model();
    let reader = model.reader();
    let mut others: Vec<_> = (reader.state.entities.all().iter())
        .filter(|other| {
            other.id != id
                && reader.kind(other.id).is_creature()
                && (other.is_present() || other.role == Role::Player)
        })
        .collect();
    others.order_by_key(|other| {
        (
            other.role != Role::Player,
            other.role == Role::Extra && !views::has_dossier(reader, id, other.id),
        )
    });
    let open = opened.unwrap_or(others.first().map(|other| other.id));
    let row = |other: EntityId| {
        let (subject, is_open) = (Subject::Entity(other), open == Some(other));
        let onclick = setter(&opened).reform(move |_| Some((!is_open).then_some(other)));
        html! {
            <li key={&*reader.entity(other).name}>
                <button class="opinion" aria-expanded={is_open.to_string()} {onclick}>
                    <span>{ icon("down") }{ &*reader.entity(other).name }</span>
                    { for views::feelings(reader, id.into(), subject).map(gauge) }
                </button>
                if is_open { { for Feeling::ALL.map(|feeling| ledger::view(&store, feeling, id.into(), subject)) } }
            </li>
        }
    };
    html! {
        <>
            if others.is_empty() {
                { empty("There is nobody else to have an opinion of.") }
            } else {
                { headings("Its opinion of") }
                <ul class="opinions">{ for others.iter().take(MOST_ROWS).map(|other| row(other.id)) }</ul>
            }
            if !reader.program.factions.is_empty() {
                <details open=true><summary>{ "Factions" }</summary>{ graph::view(&model, id) }</details>
            }
            if let Some(player) = model.player() {
                <details><summary>{ "What is my reputation?" }</summary>{ reputation(&model, player) }</details>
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

fn reputation(model: &Model, player: EntityId) -> Html {
    let (reader, report) = (model.reader(), views::reputation(model.reader(), player));
    if report.factions.is_empty() && report.names.is_empty() {
        return empty("No faction keeps an account of you.");
    }
    let faction = |&(faction, feelings): &(_, [f64; 2])| {
        let faction: &glassmind_lang::program::Faction = &reader.program.factions[faction];
        html! { <li class="opinion"><span>{ &*faction.title }</span>{ for feelings.map(gauge) }</li> }
    };
    let name = |(name, value): &(_, f64)| html! { <li><span>{ format!("known as {name}") }</span>{ amount(*value) }</li> };
    html! {
        <div class="reputation">
            { headings("With") }
            <ul>{ for report.factions.iter().map(faction) }</ul>
            <ul class="facts">{ for report.names.iter().map(name) }</ul>
        </div>
    }
}
