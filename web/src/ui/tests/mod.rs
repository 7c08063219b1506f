//! The scenario's tests, playtests, and experiments on its numbers, beside the running world.

mod form;
mod list;
mod playtest;
mod plot;
pub mod pool;
mod progress;
mod results;
mod ways;

use yew::prelude::*;

use super::GuestStore;
use super::widgets::switch;
use crate::model::{Lab, LabAction, LabTab, Slot};

pub fn view(store: &GuestStore<Lab>) -> Html {
    let lab = store.model();
    html! { <>if lab.brief.is_shown { { panel(store) } }{ pool::pools(lab.running().map(|it| &**it), &store.dispatch) }</> }
}

fn panel(store: &GuestStore<Lab>) -> Html {
    let (lab, send) = (store.model(), store.dispatch.clone());
    let tabs = [
        (LabTab::Tests, "Scenario tests"),
        (LabTab::Playtest, "Playtest"),
        (LabTab::Experiment, "Experiment"),
    ];
    html! {
        <section class="tests-panel" aria-label="Tests and experiments">
            <header>
                { switch("segments small", "What to run", &tabs, lab.tab,
                    &send.reform(LabAction::Show)) }
            </header>
            <div class="lab">
                if let Some(why) = lab.brief.first_error {
                    <p class="empty">
                        { "The text has errors, so nothing can be run." }
                        <button class="link jump" onclick={store.on(LabAction::Reveal(why))}>{ "Show the first" }</button>
                    </p>
                } else if lab.tab == LabTab::Playtest {
                    <playtest::PlaytestPanel />
                } else if lab.tab == LabTab::Experiment {
                    <form::ExperimentForm />
                    if let Some(batch) = lab.batch(Slot::Experiment) {
                        <results::ExperimentResults key={batch.id} batch={batch.clone()} {send}
                            file_name={lab.brief.file_name.clone()} is_outdated={lab.is_experiment_outdated()} />
                    }
                } else {
                    <list::TestList />
                }
            </div>
        </section>
    }
}
