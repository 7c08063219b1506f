//! A button that searches for a way, and what came of it.

use glassmind_lang::base::time;
use glassmind_studio::lessons::Control;
use glassmind_studio::ways::{Leg, Way};
use yew::prelude::*;

use crate::model::{Desk, LabAction, Shading, Slot, Tutor, TutorAction};
use crate::ui::GuestStore;
use crate::ui::widgets::{icon, message};

pub fn view(store: &GuestStore<Tutor>, desk: &Desk, control: &Control) -> Html {
    html! {
        <>
            <button class="button command" onclick={store.on(TutorAction::Playtest(control.line))}>
                { icon("play") }{ &control.label }
            </button>
            <div class="scouting" aria-live="polite">
                if desk.scout.asked == Some(control.line) { { findings(store, desk) } }
            </div>
        </>
    }
}

fn findings(store: &GuestStore<Tutor>, desk: &Desk) -> Html {
    let lab = &desk.scout.lab;
    if let Some(why) = &lab.unasked {
        return html! { <p class="problem">{ message(&format!("Not searched: {why}.")) }</p> };
    }
    let Some(survey) = &lab.survey else { return html! {} };
    let amount = survey.tried.amount();
    let squares = match survey.shading() {
        Shading::Lost => "The red squares are where attempts were lost.",
        _ => "Any violet squares are where it never got to.",
    };
    match (survey.ways.first(), lab.running().next()) {
        (Some(found), _) => way(store, &found.way),
        (None, Some(batch)) => html! {
            <p class="checking">
                { "Searching…" }
                <progress aria-label="Progress" value={batch.done.to_string()} max={batch.outcomes.len().to_string()} />
                <button class="link action" onclick={store.on(TutorAction::Scout(LabAction::Stop(Slot::Playtest)))}>{ "Stop" }</button>
            </p>
        },
        _ if survey.is_settled => html! {
            <p><strong>{ "No way found" }</strong>{ format!(" in {amount}. There may be one that it did not try. {squares}") }</p>
        },
        _ => html! { <p>{ format!("Stopped after {amount}.") }</p> },
    }
}

fn way(store: &GuestStore<Tutor>, way: &Way) -> Html {
    let (grade, why) = way.grade();
    let leg = |leg: &Leg| html! { <li><span>{ &leg.text }</span><time>{ time::stopwatch(leg.tick) }</time></li> };
    html! {
        <div class="way">
            <strong>{ format!("Found a way that takes {}s.", time::seconds(way.ticks)) }</strong>
            <p class="why"><strong>{ grade }</strong>{ format!(": {why}.") }</p>
            if way.legs.is_empty() {
                <p>{ "The player need do nothing." }</p>
            } else {
                <ol>{ for way.legs.iter().map(leg) }</ol>
            }
            <p>
                <button class="button" onclick={store.on(TutorAction::Scout(LabAction::WatchWay(0)))}>{ icon("play") }{ "Watch" }</button>
            </p>
        </div>
    }
}
