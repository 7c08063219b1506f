//! Watched expressions in the middle of a tick.

use super::Probe;
use crate::timeline::Timeline;
use glassmind::World;
use glassmind::eval::{Observer, Reader, Scope};
use glassmind_lang::base::{EntityId, Span};
use glassmind_lang::program::Value;

/// What each probe came to just before one of the statements that an actor ran in the last tick,
/// counted as its trace counts them. None if that tick cannot be run again.
pub fn read_before_statement(
    timeline: &Timeline,
    actor: EntityId,
    statement: usize,
    probes: &[Probe],
) -> Option<Vec<Result<Value, String>>> {
    let world = timeline.world();
    let mut copy = timeline
        .before_last_tick()
        .filter(|it| it.program().project() == world.program().project())?;
    let mut watcher =
        Watcher { world, actor, statements_left: Some(statement), probes, values: None };
    copy.step_with(&mut watcher);
    watcher.values
}

struct Watcher<'a> {
    world: &'a World,
    actor: EntityId,
    statements_left: Option<usize>,
    probes: &'a [Probe],
    values: Option<Vec<Result<Value, String>>>,
}

impl Observer for Watcher<'_> {
    fn watches_statements(&self, entity: EntityId) -> bool {
        entity == self.actor
    }

    fn statement(&mut self, reader: Reader, scope: &Scope, _: Span) {
        if self.statements_left == Some(0) {
            let read = |probe: &Probe| probe.read_through(reader, self.world, scope.me);
            self.values = Some(self.probes.iter().map(read).collect());
        }
        self.statements_left = self.statements_left.and_then(|left| left.checked_sub(1));
    }
}
