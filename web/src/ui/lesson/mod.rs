//! The open lesson, beside the world, and the list of lessons. Both are guests.

mod button;
mod challenge;
mod controls;
mod course;
mod excerpt;
mod exhibit;
mod playtest;
mod prose;
mod search;

use glassmind_studio::lessons::{Part, Step};
use gloo::timers::callback::Interval;
use web_sys::HtmlElement;
use yew::prelude::*;

pub use course::syllabus;

use super::tests::pool::pools;
use super::widgets::icon;
use super::{GuestStore, use_guest};
use crate::model::{Desk, Study, Tutor, TutorAction};
use button::button;

/// How long after the last key an answer is tried.
const TYPING_MS: u32 = 700;

pub fn view(store: &GuestStore<Tutor>) -> Html {
    let tutor = store.model();
    html! {
        <>
            if tutor.is_shown { <LessonPanel /> }
            if let Some(desk) = &tutor.desk {
                { pools(desk.marking.running(), &store.with(TutorAction::Marked)) }
                { pools(desk.scout.lab.running().map(|it| &**it), &store.with(TutorAction::Scout)) }
            }
        </>
    }
}

#[component]
fn LessonPanel() -> Html {
    let (store, heading) = (use_guest::<Tutor>(), use_node_ref());
    let model = store.model();
    // A screen reader then reads on from the top of each new step, and a phone scrolls back to it.
    use_effect_with(heading.clone(), |heading| {
        let _ = heading.cast::<HtmlElement>().map(|heading| heading.focus());
        gloo::utils::window().scroll_to_with_x_and_y(0.0, 0.0);
    });
    let (typed, enter) =
        (model.desk.as_ref().and_then(|it| it.typed.clone()), controls::enter(&store));
    use_effect_with(typed, |typed| {
        let timer = typed.as_ref().map(|_| Interval::new(TYPING_MS, move || enter.emit(())));
        move || drop(timer)
    });
    let Some(desk) = &model.desk else { return html! {} };
    let (step, mut watches) = (desk.step(), desk.sheet.gauges.iter());
    let part = |part: &Part| match part {
        Part::Paragraph(text) => html! { <p>{ prose::view(text) }</p> },
        Part::Bullets(items) => {
            html! { <ul class="bullets">{ for items.iter().map(|it| html! { <li>{ prose::view(it) }</li> }) }</ul> }
        }
        Part::Sample(text) => html! { <excerpt::Excerpt text={text.clone()} /> },
        Part::Control(control) => controls::view(&store, desk, control, &mut watches),
    };
    html! {
        <section class="lesson" aria-label="Lesson">
            { header(&store, desk) }
            <div class="lesson-body">
                <h3 ref={heading} tabindex="-1">
                    if step.challenge.is_some() { <small>{ icon("flag") }{ "Challenge" }</small> }
                    { &step.title }
                </h3>
                if let Some(why) = &desk.sheet.unkept {
                    <p class="aside caution">{ format!("Your progress is not being kept: {why}.") }</p>
                }
                if desk.sheet.is_astray {
                    <div class="aside" role="alert">
                        <p>{ "You have changed more of the scenario than this step's controls do, so they are switched off." }</p>
                        { button(&store, "button", "Put it back", Study::Restore) }
                    </div>
                }
                <fieldset class="lesson-parts" disabled={desk.sheet.is_astray}>
                    { for step.parts.iter().map(part) }
                    if let Some(challenge) = &step.challenge { { challenge::view(&store, desk, challenge) } }
                </fieldset>
                <p class="lesson-extras">
                    { button(&store, "link action", "Start this step over", Study::StartOver) }
                    { button(&store, "link action", "Open as my scenario", Study::Keep) }
                </p>
            </div>
            { footer(&store, desk) }
        </section>
    }
}

/// Of the open lesson in the course.
fn place(tutor: &Tutor, desk: &Desk) -> Option<usize> {
    tutor.listings.iter().position(|listing| listing.name == desk.sheet.name)
}

fn header(store: &GuestStore<Tutor>, desk: &Desk) -> Html {
    let (model, lesson) = (store.model(), &desk.lesson);
    let number = place(&model, desk).map(|at| format!("{}. ", at + 1));
    let dot = |(position, step): (usize, &Step)| {
        let (mark, label) = match &step.challenge {
            None => ((position + 1).to_string().into(), format!("Step {}", position + 1)),
            Some(_) if desk.sheet.passes[position] => (icon("check"), "Passed".into()),
            Some(_) => (icon("flag"), "Challenge".into()),
        };
        let label = format!("{label}: {}", step.title);
        html! {
            <button aria-label={label.clone()} title={label}
                aria-current={(position == desk.sheet.position).then_some("step")}
                onclick={store.on(TutorAction::Study(Study::Go(position)))}>{ mark }</button>
        }
    };
    html! {
        <header>
            <h2>{ number }{ &lesson.title }</h2>
            <nav class="stations" aria-label="Steps">{ for lesson.steps.iter().enumerate().map(dot) }</nav>
        </header>
    }
}

fn footer(store: &GuestStore<Tutor>, desk: &Desk) -> Html {
    let (model, position) = (store.model(), desk.sheet.position);
    let is_unsolved = desk.step().challenge.is_some() && !desk.sheet.passes[position];
    let following = place(&model, desk).and_then(|at| model.listings.get(at + 1));
    let (label, action) = match (desk.lesson.steps.get(position + 1), following) {
        (Some(step), _) => {
            (format!("Next: {}", step.title), TutorAction::Study(Study::Go(position + 1)))
        }
        (None, Some(next)) => (
            format!("Next lesson: {}", next.title),
            TutorAction::Study(Study::Ask(next.name.clone(), None)),
        ),
        (None, None) => ("All lessons".into(), TutorAction::Study(Study::ShowList)),
    };
    html! {
        <footer>
            if position > 0 { { button(store, "button", "Back", Study::Go(position - 1)) } }
            <button class={classes!("button", "onward", (!is_unsolved).then_some("primary"))}
                onclick={store.on(action)}><span>{ label }</span></button>
        </footer>
    }
}
