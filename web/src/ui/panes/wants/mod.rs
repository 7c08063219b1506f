//! What the selected entity's effects make it want, and what it does about that.

mod diagram;
mod effects;
mod raffle;

use glassmind_lang::base::words::number;
use glassmind_studio::views::StatView;
use yew::prelude::*;

use crate::model::{Pane, PaneAction, WantsBrief};
use crate::ui::widgets::{empty, icon, menu, setter};
use crate::ui::{GuestStore, use_guest};

pub fn view(_: &GuestStore<Pane<WantsBrief>>) -> Html {
    html! { <Wants /> }
}

#[component]
fn Wants() -> Html {
    let (store, tier) = (use_guest::<Pane<WantsBrief>>(), use_state(|| 0));
    let tab = store.model();
    let Some(brief) = &tab.brief else { return html! {} };
    let view = &brief.view;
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
                { diagram::view(view) }
            }
            if !view.actions.is_empty() {
                <details open=true>
                    <summary>{ "Raffle" }<span class="count">{ format!("{} action points left in this second", number(brief.points_left)) }</span></summary>
                    { raffle::view(&store, brief) }
                </details>
            }
            <details open=true><summary>{ "Effects" }</summary>{ effects::view(&store, brief) }</details>
            <details open=true>
                <summary>{ "Stats" }</summary>
                <table class="stats">
                    <thead>
                        <tr><th>{ "Stat" }</th><th class="number">{ "Base" }</th><th>{ "Modifiers" }</th><th class="number">{ "Now" }</th></tr>
                    </thead>
                    <tbody>{ for brief.stats.iter().map(stat) }</tbody>
                </table>
            </details>
            <div class="tools">
                <button class="button" onclick={store.on(PaneAction::RollCreature { tier: *tier as u32 + 1 })}>
                    { icon("dice") }{ "Roll a new creature" }
                </button>
                { menu("Tier", (1..=3).map(|tier| format!("Tier {tier}")), Some(*tier), &setter(&tier)) }
            </div>
        </div>
    }
}
