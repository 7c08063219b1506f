//! Checking a challenge, and its hints and solution.

use glassmind_lang::base::time::stopwatch;
use glassmind_studio::lessons::Challenge;
use glassmind_studio::testing::Report;
use web_sys::Element;
use yew::prelude::*;

use super::button::button;
use super::prose;
use crate::model::{Desk, Study, Tutor, TutorAction};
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
                <button class="button primary" disabled={desk.mistake.is_some()}
                    onclick={store.on(TutorAction::Check)}>{ "Check my answer" }</button>
                { button(store, "button", help, study) }
            </p>
            if desk.mistake.is_some() { <p class="why">{ "First mend the mistake that is marked above." }</p> }
            <div aria-live="polite">
                if let Some(reports) = desk.reports.clone() { <Verdict {reports} send={store.dispatch.clone()} /> }
            </div>
        </>
    }
}

#[derive(Properties, PartialEq)]
struct VerdictProps {
    reports: Vec<Report>,
    send: Callback<TutorAction>,
}

#[component]
fn Verdict(VerdictProps { reports, send }: &VerdictProps) -> Html {
    let element = use_node_ref();
    use_effect_with(element.clone(), |element| {
        element.cast::<Element>().inspect(|element| element.scroll_into_view_with_bool(false));
    });
    let passed = reports.iter().filter(|report| report.failure.is_none()).count();
    let is_solved = passed == reports.len();
    html! {
        <div ref={element} class={classes!("judgement", is_solved.then_some("solved"))}>
            <strong>
                if is_solved { { "Solved! Every test passes." } }
                else { { format!("Not yet. Tests passed: {passed} of {}.", reports.len()) } }
            </strong>
            <ul>{ for reports.iter().enumerate().map(|(index, report)| row(report, send.reform(move |_| TutorAction::Watch(index)))) }</ul>
        </div>
    }
}

fn row(report: &Report, watch: Callback<MouseEvent>) -> Html {
    let (mark, word) =
        if report.failure.is_some() { ("close", "Fails: ") } else { ("check", "Passes: ") };
    html! {
        <li class={report.failure.is_some().then_some("failed")}>
            { icon(mark) }
            <div>
                <span class="unseen">{ word }</span>{ &*report.name }
                if let Some(failure) = &report.failure {
                    <p class="why">
                        { format!("At {}, ", stopwatch(failure.tick)) }{ message(&failure.message) }{ "." }
                        for value in &failure.values { <code class="value">{ value }</code> }
                    </p>
                    <button class="link action" onclick={watch}>{ "Show me" }</button>
                }
            </div>
        </li>
    }
}
