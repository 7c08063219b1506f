//! Small pieces that several panels use.

use glassmind::EntityId;
use glassmind::eval::Reader;
use glassmind_lang::base::Span;
use gloo::utils::document;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use super::Store;
use crate::icons;
use crate::model::{Action, Appearance};

pub fn icon(name: &str) -> Html {
    html! {
        <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d={icons::path(name)} /></svg>
    }
}

/// A button that shows only an icon. `key` is its shortcut.
pub fn icon_button(
    name: &str,
    label: &'static str,
    key: &str,
    onclick: Callback<MouseEvent>,
) -> Html {
    let title = if key.is_empty() { label.into() } else { format!("{label} ({key})") };
    html! { <button class="icon-button" type="button" aria-label={label} {title} {onclick}>{ icon(name) }</button> }
}

/// An entity's icon on its colour.
pub fn portrait(reader: Reader, id: EntityId) -> Html {
    let look = Appearance::of(reader, id);
    html! {
        <span class="portrait" style={format!("--colour: {}", look.colour)} aria-hidden="true">
            if icons::path(look.icon).is_some() { { icon(look.icon) } } else { { icons::glyph(look.icon) } }
        </span>
    }
}

/// An entity's name, which selects it.
pub fn entity_link(store: &Store, reader: Reader, id: EntityId) -> Html {
    html! {
        <button class="link" onclick={store.on(Action::Select(id))}>
            { &*reader.entity(id).name }
        </button>
    }
}

/// Opens the Code view at a place.
pub fn line_link(store: &Store, span: Span) -> Html {
    place_link(store.model().place_of(span), store.on(Action::Reveal(span)))
}

pub fn place_link(place: Option<String>, onclick: Callback<MouseEvent>) -> Html {
    match place {
        Some(place) => html! { <button class="link jump" {onclick}>{ place }</button> },
        None => html! { <span class="why">{ "a deleted line" }</span> },
    }
}

/// Goes to a tick.
pub fn moment_link(tick: u64, onclick: Callback<MouseEvent>) -> Html {
    html! {
        <button class="link jump" title="Go back to this moment" {onclick}>
            { format!("tick {tick}") }
        </button>
    }
}

#[derive(Properties, PartialEq)]
pub struct EntryProps {
    pub label: &'static str,
    pub example: &'static str,
    pub button: &'static str,
    pub submit: Callback<String>,
}

/// A field for a line of code, and its button. What is typed stays, in case it is refused.
#[component]
pub fn Entry(props: &EntryProps) -> Html {
    let field = use_node_ref();
    let onsubmit = props.submit.reform({
        let field = field.clone();
        move |event: SubmitEvent| {
            event.prevent_default();
            field
                .cast::<HtmlInputElement>()
                .map(|field| (field.select(), field.value()).1)
                .unwrap_or_default()
        }
    });
    html! {
        <form {onsubmit}>
            <input ref={field} class="code" required=true autocomplete="off" aria-label={props.label}
                placeholder={props.example} />
            <button class="button">{ props.button }</button>
        </form>
    }
}

/// A row of buttons of which one is chosen.
pub fn switch<T: Copy + PartialEq + 'static>(
    class: &'static str,
    label: &'static str,
    options: &[(T, &'static str)],
    chosen: T,
    choose: &Callback<T>,
) -> Html {
    let option = |&(value, name): &(T, &'static str)| {
        html! {
            <button aria-pressed={(value == chosen).to_string()}
                onclick={choose.reform(move |_| value)}>
                { name }
            </button>
        }
    };
    html! { <div {class} role="group" aria-label={label}>{ for options.iter().map(option) }</div> }
}

/// A drop-down list. With nothing `chosen`, it shows its label, and goes back to that after a choice.
pub fn menu(
    label: &str,
    options: impl Iterator<Item = String>,
    chosen: Option<usize>,
    choose: &Callback<usize>,
) -> Html {
    let onchange = choose.reform(move |event: Event| {
        let list: HtmlSelectElement = event.target_unchecked_into();
        let index = list.selected_index() as usize;
        if chosen.is_none() {
            list.set_selected_index(0);
        }
        index.saturating_sub(usize::from(chosen.is_none()))
    });
    // A browser ignores `selected` on an option that the user has touched, so each is made afresh.
    let option = |(index, text): (usize, String)| {
        html! {
            <option key={format!("{index}/{chosen:?}")} selected={chosen == Some(index)}>{ text }</option>
        }
    };
    html! {
        <select aria-label={label.to_owned()} {onchange}>
            if chosen.is_none() { <option selected=true disabled=true>{ label }</option> }
            { for options.enumerate().map(option) }
        </select>
    }
}

/// A listener that sets a component's state.
pub fn setter<T: 'static>(state: &UseStateHandle<T>) -> Callback<T> {
    let state = state.setter();
    Callback::from(move |value| state.set(value))
}

/// Text in which `backticks` mark code, as they do in the core's messages.
pub fn message(text: &str) -> Html {
    let piece = |(index, piece): (usize, &str)| {
        if index % 2 == 1 {
            html! { <code>{ piece }</code> }
        } else {
            piece.into()
        }
    };
    text.split('`').enumerate().map(piece).collect()
}

pub fn empty(text: &str) -> Html {
    html! { <p class="empty">{ message(text) }</p> }
}

/// What is in the field that an event came from.
pub fn typed(event: &Event) -> String {
    event.target_unchecked_into::<HtmlInputElement>().value()
}

/// After a click, Space should still play and pause, not press the same button again.
pub fn release_focus(event: MouseEvent) {
    let focused = document()
        .active_element()
        .filter(|element| element.matches("button, [type=checkbox]").unwrap_or(false));
    if let Some(control) = focused.filter(|_| event.detail() > 0) {
        let _ = control.unchecked_into::<HtmlElement>().blur();
    }
}
