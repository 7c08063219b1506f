//! Under load, costly turns wait for a later tick. None is ever cut short for what others have done.
//!
//! What a turn will cost is known only once it has run. So past the limit, the first turn from each
//! point in the code runs. If that one is costly, the others who stand at the same point wait, and
//! the first of them leads in the next tick. Everyone else carries on as usual.

use glassmind_lang::base::{EntityId, Id, SortedSet, limits};
use glassmind_lang::program::Compiled;

use crate::eval::{Account, Stage};
use crate::world::{Activity, Entity, Happening, Phase, Role};

/// One phase of one tick.
pub struct Queue {
    phase: Phase,
    /// The situations that have proved costly.
    costly: SortedSet<u64>,
    waiting: Vec<EntityId>,
}

impl Queue {
    pub fn open(stage: &Stage, phase: Phase) -> Self {
        stage.budget.begin_phase(Account::Scheduling);
        Self { phase, costly: SortedSet::new(), waiting: Vec::new() }
    }

    /// Who is to be served first.
    pub fn first(&self, stage: &Stage) -> EntityId {
        stage.state.first_in_line[self.phase as usize]
    }

    /// The index of every entity, in turn. One that is spawned on the way is not among them.
    pub fn order(&self, stage: &Stage) -> impl Iterator<Item = usize> + use<> {
        let all = stage.state.entities.all();
        let first = all.partition_point(|entity| entity.id < self.first(stage));
        (first..all.len()).chain(0..first)
    }

    /// Gives an entity its turn unless it must wait, and says whether it did. `errand` tells apart
    /// the turns that one entity may have in this phase.
    #[inline]
    pub fn serve(
        &mut self,
        stage: &mut Stage,
        id: EntityId,
        errand: impl FnOnce() -> u64,
        turn: impl FnOnce(&mut Stage),
    ) -> bool {
        let (before, entity) = (stage.budget.load(), &stage.state.entities[id]);
        let situation = (before > limits::LOAD_PER_PHASE && entity.role != Role::Player)
            .then(|| situation(stage.program, entity, errand()));
        if situation.is_some_and(|it| self.costly.contains(&it)) {
            self.waiting.push(id);
            return false;
        }
        turn(stage);
        if let Some(situation) = situation
            && stage.budget.load() - before > limits::LIGHT_TURN.into()
        {
            self.costly.insert(situation);
        }
        true
    }

    /// Gives those who were kept waiting.
    pub fn close(self, stage: &mut Stage) -> SortedSet<EntityId> {
        stage.state.first_in_line[self.phase as usize] =
            *self.waiting.first().unwrap_or(&EntityId(0));
        if !self.waiting.is_empty() {
            stage.emit(None, Happening::Postponed(self.phase, self.waiting.len()));
        }
        self.waiting.into()
    }
}

/// The same for any two who are about to run the same code.
#[cold]
fn situation(program: &Compiled, entity: &Entity, errand: u64) -> u64 {
    let mut digest = errand;
    let mut add = |part: usize| digest = (digest.rotate_left(23) ^ part as u64).wrapping_mul(MIX);
    add(program.kinds[entity.kind].lineage.last().map_or(0, |kind| kind.index()));
    for stack in entity.mind.live() {
        let outcome = stack.action.as_ref().and_then(|action| action.outcome.as_ref());
        add(outcome.map_or(1, |outcome| 2 + usize::from(outcome.is_ok())));
        for frame in &stack.frames {
            let is_pausing = matches!(
                frame.activity,
                Activity::Waiting { left: 1.. } | Activity::Leaving { left: 1.., .. }
            );
            // A save keeps a frame's op only if that is a stop.
            let stops = &program.goals[frame.goal].sections[frame.state].stops;
            let op = stops.iter().position(|stop| stop.op == frame.op).map_or(0, |stop| stop + 1);
            [frame.goal.index(), frame.state, op, is_pausing.into()].into_iter().for_each(&mut add);
        }
    }
    digest
}

const MIX: u64 = 0x9E37_79B9_7F4A_7C15;
