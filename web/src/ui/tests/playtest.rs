//! What a playtest is to look for, and how far it has got.

use glassmind_studio::ways::grouped;
use yew::prelude::*;

use super::form::refusal;
use super::ways::findings;
use crate::model::{Lab, LabAction, Question, Slot, Suggestions};
use crate::ui::widgets::{icon, typed};
use crate::ui::{GuestStore, use_guest};

#[component]
pub fn PlaytestPanel() -> Html {
    let store = use_guest::<Lab>();
    let lab = store.model();
    let suggested = use_memo(lab.brief.project.clone(), Suggestions::of);
    let question = lab.question.clone().unwrap_or_else(|| suggested.question());
    let field = |label: &'static str,
                 hint: &'static str,
                 part: fn(&mut Question) -> &mut String| {
        let (value, question) = (part(&mut question.clone()).clone(), question.clone());
        let oninput = store.with(move |event: InputEvent| {
            let mut question = question.clone();
            *part(&mut question) = typed(&event);
            LabAction::Ask(question)
        });
        html! {
            <label>
                <span>{ label }</span>
                <input class="code" {value} {oninput} placeholder={hint} required={label != "Avoiding"}
                    autocomplete="off" autocapitalize="off" spellcheck="false" />
            </label>
        }
    };
    let unseen = suggested.seen.as_ref().map(|seen| {
        let is_on = question.avoid == *seen;
        let avoid = if is_on { String::new() } else { seen.clone() };
        html! {
            <button class="button" type="button" aria-pressed={is_on.to_string()} title="Avoid being seen"
                onclick={store.on(LabAction::Ask(Question { avoid, ..question.clone() }))}>
                { icon("eye") }{ "Unseen" }
            </button>
        }
    });
    let onsubmit = store.with({
        let question = question.clone();
        move |event: SubmitEvent| {
            event.prevent_default();
            LabAction::Playtest(question.clone())
        }
    });
    html! {
        <>
            <form class="experiment playtest" {onsubmit}>
                <fieldset aria-label="What to look for">
                    <div class="entries measure">
                        { field("Aim", "won()", |it| &mut it.until) }
                        { field("Within", "5min", |it| &mut it.within) }
                    </div>
                    <div class="entries">{ field("Avoiding", "nothing but losing", |it| &mut it.avoid) }{ unseen }</div>
                </fieldset>
                <div class="actions">
                    <button class="button primary">{ icon("play") }{ "Find a way" }</button>
                    if suggested.lacks_player {
                        <span class="why">{ "There is no player here, so it can only wait." }</span>
                    } else if suggested.lacks_win && question.until.trim() == "won()" {
                        <span class="why">{ "Nothing here wins the game yet. Give another aim, such as a place to reach." }</span>
                    }
                </div>
                if let Some(why) = &lab.unasked {
                    { refusal("Not searched: ", why) }
                }
            </form>
            { progress(&store) }
            if lab.survey.is_none() {
                <p class="why preface">
                    { "The sandbox plays the level thousands of times, with only what the player can do and against NPCs who react, and shows you the ways that work." }
                </p>
            }
            { findings(&store) }
        </>
    }
}

fn progress(store: &GuestStore<Lab>) -> Html {
    let lab = store.model();
    let batch = lab.batch(Slot::Playtest).filter(|batch| batch.is_running());
    let Some((batch, survey)) = batch.zip(lab.survey.as_ref()) else { return html! {} };
    let words = match survey.ways.is_empty() {
        true => format!("{} of {} ticks", grouped(survey.tried.ticks), grouped(survey.effort)),
        false if survey.is_settled => "Looking for other ways, which takes longer".into(),
        false => "Making it simpler and more forgiving".into(),
    };
    // There is no telling how long tidying will take, or another way.
    let is_tidying = !survey.ways.is_empty();
    html! {
        <div class="progress">
            if is_tidying {
                <progress key="tidying" aria-label="Progress" />
            } else {
                <progress key="searching" aria-label="Progress" value={batch.done.to_string()} max={batch.outcomes.len().to_string()} />
            }
            <span class="why">{ words }</span>
            <button class="button" type="button" onclick={store.on(LabAction::Stop(Slot::Playtest))}>{ "Stop" }</button>
        </div>
    }
}
