//! The list of lessons, and fetching them when they are needed.

use glassmind::unstable::base::decode;
use glassmind::unstable::lessons::Listing;
use gloo::utils::window;
use js_sys::Uint8Array;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{RequestCache, RequestInit, Response};
use yew::prelude::*;

use super::prose;
use crate::model::{Action, Dialog, Model, Study};
use crate::ui::use_store;
use crate::ui::widgets::{empty, icon, message};

pub fn listings(model: &Model) -> &[Listing] {
    model.course.index.as_ref().and_then(|index| index.as_deref().ok()).unwrap_or_default()
}

pub fn place(model: &Model, name: &str) -> Option<usize> {
    listings(model).iter().position(|listing| listing.name == name)
}

async fn fetch(name: &str) -> Result<String, String> {
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_') {
        return Err("a lesson's name has only letters, digits, `-` and `_`".into());
    }
    let unreachable = |_| "the server could not be reached".to_owned();
    // A teacher's latest edit must show on a reload.
    let options = RequestInit::new();
    options.set_cache(RequestCache::NoCache);
    let request = window().fetch_with_str_and_init(&format!("lessons/{name}.md"), &options);
    let response: Response = JsFuture::from(request).await.map_err(unreachable)?.unchecked_into();
    if !response.ok() && response.status() != 404 {
        return Err(format!("the server answered with error {}", response.status()));
    }
    let body = JsFuture::from(response.array_buffer().map_err(unreachable)?).await;
    let text = decode(&Uint8Array::new(&body.map_err(unreachable)?).to_vec());
    // Some servers answer with the site's front page for any file that they lack.
    match text.ok_or("it is not text")? {
        text if response.ok() && !text.trim_start().starts_with('<') => Ok(text),
        _ => Err("there is no such file in the site's `lessons` folder".into()),
    }
}

/// Fetches what the model is waiting for. It shows nothing.
#[component]
pub fn Fetcher() -> Html {
    let store = use_store();
    let model = store.model();
    let wanted = model.course.wanted.as_ref().map(|wanted| wanted.0.clone());
    let is_listing = model.dialog == Some(Dialog::Lessons);
    let needs_index = listings(&model).is_empty() && (is_listing || model.sitting().is_some());
    let send = store.with(Action::Study);
    use_effect_with((needs_index, is_listing), {
        let send = send.clone();
        move |&(needs_index, _)| {
            if needs_index {
                spawn_local(async move { send.emit(Study::List(fetch("index").await)) });
            }
        }
    });
    use_effect_with(wanted, move |wanted| {
        if let Some(name) = wanted.clone() {
            spawn_local(async move { send.emit(Study::Arrive(name.clone(), fetch(&name).await)) });
        }
    });
    html! {}
}

#[component]
pub fn Syllabus() -> Html {
    let store = use_store();
    let model = store.model();
    let progress = use_memo((), |()| model.progress());
    let row = |(index, listing): (usize, &Listing)| {
        let record = progress.lessons.get(&listing.name);
        let is_done = record.is_some_and(|record| record.is_done);
        let is_open = model.sitting().is_some_and(|sitting| sitting.name == listing.name);
        let open = store.on(Action::Study(Study::Ask(listing.name.clone(), None)));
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
    let problem = |text: &str| {
        html! { <p class="problem mistake" role="alert">{ icon("warning") }<span>{ message(text) }</span></p> }
    };
    html! {
        <div class="syllabus">
            { model.course.problem.as_deref().map(problem) }
            <p>{ "How game characters see, think and remember, for someone who has never written one. Each lesson ends in a challenge." }</p>
            { match &model.course.index {
                None => empty("Loading…"),
                Some(Err(why)) => problem(&format!("The list of lessons, index.md, was not opened: {why}")),
                Some(Ok(listings)) => html! { <ol>{ for listings.iter().enumerate().map(row) }</ol> },
            } }
        </div>
    }
}
