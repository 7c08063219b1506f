//! The open lesson, beside the world.

mod challenge;
mod controls;
mod course;
mod excerpt;
mod prose;
mod search;

use glassmind::unstable::lessons::{Part, Step};
use web_sys::HtmlElement;
use yew::prelude::*;

pub use course::{Fetcher, Syllabus};

use super::widgets::icon;
use super::{Store, use_store};
use crate::model::{Action, Dialog, Model, Sitting, Study, View};

/// The classes that lay the page out for a lesson.
pub fn layout(model: &Model) -> Classes {
    let sitting = model.sitting().filter(|_| model.view == View::Run);
    classes!(
        sitting.map(|_| "with-lesson"),
        sitting.filter(|it| it.step().staging.tab.is_none()).map(|_| "without-inspector"),
        model.course.wanted.as_ref().map(|_| "awaiting"),
    )
}

fn button(store: &Store, class: &'static str, label: &str, study: Study) -> Html {
    html! { <button {class} onclick={store.on(Action::Study(study))}>{ label }</button> }
}

#[component]
pub fn LessonPanel() -> Html {
    let (store, heading) = (use_store(), use_node_ref());
    let model = store.model();
    // A screen reader then reads on from the top of each new step, and a phone scrolls back to it.
    use_effect_with((model.document.serial, heading.clone()), |(_, heading)| {
        let _ = heading.cast::<HtmlElement>().map(|heading| heading.focus());
        gloo::utils::window().scroll_to_with_x_and_y(0.0, 0.0);
    });
    let Some(sitting) = model.sitting() else { return html! {} };
    let (step, mut watches) = (sitting.step(), sitting.probes.iter());
    let part = |part: &Part| match part {
        Part::Paragraph(text) => html! { <p>{ prose::view(text) }</p> },
        Part::Bullets(items) => {
            html! { <ul class="bullets">{ for items.iter().map(|it| html! { <li>{ prose::view(it) }</li> }) }</ul> }
        }
        Part::Sample(text) => html! { <excerpt::Excerpt text={text.clone()} /> },
        Part::Control(control) => controls::view(&store, sitting, control, &mut watches),
    };
    html! {
        <section class="lesson" aria-label="Lesson">
            { header(&store, sitting) }
            <div class="lesson-body" key={model.document.serial}>
                <h3 ref={heading} tabindex="-1">
                    if step.challenge.is_some() { <small>{ icon("flag") }{ "Challenge" }</small> }
                    { &step.title }
                </h3>
                if let Some(why) = &model.course.unkept {
                    <p class="aside caution">{ format!("Your progress is not being kept: {why}.") }</p>
                }
                if sitting.is_astray {
                    <div class="aside" role="alert">
                        <p>{ "You have changed more of the scenario than this step's controls do, so they are switched off." }</p>
                        { button(&store, "button", "Put it back", Study::Restore) }
                    </div>
                }
                <fieldset class="lesson-parts" disabled={sitting.is_astray}>
                    { for step.parts.iter().map(part) }
                    if let Some(challenge) = &step.challenge { { challenge::view(&store, sitting, challenge) } }
                </fieldset>
                <p class="lesson-extras">
                    { button(&store, "link action", "Start this step over", Study::StartOver) }
                    { button(&store, "link action", "Open as my scenario", Study::Keep) }
                </p>
            </div>
            { footer(&store, sitting) }
        </section>
    }
}

fn header(store: &Store, sitting: &Sitting) -> Html {
    let (model, lesson) = (store.model(), &sitting.lesson);
    let number = course::place(&model, &sitting.name).map(|at| format!("{}. ", at + 1));
    let dot = |(position, step): (usize, &Step)| {
        let (mark, label) = match &step.challenge {
            None => ((position + 1).to_string().into(), format!("Step {}", position + 1)),
            Some(_) if sitting.record.has_passed(step) => (icon("check"), "Passed".into()),
            Some(_) => (icon("flag"), "Challenge".into()),
        };
        let label = format!("{label}: {}", step.title);
        html! {
            <button aria-label={label.clone()} title={label}
                aria-current={(position == sitting.position).then_some("step")}
                onclick={store.on(Action::Study(Study::Go(position)))}>{ mark }</button>
        }
    };
    html! {
        <header>
            <h2>{ number }{ &lesson.title }</h2>
            <nav class="stations" aria-label="Steps">{ for lesson.steps.iter().enumerate().map(dot) }</nav>
        </header>
    }
}

fn footer(store: &Store, sitting: &Sitting) -> Html {
    let (model, position) = (store.model(), sitting.position);
    let is_unsolved =
        sitting.step().challenge.is_some() && !sitting.record.has_passed(sitting.step());
    let following =
        course::place(&model, &sitting.name).and_then(|at| course::listings(&model).get(at + 1));
    let (label, action) = match (sitting.lesson.steps.get(position + 1), following) {
        (Some(step), _) => {
            (format!("Next: {}", step.title), Action::Study(Study::Go(position + 1)))
        }
        (None, Some(next)) => (
            format!("Next lesson: {}", next.title),
            Action::Study(Study::Ask(next.name.clone(), None)),
        ),
        (None, None) => ("All lessons".into(), Action::ShowDialog(Some(Dialog::Lessons))),
    };
    html! {
        <footer>
            if position > 0 { { button(store, "button", "Back", Study::Go(position - 1)) } }
            <button class={classes!("button", "onward", (!is_unsolved).then_some("primary"))}
                onclick={store.on(action)}><span>{ label }</span></button>
        </footer>
    }
}
