//! A run that can be gone back through: its inputs, and snapshots to replay them from.

mod compare;
mod trace;

pub use compare::difference;
pub use trace::{Score, Statement, Term, Trace};

use crate::api::World;
use crate::base::{EntityId, time};
use crate::eval::{Observer, Unobserved};
use crate::sim::{Input, InputError};

/// Snapshots take at most about this many bytes. Past it they are thinned out.
pub const SNAPSHOT_BYTES: usize = 128 << 20;
const FIRST_INTERVAL: u64 = 20;
/// A question about the past may re-run this many ticks of one entity, or fewer of more.
const RERUN_BUDGET: u64 = 100_000;

/// An input, and how many ticks had run when it was made.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Stamped {
    pub step: u64,
    pub input: Input,
}

/// A world, and how many of the logged inputs it has had.
#[derive(Clone)]
struct Moment {
    world: World,
    inputs: usize,
}

#[derive(Clone)]
pub struct Timeline {
    now: Moment,
    /// The future that the last input in the past replaced, and the tick of that input.
    old: Option<(Box<Timeline>, u64)>,
    inputs: Vec<Stamped>,
    /// The moment before the last input, if that was an edit of the text.
    before_edit: Option<Box<Moment>>,
    /// Each is taken straight after a tick, before any input of that step.
    snapshots: Vec<(Shared, usize)>,
    interval: u64,
    end: u64,
}

/// Two branches keep one copy of the past that they have in common.
type Shared = std::rc::Rc<Moment>;

impl Moment {
    /// Applies the next logged input, if it is of this step.
    fn replay_input(&mut self, inputs: &[Stamped]) -> bool {
        let due = inputs.get(self.inputs).filter(|next| next.step == self.world.tick());
        // Only accepted inputs are logged, and the same world accepts them again.
        due.map(|next| (self.world.apply(&next.input), self.inputs += 1)).is_some()
    }
}

impl Timeline {
    pub fn new(world: World) -> Self {
        let (end, now) = (world.tick(), Moment { world, inputs: 0 });
        let snapshots = vec![(now.clone().into(), size(&now.world))];
        Self {
            now,
            old: None,
            inputs: Vec::new(),
            before_edit: None,
            snapshots,
            interval: FIRST_INTERVAL,
            end,
        }
    }

    pub fn world(&self) -> &World {
        &self.now.world
    }

    /// The world that the run began with, before any input.
    pub fn first(&self) -> &World {
        &self.snapshots[0].0.world
    }

    pub fn start(&self) -> u64 {
        self.first().tick()
    }

    /// The latest tick that has been reached.
    pub fn end(&self) -> u64 {
        self.end
    }

    pub fn inputs(&self) -> &[Stamped] {
        &self.inputs
    }

    /// Runs a tick, and then the inputs that were logged after it. `on_events` is called after each.
    pub fn step(&mut self, observer: &mut dyn Observer, mut on_events: impl FnMut(&World)) {
        self.now.world.step_with(observer);
        on_events(&self.now.world);
        if self.now.world.tick() > self.end {
            self.end = self.now.world.tick();
            self.take_snapshot();
        }
        while self.now.replay_input(&self.inputs) {
            on_events(&self.now.world);
        }
    }

    /// Applies and logs an input. In the past, that starts a branch, and what came after becomes
    /// the old run.
    pub fn apply(&mut self, input: Input) -> Result<(), InputError> {
        let step = self.now.world.tick();
        let before = (step < self.end).then(|| self.now.clone());
        let before_edit = matches!(input, Input::Edit(_)).then(|| self.now.clone().into());
        self.now.world.apply(&input)?;
        self.before_edit = before_edit;
        if let Some(now) = before {
            let (inputs, snapshots) = (self.inputs.clone(), self.snapshots.clone());
            self.old = Some((
                Box::new(Self { now, old: None, inputs, before_edit: None, snapshots, ..*self }),
                step,
            ));
        }
        self.inputs.truncate(self.now.inputs);
        self.inputs.push(Stamped { step, input });
        self.now.inputs += 1;
        self.snapshots.retain(|(snapshot, _)| snapshot.world.tick() <= step);
        self.end = step;
        Ok(())
    }

    /// Takes back an edit of the text that nothing has followed, so that a number that is dragged
    /// through many values in one tick leaves one input.
    pub fn retract_edit(&mut self) {
        let is_last =
            |before: &Moment| before.world.tick() == self.end && self.now.world.tick() == self.end;
        if let Some(before) = self.before_edit.take().filter(|before| is_last(before)) {
            self.inputs.truncate(before.inputs);
            self.now = *before;
        }
    }

