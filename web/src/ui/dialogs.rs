//! What appears over the page: dialogs, and the notice after an action.

use gloo::timers::callback::Timeout;
use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::import::ImportDialog;
use super::keyboard::SHORTCUTS;
use super::lesson::Syllabus;
use super::scenarios::Scenarios;
use super::share::Share;
use super::use_store;
use super::widgets::{icon, icon_button, message};
use crate::model::{Action, Dialog};

const NOTICE_MS: u32 = 6000;

#[component]
pub fn Dialogs() -> Html {
    let (store, element) = (use_store(), use_node_ref());
    let dialog = store.model().dialog;
    use_effect_with((dialog, element.clone()), |(_, element)| {
        element.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal());
    });
    let (title, content) = match dialog {
        None => return html! {},
        Some(Dialog::Gallery) => ("Scenarios", html! { <Scenarios /> }),
        Some(Dialog::Lessons) => ("Lessons", html! { <Syllabus /> }),
        Some(Dialog::Import) => {
            let files = store.model().map_files.clone();
            ("Import a map", html! { <ImportDialog {files} act={store.dispatch.clone()} /> })
        }
        Some(Dialog::Share) => ("Share", html! { <Share /> }),
        Some(Dialog::Shortcuts) => ("Keyboard shortcuts", shortcuts()),
    };
    let close = Action::ShowDialog(None);
    html! {
        <dialog ref={element} aria-label={title} closedby="any" onclose={store.on(close.clone())}>
            <header>
                <h2>{ title }</h2>{ icon_button("close", "Close", "Esc", store.on(close)) }
            </header>
            { content }
        </dialog>
    }
}

fn shortcuts() -> Html {
    let row = |(keys, meaning): &(&'static str, &'static str)| {
        html! {
            <>
                <dt>{ for keys.split(' ').map(|key| html! { <kbd>{ key }</kbd> }) }</dt>
                <dd>{ *meaning }</dd>
            </>
        }
    };
    html! {
        <>
            <dl class="shortcuts">{ for SHORTCUTS.iter().map(row) }</dl>
            <p class="empty">
                { "Click a body to select it, or the ground to walk there. " }
                { "Drag a body to move it, or the ground to pan. Scroll or pinch to zoom." }
            </p>
        </>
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
