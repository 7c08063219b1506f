//! The text in the editor, which may be ahead of the one that runs.

use std::rc::Rc;

use glassmind::unstable::base::{Origin, Span};
use glassmind::{Diagnostic, Program, Severity};

use glassmind::unstable::edit::{History, Stroke};

pub struct Draft {
    /// Change it through [`Draft::change`], which the history relies on.
    pub text: Rc<str>,
    pub history: History,
    /// From the last check, which may be a few keys behind the text.
    pub diagnostics: Rc<[Diagnostic]>,
}

impl Draft {
    pub fn new(text: &str) -> Self {
        let mut draft =
            Self { text: text.into(), history: History::default(), diagnostics: Rc::default() };
        draft.check();
        draft
    }

    pub fn change(&mut self, text: &str, stroke: Stroke) {
        if *self.text != *text {
            self.history.record(&self.text, text, stroke);
            self.text = text.into();
        }
    }

    pub fn check(&mut self) -> Option<Program> {
        let compiled = Program::compile(&self.text);
        self.diagnostics =
            compiled.as_ref().map_or_else(|error| error.diagnostics(), Program::warnings).into();
        compiled.ok()
    }

    pub fn first_error(&self) -> Option<Span> {
        let error = self.diagnostics.iter().find(|found| found.severity() == Severity::Error)?;
        Some(Span::new(Origin::Scenario, error.bytes()))
    }
}
