//! The page's address, which says what is open so that a reload opens it again.

use gloo::events::EventListener;
use gloo::utils::window;

use super::Store;
use crate::examples::{EXAMPLES, Example};
use crate::model::{Action, Model, Source, Study};
use crate::{browser, rescue};

const LINK: &str = "#link=";

pub fn is_embedded() -> bool {
    browser::query("embed").is_some() && browser::query("lesson").is_none()
}

fn link() -> Option<String> {
    window().location().hash().ok()?.strip_prefix(LINK).map(String::from)
}

/// Opens what the address asks for, or else the scenario that the user last edited.
pub fn follow(model: &mut Model) {
    let last_edited = |model: &Model| Some(model.collection.list().into_iter().next()?.0);
    if let Some(link) = link() {
        model.update(Action::OpenLink(link));
        if browser::query("play").is_some() {
            model.play_on_arrival();
        }
    } else if let Some(name) = browser::query("lesson") {
        let step =
            browser::query("step").and_then(|step| step.parse::<usize>().ok()?.checked_sub(1));
        model.update(Action::Study(Study::Ask(name.trim().into(), step)));
    } else if let Some(name) = browser::query("example") {
        model.update(match Example::named(&name) {
            Some(example) => Action::Open(example),
            None => Action::Complain(format!(
                "There is no example called \"{name}\", so this is the first one."
            )),
        });
    } else if let Some(id) = browser::query("scenario").or_else(|| last_edited(model)) {
        // It may be this very text that the page cannot get past.
        if let Ok(record) = model.collection.take_out(&id) {
            rescue::hold("scenario", &record.text.into());
        }
        model.update(Action::OpenOwn(id));
    }
    if model.document.serial == 0 {
        model.update(Action::Open(&EXAMPLES[0]));
    } else {
        show(model);
    }
}

/// A link that is pasted over the address changes only its fragment, and loads no page.
pub fn listen(store: Store) -> EventListener {
    EventListener::new(&window(), "hashchange", move |_| {
        link().into_iter().for_each(|link| store.send(Action::OpenLink(link)));
    })
}

pub fn show(model: &Model) {
    browser::show_address(&match &model.document.source {
        _ if model.is_embedded => return,
        Source::Example(example) => format!("?example={}", example.name),
        Source::Own(id) => format!("?scenario={id}"),
        Source::Save => "?".into(),
        Source::Lesson(name) => format!("?lesson={}", js_sys::encode_uri_component(name)),
        // A link is its own address.
        Source::Link => return,
    });
}

fn site() -> String {
    let address = window().location().href().unwrap_or_default();
    address.split(['?', '#']).next().unwrap_or_default().into()
}

pub fn of_link(link: &str, is_embedded: bool) -> String {
    format!("{}{}{LINK}{link}", site(), if is_embedded { "?embed" } else { "" })
}

/// The address of the whole page with what an embedded one shows.
pub fn outside_frame() -> String {
    match (link(), browser::query("example")) {
        (Some(link), _) => of_link(&link, false),
        (None, Some(name)) => format!("{}?example={name}", site()),
        (None, None) => site(),
    }
}
