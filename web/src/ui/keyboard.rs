//! Hears the keys, and does what they mean.

use std::cell::RefCell;
use std::rc::Rc;

use glassmind::Point;
use glassmind_lang::base::SortedMap;
use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo::utils::{document, window};
use js_sys::{Map, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Element, Event, HtmlElement, KeyboardEvent};

use super::Store;
use super::player_bar::{SAY_FIELD, verbs};
use crate::keys::{Direction, Focus, Keystroke, Layout, Shortcut};
use crate::model::{Action, Dialog, EditorGesture, Model, Until, View};

/// The id of the pointer that keys move over the map.
pub const CURSOR: &str = "map-cursor";
/// The `keyCode` of a key that an input method has taken. Safari tells it in no other way.
const COMPOSING: u32 = 229;
const TEXT: &str =
    "textarea, .cm-editor, dialog, input:not([type=range], [type=checkbox], [type=radio])";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "keyboard"], js_name = getLayoutMap)]
    fn layout_map() -> Result<Promise, JsValue>;
}

#[derive(Default)]
struct Hands {
    /// The walking keys that are down, by their codes.
    held: SortedMap<String, Direction>,
    /// The control that was last clicked, until Tab is pressed. It has the focus by the way, so it
    /// keeps no keys from the page.
    clicked: Option<Element>,
}

pub fn listen(store: &Store) -> Vec<EventListener> {
    spawn_local(ask_for_layout(store.clone()));
    let hands = Rc::new(RefCell::new(Hands::default()));
    let listener = |name| {
        let (store, hands) = (store.clone(), hands.clone());
        let options = EventListenerOptions::enable_prevent_default();
        EventListener::new_with_options(&window(), name, options, move |event| {
            let actions = hands.borrow_mut().follow(event, &store.model());
            actions.into_iter().flatten().for_each(|action| store.send(action));
        })
    };
    let listeners = ["keydown", "keyup", "blur", "pointerdown"].map(listener);
    listeners.into_iter().chain([shield_composition()]).collect()
}

/// Only Chromium answers, and not in a frame. Elsewhere the first telling key gives the layout.
async fn ask_for_layout(store: Store) {
    if let Ok(map) = async { JsFuture::from(layout_map()?).await }.await {
        let typed_by = |code: &str| map.unchecked_ref::<Map>().get(&code.into()).as_string();
        store.send(Action::SetLayout(Layout::told(|code| typed_by(code)?.parse().ok())));
    }
}

/// Keeps an input method's keys from every field, panel and dialog. CodeMirror's text needs to hear
/// of them, and acts on none.
fn shield_composition() -> EventListener {
    let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    EventListener::new_with_options(&window(), "keydown", options, |event| {
        let stroke = event.dyn_ref().map(keystroke).filter(|stroke| stroke.is_composing);
        if let Some(stroke) = stroke.filter(|_| around(event, ".cm-content").is_none()) {
            event.stop_propagation();
            // It would close a dialog, or empty a search field.
            if stroke.key == "Escape" {
                event.prevent_default();
            }
        }
    })
}

/// What a key means, for a part of the page that acts on some keys itself.
pub fn shortcut(event: &KeyboardEvent, model: &Model) -> Option<Shortcut> {
    meaning(&keystroke(event), model)
}

fn meaning(stroke: &Keystroke, model: &Model) -> Option<Shortcut> {
    let shortcut = stroke.shortcut(model.layout.after(stroke), model.steerable_player().is_some());
    // Even if the focus has dropped out of a dialog, the keys are its own.
    shortcut.filter(|_| model.dialog.is_none() && model.navigation.dead_end.is_none())
}

fn keystroke(event: &KeyboardEvent) -> Keystroke {
    let controls = [
        (TEXT, Focus::Text),
        ("select, .dial, [type=radio]", Focus::List),
        ("[type=range]", Focus::Slider),
        ("button, summary, [type=checkbox]", Focus::Button),
    ];
    let focused = controls.into_iter().find(|(selector, _)| around(event, selector).is_some());
    Keystroke {
        key: event.key(),
        code: event.code(),
        shift: event.shift_key(),
        control: event.ctrl_key() || event.meta_key(),
        alt: event.alt_key(),
        is_composing: event.is_composing()
            || event.key_code() == COMPOSING
            || event.key() == "Process",
        focus: focused.map_or(Focus::Page, |(_, focus)| focus),
    }
}

