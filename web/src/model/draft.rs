//! The text in the editor, which may be ahead of the one that runs.

use std::rc::Rc;

use glassmind::unstable::base::{Origin, Span};
use glassmind::{Diagnostic, Program, Severity};

pub struct Draft {
    pub text: Rc<str>,
    /// From the last check, which may be a few keys behind the text.
    pub diagnostics: Rc<[Diagnostic]>,
}

impl Draft {
    pub fn new(text: &str) -> Self {
        let mut draft = Self { text: text.into(), diagnostics: Rc::default() };
        draft.check();
        draft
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
