//! The ways that a playtest has found, or how far it came.

use glassmind_lang::base::time;
use glassmind_lang::base::words::counted;
use glassmind_studio::ways::{Ban, Leg};
use yew::prelude::*;

use crate::model::{FoundWay, Lab, LabAction, Shading, Slot, Survey, Trail};
use crate::ui::GuestStore;
use crate::ui::widgets::{icon, message, switch};

const SHADINGS: [(Shading, &str); 4] = [
    (Shading::None, "Off"),
    (Shading::Seen, "Seen"),
    (Shading::Lost, "Lost"),
    (Shading::Unreached, "Never reached"),
];

pub fn findings(store: &GuestStore<Lab>) -> Html {
    let lab = store.model();
    let Some(survey) = &lab.survey else { return html! {} };
    let is_running = lab.batch(Slot::Playtest).is_some_and(|batch| batch.is_running());
    let amount = survey.tried.amount();
    let tally = match (survey.ways.len(), survey.is_settled) {
        (0, _) if is_running => "Searching…".into(),
        (0, true) => format!("No way found in {amount}"),
        (0, false) => format!("Stopped after {amount}, with no way found yet"),
        (ways, _) => format!("Found {} in {amount}", counted(ways, "way")),
    };
    let playtest = &survey.playtest;
    let avoiding =
        playtest.avoid.as_ref().map(|it| format!(", avoiding `{it}`,")).unwrap_or_default();
    let (within, seed) = (time::duration(playtest.within), playtest.seed);
    html! {
        <section class="findings" aria-label="Ways">
            if survey.is_outdated(&lab.brief) {
                <p class="problem">{ "The text has changed since this search. Run it again to see what still holds." }</p>
            }
            <p class="tally" role="note" aria-live="polite">{ tally }</p>
            <p class="why">{ message(&format!("To `{}`{avoiding} within {within}, with seed {seed}.", playtest.until)) }</p>
            <div class="heat-maps">
                <span class="why">{ "Heat map" }</span>
                { switch("segments small", "Heat map of the attempts", &SHADINGS, survey.shading(),
                    &store.dispatch.reform(LabAction::ShowHeat)) }
            </div>
            { remarks(survey, is_running) }
            <ul class="ways">
                { for survey.ways.iter().enumerate().map(|(index, found)| card(store, index, found, survey.chosen)) }
            </ul>
        </section>
    }
}

fn remarks(survey: &Survey, is_running: bool) -> Html {
    let tried = &survey.tried;
    let lines = match (&tried.unreadable, &tried.errors) {
        _ if is_running || tried.attempts == 0 => Vec::new(),
        (_, Some((count, first))) if !survey.ways.is_empty() => {
            vec![format!("{count} of the attempts ended in a run-time error. The first: {first}")]
        }
        _ if !survey.ways.is_empty() => Vec::new(),
        (Some(why), _) => vec![format!("The aim could never be worked out: {why}.")],
        _ => {
            let caution = "This is evidence and not proof: there may be a way that it did not try.";
            [tried.extent(&survey.start), vec![caution.into()]].concat()
        }
    };
    lines.iter().map(|line| html! { <p class="remark">{ message(line) }</p> }).collect()
}

fn card(store: &GuestStore<Lab>, index: usize, found: &FoundWay, chosen: usize) -> Html {
    let (way, letter) = (&found.way, Trail::letter(index));
    let (grade, why) = way.grade();
    let difference = found.ban.as_ref().map(|ban| match ban {
        Ban::Ground(_) => ", by another route".into(),
        Ban::Command(name) => format!(", without “{}”", name.replace('_', " ")),
        Ban::Attacking => ", without attacking".into(),
        Ban::Talking => ", without talking".into(),
        Ban::Giving => ", without giving anything up".into(),
    });
    let title = format!("{}s{}", time::seconds(way.ticks), difference.unwrap_or_default());
    let leg = |leg: &Leg| html! { <li><span>{ &leg.text }</span><time>{ time::stopwatch(leg.tick) }</time></li> };
    let watch = store.with(move |_: MouseEvent| {
        // On a phone, the world has scrolled away by the time that a way is in view.
        if let Ok(Some(stage)) = gloo::utils::document().query_selector(".stage") {
            stage.scroll_into_view();
        }
        LabAction::WatchWay(index)
    });
    html! {
        <li class={classes!("way", format!("hue-{index}"), way.forgives.is_none().then_some("rough"))}>
            <button class="way-name" aria-pressed={(index == chosen).to_string()} aria-label={format!("Way {letter}: {title}")}
                title="Number its steps on the map" onclick={store.on(LabAction::ChooseWay(index))}>
                <b>{ letter }</b>{ title }
            </button>
            <p class="why"><strong>{ grade }</strong>{ format!(": {why}.") }</p>
            if way.legs.is_empty() {
                <p>{ "The player need do nothing." }</p>
            } else {
                <ol>{ for way.legs.iter().map(leg) }</ol>
            }
            <div class="actions">
                <button class="button" onclick={watch}>{ icon("play") }{ "Watch" }</button>
                <button class="button" onclick={store.on(LabAction::KeepWay(index))}>{ icon("plus") }{ "Keep as a test" }</button>
            </div>
        </li>
    }
}
