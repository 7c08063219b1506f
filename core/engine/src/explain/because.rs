//! The unit of an explanation.

use glassmind_lang::base::Span;

/// A sentence, with what it rests on.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Because {
    /// With `backticks` round code.
    pub text: String,
    /// Whether it answers yes or no. None for a plain fact.
    pub is_yes: Option<bool>,
    pub span: Option<Span>,
    /// The tick of the sighting, memory or failure behind it.
    pub tick: Option<u64>,
    pub details: Vec<Because>,
}

impl Because {
    pub fn fact(text: String, span: Option<Span>) -> Self {
        Self { text, span, ..Self::default() }
    }
}
