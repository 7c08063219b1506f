//! Shortcuts, and steering by held keys.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use glassmind::Point;
use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{document, window};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, KeyboardEvent};

use super::Store;
use super::player_bar::{SAY_FIELD, verbs};
use super::world::CURSOR;
use crate::model::{Action, Change, Dialog, Model, Until, View};

/// By their place on the keyboard, so that they lie together in any layout.
const DIRECTIONS: [([&str; 2], Point); 4] = [
    (["KeyW", "ArrowUp"], Point::new(0.0, -1.0)),
    (["KeyA", "ArrowLeft"], Point::new(-1.0, 0.0)),
    (["KeyS", "ArrowDown"], Point::new(0.0, 1.0)),
    (["KeyD", "ArrowRight"], Point::new(1.0, 0.0)),
];

pub fn listen(store: &Store) -> Vec<EventListener> {
    let held = Rc::new(RefCell::new(BTreeSet::new()));
    let listener = |name| {
        let (store, held) = (store.clone(), held.clone());
        EventListener::new_with_options(
            &window(),
            name,
            EventListenerOptions::enable_prevent_default(),
            move |event| {
                let action = match event.dyn_ref::<KeyboardEvent>() {
                    Some(key) if name == "keydown" => {
                        press(key, &store.model(), &mut held.borrow_mut())
                    }
                    Some(key) => release(&mut held.borrow_mut(), |direction| {
                        Some(direction) == direction_of(key)
                    }),
                    None => release(&mut held.borrow_mut(), |_| true),
                };
                if let Some(action) = action {
                    event.prevent_default();
                    store.send(action);
                }
            },
        )
    };
    ["keydown", "keyup", "blur"].map(listener).into()
}

fn target_is(event: &KeyboardEvent, selector: &str) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    target.is_some_and(|target| target.closest(selector).ok().flatten().is_some())
}

/// Whether a key is for the page as a whole, and not for a field, a dialog or the browser.
pub fn is_shortcut(event: &KeyboardEvent) -> bool {
    let has_own_meaning = match &*event.key() {
        " " => target_is(event, "button, input, select, summary"),
        key => key.starts_with("Arrow") && target_is(event, "input, select, .dial"),
    };
    let is_typed = target_is(
        event,
        "textarea, .cm-editor, dialog, input:not([type=range], [type=checkbox], [type=radio])",
    );
    !(has_own_meaning || is_typed || event.ctrl_key() || event.meta_key() || event.alt_key())
}

fn press(event: &KeyboardEvent, model: &Model, held: &mut BTreeSet<usize>) -> Option<Action> {
    if event.key() == "Escape" && target_is(event, "textarea, input, [role=application]") {
        let _ = event.target()?.unchecked_into::<HtmlElement>().blur();
    }
    // Even if the focus has dropped out of a dialog, the keys are its own.
    if model.dialog.is_some() {
        return None;
    } else if !is_shortcut(event) {
        return editing_chord(event, model);
    }
    if let Some(direction) = direction_of(event).filter(|_| model.player().is_some()) {
        held.insert(direction);
        return Some(steer(held));
    }
    Some(match &*event.key() {
        " " => Action::TogglePlay,
        "." => Action::Step,
        "," => Action::StepBack,
        ";" => Action::RunUntil(Until::Statement),
        "n" | "N" => Action::RunUntil(Until::Decision),
        "b" | "B" => Action::ToggleBelief,
        "[" => Action::SetSpeed(model.playback.speed.saturating_sub(1)),
        "]" => Action::SetSpeed(model.playback.speed + 1),
        "R" if event.shift_key() => Action::Reset,
        "?" => Action::ShowDialog(Some(Dialog::Shortcuts)),
        "Escape" => Action::CancelTool,
        "Delete" | "Backspace" if model.view == View::Map && !target_is(event, ".slot") => {
            Action::Edit(Change::DeleteChosen)
        }
        "l" | "L" if !model.is_embedded => Action::ShowDialog(Some(Dialog::Lessons)),
        "c" | "C" => return focus(CURSOR).and(None),
        "t" | "T" => focus(SAY_FIELD).and(Some(Action::CancelTool))?,
        key => Action::Use(
            verbs(model).into_iter().find(|verb| verb.key.eq_ignore_ascii_case(key))?.tool,
        ),
    })
}

/// A text field has its own undo, and the Code view sends these actions itself.
fn editing_chord(event: &KeyboardEvent, model: &Model) -> Option<Action> {
    let is_in_text = target_is(
        event,
        "textarea, dialog, [contenteditable], input:not([type=range], [type=checkbox])",
    );
    if is_in_text || event.alt_key() || !(event.ctrl_key() || event.meta_key()) {
        return None;
    }
    match &*event.key().to_lowercase() {
        "z" if !event.shift_key() => Some(Action::Undo),
        "z" | "y" => Some(Action::Redo),
        "d" if model.view == View::Map => Some(Action::Edit(Change::DuplicateChosen)),
        _ => None,
    }
}

fn focus(id: &str) -> Option<()> {
    document().get_element_by_id(id)?.unchecked_into::<HtmlElement>().focus().ok()
}

fn release(held: &mut BTreeSet<usize>, is_released: impl Fn(usize) -> bool) -> Option<Action> {
    let count = held.len();
    held.retain(|&direction| !is_released(direction));
    (held.len() < count).then(|| steer(held))
}

fn direction_of(event: &KeyboardEvent) -> Option<usize> {
    DIRECTIONS.iter().position(|(codes, _)| codes.contains(&&*event.code()))
}

fn steer(held: &BTreeSet<usize>) -> Action {
    let way = held.iter().fold(Point::default(), |way, &direction| way + DIRECTIONS[direction].1);
    Action::Steer(Point::default().heading_to(way).map(f64::round))
}
