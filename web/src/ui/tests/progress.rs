use yew::prelude::*;

use crate::model::{Batch, LabAction};

/// A bar and a stop button, while a batch runs.
pub fn progress(batch: &Batch, send: &Callback<LabAction>) -> Html {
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
