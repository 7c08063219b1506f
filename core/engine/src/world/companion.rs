//! What a `meanwhile` line runs. It is a stack that is never scored, and comes after its owner's.

use super::StackId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Companion {
    /// The stack whose ticks it runs in. That is its owner's, unless its owner is a companion too.
    pub host: StackId,
    pub post: Post,
    pub bond: Bond,
    /// Whether it has turned the head, which then stays so for as long as it runs.
    pub holds_head: bool,
}

/// A `meanwhile` line of one running goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Post {
    pub owner: StackId,
    pub depth: u16,
    /// Whether it is a line of the state that the goal is in, and not of the whole goal.
    pub is_of_state: bool,
    /// Which of the `meanwhile` lines there it is.
    pub line: u32,
}

/// A companion that has ended stays as a dropped stack until its bond is cut, so that its line does
/// not start it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bond {
    Held,
    /// Its owner has started afresh, and may now give it other arguments.
    Stale,
    Cut,
}
