//! Inside the selected entity's head.

mod goals;
mod summary;

use yew::prelude::*;

use super::widgets::{empty, icon, switch};
use super::{host, use_store};
use crate::model::{Action, Tab};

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
    let store = use_store();
    let (model, choose) = (store.model(), store.with(Action::Inspect));
    let staged = model.sitting().and_then(|sitting| sitting.step().staging.tab.clone());
    let stage = choose.clone();
    use_effect_with((model.document.serial, staged), move |(_, staged)| {
        let found = TABS
            .iter()
            .find(|it| staged.as_ref().is_some_and(|name| it.1.eq_ignore_ascii_case(name)));
        found.into_iter().for_each(|found| stage.emit(found.0));
    });
    let Some(id) = model.inspected() else {
        return html! {
            <section class="inspector">{ empty("Click a body to see into its head.") }</section>
        };
    };
    let tab = model.inspection.tab;
    html! {
        <section class="inspector">
            if model.stepped_statement().is_some() {
                <p class="moment">{ icon("clock") }{ "This and the map show the end of the tick, after all its statements." }</p>
            }
            { summary::view(&store, id) }
            { switch("tabs", "What to inspect", TABS, tab, &choose) }
            <div class="tab-body" tabindex="0" role="group" aria-label="Details">
                { match tab {
                    Tab::Goals => goals::view(&store, id),
                    Tab::Why => host::pane(&store, &host::WHY),
                    Tab::Senses => host::pane(&store, &host::SENSES),
                    Tab::Memory => host::pane(&store, &host::MEMORY),
                    Tab::Social => host::pane(&store, &host::SOCIAL),
                    Tab::Wants => host::pane(&store, &host::WANTS),
                } }
            </div>
        </section>
    }
}
