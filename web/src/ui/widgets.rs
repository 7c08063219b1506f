//! Small pieces that several panels use.

use glassmind::EntityId;
use glassmind::unstable::eval::Reader;
use web_sys::HtmlInputElement;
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
    html! { <button class="icon-button" aria-label={label} {title} {onclick}>{ icon(name) }</button> }
}

/// An entity's icon on its colour.
pub fn portrait(reader: Reader, id: EntityId) -> Html {
    let look = Appearance::of(reader, id);
    html! {
        <span class="portrait" style={format!("--colour: {}", look.colour)} aria-hidden="true">
            if icons::path(look.icon).is_some() { { icon(look.icon) } } else { { look.glyph() } }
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
