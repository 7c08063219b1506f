use std::fmt;
use std::sync::Arc;

use crate::base::{Diagnostic, Project, Severity};
use crate::compile::compile;
use crate::program::{self, Compiled};

/// A compiled scenario. It never changes, and is cheap to clone and to share between threads.
#[derive(Clone, Debug)]
pub struct Program(Arc<Compiled>);

impl Program {
    /// Checks and compiles the text of a `.glass` file.
    pub fn compile(text: &str) -> Result<Self, CompileError> {
        Self::compile_project(&text.into())
    }

    /// The same for a scenario whose text has `include` lines.
    pub fn compile_project(project: &Project) -> Result<Self, CompileError> {
        compile(project, program::LIBRARY).map(Self::of).map_err(CompileError)
    }

    /// The scenario's `title`.
    pub fn title(&self) -> &str {
        &self.0.title
    }

    /// The text of the file that was opened.
    pub fn text(&self) -> &str {
        self.project().text()
    }

    /// All the files that it was given.
    pub fn project(&self) -> &Project {
        self.0.project()
    }

    /// What is probably a mistake, but does not stop the scenario from running.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }

    #[doc(hidden)]
    pub fn code(&self) -> &Compiled {
        &self.0
    }

    #[doc(hidden)]
    pub fn of(code: Compiled) -> Self {
        Self(code.into())
    }
}

/// Why a text is not a scenario.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CompileError(Vec<Diagnostic>);

impl CompileError {
    /// The errors and warnings, file by file in the order of the text.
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