/// The event's target, or the closest element around it, that a selector matches.
fn around(event: &Event, selector: &str) -> Option<HtmlElement> {
    let found = event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()??;
    Some(found.unchecked_into())
}

impl Hands {
    fn follow(&mut self, event: &Event, model: &Model) -> [Option<Action>; 2] {
        match (&*event.type_(), event.dyn_ref::<KeyboardEvent>()) {
            ("keydown", Some(key)) => {
                let stroke = keystroke(key);
                let layout = Some(model.layout.after(&stroke)).filter(|&it| it != model.layout);
                [layout.map(Action::SetLayout), self.press(key, stroke, model)]
            }
            ("keyup", Some(key)) => [None, self.held.remove(&key.code()).map(|_| self.steer())],
            ("blur", _) if !self.held.is_empty() => {
                self.held.clear();
                [None, Some(self.steer())]
            }
            ("pointerdown", _) => {
                self.clicked = around(event, "select, input, summary, label").map(Into::into);
                [None, None]
            }
            _ => [None, None],
        }
    }

    fn press(&mut self, event: &Event, mut stroke: Keystroke, model: &Model) -> Option<Action> {
        self.clicked.take_if(|_| stroke.key == "Tab");
        let control = around(event, "select, input, summary");
        let is_clicked = self.clicked.as_ref().is_some_and(|clicked| {
            control.as_ref().is_some_and(|control| clicked.contains(Some(control)))
        });
        if is_clicked && stroke.focus != Focus::Text {
            stroke.focus = Focus::Page;
            // A list would take even a key that means nothing to the page for a new choice.
            if let Some(list) = around(event, "select") {
                let _ = list.blur();
                stroke.key.starts_with("Arrow").then(|| event.prevent_default());
            }
        }
        if stroke.key == "Escape" && !stroke.is_composing {
            around(event, "textarea, input, [role=application]").map(|field| field.blur());
        }
        let action = match meaning(&stroke, model)? {
            Shortcut::Walk(direction) => {
                self.held.insert(stroke.code, direction);
                self.steer()
            }
            Shortcut::Delete if around(event, ".slot").is_some() => return None,
            shortcut => action(shortcut, model)?,
        };
        event.prevent_default();
        Some(action)
    }

    fn steer(&self) -> Action {
        let pull = |direction| f64::from(self.held.values().any(|&held| held == direction));
        let way = Point::new(
            pull(Direction::East) - pull(Direction::West),
            pull(Direction::South) - pull(Direction::North),
        );
        Action::Steer(Point::default().heading_to(way).map(f64::round))
    }
}

fn action(shortcut: Shortcut, model: &Model) -> Option<Action> {
    Some(match shortcut {
        Shortcut::TogglePlay => Action::TogglePlay,
        Shortcut::Step => Action::Step,
        Shortcut::StepBack => Action::StepBack,
        Shortcut::NextStatement => Action::RunUntil(Until::Statement),
        Shortcut::NextDecision => Action::RunUntil(Until::Decision),
        Shortcut::Slower => Action::SetSpeed(model.playback.speed.saturating_sub(1)),
        Shortcut::Faster => Action::SetSpeed(model.playback.speed + 1),
        Shortcut::Reset => Action::Reset,
        Shortcut::Belief => Action::ToggleBelief,
        Shortcut::Cancel => Action::CancelTool,
        Shortcut::Undo => Action::Undo,
        Shortcut::Redo => Action::Redo,
        Shortcut::Duplicate if model.view == View::Map => {
            Action::Edit(EditorGesture::DuplicateChosen)
        }
        Shortcut::Delete if model.view == View::Map => Action::Edit(EditorGesture::DeleteChosen),
        Shortcut::ListKeys => Action::ShowDialog(Some(Dialog::Shortcuts)),
        Shortcut::Lessons if !model.is_embedded => Action::ShowDialog(Some(Dialog::Lessons)),
        Shortcut::Cursor => return focus(CURSOR).and(None),
        Shortcut::Speak => focus(SAY_FIELD).and(Some(Action::CancelTool))?,
        _ => Action::Use(verbs(model).into_iter().find(|verb| verb.shortcut == shortcut)?.tool),
    })
}

fn focus(id: &str) -> Option<()> {
    document().get_element_by_id(id)?.unchecked_into::<HtmlElement>().focus().ok()
}
