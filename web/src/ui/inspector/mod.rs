//! Inside the selected entity's head.

mod goals;
mod senses;
mod summary;
mod why;

use yew::prelude::*;

use super::widgets::{empty, icon, setter, switch};
use super::{host, use_store};

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Goals,
    Why,
    Senses,
    Memory,
    Social,
    Wants,
}

const TABS: &[(Tab, &str)] = &[
    (Tab::Goals, "Goals"),
    (Tab::Why, "Why"),
    (Tab::Senses, "Senses"),
    (Tab::Memory, "Memory"),
    (Tab::Social, "Social"),
    (Tab::Wants, "Wants"),
];

#[component]
pub fn Inspector() -> Html {
    let (store, tab) = (use_store(), use_state(|| Tab::Goals));
    let model = store.model();
    let staged = model.sitting().and_then(|sitting| sitting.step().staging.tab.clone());
    use_effect_with((model.document.serial, staged, tab.setter()), |(_, staged, tab)| {
        let found = TABS
            .iter()
            .find(|it| staged.as_ref().is_some_and(|name| it.1.eq_ignore_ascii_case(name)));
        found.into_iter().for_each(|found| tab.set(found.0));
    });
    let Some(id) = model.inspected() else {
        return html! {
            <section class="inspector">{ empty("Click a body to see into its head.") }</section>
        };
    };
    let choose = setter(&tab);
    html! {
        <section class="inspector">
            if model.stepped_statement().is_some() {
                <p class="moment">{ icon("clock") }{ "This and the map show the end of the tick, after all its statements." }</p>
            }
            { summary::view(&store, id) }
            { switch("tabs", "What to inspect", TABS, *tab, &choose) }
            <div class="tab-body" tabindex="0" role="group" aria-label="Details">
                { match *tab {
                    Tab::Goals => goals::view(&store, id),
                    Tab::Why => why::view(&store, id),
                    Tab::Senses => senses::view(&store, id),
                    Tab::Memory => host::pane(&store, &host::MEMORY),
                    Tab::Social => host::pane(&store, &host::SOCIAL),
                    Tab::Wants => host::pane(&store, &host::WANTS),
                } }
            </div>
        </section>
    }
}
