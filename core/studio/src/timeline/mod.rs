//! A run that can be gone back through: its inputs, and snapshots to replay them from.
//!
//! The *present* is the latest moment that it has reached. The moment that is *shown* may be any.

mod compare;
mod queue;
mod recorded;

pub use compare::difference;
pub use glassmind::explain::{Score, ScoreTerm, Statement, Trace};
pub use queue::Stamped;
pub use recorded::Recorded;

use queue::{Names, Queue};

use glassmind::World;
use glassmind::eval::{Observer, Unobserved};
use glassmind::sim::{Input, InputError};
use glassmind_lang::base::{EntityId, Person, time};

/// Snapshots take at most about this many bytes. Past it they are thinned out.
pub const SNAPSHOT_BYTES: usize = 128 << 20;
const FIRST_INTERVAL: u64 = 20;
/// A question about the past may re-run this many ticks of one entity, or fewer of more.
const RERUN_BUDGET: u64 = 100_000;

/// A world, and how many of the logged inputs it has had.
#[derive(Clone)]
struct Moment {
    world: World,
    inputs: usize,
    /// Only a recording can hold an input that does not fit.
    has_refused: bool,
}

#[derive(Clone)]
pub struct Timeline {
    /// The moment that is shown.
    now: Moment,
    /// Kept while an earlier moment is shown.
    present: Option<Shared>,
    /// The future that the last input in the past replaced, and the tick of that input.
    old: Option<(Box<Timeline>, u64)>,
    inputs: Vec<Stamped>,
    /// One for each of `inputs`.
    names: Vec<Names>,
    queue: Queue,
    /// Why each queued input that no longer fitted was left out.
    misses: Vec<String>,
    /// The moment before the last input, if that was an edit of the text.
    before_edit: Option<Box<Moment>>,
    /// Each is taken straight after a tick, before any input of that step.
    snapshots: Vec<(Shared, usize)>,
    interval: u64,
    end: u64,
    /// Its inputs are in the log before their ticks have been reached.
    recorded: Option<Recorded>,
}

/// Two branches keep one copy of the past that they have in common.
type Shared = std::rc::Rc<Moment>;

impl Moment {
    /// Applies the next logged input, if it is of this step.
    fn replay_input(&mut self, inputs: &[Stamped], observer: &mut dyn Observer) -> bool {
        let due = inputs.get(self.inputs).filter(|next| next.step == self.world.tick());
        let Some(Stamped { input, .. }) = due else { return false };
        self.has_refused |= self.world.apply_alone(input, observer).is_err();
        self.inputs += 1;
        true
    }
}

impl Timeline {
    pub fn new(world: World) -> Self {
        let (end, now) = (world.tick(), Moment { world, inputs: 0, has_refused: false });
        let snapshots = vec![(now.clone().into(), size(&now.world))];
        Self {
            now,
            present: None,
            old: None,
            inputs: Vec::new(),
            names: Vec::new(),
            queue: Queue::default(),
            misses: Vec::new(),
            before_edit: None,
            snapshots,
            interval: FIRST_INTERVAL,
            end,
            recorded: None,
        }
    }

    /// The world that is shown.
    pub fn world(&self) -> &World {
        &self.now.world
    }

    /// The latest world, whichever is shown.
    pub fn present(&self) -> &World {
        self.present.as_ref().map_or(&self.now.world, |present| &present.world)
    }

