//! What appears over the page: dialogs, and the notice after an action.

use gloo::timers::callback::Timeout;
use gloo::utils::document;
use wasm_bindgen::JsCast;
use web_sys::{HtmlDialogElement, HtmlElement};
use yew::prelude::*;

use super::scenarios::Scenarios;
use super::share::Share;
use super::widgets::{icon, icon_button, message};
use super::{host, use_store};
use crate::model::{Action, Dialog};

const NOTICE_MS: u32 = 6000;

#[component]
pub fn Dialogs() -> Html {
    let (store, element) = (use_store(), use_node_ref());
    let dialog = store.model().dialog;
    use_effect_with((dialog, element.clone()), |(_, element)| {
        let opener = document().active_element();
        let shown = element.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal());
        // A dialog that is removed, and not closed, leaves the focus nowhere.
        move || {
            let is_lost = document().active_element() == document().body().map(Into::into);
            let opener = opener.filter(|_| shown.is_some() && is_lost);
            let _ = opener.map(|opener| opener.unchecked_into::<HtmlElement>().focus());
        }
    });
    // On a busy page a dialog can close and open again with no effect run in between.
    use_effect({
        let element = element.clone();
        move || {
            if let Some(closed) = element.cast::<HtmlDialogElement>().filter(|it| !it.open()) {
                let _ = closed.show_modal();
            }
        }
    });
    let (title, content) = match dialog {
        None => return html! {},
        Some(Dialog::Gallery) => ("Scenarios", html! { <Scenarios /> }),
        Some(Dialog::Lessons) => ("Lessons", host::syllabus(&store)),
        Some(Dialog::Import) => ("Import a map", host::importer(&store)),
        Some(Dialog::Share) => ("Share", html! { <Share /> }),
        Some(Dialog::Shortcuts) => ("Keyboard shortcuts", host::pane(&store, &host::SHORTCUTS)),
    };
    // A stray click beside it must not throw away the files and the picks.
    let closedby = if dialog == Some(Dialog::Import) { "closerequest" } else { "any" };
    let close = Action::ShowDialog(None);
    html! {
        <dialog ref={element} aria-label={title} {closedby} onclose={store.on(close.clone())}>
            <header>
                <h2>{ title }</h2>{ icon_button("close", "Close", "Esc", store.on(close)) }
            </header>
            { content }
        </dialog>
    }
}

#[component]
pub fn NoticeBar() -> Html {
    let store = use_store();
    let notice = store.model().notice.clone();
    let dismiss = store.on(Action::DismissNotice);
    use_effect_with(notice.clone(), move |notice| {
        let timer = notice.as_ref().map(|_| Timeout::new(NOTICE_MS, move || dismiss.emit(())));
        move || drop(timer)
    });
    html! {
        <div class="notices" role="status">
            if let Some(notice) = notice {
                <p class={classes!("notice", notice.is_problem.then_some("problem"))}>
                    { icon(if notice.is_problem { "warning" } else { "check" }) }
                    <span>{ message(&notice.text) }</span>
                </p>
            }
        </div>
    }
}
