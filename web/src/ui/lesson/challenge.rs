//! Checking a challenge, and its hints and solution.

use glassmind_lang::base::time::stopwatch;
use glassmind_studio::lessons::Challenge;
use glassmind_studio::testing::{Failure, Shortfall};
use web_sys::Element;
use yew::prelude::*;

use super::button::button;
use super::prose;
use crate::model::{Desk, Marks, Obstacle, Study, Tutor, TutorAction, Verdict};
use crate::ui::GuestStore;
use crate::ui::widgets::{icon, message};

pub fn view(store: &GuestStore<Tutor>, desk: &Desk, challenge: &Challenge) -> Html {
    let shown = desk.sheet.hints.min(challenge.hints.len());
    let (help, study) = match shown {
        _ if shown == challenge.hints.len() => ("Use the solution", Study::Solve),
        0 => ("Give me a hint", Study::Hint),
        _ => ("Another hint", Study::Hint),
    };
    html! {
        <>
            <div aria-live="polite">
                for hint in &challenge.hints[..shown] {
                    <p class="aside"><strong>{ "Hint. " }</strong>{ prose::view(hint) }</p>
                }
            </div>
            <p class="challenge-buttons">
                <button class="button primary" onclick={store.on(TutorAction::Check)}>{ "Check my answer" }</button>
                { button(store, "button", help, study) }
            </p>
            <div aria-live="polite">{ verdict(store, desk) }</div>
        </>
    }
}

fn verdict(store: &GuestStore<Tutor>, desk: &Desk) -> Html {
    let marking = &desk.marking;
    let Some(Verdict { standing, reply }) = &marking.verdict else { return html! {} };
    let reply = reply.clone().or(marking.awaits_reply().then(|| "Working out why…".into()));
    let (headline, rows, is_solved) = match standing {
        Err(Obstacle::Mistake) => {
            // On a phone the box that has it may be off the screen.
            let why = desk.mistake.iter().map(|it| html! { <p class="why">{ message(&it.1) }</p> });
            ("Not yet. First mend the mistake that is marked above.".into(), why.collect(), false)
        }
        Err(Obstacle::Crash(why)) => (format!("The check has stopped: {why}."), html! {}, false),
        Ok(Marks { failures: None, .. }) => {
            return html! { <label class="checking">{ "Checking…" }<progress /></label> };
        }
        Ok(Marks { exam, failures: Some(failures) }) => {
            let passed = failures.iter().filter(|failure| failure.is_none()).count();
            let is_solved = passed == failures.len();
            let headline = if is_solved {
                "Solved! Every test passes.".into()
            } else {
                format!("Not yet. Tests passed: {passed} of {}.", failures.len())
            };
            let rows = exam.names().zip(failures).enumerate().map(|(test, (name, failure))| {
                row(name, failure.as_ref(), store.on(TutorAction::Watch(test)))
            });
            (headline, html! { <ul>{ for rows }</ul> }, is_solved)
        }
    };
    html! { <Judgement {headline} {is_solved} {reply}>{ rows }</Judgement> }
}

#[derive(Properties, PartialEq)]
struct JudgementProps {
    headline: String,
    is_solved: bool,
    reply: Option<String>,
    children: Html,
}

#[component]
fn Judgement(JudgementProps { headline, is_solved, reply, children }: &JudgementProps) -> Html {
    let element = use_node_ref();
    use_effect_with((element.clone(), reply.clone()), |(element, _)| {
        // Its top matters most, if it cannot all be seen.
        let room = gloo::utils::document_element().client_height() / 2;
        let element = element.cast::<Element>();
        element.inspect(|it| it.scroll_into_view_with_bool(it.client_height() > room));
    });
    html! {
        <div ref={element} class={classes!("judgement", is_solved.then_some("solved"))}>
            <strong>{ headline }</strong>
            if let Some(reply) = reply { <p class="reply">{ prose::view(reply) }</p> }
            { children.clone() }
        </div>
    }
}

fn row(name: &str, failure: Option<&Failure>, watch: Callback<MouseEvent>) -> Html {
    let (mark, word) = if failure.is_some() { ("close", "Fails: ") } else { ("check", "Passes: ") };
    html! {
        <li class={failure.is_some().then_some("failed")}>
            { icon(mark) }
            <div>
                <span class="unseen">{ word }</span>{ name }
                if let Some(failure) = failure {
                    <p class="why">
                        { message(&in_plain_words(failure)) }{ " " }
                        <button class="link action" onclick={watch}>{ "Show me" }</button>
                    </p>
                }
            </div>
        </li>
    }
}

/// A test's name says what should be so, and this says how it was not, with none of the test's code.
fn in_plain_words(failure: &Failure) -> String {
    let when = stopwatch(failure.tick);
    match failure.shortfall {
        Shortfall::Broken if failure.tick == 0 => "This is not so from the start.".into(),
        Shortfall::Broken => format!("It goes wrong at {when}."),
        Shortfall::Late => format!("The test gave up waiting at {when}."),
        Shortfall::NoWay => "The search found no way to do it.".into(),
        Shortfall::Way => "The search found a way that should not be there.".into(),
        Shortfall::Erred => format!("At {when} the world met an error: {}.", failure.message),
        Shortfall::Stuck => format!("At {when} the test could not go on."),
    }
}
