//! How a `best` came out. It serves only to explain: no rule reads it, and no hash covers it.

use std::sync::Arc;

use glassmind_lang::base::{Span, Text};
use glassmind_lang::program::Value;
use serde::{Deserialize, Serialize};

use super::StackId;

#[derive(Clone, Debug)]
pub struct Ranking {
    /// None for one in the body, as in a handler's `pursue`.
    pub stack: Option<StackId>,
    pub source: Text,
    /// None once it has been through a save or an edit.
    pub span: Option<Span>,
    pub tick: u64,
    /// How many candidates there were. `entries` has the best of them, if they were very many.
    pub count: usize,
    pub entries: Arc<[(Value, Standing)]>,
}

/// How one candidate fared. Each text is the part of the `best` that left it out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Scored(f64),
    /// With what its left side came to, if it compares numbers.
    Failed(Text, Option<f64>),
    MetNone(Text),
}

impl Standing {
    pub fn score(&self) -> Option<f64> {
        if let Self::Scored(score) = self { Some(*score) } else { None }
    }

    /// The highest score comes first, and those without one last.
    pub fn rank(&self, other: &Self) -> std::cmp::Ordering {
        other.score().partial_cmp(&self.score()).unwrap_or(std::cmp::Ordering::Equal)
    }
}

impl Ranking {
    pub(crate) fn replaces(&self, other: &Self) -> bool {
        self.stack == other.stack && self.source == other.source
    }
}
