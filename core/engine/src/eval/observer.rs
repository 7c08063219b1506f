//! How the tick's reasoning is watched. An observer is told, and can change nothing.

use super::{Reader, Scope};
use crate::world::{Stack, StackId};
use glassmind_lang::base::{EntityId, Span};
use glassmind_lang::map::Cell;
use glassmind_lang::program::Boost;

pub trait Observer {
    /// Whether to be told about an entity. Nothing below is called for the others.
    fn watches(&self, _entity: EntityId) -> bool {
        false
    }

    /// The same for `statement` alone.
    fn watches_statements(&self, entity: EntityId) -> bool {
        self.watches(entity)
    }

    /// A viewer looks round. `screens` are the things that block sight, by cell.
    fn look(&mut self, _reader: Reader, _viewer: EntityId, _screens: &[(Cell, EntityId)]) {}

    /// A `boost` line was read; `given` is its amount if its condition held.
    fn boost(&mut self, _reader: Reader, _scope: &Scope, _boost: &Boost, _given: Option<f64>) {}

    /// A stack was scored, with the boosts just read. It has no total if one of them erred.
    fn score(&mut self, _actor: EntityId, _stack: &Stack, _total: Option<f64>, _claim: Claim) {}

    /// A stack has had its turn.
    fn turn(&mut self, _actor: EntityId, _stack: StackId, _turn: Turn) {}

    /// The tick is over, and whatever follows is the work of an input.
    fn end_of_tick(&mut self) {}

    /// A statement is about to run.
    fn statement(&mut self, _reader: Reader, _scope: &Scope, _span: Span) {}
}

pub struct Unobserved;

impl Observer for Unobserved {}

/// Of equal scores, the higher claim wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    Idle,
    Waiting,
    RanLastTick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Spent,
    /// It slept or ended, and the next stack may run.
    GivenUp,
}
