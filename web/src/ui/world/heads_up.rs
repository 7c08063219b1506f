//! The time of day, the prompt to aim, notices, and the end of a game.

use glassmind_lang::base::words::counted;
use glassmind_lang::program::Clock;
use yew::prelude::*;

use crate::model::{Action, Until};
use crate::ui::Store;
use crate::ui::dialogs::NoticeBar;
use crate::ui::widgets::{icon, message};

pub fn view(store: &Store) -> Html {
    let model = store.model();
    let reader = model.reader();
    let (day, hour) = Clock::read(reader.program.clock, reader.state.clock);
    let later_inputs = model.timeline.inputs_to_replay();
    html! {
        <div class="heads-up">
            { visit(store) }
            if reader.program.clock.is_some() {
                <p class="chip time-of-day">
                    { icon(if (6.0..20.0).contains(&hour) { "sun" } else { "moon" }) }
                    { format!("Day {day}, {:02}:{:02}", hour.floor(), (hour.fract() * 60.0).floor()) }
                </p>
            }
            if let Some((status, offer)) = model.recording_status() {
                <p class="chip recording" aria-live="polite">
                    <span>{ status }</span>
                    if let Some((label, action)) = offer {
                        <button class="link action" onclick={store.on(Action::Recording(action))}>{ label }</button>
                    }
                </p>
            }
            if let Some(replay) = &model.replay {
                <p class="chip">
                    { format!("Replaying the link: tick {} of {}", model.world().tick(), replay.link.tick) }
                    <button class="link action" onclick={store.on(Action::StopReplay)}>{ "Stop here" }</button>
                </p>
            }
            if model.playback.is_calm && !model.playback.is_playing && model.timeline.end() == 0 {
                <p class="chip">
                    { "Paused, as your system asks for less motion." }
                    <button class="link action" onclick={store.on(Action::TogglePlay)}>{ "Start" }</button>
                </p>
            }
            if model.keeper.is_loaded && model.lab.visit.is_none() {
                <p class="chip">
                    { "They remember an earlier run." }
                    <button class="link action" onclick={store.on(Action::ClearMemories)}>{ "Clear" }</button>
                </p>
            }
            if let Some((_, parted)) = model.timeline.old_run() {
                <p class="chip old-run">
                    { format!("Branched at tick {parted}. The old run is in outline.") }
                    <button class="link action" onclick={store.on(Action::RunUntil(Until::Parted))}>
                        { "First difference" }
                    </button>
                    <button class="link action" onclick={store.on(Action::ForgetOldRun)}>{ "Drop it" }</button>
                </p>
            }
            if later_inputs > 0 {
                <p class="chip">
                    { format!("{} to replay.", counted(later_inputs, "later input")) }
                    <button class="link action" onclick={store.on(Action::DropLaterInputs)}>{ "Drop" }</button>
                </p>
            }
            if model.shows_earlier_text() && model.replay.is_none() {
                <p class="chip">{ "This moment is from before your last edit." }</p>
            }
            if let Some(why) = &model.debugger.stopped {
                <p class="chip stopped" role="alert">{ icon("pause") }<span>{ message(why) }</span></p>
            }
            if let Some(id) = model.selected.filter(|_| model.shows_belief) {
                <p class="chip">{ icon("eye") }{ format!("Only what {} and {}", reader.describe().person(id).does("senses"), reader.describe().person(id).agreeing("remembers")) }</p>
            }
            if let Some((tool, _)) = &model.tool {
                <p class="chip prompt"><span>{ tool.prompt() }</span><kbd>{ "Esc" }</kbd></p>
            }
            if let Some(prompt) = model.drawing_prompt() {
                <p class="chip prompt">
                    <span>{ prompt }</span>
                    <button class="link action" title="Esc" onclick={store.on(Action::CancelTool)}>{ "Done" }</button>
                </p>
            }
            if let Some(ending) = &reader.state.ending {
                <div class={classes!("ending", (!ending.won).then_some("lost"))} role="alert">
                    { icon(if ending.won { "star" } else { "skull" }) }
                    <p>
                        <strong>{ if ending.won { "You win" } else { "You lose" } }</strong>
                        { &*ending.why }
                    </p>
                    <button class="button" onclick={store.on(Action::PlayAgain)}>
                        { "Play again" }
                    </button>
                </div>
            }
            <NoticeBar />
        </div>
    }
}

/// Says whose run the world is, while it is not the user's own.
fn visit(store: &Store) -> Html {
    let model = store.model();
    let Some(visit) = &model.lab.visit else { return html! {} };
    let may_keep = visit.varied.as_ref() == Some(&model.draft.project) && !model.runs_draft();
    let program = model.world().program().clone();
    html! {
        <p class="chip visit">
            <span aria-live="polite">{ "Showing " }{ message(&visit.caption) }</span>
            if may_keep {
                <button class="link action" title="Write these values into the text"
                    onclick={store.with(move |_| Action::Rewrite(program.project().clone()))}>{ "Keep these values" }</button>
            }
            <button class="link action" onclick={store.on(Action::BackToMyRun)}>{ "Back to my run" }</button>
        </p>
    }
}
