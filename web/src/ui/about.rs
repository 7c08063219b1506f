//! What the scenario is about, and how to join in.

use yew::prelude::*;

use super::use_store;
use crate::examples::summary;

#[component]
pub fn About() -> Html {
    let store = use_store();
    let model = store.model();
    html! {
        <section class="about" aria-label="About this scenario">
            if let Some(summary) = summary(model.world().program().text()) { <p>{ summary }</p> }
            <p class="why">
                { "Click a body to see into its head, or drag it somewhere else." }
                if model.steerable_player().is_some() {
                    { " Click the ground to walk" }
                    <span class="for-keyboards">{ ", or use " }<kbd>{ model.layout.walking_keys() }</kbd></span>
                    { "." }
                }
            </p>
        </section>
    }
}
