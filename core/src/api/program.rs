use std::fmt;
use std::sync::Arc;

use crate::base::{Diagnostic, Severity};
use crate::program;

/// A compiled scenario. It never changes, and is cheap to clone and to share between threads.
#[derive(Clone, Debug)]
pub struct Program(pub(crate) Arc<program::Program>);

impl Program {
    /// Checks and compiles the text of a `.glass` file.
    pub fn compile(text: &str) -> Result<Self, CompileError> {
        program::compile(text, program::LIBRARY).map(|code| Self(code.into())).map_err(CompileError)
    }

    /// The scenario's `title`.
    pub fn title(&self) -> &str {
        &self.0.title
    }

    /// The text that it was compiled from.
    pub fn text(&self) -> &str {
        &self.0.scenario.text
    }

    /// What is probably a mistake, but does not stop the scenario from running.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }

    #[cfg(feature = "unstable")]
    #[doc(hidden)]
    pub fn code(&self) -> &program::Program {
        &self.0
    }
}

/// Why a text is not a scenario.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CompileError(pub(crate) Vec<Diagnostic>);

impl CompileError {
    /// The errors and warnings, in the order of the text.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let errors = self.0.iter().filter(|found| found.severity() == Severity::Error);
        f.write_str(&errors.map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for CompileError {}
