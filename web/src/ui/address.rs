//! The page's address, which says what is open so that a reload opens it again.

use crate::browser;
use crate::examples::{EXAMPLES, Example};
use crate::model::{Action, Model, Source};

/// Opens what the address asks for, or else the scenario that the user last edited.
pub fn follow(model: &mut Model) {
    if let Some(name) = browser::query("example") {
        model.update(match Example::named(&name) {
            Some(example) => Action::Open(example),
            None => Action::Complain(format!(
                "There is no example called \"{name}\", so this is the first one."
            )),
        });
    } else if let Some(id) = browser::query("scenario") {
        model.update(Action::OpenOwn(id));
    } else if let Some((id, _)) = model.collection.list().into_iter().next() {
        model.update(Action::OpenOwn(id));
    }
    if model.document.serial == 0 {
        model.update(Action::Open(&EXAMPLES[0]));
    } else {
        show(&model.document.source);
    }
}

pub fn show(source: &Source) {
    browser::show_address(&match source {
        Source::Example(example) => format!("?example={}", example.name),
        Source::Own(id) => format!("?scenario={id}"),
        Source::Save => "?".into(),
        // A link is its own address, and a lesson gives itself one.
        Source::Link | Source::Lesson(_) => return,
    });
}
