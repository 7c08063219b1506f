use std::fmt;

use glassmind_lang::base::Sorting;

/// What is wrong, and on which line of the lesson's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub line: u32,
    pub message: String,
    /// The blank whose answer it is in.
    pub blank: Option<String>,
}

impl Mistake {
    pub(super) fn new(line: u32, message: impl Into<String>) -> Self {
        Self { line, message: message.into(), blank: None }
    }

    /// By line, and each once: steps that share a scenario share its mistakes.
    pub(super) fn in_order(mut mistakes: Vec<Self>) -> Vec<Self> {
        mistakes.order_by(|a, b| (a.line, &a.message).cmp(&(b.line, &b.message)));
        mistakes.dedup();
        mistakes
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}
