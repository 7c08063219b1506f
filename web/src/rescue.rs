//! If the page breaks, it offers the user's text. The model may then be in mid-change, so this
//! keeps a copy of its own, and uses nothing but the browser.

use std::cell::Cell;

use glassmind::Project;
use glassmind_lang::base::paths::file_name;
use gloo::events::EventListener;
use gloo::file::{Blob, ObjectUrl};
use gloo::utils::{body, document, window};
use wasm_bindgen::JsCast;
use web_sys::{Element, ErrorEvent, HtmlDialogElement};

const ID: &str = "rescue";
/// It is parsed as HTML, so nothing of the user's goes in it.
const DIALOG: &str = r#"<header><h2>Glassmind has stopped</h2></header>
<p>This is a fault of ours. Your text is safe: download it, and then reload.</p>
<pre class="code"></pre>
<footer><a class="button primary">Download my scenario</a>
<a class="button" href="?example=bakery">Start afresh</a></footer>"#;

thread_local! {
    /// What to call a lone file, and the files.
    static WORK: Cell<Option<(String, Project)>> = const { Cell::new(None) };
}

pub fn hold(name: &str, project: &Project) {
    WORK.set(Some((format!("{name}.glass"), project.clone())));
}

pub fn stand_by() {
    // Yew would replace a hook that was set behind its back.
    yew::set_custom_panic_hook(Box::new(|panic| {
        gloo::console::error!(panic.to_string());
        offer(&panic.to_string());
    }));
    // Running out of stack or memory is no panic, nor is an exception thrown through our code.
    EventListener::new(&window(), "error", |event| {
        let Some(event) = event.dyn_ref::<ErrorEvent>() else { return };
        let stack = js_sys::Reflect::get(&event.error(), &"stack".into()).ok();
        if stack.and_then(|stack| stack.as_string()).is_some_and(|stack| stack.contains("wasm")) {
            offer(&event.message());
        }
    })
    .forget();
}

fn offer(cause: &str) -> Option<()> {
    // Only the first fault tells anything; the rest follow from it.
    if document().get_element_by_id(ID).is_some() {
        return None;
    }
    let dialog = document().create_element("dialog").ok()?;
    dialog.set_inner_html(DIALOG);
    dialog.set_id(ID);
    dialog.set_attribute("aria-label", "Glassmind has stopped").ok()?;
    dialog.set_attribute("closedby", "none").ok()?;
    dialog.query_selector("pre").ok()??.set_text_content(Some(cause));
    let download = dialog.query_selector("a").ok()??;
    if let Some((name, project)) = WORK.take() {
        for (path, text) in project.files() {
            let link: Element = download.clone_node_with_deep(true).ok()?.unchecked_into();
            let url = ObjectUrl::from(Blob::new(text));
            link.set_attribute("href", &url).ok()?;
            link.set_attribute("download", project.label(path).map_or(&name, file_name)).ok()?;
            project.label(path).inspect(|path| link.set_text_content(Some(path)));
            download.before_with_node_1(&link).ok()?;
            std::mem::forget(url);
        }
    }
    download.remove();
    body().append_child(&dialog).ok()?;
    dialog.unchecked_into::<HtmlDialogElement>().show_modal().ok()
}
