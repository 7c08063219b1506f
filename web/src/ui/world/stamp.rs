//! The tick and the state hash, for comparing a run with `glassmind run --json`.

use gloo::timers::callback::Timeout;
use yew::prelude::*;

use crate::ui::use_store;

/// Hashing a large world is slow, so it waits for stepping, scrubbing or dragging to stop.
const HASH_DELAY_MS: u32 = 150;

#[component]
pub fn Stamp() -> Html {
    let (store, hashed) = (use_store(), use_state(|| None));
    let model = store.model();
    let is_still = !model.playback.is_playing && model.playback.seeking.is_none();
    use_effect_with(is_still.then_some(store.version), {
        let (store, hashed) = (store.clone(), hashed.clone());
        move |version| {
            let timer = version.map(|version| {
                Timeout::new(HASH_DELAY_MS, move || {
                    let hash = store.model().world().hash();
                    hashed.set(Some((version, hash)));
                })
            });
            move || drop(timer)
        }
    });
    let hash = hashed.filter(|&(version, _)| version == store.version);
    html! {
        if is_still {
            <p class="stamp" title="The tick and state hash, as glassmind run --json prints them">
                { format!("tick {}", model.world().tick()) }
                if let Some((_, hash)) = hash { { " · " }<code>{ format!("{hash:016x}") }</code> }
            </p>
        }
    }
}
