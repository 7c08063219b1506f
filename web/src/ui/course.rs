//! The page's part in lessons: fetching them, and making room for one. `lesson` has their views.

use std::rc::Rc;

use glassmind_lang::base::decode;
use gloo::utils::window;
use js_sys::Uint8Array;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{RequestCache, RequestInit, Response};
use yew::prelude::*;

use super::use_store;
use crate::model::{Action, Dialog, Model, Study, View};

/// The classes that lay the page out for a lesson.
pub fn layout(model: &Model) -> Classes {
    let sitting = model.sitting().filter(|_| model.view == View::Run);
    classes!(
        sitting.map(|_| "with-lesson"),
        sitting.filter(|it| it.step().staging.tab.is_none()).map(|_| "without-inspector"),
        sitting.filter(|it| !it.shows_player_bar).map(|_| "without-player-bar"),
        model.course.wanted.as_ref().map(|_| "awaiting"),
    )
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
    match text.map_err(|bad| bad.to_string())? {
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
    let has_index = matches!(model.course.index, Some(Ok(_)));
    let needs_index = !has_index && (is_listing || model.sitting().is_some());
    let send = store.with(Action::Study);
    use_effect_with((needs_index, is_listing, model.course.retries), {
        let send = send.clone();
        move |&(needs_index, ..)| {
            if needs_index {
                spawn_local(async move { send.emit(Study::List(fetch("index").await)) });
            }
        }
    });
    use_effect_with(wanted, move |wanted| {
        // The learner may go elsewhere before it has come.
        let send = Rc::new(send);
        if let Some((name, send)) = wanted.clone().zip(Some(Rc::downgrade(&send))) {
            spawn_local(async move {
                let text = fetch(&name).await;
                send.upgrade().inspect(|send| send.emit(Study::Arrive(name, text)));
            });
        }
        move || drop(send)
    });
    html! {}
}