    pub fn shows_past(&self) -> bool {
        self.now.world.tick() < self.end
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

    /// The world straight after the first so many inputs.
    pub fn after_inputs(&self, count: usize) -> World {
        let Some(last) = self.inputs[..count].last() else { return self.first().clone() };
        let mut copy = self.snapshot_at(last.step).clone();
        while copy.inputs < count {
            if !copy.replay_input(&self.inputs, &mut Unobserved) {
                copy.world.step();
            }
        }
        copy.world
    }

    /// Runs a tick, and then the inputs that were logged or queued for after it. `on_events` is
    /// called after each.
    pub fn step(&mut self, observer: &mut dyn Observer, mut on_events: impl FnMut(&World)) {
        self.now.world.step_with(observer);
        on_events(&self.now.world);
        let is_new = self.now.world.tick() > self.end;
        if is_new {
            (self.end, self.present) = (self.now.world.tick(), None);
            self.take_snapshot();
        }
        let agreed = self.followed().filter(|_| is_new).map(|it| it.agrees_with(self.world()));
        self.replay_inputs(observer, &mut on_events);
        agreed.inspect(|&agreed| self.compare_with_game(agreed));
        while let Some(due) = self.queue.take_due(&self.now.world) {
            let input = due.map_err(|name| Person(&name).does("is not in this run"));
            match input
                .and_then(|input| self.make(input, observer).map_err(|error| error.to_string()))
            {
                Ok(()) => on_events(&self.now.world),
                Err(why) => self.misses.push(why),
            }
        }
    }

    /// A game may make thousands in a tick, so of those without events only the last is told of.
    fn replay_inputs(&mut self, observer: &mut dyn Observer, on_events: &mut dyn FnMut(&World)) {
        while self.now.replay_input(&self.inputs, observer) {
            let Moment { world, inputs, .. } = &self.now;
            let is_last = self.inputs.get(*inputs).is_none_or(|next| next.step != world.tick());
            if is_last || !world.events().is_empty() {
                on_events(world);
            }
        }
    }

    /// Applies and logs an input. In the past, that starts a branch, and what came after becomes
    /// the old run. Later inputs that this one does not replace are made again in their turn.
    pub fn apply(&mut self, input: Input) -> Result<(), InputError> {
        self.apply_with(input, &mut Unobserved)
    }

    /// The same, while an observer is shown the statements of a command.
    pub fn apply_with(
        &mut self,
        input: Input,
        observer: &mut dyn Observer,
    ) -> Result<(), InputError> {
        let (step, made) = (self.now.world.tick(), self.now.inputs);
        let has_future = self.shows_past() || made < self.inputs.len();
        let old = has_future.then(|| Self { old: None, ..self.clone() });
        let before = input.is_edit().then(|| self.now.clone().into());
        self.make(input.clone(), observer)?;
        if let Some(old) = old {
            let later = old.inputs[made..].iter().cloned().zip(old.names[made..].iter().cloned());
            self.queue.put_back(later, old.world());
            self.snapshots.retain(|(snapshot, _)| snapshot.world.tick() <= step);
            self.old = Some((old.into(), step));
        }
        self.queue.give_way_to(&input);
        (self.end, self.before_edit) = (step, before);
        Ok(())
    }

    /// Applies and logs an input at the present, and goes on showing the same tick.
    pub fn apply_at_present(&mut self, input: Input) -> Result<(), InputError> {
        let Some(present) = self.present.clone().filter(|_| self.shows_past()) else {
            return self.apply(input);
        };
        let shown = std::mem::replace(&mut self.now, Moment::clone(&present));
        let result = self.apply(input);
        self.present = Some(std::mem::replace(&mut self.now, shown).into());
        result
    }

    /// Makes an input the last in the log.
    fn make(&mut self, input: Input, observer: &mut dyn Observer) -> Result<(), InputError> {
        let names = queue::names(&self.now.world, &input);
        self.now.world.apply_alone(&input, observer)?;
        self.forget_inputs_from(self.now.inputs);
        self.inputs.push(Stamped { step: self.now.world.tick(), input });
        self.names.push(names);
        self.now.inputs += 1;
        Ok(())
    }

    fn forget_inputs_from(&mut self, count: usize) {
        self.inputs.truncate(count);
        self.names.truncate(count);
        (self.present, self.before_edit) = (None, None);
    }

    /// Has inputs made at their ticks, until the user takes over.
    pub fn schedule(&mut self, mut inputs: Vec<Stamped>) {
        let later = inputs.split_off(inputs.partition_point(|it| it.step <= self.end));
        inputs.into_iter().for_each(|due| _ = self.apply(due.input));
        self.queue.put_back(later.into_iter().map(|it| (it, Names::new())), &self.now.world);
    }

    /// How many of the old run's inputs, edits apart, this one has still to replay.
    pub fn inputs_to_replay(&self) -> usize {
        self.queue.waiting()
    }

    pub fn stop_replaying(&mut self) {
        self.queue.keep_only_edits();
    }

    /// Why inputs were left out of the replay, since this was last asked.
    pub fn take_misses(&mut self) -> Vec<String> {
        std::mem::take(&mut self.misses)
    }

    /// Takes back an edit of the text that nothing has followed, so that a number that is dragged
    /// through many values in one tick leaves one input.
    pub fn retract_edit(&mut self) {
        let is_last =
            |before: &Moment| before.world.tick() == self.end && self.now.world.tick() == self.end;
        if let Some(before) = self.before_edit.take().filter(|before| is_last(before)) {
            self.forget_inputs_from(before.inputs);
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
    pub fn tick_at(&self, clock: glassmind::world::Moment) -> Option<u64> {
        let first = self.first().state();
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
            let snapshot = snapshot.clone();
            let left = std::mem::replace(&mut self.now, snapshot);
            self.present.get_or_insert_with(|| left.into());
            while self.now.replay_input(&self.inputs, &mut Unobserved) {}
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
        let (mut last, text) = (None, self.now.world.program().project());
        self.rerun(1, actor, |world, trace| {
            last = (world.program().project() == text).then_some(trace);
        });
        last
    }

    /// Runs the last few ticks again on a copy, and shows `each` the world and an actor's reasoning
    /// after every one. It does nothing if the world is so large that this would hold up the page.
    pub fn rerun(&self, ticks: u64, actor: EntityId, mut each: impl FnMut(&World, Trace)) {
        let Some(mut copy) = self.copy_from(ticks) else { return };
        while copy.world.tick() < self.now.world.tick() {
            let mut trace = Trace::of(actor);
            copy.world.step_with(&mut trace);
            each(&copy.world, trace);
            while copy.replay_input(&self.inputs, &mut Unobserved) {}
        }
    }

    /// The world as the last tick found it, if there was one and it is not too large to run again.
    pub fn before_last_tick(&self) -> Option<World> {
        self.copy_from(1).map(|copy| copy.world).filter(|it| it.tick() < self.now.world.tick())
    }

    /// The run as it was so many ticks ago, after that moment's inputs.
    fn copy_from(&self, ticks_ago: u64) -> Option<Moment> {
        let now = self.now.world.tick();
        let from = now.saturating_sub(ticks_ago).max(self.start());
        let snapshot = self.snapshot_at(from);
        let entities = snapshot.world.state().entities.all().len() as u64;
        let mut copy =
            ((now - snapshot.world.tick()) * entities <= RERUN_BUDGET).then(|| snapshot.clone())?;
        loop {
            while copy.replay_input(&self.inputs, &mut Unobserved) {}
            if copy.world.tick() >= from {
                return Some(copy);
            }
            copy.world.step();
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
    size_with(world, size_of::<glassmind::world::Entity>())
}

/// The same, given what an entity takes without the lists that it owns.
pub(crate) fn size_with(world: &World, entity_bytes: usize) -> usize {
    let parts = |entity: &glassmind::world::Entity| {
        let facts: usize =
            entity.memory.dossiers.values().map(|dossier| 3 + dossier.facts.len()).sum();
        let frames: usize = entity.mind.stacks.iter().map(|stack| 5 + 8 * stack.frames.len()).sum();
        let ranks: usize = entity.mind.rankings.iter().map(|it| it.entries.len()).sum();
        entity.in_sight.len()
            + entity.memory.tracks.len()
            + entity.vars.len()
            + facts
            + frames
            + ranks
    };
    let entities = world.state().entities.all().iter().map(|it| entity_bytes + 48 * parts(it));
    let beliefs = world.state().beliefs.iter();
    let beliefs = beliefs.map(|it| it.patches.len() + 8 * it.front.len() + 16 * it.glances.len());
    entities.chain(beliefs).sum::<usize>() + 1024
}
