//! The Map and Goals views. They draw what the core's `edit` module makes of the text.

mod chart;
mod dial;
mod form;
mod goals;
mod map;
mod menu;
mod phrase;
mod port;

use glassmind::Point;
use glassmind::unstable::edit::Topic;
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use super::widgets::icon;
use super::{Store, use_store};
use crate::model::{Action, Change, View};

#[component]
pub fn Editors() -> Html {
    let store = use_store();
    let model = store.model();
    let send = Sender(store.dispatch.clone());
    let Some(opened) = model.opened() else { return broken(&store) };
    html! {
        <>
            if model.view == View::Map { <map::MapPanels {opened} /> } else { <goals::GoalsPanel {opened} /> }
            if let Some(open) = model.editor.menu.clone() {
                <menu::Popover key={std::rc::Rc::as_ptr(&open) as usize} open={open.clone()}
                    refusal={model.editor.refusal.clone()} {send} />
            }
        </>
    }
}

fn broken(store: &Store) -> Html {
    let reveal = store.model().draft.first_error().map_or(Action::Show(View::Code), Action::Reveal);
    html! {
        <section class="editor-panel blank" aria-label="Editor">
            { icon("warning") }
            <p>{ "The text has an error, so it cannot be drawn." }</p>
            <button class="button primary" onclick={store.on(reveal)}>{ "Show the error" }</button>
            <button class="button" onclick={store.on(Action::Undo)}>{ "Undo the last change" }</button>
        </section>
    }
}

/// Says so when the world is not running what the editor shows, as after a rewind past an edit.
fn unapplied(store: &Store) -> Html {
    html! {
        if !store.model().is_applied() {
            <p class="editor-note">
                <span>{ "The world runs an earlier text." }</span>
                <button class="button" onclick={store.on(Action::Apply { restart: false })}>{ "Apply" }</button>
            </p>
        }
    }
}

/// Unlike the store, it stays the same from tick to tick, so what holds it need not be drawn again.
#[derive(Clone, PartialEq)]
struct Sender(Callback<Action>);

impl Sender {
    fn send(&self, change: Change) {
        self.0.emit(Action::Edit(change));
    }

    fn on(&self, change: Change) -> Callback<MouseEvent> {
        self.0.reform(move |_| Action::Edit(change.clone()))
    }

    /// A listener that opens a menu under what was clicked.
    fn ask(&self, topic: Topic) -> Callback<MouseEvent> {
        self.0.reform(move |event: MouseEvent| {
            Action::Edit(Change::Ask(topic.clone(), anchor(&event)))
        })
    }
}

fn anchor(event: &MouseEvent) -> Point {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    let control = target.map(|target| target.closest("button").ok().flatten().unwrap_or(target));
    let bounds = control.map(|control| control.get_bounding_client_rect());
    bounds.map(|bounds| Point::new(bounds.left(), bounds.bottom())).unwrap_or_default()
}

/// A button with an icon and a word, or with the word only for screen readers and on hover.
fn tool(class: &'static str, name: &str, label: &str, onclick: Callback<MouseEvent>) -> Html {
    let hidden = (class == "icon-button").then(|| AttrValue::from(label.to_owned()));
    html! {
        <button {class} aria-label={hidden.clone()} title={hidden.clone()} {onclick}>
            { icon(name) }
            if hidden.is_none() { { label } }
        </button>
    }
}
