//! Changes to the text that the running world follows at once.

use glassmind::unstable::edit::{History, Stroke};
use glassmind::{Input, InputError};

use super::{Model, View};

impl Model {
    /// Whether the world runs the text that is in the editors.
    pub fn is_applied(&self) -> bool {
        *self.draft.text == *self.world().program().text()
    }

    pub(super) fn rewrite(&mut self, text: &str, stroke: Stroke) {
        self.draft.change(text, stroke);
        self.follow_draft(stroke);
    }

    /// Undoes or redoes. Text that is being typed is left for the user to apply.
    pub(super) fn travel(&mut self, way: fn(&mut History, &str) -> Option<String>) {
        self.editor.let_go();
        let follows = self.is_applied() || self.view != View::Code;
        if let Some(text) = way(&mut self.draft.history, &self.draft.text) {
            self.draft.text = text.into();
            if follows { self.follow_draft(Stroke::Whole) } else { drop(self.draft.check()) }
        }
    }

    fn follow_draft(&mut self, stroke: Stroke) {
        match self.run_text(&self.draft.text.clone(), stroke) {
            Ok(()) => {}
            Err(InputError::Invalid(found)) => self.draft.diagnostics = found.into(),
            Err(refusal) => {
                self.draft.check();
                self.complain(refusal.to_string());
            }
        }
    }

    /// Has the world go on with another text, or else as it was. A drag leaves a single input.
    pub(super) fn run_text(&mut self, text: &str, stroke: Stroke) -> Result<(), InputError> {
        let before = self.world().program().clone();
        if text != before.text() {
            if stroke == Stroke::Dragging {
                self.timeline.retract_edit();
            }
            let result = self.try_input(Input::Edit(text.into()));
            if result.is_err() && self.world().program().text() != before.text() {
                self.input(Input::Edit(before.text().into()));
            }
            result?;
            // The old trace points into the old text.
            self.trace = None;
        }
        self.draft.diagnostics = self.world().program().warnings().into();
        Ok(())
    }
}
