//! Mistakes found in a scenario before it runs.

use std::fmt;
use std::ops::Range;

use super::{DiagnosticCode, FileId, Files, Location, Span, Text, place};

/// Whether a [`Diagnostic`] stops the scenario from running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The scenario cannot run.
    Error,
    /// It runs, but probably not as meant.
    Warning,
}

/// A mistake in a scenario: its place, its cause and, where one is known, how to mend it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    code: DiagnosticCode,
    severity: Severity,
    pub(crate) span: Span,
    file: Option<Text>,
    location: Location,
    message: String,
    hint: Option<String>,
}

impl Diagnostic {
    #[doc(hidden)]
    pub fn error(code: DiagnosticCode, span: Span, message: impl Into<String>) -> Self {
        let (location, message) = (Location::default(), message.into());
        Self { code, severity: Severity::Error, span, file: None, location, message, hint: None }
    }

    pub(crate) fn warning(code: DiagnosticCode, span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, span, message) }
    }

    pub(crate) fn with_hint(self, hint: impl Into<String>) -> Self {
        self.or_hint(Some(hint.into()))
    }

    /// Adds a hint unless there already is one.
    pub(crate) fn or_hint(self, hint: Option<String>) -> Self {
        Self { hint: self.hint.or(hint), ..self }
    }

    #[doc(hidden)]
    pub fn located(self, files: &Files) -> Self {
        let Span { file, start, .. } = self.span;
        Self {
            location: files[file].locate(start),
            file: files.label(file).map(Text::from),
            ..self
        }
    }

    #[doc(hidden)]
    pub fn span(&self) -> Span {
        self.span
    }

    /// Such as `line 3 of guards.glass`.
    #[doc(hidden)]
    pub fn place(&self) -> String {
        place(self.file(), self.line())
    }

    pub(crate) fn in_file(self, file: FileId) -> Self {
        Self { span: Span { file, ..self.span }, ..self }
    }

    /// What sort of mistake it is.
    pub fn code(&self) -> DiagnosticCode {
        self.code
    }

    /// Whether it is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// How to mend it.
    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }

    /// The path of the file that it is in. `None` if the scenario has only one.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// The line, counted from 1.
    pub fn line(&self) -> u32 {
        self.location.line
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> u32 {
        self.location.column
    }

    /// The bytes of the file's text that are at fault.
    pub fn bytes(&self) -> Range<usize> {
        self.span.bytes()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.file.iter().try_for_each(|file| write!(f, "{file}:"))?;
        write!(f, "{}:{}: {}", self.line(), self.column(), self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, " ({hint})"))
    }
}
