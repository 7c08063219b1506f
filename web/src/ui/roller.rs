//! Has a creature rolled by the editors' program, so that a first visit can do without the generator.

use glassmind::save::to_json;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::{script, use_store};
use crate::model::Action;

#[wasm_bindgen]
extern "C" {
    /// `web/ts/guests/editors.ts`
    type RollerScript;
    /// Gives the creature's text and its name, or nothing if there is no room for it.
    #[wasm_bindgen(method)]
    fn roll(this: &RollerScript, project: &str, tick: u64, tier: u32) -> Vec<String>;
}

/// Rolls what the model is waiting for. It shows nothing.
#[component]
pub fn Roller() -> Html {
    let store = use_store();
    let wanted = store.model().wanted_tier;
    use_effect_with(wanted, move |&wanted| {
        let Some(tier) = wanted else { return };
        spawn_local(async move {
            let roll = |script: JsValue| {
                let model = store.model();
                let (project, tick) = (to_json(model.applied.project()), model.world().tick());
                let rolled = script.unchecked_into::<RollerScript>().roll(&project, tick, tier);
                rolled.try_into().map_err(|_| "There is no open cell for a new creature.")
            };
            let script = script::fetch("editors-guest").await;
            let rolled = script.ok_or("What rolls creatures could not be loaded. Try again.");
            store.send(Action::TakeCreature(rolled.and_then(roll)));
        });
    });
    html! {}
}
