//! Play, pause, step, speed, the timeline and skipping ahead.

use glassmind::Input;
use glassmind_lang::base::time::{self, DAY, HOUR};
use yew::prelude::*;

use super::lanes::Lanes;
use super::seed::Seed;
use super::use_store;
use super::widgets::{icon_button, menu, typed};
use crate::keys::Shortcut;
use crate::model::{Action, SPEEDS};

const SKIPS: [(&str, f64); 6] = [
    ("1 hour", HOUR),
    ("6 hours", 6.0 * HOUR),
    ("1 day", DAY),
    ("7 days", 7.0 * DAY),
    ("15 days", 15.0 * DAY),
    ("100 days", 100.0 * DAY),
];

#[component]
pub fn Transport() -> Html {
    let store = use_store();
    let model = store.model();
    let (playback, timeline) = (&model.playback, &model.timeline);
    let (play_icon, play_label) = if playback.is_playing || model.debugger.until.is_some() {
        ("pause", "Pause")
    } else {
        ("play", "Play")
    };
    let speeds = SPEEDS.iter().map(|speed| format!("{speed}×"));
    let seek = |event: InputEvent| Action::Seek(typed(&event).parse().unwrap_or(0));
    // A scenario with a short day counts its hours and days on its own clock first.
    let own_day = model.reader().program.clock.map(|clock| clock.day).filter(|&day| day != DAY);
    let own = own_day.into_iter().flat_map(|day| {
        [("1 clock hour", day / 24.0), ("6 clock hours", day / 4.0), ("1 clock day", day)]
    });
    let (names, seconds): (Vec<_>, Vec<_>) = own.chain(SKIPS).unzip();
    let skip = store.with(move |index: usize| Action::Input(Input::Skip(seconds[index])));
    let key = |shortcut: Shortcut| shortcut.keys(model.layout);
    html! {
        <section class="transport" aria-label="Playback">
            { icon_button("reset", "Reset", &key(Shortcut::Reset), store.on(Action::Reset)) }
            { icon_button("back", "Step back", &key(Shortcut::StepBack), store.on(Action::StepBack)) }
            <span class="play">
                { icon_button(play_icon, play_label, "Space", store.on(Action::TogglePlay)) }
            </span>
            { icon_button("step", "Step", &key(Shortcut::Step), store.on(Action::Step)) }
            { menu("Speed", speeds, Some(playback.speed), &store.with(Action::SetSpeed)) }
            { menu("Skip…", names.into_iter().map(String::from), None, &skip) }
            <Seed />
            <div class="timeline">
                <span class="time" role="timer" title={format!("Tick {}", model.world().tick())}>
                    { time::stopwatch(model.reader().state.clock) }
                </span>
                <input type="range" class="scrubber" aria-label="Timeline"
                    min={timeline.start().to_string()} max={timeline.end().max(1).to_string()}
                    value={playback.seeking.unwrap_or(model.world().tick()).to_string()}
                    oninput={store.with(seek)} />
                <Lanes />
            </div>
        </section>
    }
}
