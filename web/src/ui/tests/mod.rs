//! The scenario's tests, and experiments on its numbers, beside the running world.

mod form;
mod list;
mod plot;
mod pool;
mod results;

use yew::prelude::*;

pub use pool::pools;

use super::widgets::{message, switch};
use super::{Store, use_store};
use crate::model::{Action, Batch, LabAction, Slot};

#[component]
pub fn TestsPanel() -> Html {
    let store = use_store();
    let model = store.model();
    let (lab, send) = (&model.lab, store.with(Action::Lab));
    // The last keys in the Code view may not have been checked yet.
    let check = store.on(Action::Check);
    use_effect_with(model.draft.text.clone(), move |_| check.emit(()));
    let tabs = [(false, "Scenario tests"), (true, "Experiment")];
    html! {
        <section class="tests-panel" aria-label="Tests and experiments">
            <header>
                { switch("segments small", "What to run", &tabs, lab.shows_experiment,
                    &send.reform(LabAction::ShowExperiment)) }
            </header>
            <div class="lab">
                if let Some(why) = model.draft.first_error() {
                    <p class="empty">
                        { "The text has errors, so nothing can be run." }
                        <button class="link jump" onclick={store.on(Action::Reveal(why))}>{ "Show the first" }</button>
                    </p>
                } else if lab.shows_experiment {
                    <form::ExperimentForm />
                    if let Some(batch) = lab.batch(Slot::Experiment) {
                        <results::ExperimentResults key={batch.id} batch={batch.clone()} {send}
                            file_name={model.file_name().to_owned()} />
                    }
                } else {
                    <list::TestList />
                }
            </div>
            { visit(&store) }
        </section>
    }
}

/// Says whose run the world is, while it is not the user's own.
fn visit(store: &Store) -> Html {
    let model = store.model();
    let Some(visit) = &model.lab.visit else { return html! {} };
    let results = model.lab.batch(Slot::Experiment).and_then(|batch| batch.results());
    let may_keep =
        !model.is_applied() && results.is_some_and(|it| *it.experiment.text == *model.draft.text);
    let program = model.world().program().clone();
    html! {
        <footer class="visit">
            <p aria-live="polite">{ "Showing " }{ message(&visit.caption) }</p>
            if may_keep {
                <button class="button" title="Write these values into the text"
                    onclick={store.with(move |_| Action::Rewrite(program.text().into()))}>{ "Keep these values" }</button>
            }
            <button class="button" onclick={store.on(Action::Reset)}>{ "Back to my run" }</button>
        </footer>
    }
}

/// A bar and a stop button, while a batch runs.
fn progress(batch: &Batch, send: &Callback<LabAction>) -> Html {
    let (slot, parts) = (batch.slot, batch.outcomes.len());
    html! {
        if batch.is_running() {
            <div class="progress">
                <progress aria-label="Progress" value={batch.done.to_string()} max={parts.to_string()} />
                <span class="why">{ format!("{} of {parts} runs", batch.done) }</span>
                <button class="button" type="button" onclick={send.reform(move |_| LabAction::Stop(slot))}>{ "Stop" }</button>
            </div>
        }
    }
}
