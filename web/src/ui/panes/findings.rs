//! Reasons as a list, each with links to its line and its moment.

use yew::prelude::*;

use crate::model::{Finding, LineLink, PaneAction};
use crate::ui::widgets::{icon, message, moment_link, place_link};

pub fn list(send: &Callback<PaneAction>, findings: &[Finding]) -> Html {
    let item = |finding: &Finding| {
        html! {
            <li class={finding.is_yes.map_or(Some("fact"), |is_yes| is_yes.then_some("yes"))}>
                { finding.is_yes.map(|is_yes| icon(if is_yes { "check" } else { "close" })) }
                <div>
                    { message(&finding.text) }
                    { line(send, finding.line.as_ref()) }
                    { finding.tick.map(|at| tick(send, at)) }
                    if !finding.details.is_empty() { { list(send, &finding.details) } }
                </div>
            </li>
        }
    };
    html! { <ul>{ for findings.iter().map(item) }</ul> }
}

/// With no findings it says `otherwise`, or is left out if that is empty.
pub fn section(
    send: &Callback<PaneAction>,
    title: &str,
    findings: &[Finding],
    otherwise: &str,
) -> Html {
    html! {
        if !findings.is_empty() || !otherwise.is_empty() {
            <section class="reasons" aria-label={title.to_owned()}>
                <h3>{ title }</h3>
                if findings.is_empty() { <p class="why">{ otherwise }</p> } else { { list(send, findings) } }
            </section>
        }
    }
}

pub fn line(send: &Callback<PaneAction>, link: Option<&LineLink>) -> Option<Html> {
    let &LineLink { span, ref place } = link?;
    Some(place_link(place.clone(), send.reform(move |_| PaneAction::Reveal(span))))
}

pub fn tick(send: &Callback<PaneAction>, tick: u64) -> Html {
    moment_link(tick, send.reform(move |_| PaneAction::Seek(tick)))
}

/// Says which moment the figures are of.
pub fn moment(is_traced: bool) -> Html {
    let text = match is_traced {
        true => "At the start of this tick, before anyone moved.",
        false => "As things stand. Step for the figures that decide.",
    };
    html! { <p class="moment">{ icon("clock") }{ text }</p> }
}
