use std::mem::take;

use super::{Body, Detail};
use crate::eval::{Account, Meter, Observer, Reader, Stage, Unobserved};
use crate::recording::Tap;
use crate::save;
use crate::sim::{self, BUILTINS, Input, InputError, Ticker};
use crate::world::{Caches, Event, State};
use glassmind_lang::Program;
use glassmind_lang::base::{EntityId, Project};

/// A running scenario. A clone runs on by itself, exactly as the original would.
#[derive(Debug)]
pub struct World {
    pub(crate) program: Program,
    pub(crate) state: State,
    caches: Caches,
    events: Vec<Event>,
    /// For the first of `events`, if the text has been edited since they happened.
    worded: Vec<Worded>,
    ticker: Ticker,
    pub(super) recorder: Option<Box<dyn Tap>>,
}

// A game may step a world on any thread, and read it from many.
const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<World>();
};

/// An event refers to the scenario's code, so it is put into words before an edit replaces that.
#[derive(Debug)]
pub(super) struct Worded {
    sentence: String,
    pub detail: Option<Detail>,
}

impl World {
    /// The world before its first tick, with the scenario's own seed.
    pub fn new(program: &Program) -> Self {
        Self::with_seed(program, program.code().seed)
    }

    /// The world before its first tick, with another seed.
    pub fn with_seed(program: &Program, seed: u64) -> Self {
        let mut world = Self::from_state(program.clone(), State::empty(program.code(), seed));
        world.on_stage(&mut Unobserved, |stage, _| sim::populate(stage));
        world
    }

    /// Runs one tick: a tenth of a second.
    pub fn step(&mut self) {
        self.step_with(&mut Unobserved);
    }

    /// Makes a change from outside, between two ticks, and adds what came of it to the
    /// [`events`](Self::events). One that is refused changes nothing.
    pub fn apply(&mut self, input: &Input) -> Result<(), InputError> {
        if input.is_edit() {
            self.word_events();
        }
        self.apply_with(input, &mut Unobserved)
    }

    fn apply_with(&mut self, input: &Input, observer: &mut dyn Observer) -> Result<(), InputError> {
        let (mut events, worded) = (take(&mut self.events), take(&mut self.worded));
        let result = self.change(input, observer);
        events.append(&mut self.events);
        (self.events, self.worded) = (events, worded);
        if let (Some(recorder), Ok(())) = (&mut self.recorder, &result) {
            recorder.after_input(&self.program, &self.state, input);
        }
        result
    }

    fn change(&mut self, input: &Input, observer: &mut dyn Observer) -> Result<(), InputError> {
        match input {
            Input::Edit(text) => self.edit(&self.program.project().with_text(text)),
            Input::EditProject(project) => self.edit(project),
            Input::Memories(text) => self.on_stage(&mut Unobserved, |stage, _| {
                save::load_memories(stage, text.as_deref()).map_err(InputError::refused)
            }),
            _ => self.on_stage(observer, |stage, _| sim::apply(stage, input)),
        }
    }

    /// The persistent memory, as text to keep and to give a later world with [`Input::Memories`].
    /// `None` if there is none. It includes what this world was given of and about those that it lacks.
    pub fn memories(&self) -> Option<String> {
        save::write_memories(self.reader())
    }

    fn edit(&mut self, project: &Project) -> Result<(), InputError> {
        let program = Program::compile_project(project)
            .map_err(|error| InputError::Invalid(error.diagnostics().to_vec()))?;
        (self.state, self.events) = save::edit(self.program.code(), &self.state, program.code())
            .map_err(InputError::refused)?;
        self.caches = Caches::of(program.code(), &self.state);
        self.program = program;
        Ok(())
    }

    /// What happened in the last step, or else as the world was made, and then in each input since.
    /// Only a step clears them, so reading just before each step misses none.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// One of this world's [`events`](Self::events) as an English sentence. The wording may change.
    pub fn describe(&self, event: &Event) -> String {
        match self.worded(event) {
            Some(worded) => worded.sentence.clone(),
            None => self.reader().describe().sentence(event),
        }
    }

    fn word_events(&mut self) {
        let word = |event| Worded { sentence: self.describe(event), detail: self.detail(event) };
        let more: Vec<_> = self.events[self.worded.len()..].iter().map(word).collect();
        self.worded.extend(more);
    }

    pub(super) fn worded(&self, event: &Event) -> Option<&Worded> {
        self.worded.get(self.events.element_offset(event)?)
    }

