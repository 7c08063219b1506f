//! Changes to the text that the running world follows at once.

use glassmind::Input;

use super::{Model, View};
use glassmind::unstable::edit::{History, Stroke};

impl Model {
    /// Whether the world runs the text that is in the editors.
    pub fn is_applied(&self) -> bool {
        *self.draft.text == *self.world().program().text()
    }

    pub(super) fn rewrite(&mut self, text: &str, stroke: Stroke) {
        self.draft.change(text, stroke);
        self.follow_draft();
    }

    /// Undoes or redoes. Text that is being typed is left for the user to apply.
    pub(super) fn travel(&mut self, way: fn(&mut History, &str) -> Option<String>) {
        self.editor.let_go();
        let follows = self.is_applied() || self.view != View::Code;
        if let Some(text) = way(&mut self.draft.history, &self.draft.text) {
            self.draft.text = text.into();
            if follows { self.follow_draft() } else { drop(self.draft.check()) }
        }
    }

    pub(super) fn follow_draft(&mut self) {
        if self.draft.check().is_some() && !self.is_applied() {
            self.input(Input::Edit(self.draft.text.to_string()));
            // The old trace points into the old text.
            self.trace = None;
        }
    }
}
