//! What a first visit is shown: the three things to do here.

use gloo::utils::document;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::Store;
use super::widgets::{icon, icon_button};
use crate::model::{Action, Dialog, Tab};

pub fn view(store: &Store) -> Html {
    let pointer = |symbol, title: &'static str, line: &'static str, onclick| {
        html! {
            <button class="pointer" {onclick}>{ icon(symbol) }<strong>{ title }</strong><span>{ line }</span></button>
        }
    };
    let show = |dialog| store.on(Action::ShowDialog(Some(dialog)));
    let then_focus = |action: Action, selector: &'static str| {
        store.with(move |_: MouseEvent| {
            focus(selector);
            action.clone()
        })
    };
    html! {
        <section class="welcome" aria-label="Welcome">
            <p><strong>{ "See into an NPC's head." }</strong>{ " Three ways to start:" }</p>
            { pointer("play", "Play", "Sneak past guards, or pick another world", show(Dialog::Gallery)) }
            { pointer("eye", "Look into a head", "Ask why someone does what they do",
                then_focus(Action::Inspect(Tab::Why), ".tab-body")) }
            { pointer("book", "Learn", "Short lessons, each with a challenge", show(Dialog::Lessons)) }
            { icon_button("close", "Dismiss the welcome", "", then_focus(Action::DismissWelcome, ".scenario")) }
        </section>
    }
}

/// On a phone, this also scrolls it into view.
fn focus(selector: &str) {
    let found = document().query_selector(selector).ok().flatten();
    let _ = found.map(|element| element.unchecked_into::<HtmlElement>().focus());
}