    /// How many ticks have run. Skipped time is not counted.
    pub fn tick(&self) -> u64 {
        self.state.step
    }

    /// A digest of the whole state. Two worlds of one scenario that agree on it behave alike from
    /// here on. It is comparable across platforms, but not across releases.
    pub fn hash(&self) -> u64 {
        save::hash(self.program.code(), &self.state)
    }

    /// The scenario, as last edited.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// Every creature and thing in the world, oldest first.
    pub fn entities(&self) -> impl Iterator<Item = Body<'_>> {
        self.state.entities.present().map(|entity| Body { program: self.program.code(), entity })
    }

    /// The entity with a name, in any letter case, unless it has left the world.
    pub fn entity(&self, name: &str) -> Option<Body<'_>> {
        self.get(self.state.entities.find(name)?.id)
    }

    /// The entity with an id, unless it has left the world.
    pub fn get(&self, id: EntityId) -> Option<Body<'_>> {
        let entity = &self.state.entities[id];
        entity.is_present().then(|| Body { program: self.program.code(), entity })
    }
}

impl World {
    pub(crate) fn from_state(program: Program, state: State) -> Self {
        let caches = Caches::of(program.code(), &state);
        Self {
            program,
            state,
            caches,
            events: Vec::new(),
            worded: Vec::new(),
            ticker: Ticker::default(),
            recorder: None,
        }
    }

    /// Starts a fresh list of events, and lends the world to `change`, which no recorder notes.
    #[doc(hidden)]
    pub fn on_stage<T>(
        &mut self,
        observer: &mut dyn Observer,
        change: impl FnOnce(&mut Stage, &mut Ticker) -> T,
    ) -> T {
        self.events.clear();
        self.worded.clear();
        let Self { program, state, caches, events, ticker, .. } = self;
        let mut stage = Stage::new(program.code(), state, caches, events, observer, BUILTINS);
        let result = change(&mut stage, ticker);
        stage.keep_rankings();
        result
    }

    /// Like [`apply`](Self::apply), for a host that has already read the earlier events: an input
    /// that is accepted leaves only its own.
    #[doc(hidden)]
    pub fn apply_alone(
        &mut self,
        input: &Input,
        observer: &mut dyn Observer,
    ) -> Result<(), InputError> {
        let earlier = self.events.len();
        self.apply_with(input, observer)?;
        self.events.drain(..earlier);
        self.worded.clear();
        Ok(())
    }

    #[doc(hidden)]
    pub fn step_with(&mut self, observer: &mut dyn Observer) {
        self.on_stage(observer, |stage, ticker| ticker.tick(stage));
        observer.end_of_tick();
        if let Some(recorder) = &mut self.recorder {
            recorder.after_tick(&self.program, &self.state);
        }
    }

    /// Runs one tick, and adds what each part of it cost to the meter.
    #[doc(hidden)]
    pub fn step_metered(&mut self, meter: Meter) -> Meter {
        self.on_stage(&mut Unobserved, |stage, ticker| {
            stage.budget.meter = Some(meter.into());
            ticker.tick(stage);
            stage.budget.charge(Account::Scheduling);
            let mut meter = stage.budget.meter.take().expect("it was just set").into_inner();
            meter.pause();
            meter
        })
    }

    #[doc(hidden)]
    pub fn reader(&self) -> Reader<'_> {
        let Self { program, state, caches, .. } = self;
        Reader { program: program.code(), state, caches, builtins: BUILTINS, budget: None }
    }

    #[doc(hidden)]
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Drops the kept memory of and about those that it lacks, which changes nothing in a run.
    #[doc(hidden)]
    pub fn drop_unclaimed_memory(&mut self) {
        self.state.unclaimed = None;
    }

    /// Restores a save in the sandbox, where there is no game to carry out goals or move bodies.
    #[doc(hidden)]
    pub fn resume(saved: &str) -> Result<Self, String> {
        let mut world = Self::restore(saved).map_err(|error| error.to_string())?;
        world.state.game.goals.clear();
        world.state.game.bodies.clear();
        Ok(world)
    }
}

/// The clone has no [`events`](World::events) until it is stepped, and is not [recording](World::record).
impl Clone for World {
    fn clone(&self) -> Self {
        Self {
            program: self.program.clone(),
            state: self.state.clone(),
            caches: self.caches.clone(),
            events: Vec::new(),
            worded: Vec::new(),
            ticker: Ticker::default(),
            recorder: None,
        }
    }
}