    /// The old run at this same tick, and the tick at which this one left it.
    pub fn old_run(&self) -> Option<(&World, u64)> {
        self.old.as_ref().map(|(old, parted)| (old.world(), *parted))
    }

    pub fn forget_old_run(&mut self) {
        self.old = None;
    }

    /// Brings the old run to the tick that this one is at.
    pub fn align_old_run(&mut self) {
        if let Some((old, _)) = &mut self.old {
            old.seek(self.now.world.tick());
        }
    }

    /// The tick at which the clock showed a time, if that was in this run.
    pub fn tick_at(&self, clock: crate::world::Moment) -> Option<u64> {
        let first = &self.first().state;
        let mut tick = first.step + u64::try_from(clock).ok()?.checked_sub(first.clock)?;
        for Stamped { step, input } in &self.inputs {
            if let Input::Skip(seconds) = input
                && tick > *step
            {
                tick = tick.saturating_sub(time::ticks(*seconds)).max(*step);
            }
        }
        Some(tick)
    }

    /// Jumps to the closest known moment that is not after `tick`. Stepping on from there can be
    /// spread over several frames.
    pub fn rewind_toward(&mut self, tick: u64) {
        let snapshot = self.snapshot_at(tick);
        if !(snapshot.world.tick()..=tick).contains(&self.now.world.tick()) {
            self.now = snapshot.clone();
            while self.now.replay_input(&self.inputs) {}
        }
    }

    pub fn seek(&mut self, tick: u64) {
        self.rewind_toward(tick);
        while self.now.world.tick() < tick {
            self.step(&mut Unobserved, |_| {});
        }
    }

    /// Runs the last tick again on a copy, to see an actor's reasoning in it.
    /// None also if the text has been edited since, as the trace would point into the old text.
    pub fn trace(&self, actor: EntityId) -> Option<Trace> {
        // A replayed edit is compiled afresh, so it is the texts that are compared.
        let (mut last, text) = (None, self.now.world.program().text());
        self.rerun(1, actor, |world, trace| {
            last = (world.program().text() == text).then_some(trace);
        });
        last
    }

    /// Runs the last few ticks again on a copy, and shows `each` the world and an actor's reasoning
    /// after every one. It does nothing if the world is so large that this would hold up the page.
    pub fn rerun(&self, ticks: u64, actor: EntityId, mut each: impl FnMut(&World, Trace)) {
        let (now, from) =
            (self.now.world.tick(), self.now.world.tick().saturating_sub(ticks).max(self.start()));
        let snapshot = self.snapshot_at(from);
        if (now - snapshot.world.tick()) * snapshot.world.state.entities.all().len() as u64
            > RERUN_BUDGET
        {
            return;
        }
        let mut copy = snapshot.clone();
        while copy.world.tick() < now {
            while copy.replay_input(&self.inputs) {}
            if copy.world.tick() < from {
                copy.world.step();
            } else {
                let mut trace = Trace::of(actor);
                copy.world.step_with(&mut trace);
                each(&copy.world, trace);
            }
        }
    }

    /// Roughly what its snapshots take.
    pub fn snapshot_bytes(&self) -> usize {
        self.snapshots.iter().map(|(_, size)| size).sum()
    }

    fn snapshot_at(&self, tick: u64) -> &Moment {
        let later = self.snapshots.partition_point(|(snapshot, _)| snapshot.world.tick() <= tick);
        &self.snapshots[later.saturating_sub(1)].0
    }

    fn take_snapshot(&mut self) {
        if self.end.is_multiple_of(self.interval) {
            self.snapshots.push((self.now.clone().into(), size(&self.now.world)));
        }
        while self.snapshots.len() > 2 && self.snapshot_bytes() > SNAPSHOT_BYTES {
            self.interval *= 2;
            let (start, interval) = (self.start(), self.interval);
            self.snapshots.retain(|(snapshot, _)| {
                snapshot.world.tick() == start || snapshot.world.tick().is_multiple_of(interval)
            });
        }
    }
}

/// Roughly how many bytes a copy of a world takes.
fn size(world: &World) -> usize {
    let parts = |entity: &crate::world::Entity| {
        let facts: usize =
            entity.memory.dossiers.values().map(|dossier| 3 + dossier.facts.len()).sum();
        let frames: usize = entity.mind.stacks.iter().map(|stack| 5 + 8 * stack.frames.len()).sum();
        entity.in_sight.len() + entity.memory.tracks.len() + entity.vars.len() + facts + frames
    };
    world
        .state
        .entities
        .all()
        .iter()
        .map(|entity| size_of_val(entity) + 48 * parts(entity))
        .sum::<usize>()
        + 1024
}
