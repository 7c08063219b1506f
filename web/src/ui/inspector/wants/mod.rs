//! What the selected entity's effects make it want, and what it does about that.

mod diagram;
mod effects;
mod raffle;

use glassmind::effects::points_left;
use glassmind_lang::base::words::number;
use glassmind_studio::views::{self, StatView};
use yew::prelude::*;

use super::props::TabProps;
use crate::model::Action;
use crate::ui::use_store;
use crate::ui::widgets::{empty, icon, menu, setter};

#[component]
pub(super) fn Wants(&TabProps { id }: &TabProps) -> Html {
    let (store, tier) = (use_store(), use_state(|| 0));
    let model = store.model();
    let (reader, view) = (model.reader(), views::wants(model.reader(), id));
    let stat = |stat: &StatView| {
        let modifier = |(operation, effect): &(String, _)| html! { <span class="tag">{ format!("{operation} {effect}") }</span> };
        html! {
            <tr>
                <td>{ &stat.name }</td>
                <td class="number">{ number(stat.base) }</td>
                <td>{ for stat.modifiers.iter().map(modifier) }</td>
                <td class="number"><b>{ number(stat.value) }</b></td>
            </tr>
        }
    };
    html! {
        <div class="wants">
            if view.effects.is_empty() {
                { empty("It has no effects, so it wants nothing in particular. Give it one below, or roll a creature that has some.") }
            } else {
                { diagram::view(&view) }
            }
            if !view.actions.is_empty() {
                <details open=true>
                    <summary>{ "Raffle" }<span class="count">{ format!("{} action points left in this second", number(points_left(reader, id))) }</span></summary>
                    { raffle::view(&store, &view) }
                </details>
            }
            <details open=true><summary>{ "Effects" }</summary><effects::Effects {id} effects={view.effects} /></details>
            <details open=true>
                <summary>{ "Stats" }</summary>
                <table class="stats">
                    <thead>
                        <tr><th>{ "Stat" }</th><th class="number">{ "Base" }</th><th>{ "Modifiers" }</th><th class="number">{ "Now" }</th></tr>
                    </thead>
                    <tbody>{ for views::stat_sheet(reader, id).iter().map(stat) }</tbody>
                </table>
            </details>
            <div class="tools">
                <button class="button" onclick={store.on(Action::RollCreature { tier: *tier as u32 + 1 })}>
                    { icon("dice") }{ "Roll a new creature" }
                </button>
                { menu("Tier", (1..=3).map(|tier| format!("Tier {tier}")), Some(*tier), &setter(&tier)) }
            </div>
        </div>
    }
}
