//! The page's three texts, and how a change passes from one to the next.
//!
//! The *draft* is in the editors. The *applied* text is the last that the user had the world take,
//! and is what a new run starts from. The *shown* text is the one that ran at the shown tick, which
//! is an earlier one after a rewind past an edit. Spans from the world point into the shown text.
//! Each of the three is a whole [`Project`].

use glassmind::{Input, InputError, Project, Topic};
use glassmind_ide::edit::{History, Stroke, only_moves_boxes};

use super::{Model, View};

impl Model {
    /// Whether the shown tick runs the text that is in the editors.
    pub fn runs_draft(&self) -> bool {
        self.draft.project == *self.world().program().project()
    }

    pub fn has_unapplied_edits(&self) -> bool {
        self.draft.project != *self.applied.project()
    }

    /// Whether the shown tick is from before an edit that the user has applied.
    pub fn shows_earlier_text(&self) -> bool {
        self.lab.visit.is_none() && self.world().program().project() != self.applied.project()
    }

    pub(super) fn apply_draft(&mut self, restart: bool) {
        self.draft.history.close();
        let Some(program) = self.draft.check() else {
            self.draft.first_error().inspect(|&span| self.reveal(span));
            return self
                .complain("Not applied: the text has errors. The world runs on as it was.".into());
        };
        if restart {
            self.restart(&program);
            self.inform("Applied, and started again.".into());
        } else if self.input(Input::EditProject(program.project().clone())) {
            let (world, more) = (self.world(), "See the event log for the rest.".to_owned());
            let mut notes = world.events().iter().filter(|event| event.topic() == Topic::Note);
            let first = notes.next().map(|event| format!("{}.", world.describe(event)));
            let parts =
                ["Applied.".to_owned()].into_iter().chain(first).chain(notes.next().map(|_| more));
            self.inform(parts.collect::<Vec<_>>().join(" "));
        }
    }

    pub(super) fn rewrite(&mut self, project: &Project, stroke: Stroke) {
        self.draft.change(project, stroke);
        self.follow_draft(stroke);
    }

    /// Changes something in the opened file that no actor can tell, such as the title or a test.
    /// So it starts no branch, whichever tick is shown, and applies nothing else of the draft.
    pub(super) fn amend(&mut self, change: &dyn Fn(&str) -> String) {
        self.amend_draft(change);
        let applied = self.applied.project();
        self.apply_at_present(&applied.with_text(&change(applied.text())));
    }

    pub(super) fn amend_draft(&mut self, change: &dyn Fn(&str) -> String) {
        let changed = self.draft.project.with_text(&change(self.draft.project.text()));
        self.draft.change(&changed, Stroke::Whole);
        self.draft.check();
    }

    pub(super) fn apply_at_present(&mut self, project: &Project) {
        if project != self.applied.project()
            && self.timeline.apply_at_present(Input::EditProject(project.clone())).is_ok()
        {
            self.applied = self.timeline.present().program().clone();
            self.trace.take_if(|_| !self.timeline.shows_past());
        }
    }

    /// Undoes or redoes. Text that is being typed is left for the user to apply.
    pub(super) fn travel(&mut self, way: fn(&mut History, &Project) -> Option<Project>) {
        let follows = !self.has_unapplied_edits() || self.view != View::Code;
        if self.draft.travel(way) {
            if follows { self.follow_draft(Stroke::Whole) } else { drop(self.draft.check()) }
        }
    }

    fn follow_draft(&mut self, stroke: Stroke) {
        match self.run_text(&self.draft.project.clone(), stroke) {
            Ok(()) => {}
            Err(InputError::Invalid(found)) => self.draft.diagnostics = found.into(),
            Err(refusal) => {
                self.draft.check();
                self.complain(refusal.to_string());
            }
        }
    }

    /// Has the world go on with another text, or else as it was. A drag leaves a single input.
    pub(super) fn run_text(&mut self, project: &Project, stroke: Stroke) -> Result<(), InputError> {
        let before = self.world().program().clone();
        if self.timeline.shows_past()
            && self.lab.visit.is_none()
            && only_moves_boxes(self.applied.project(), project)
        {
            // No actor can tell, so it is not worth the rest of the run.
            self.apply_at_present(project);
        } else if project != before.project() || project != self.applied.project() {
            if stroke == Stroke::Dragging {
                self.timeline.retract_edit();
            }
            let result = self.try_input(Input::EditProject(project.clone()));
            if result.is_err() && self.world().program().project() != before.project() {
                self.input(Input::EditProject(before.project().clone()));
            }
            result?;
        }
        self.draft.diagnostics = self.applied.warnings().into();
        Ok(())
    }
}
