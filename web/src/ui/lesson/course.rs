//! The list of lessons.

use glassmind_studio::lessons::Listing;
use yew::prelude::*;

use super::prose;
use crate::model::{Study, Syllabus};
use crate::ui::GuestStore;
use crate::ui::script::{load_failure, loading};
use crate::ui::widgets::{icon, message};

pub fn syllabus(store: &GuestStore<Syllabus>) -> Html {
    let model = store.model();
    let row = |(index, listing): (usize, &Listing)| {
        let record = model.brief.started.iter().find(|it| it.0 == listing.name);
        let is_done = record.is_some_and(|record| record.1);
        let is_open = model.brief.open.as_ref() == Some(&listing.name);
        let open = store.on(Study::Ask(listing.name.clone(), None));
        // It is a real link, to be copied or opened in another tab.
        let onclick = move |event: MouseEvent| {
            if !(event.ctrl_key() || event.meta_key() || event.shift_key()) {
                event.prevent_default();
                open.emit(());
            }
        };
        html! {
            <li class={is_done.then_some("done")}>
                <a href={format!("?lesson={}", listing.name)} {onclick} aria-current={is_open.then_some("true")}>
                    <span class="ordinal">if is_done { { icon("check") } } else { { index + 1 } }</span>
                    <strong>{ &listing.title }</strong>
                    <small>if is_done { { "Done" } } else if record.is_some() { { "Started" } }</small>
                    <span class="why">{ prose::view(&listing.summary) }</span>
                </a>
            </li>
        }
    };
    let retry = store.on(Study::ListAgain);
    let problem = |text: &str| {
        html! { <p class="problem mistake" role="alert">{ icon("warning") }<span>{ message(text) }</span></p> }
    };
    html! {
        <div class="syllabus">
            { model.brief.problem.as_deref().map(problem) }
            <p>{ "How game characters see, think and remember, for someone who has never written one. Each lesson ends in a challenge." }</p>
            { match model.listings() {
                None => loading("the lessons"),
                Some(Err(why)) => load_failure(&format!("The list of lessons, index.md, was not opened: {why}"), &retry),
                Some(Ok(listings)) => html! { <ol>{ for listings.iter().enumerate().map(row) }</ol> },
            } }
        </div>
    }
}
