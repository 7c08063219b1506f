//! Inside the selected entity's head.

mod goals;
mod memory;
mod senses;
mod summary;

use yew::prelude::*;

use super::use_store;
use super::widgets::{empty, switch};

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Goals,
    Senses,
    Memory,
}

const TABS: &[(Tab, &str)] =
    &[(Tab::Goals, "Goals"), (Tab::Senses, "Senses"), (Tab::Memory, "Memory")];

#[component]
pub fn Inspector() -> Html {
    let (store, tab) = (use_store(), use_state(|| Tab::Goals));
    let model = store.model();
    let Some(id) = model.selected.filter(|&id| model.reader().state.entities.get(id).is_some())
    else {
        return html! {
            <section class="inspector">{ empty("Click a body to see into its head.") }</section>
        };
    };
    let choose = Callback::from({
        let tab = tab.clone();
        move |chosen| tab.set(chosen)
    });
    html! {
        <section class="inspector">
            { summary::view(&store, id) }
            { switch("tabs", "What to inspect", TABS, *tab, &choose) }
            <div class="tab-body" tabindex="0" role="group" aria-label="Details">
                { match *tab {
                    Tab::Goals => goals::view(&store, id),
                    Tab::Senses => senses::view(&store, id),
                    Tab::Memory => memory::view(&store, id),
                } }
            </div>
        </section>
    }
}
