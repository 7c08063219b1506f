//! Why a map was refused.

use std::fmt;

use glassmind_lang::base::words::shorten;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub file: String,
    /// The line and column, where one place is at fault.
    pub place: Option<(u32, u32)>,
    pub message: String,
}

impl Problem {
    pub(super) fn new(file: &str, message: impl Into<String>) -> Self {
        Self { file: file.into(), place: None, message: message.into() }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (line, column) = self.place.unwrap_or((1, 1));
        write!(f, "{}:{line}:{column}: error: {}", self.file, self.message)
    }
}

/// A name from a file, made fit for a message.
pub(super) fn quoted(name: &str) -> String {
    format!("`{}`", shorten(name, 100).replace(char::is_control, " ").replace('`', "'"))
}

/// `a`, `b` and 3 more.
pub(super) fn listed<T: AsRef<str>>(names: impl IntoIterator<Item = T>, most: usize) -> String {
    let mut names = names.into_iter();
    let mut shown: Vec<_> = names.by_ref().take(most).map(|name| quoted(name.as_ref())).collect();
    let last = match names.count() {
        0 => shown.pop().unwrap_or_else(|| "none".into()),
        more => format!("{more} more"),
    };
    if shown.is_empty() { last } else { format!("{} and {last}", shown.join(", ")) }
}
