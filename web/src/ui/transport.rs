//! Play, pause, step, speed and the timeline.

use glassmind::unstable::base::time;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::use_store;
use super::widgets::{icon_button, typed};
use crate::model::{Action, SPEEDS};

#[component]
pub fn Transport() -> Html {
    let store = use_store();
    let model = store.model();
    let (playback, timeline) = (&model.playback, &model.timeline);
    let (play_icon, play_label) =
        if playback.is_playing { ("pause", "Pause") } else { ("play", "Play") };
    let speed = |(index, speed): (usize, &f64)| {
        html! {
            <option key={format!("{index}/{}", playback.speed)} selected={index == playback.speed}>
                { format!("{speed}×") }
            </option>
        }
    };
    let set_speed = |event: Event| {
        Action::SetSpeed(
            event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize
        )
    };
    let seek = |event: InputEvent| Action::Seek(typed(&event).parse().unwrap_or(0));
    html! {
        <section class="transport" aria-label="Playback">
            { icon_button("reset", "Reset", "Shift R", store.on(Action::Reset)) }
            { icon_button("back", "Step back", ",", store.on(Action::StepBack)) }
            <span class="play">
                { icon_button(play_icon, play_label, "Space", store.on(Action::TogglePlay)) }
            </span>
            { icon_button("step", "Step", ".", store.on(Action::Step)) }
            <select aria-label="Speed" title="Speed ([ and ])" onchange={store.with(set_speed)}>
                { for SPEEDS.iter().enumerate().map(speed) }
            </select>
            <span class="time" role="timer" title={format!("Tick {}", model.world().tick())}>
                { time::stopwatch(model.reader().state.clock) }
            </span>
            <input type="range" class="scrubber" aria-label="Timeline"
                min={timeline.start().to_string()} max={timeline.end().max(1).to_string()}
                value={playback.seeking.unwrap_or(model.world().tick()).to_string()}
                oninput={store.with(seek)} />
        </section>
    }
}
