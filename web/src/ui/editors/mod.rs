//! The Map and Goals views. They draw what the core's `edit` module makes of the text.

mod dial;
mod form;
mod goals;
mod map;
mod menu;
mod parts;
mod phrase;

use yew::prelude::*;

use super::GuestStore;
use super::widgets::icon;
use crate::model::{Change, Editor, EditorAnswer, View};
use parts::Sender;

pub fn view(store: &GuestStore<Editor>) -> Html {
    let (editor, send) = (store.model(), Sender(store.dispatch.clone()));
    let Some(opened) = editor.opened() else {
        return html! { if editor.is_shown() { { broken(&send) } } };
    };
    html! {
        <>
            if editor.brief.view == View::Map { <map::MapPanels {opened} /> } else { <goals::GoalsPanel {opened} /> }
            if let Some(open) = editor.menu.clone() {
                <menu::Popover key={std::rc::Rc::as_ptr(&open) as usize} open={open.clone()}
                    refusal={editor.refusal.clone()} {send} />
            }
        </>
    }
}

fn broken(send: &Sender) -> Html {
    html! {
        <section class="editor-panel blank" aria-label="Editor">
            { icon("warning") }
            <p>{ "The text has an error, so it cannot be drawn." }</p>
            <button class="button primary" onclick={send.on(Change::Pass(EditorAnswer::ShowError))}>{ "Show the error" }</button>
            <button class="button" onclick={send.on(Change::Pass(EditorAnswer::Undo))}>{ "Undo the last change" }</button>
        </section>
    }
}
