//! How the tick's reasoning is watched. An observer is told, and can change nothing.

use super::{Reader, Scope};
use crate::base::{EntityId, Span};
use crate::map::Cell;
use crate::program::Boost;
use crate::world::StackId;

pub trait Observer {
    /// Whether to be told about an entity. Nothing below is called for the others.
    fn watches(&self, _entity: EntityId) -> bool {
        false
    }

    /// The same for `statement` alone.
    fn watches_statements(&self, entity: EntityId) -> bool {
        self.watches(entity)
    }

    /// A `boost` line was read; `given` is its amount if its condition held.
    fn boost(&mut self, _actor: EntityId, _stack: StackId, _boost: &Boost, _given: Option<f64>) {}

    /// A stack was scored: its priority, and that with its boosts added.
    fn score(&mut self, _actor: EntityId, _stack: StackId, _priority: f64, _total: f64) {}

    fn sight(&mut self, _viewer: EntityId, _target: EntityId, _verdict: Verdict) {}

    /// A statement is about to run.
    fn statement(&mut self, _reader: Reader, _scope: &Scope, _span: Span) {}
}

pub struct Unobserved;

impl Observer for Unobserved {}

/// Whether something is seen, or else the first check that it fails.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Seen,
    OutOfRange {
        range: f64,
    },
    OutsideCone,
    /// Above or below the cone.
    OutsideHeight,
    Hidden {
        by: Cell,
    },
}
