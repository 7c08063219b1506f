use super::{Body, Program};
use crate::base::EntityId;
use crate::eval::{Observer, Reader, Stage, Unobserved};
use crate::save;
use crate::sim::{self, BUILTINS, Input, InputError, Ticker};
use crate::world::{Event, State};

/// A running scenario. A clone runs on by itself, exactly as the original would.
#[derive(Debug)]
pub struct World {
    pub(crate) program: Program,
    pub(crate) state: State,
    events: Vec<Event>,
    ticker: Ticker,
}

impl World {
    /// The world before its first tick, with the scenario's own seed.
    pub fn new(program: &Program) -> Self {
        Self::with_seed(program, program.0.seed)
    }

    /// The world before its first tick, with another seed.
    pub fn with_seed(program: &Program, seed: u64) -> Self {
        let mut world = Self::from_state(program.clone(), State::empty(&program.0, seed));
        world.on_stage(&mut Unobserved, |stage, _| sim::populate(stage));
        world
    }

    /// Runs one tick: a tenth of a second.
    pub fn step(&mut self) {
        self.step_with(&mut Unobserved);
    }

    /// Makes a change from outside, between two ticks.
    pub fn apply(&mut self, input: &Input) -> Result<(), InputError> {
        match input {
            Input::Edit(text) => self.edit(text),
            Input::Memories(text) => self.on_stage(&mut Unobserved, |stage, _| {
                save::load_memories(stage, text.as_deref()).map_err(InputError::Refused)
            }),
            _ => self.on_stage(&mut Unobserved, |stage, _| sim::apply(stage, input)),
        }
    }

    /// The persistent memory, as text to keep and to give a later world with [`Input::Memories`].
    /// `None` if there is none.
    pub fn memories(&self) -> Option<String> {
        save::write_memories(self.read())
    }

    fn edit(&mut self, text: &str) -> Result<(), InputError> {
        let program = Program::compile(text).map_err(|error| InputError::Invalid(error.0))?;
        (self.state, self.events) =
            save::edit(&self.program.0, &self.state, &program.0).map_err(InputError::Refused)?;
        self.program = program;
        Ok(())
    }

    /// What happened in the last step or input, or else as the world was made.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// One of this world's [`events`](Self::events) as an English sentence. The wording may change.
    pub fn describe(&self, event: &Event) -> String {
        self.read().describe().sentence(event)
    }

    /// How many ticks have run. Skipped time is not counted.
    pub fn tick(&self) -> u64 {
        self.state.step
    }

    /// A digest of the whole state. Two worlds of one scenario that agree on it behave alike from
    /// here on. It is comparable across platforms, but not across releases.
    pub fn hash(&self) -> u64 {
        save::hash(&self.program.0, &self.state)
    }

    /// The scenario, as last edited.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// Every creature and thing in the world, oldest first.
    pub fn entities(&self) -> impl Iterator<Item = Body<'_>> {
        self.state.entities.present().map(|entity| Body { program: &self.program.0, entity })
    }

    /// The entity with a name, in any letter case, unless it has left the world.
    pub fn entity(&self, name: &str) -> Option<Body<'_>> {
        self.get(self.state.entities.find(name)?.id)
    }

    /// The entity with an id, unless it has left the world.
    pub fn get(&self, id: EntityId) -> Option<Body<'_>> {
        let entity = &self.state.entities[id];
        entity.is_present().then(|| Body { program: &self.program.0, entity })
    }
}

impl World {
    pub(crate) fn from_state(program: Program, state: State) -> Self {
        Self { program, state, events: Vec::new(), ticker: Ticker::default() }
    }

    /// Starts a fresh list of events, and lends the world to `change`.
    pub(crate) fn on_stage<T>(
        &mut self,
        observer: &mut dyn Observer,
        change: impl FnOnce(&mut Stage, &mut Ticker) -> T,
    ) -> T {
        self.events.clear();
        let Self { program, state, events, ticker } = self;
        change(
            &mut Stage { program: &program.0, state, events, observer, builtins: BUILTINS },
            ticker,
        )
    }

    pub(crate) fn step_with(&mut self, observer: &mut dyn Observer) {
        self.on_stage(observer, |stage, ticker| ticker.tick(stage));
    }

    pub(crate) fn read(&self) -> Reader<'_> {
        self.state.budget.begin_tick();
        Reader { program: &self.program.0, state: &self.state, builtins: BUILTINS }
    }

    #[cfg(feature = "unstable")]
    #[doc(hidden)]
    pub fn reader(&self) -> Reader<'_> {
        self.read()
    }

    #[cfg(feature = "unstable")]
    #[doc(hidden)]
    pub fn step_observed(&mut self, observer: &mut dyn Observer) {
        self.step_with(observer);
    }

    /// Restores a save in the sandbox, where there is no game to carry out goals or move bodies.
    #[cfg(feature = "unstable")]
    #[doc(hidden)]
    pub fn resume(saved: &str) -> Result<Self, String> {
        let mut world = Self::restore(saved).map_err(|error| error.to_string())?;
        world.state.game.goals.clear();
        world.state.game.bodies.clear();
        Ok(world)
    }
}

/// The clone has no [`events`](World::events) until it is stepped.
impl Clone for World {
    fn clone(&self) -> Self {
        Self::from_state(self.program.clone(), self.state.clone())
    }
}
