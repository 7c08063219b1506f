//! The run's seed: shown, typed, or drawn afresh.

use yew::prelude::*;

use super::use_store;
use super::widgets::{icon_button, typed};
use crate::model::Action;

/// A drawn seed is short enough to read out.
const SEEDS: u32 = 100_000;

#[component]
pub fn Seed() -> Html {
    let store = use_store();
    let model = store.model();
    let draw = store.with(|_| match getrandom::u32() {
        Ok(random) => Action::Reseed((random % SEEDS).to_string()),
        Err(error) => Action::Complain(format!("The browser gave no random number: {error}.")),
    });
    // Set when the seed changes, and otherwise left alone while the user types and the world runs.
    let (field, seed) = (use_node_ref(), model.seed().to_string());
    use_effect_with((field.clone(), seed.clone()), |(field, seed)| show(field, seed));
    let enter = store.with({
        let field = field.clone();
        move |event: Event| {
            let typed = typed(&event);
            show(&field, &seed);
            Action::Reseed(typed)
        }
    });
    html! {
        <div class="seed">
            <label title="The same seed gives the same run. Another starts it again">
                { "Seed" }
                <input ref={field} inputmode="numeric" autocomplete="off" onchange={enter} />
            </label>
            { icon_button("dice", "New seed", "", draw) }
            if model.own_seed().is_some() && model.lab.visit.is_none() && model.sitting().is_none() && !model.is_embedded {
                { icon_button("pin", "Keep this seed in the text", "", store.on(Action::KeepSeed)) }
            }
        </div>
    }
}

fn show(field: &NodeRef, seed: &str) {
    field.cast::<web_sys::HtmlInputElement>().inspect(|field| field.set_value(seed));
}
