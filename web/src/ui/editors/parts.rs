//! What the panels of the Map and Goals views are made with.

use glassmind::Point;
use glassmind_ide::edit::MenuTarget;
use glassmind_ide::edit::OpenScenario;
use glassmind_lang::base::paths::file_name;
use glassmind_lang::syntax::Node;
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use crate::model::{Change, Editor, EditorAnswer};
use crate::ui::GuestStore;
use crate::ui::widgets::icon;

/// Unlike the store, it stays the same from tick to tick, so what holds it need not be drawn again.
#[derive(Clone, PartialEq)]
pub struct Sender(pub Callback<Change>);

impl Sender {
    pub fn send(&self, change: Change) {
        self.0.emit(change);
    }

    pub fn on(&self, change: Change) -> Callback<MouseEvent> {
        self.0.reform(move |_| change.clone())
    }

    /// A listener that opens a menu under what was clicked.
    pub fn ask(&self, target: MenuTarget) -> Callback<MouseEvent> {
        self.0.reform(move |event: MouseEvent| Change::Ask(target.clone(), anchor(&event)))
    }
}

pub fn anchor(event: &MouseEvent) -> Point {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    let control = target.map(|target| target.closest("button").ok().flatten().unwrap_or(target));
    let bounds = control.map(|control| control.get_bounding_client_rect());
    bounds.map(|bounds| Point::new(bounds.left(), bounds.bottom())).unwrap_or_default()
}

/// A button with an icon and a word, or with the word only for screen readers and on hover.
pub fn tool(class: &'static str, name: &str, label: &str, onclick: Callback<MouseEvent>) -> Html {
    let hidden = (class == "icon-button").then(|| AttrValue::from(label.to_owned()));
    html! {
        <button {class} aria-label={hidden.clone()} title={hidden.clone()} {onclick}>
            { icon(name) }
            if hidden.is_none() { { label } }
        </button>
    }
}

/// Says so when the world is not running what the editor shows, as after a rewind past an edit.
pub fn unapplied(store: &GuestStore<Editor>) -> Html {
    html! {
        if !store.model().brief.runs_draft {
            <p class="editor-note">
                <span>{ "The world runs an earlier text." }</span>
                <button class="button" onclick={store.on(Change::Pass(EditorAnswer::Apply))}>{ "Apply" }</button>
            </p>
        }
    }
}

/// The file that holds a declaration, if the scenario has several.
pub fn home(scenario: &OpenScenario, declaration: &Node) -> Html {
    html! {
        if let Some(path) = scenario.label_of(declaration) {
            <span class="home" title={path.to_owned()}>{ format!("in {}", file_name(path)) }</span>
        }
    }
}
