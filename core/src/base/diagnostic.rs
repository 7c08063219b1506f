//! Mistakes found in a scenario before it runs.

use std::fmt;
use std::ops::Range;

use super::{Location, Source, Span};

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
    severity: Severity,
    pub(crate) span: Span,
    location: Location,
    message: String,
    hint: Option<String>,
}

impl Diagnostic {
    pub(crate) fn error(span: Span, message: impl Into<String>) -> Self {
        let (location, message) = (Location::default(), message.into());
        Self { severity: Severity::Error, span, location, message, hint: None }
    }

    pub(crate) fn warning(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(span, message) }
    }

    pub(crate) fn with_hint(self, hint: impl Into<String>) -> Self {
        self.or_hint(Some(hint.into()))
    }

    /// Adds a hint unless there already is one.
    pub(crate) fn or_hint(self, hint: Option<String>) -> Self {
        Self { hint: self.hint.or(hint), ..self }
    }

    pub(crate) fn located(self, source: &Source) -> Self {
        Self { location: source.locate(self.span.start), ..self }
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

    /// The line, counted from 1.
    pub fn line(&self) -> u32 {
        self.location.line
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> u32 {
        self.location.column
    }

    /// The bytes of the scenario's text that are at fault.
    pub fn bytes(&self) -> Range<usize> {
        self.span.bytes()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.line(), self.column(), self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, " ({hint})"))
    }
}
