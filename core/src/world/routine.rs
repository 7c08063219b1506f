//! What an actor will do at the next tick, so long as nothing that it heeds has changed.

use crate::base::{Point, Ticks};
use crate::program::GoalId;

/// Most actors at most ticks only go on with a walk or a wait. This notes what that rests on, so
/// that a tick can check it without reading the stacks.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Routine {
    pub task: Task,
    /// When a stack wakes, or a time limit is up.
    pub until: Ticks,
    /// The index of the stack that spends the ticks.
    pub stack: usize,
    /// What asking the lines that are not cues would cost.
    pub cost: Cost,
    pub cues: [Option<Cue>; 4],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    Wait,
    Walk(Point),
    Forward,
    Turn,
}

/// Steps of the budget, by [`Line`].
pub type Cost = [u32; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Line {
    Boost,
    When,
}

/// A line whose condition reads the world, and what it gave.
#[derive(Clone, Copy, Debug)]
pub struct Cue {
    pub goal: GoalId,
    pub section: u8,
    pub line: Line,
    /// Among the section's lines of that sort.
    pub index: u8,
    /// The stack and depth of its frame, if it reads variables.
    pub frame: Option<(u8, u8)>,
    pub held: bool,
}
