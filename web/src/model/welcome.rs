//! Whether the page points a newcomer to what there is to do.

use super::{Model, Source, View};

const KEY: &str = "glassmind.welcomed";

impl Model {
    /// For a visit that names nothing to open, and finds no scenario of the user's.
    pub(super) fn welcome(&mut self) {
        self.is_welcoming = self.shelf.load(KEY).is_none();
    }

    /// It stays while the newcomer tries the examples, and makes way for anything else.
    pub fn shows_welcome(&self) -> bool {
        self.is_welcoming
            && self.view == View::Run
            && matches!(self.document.source, Source::Example(_))
    }

    pub(super) fn dismiss_welcome(&mut self) {
        self.is_welcoming = false;
        self.shelf.store(KEY, Some("yes"));
    }
}
