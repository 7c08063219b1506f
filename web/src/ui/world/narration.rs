//! The world in words, for a screen reader.

use glassmind_studio::views::narrate;
use yew::prelude::*;

use crate::ui::use_store;

/// While the world runs, the words change only this often, so that they can be read.
const REFRESH_MS: f64 = 3000.0;

#[component]
pub fn Narration() -> Html {
    let store = use_store();
    let model = store.model();
    let moment = if model.playback.is_moving_on() {
        (crate::browser::now() / REFRESH_MS) as u64
    } else {
        u64::MAX - store.version
    };
    let lines = use_memo((moment, model.document.serial, model.selected), |_| {
        narrate(model.reader(), model.selected)
    });
    html! {
        <section class="unseen" aria-label="The world in words">
            for line in lines.iter() { <p>{ line }</p> }
        </section>
    }
}
