//! Starting a run, and changing it.

use glassmind::{Body, EntityId, Input, InputError, Program, World};
use glassmind_lang::renames::Renames;
use glassmind_studio::debug::{Lookout, Tripwire};
use glassmind_studio::lab::read_seeds;
use glassmind_studio::timeline::Timeline;

use super::{Debugger, Journal, Model, Source};

impl Model {
    /// The seed of the run that is shown.
    pub fn seed(&self) -> u64 {
        self.world().state().seed
    }

    /// The seed that the user gave this run in place of the text's, if any.
    pub fn own_seed(&self) -> Option<u64> {
        let of_text = self.timeline.first().program().code().seed;
        Some(self.seed()).filter(|&seed| seed != of_text && self.applied.code().seed == of_text)
    }

    pub(super) fn reseed(&mut self, typed: &str) {
        match read_seeds(typed).as_deref() {
            Ok(&[seed]) => {
                self.end_visit();
                self.restart_with(&self.applied.clone(), seed);
            }
            _ => self.complain(format!("`{}` is not a seed: type a whole number.", typed.trim())),
        }
    }

    /// A recording goes back to its first moment, and is not lost.
    pub(super) fn reset(&mut self) {
        match self.timeline.followed() {
            Some(_) => self.seek(0),
            None => self.restart(&self.applied.clone()),
        }
    }

    /// A seed of the user's lasts until the text is given another.
    pub(super) fn restart(&mut self, program: &Program) {
        self.end_visit();
        let of_text = program.code().seed;
        let own = self.own_seed().filter(|_| self.applied.code().seed == of_text);
        self.restart_with(program, own.unwrap_or(of_text));
    }

    fn restart_with(&mut self, program: &Program, seed: u64) {
        // A lesson describes a world that has just begun.
        let is_lesson = matches!(self.document.source, Source::Lesson(_));
        let memories = self.memories_for(program).filter(|_| !is_lesson);
        self.applied = program.clone();
        self.start(World::with_seed(program, seed));
        self.load_memories(memories);
    }

    /// Shows a new run, with the same actors selected and pinned if they are still there.
    pub(super) fn start(&mut self, world: World) {
        let renames = Renames::between(self.world().program().project(), world.program().project());
        let heir = |id: &EntityId| {
            let name = &self.timeline.world().state().entities[*id].name;
            Some(world.entity(renames.of(name).as_deref().unwrap_or(name))?.id())
        };
        let pinned = self.debugger.pinned.iter().filter_map(heir).collect();
        let first = world.entities().find(is_npc).or(world.entities().next());
        self.selected = self.selected.as_ref().and_then(heir).or(first.map(Body::id));
        self.debugger = Debugger { pinned, ..self.debugger.take_settings() };
        self.journal = Journal::default();
        self.journal.record(&world, self.selected);
        (self.timeline, self.replay) = (Timeline::new(world), None);
        (self.trace, self.steered, self.tool, self.is_steering) = (None, None, None, false);
        self.playback.settle();
    }

    /// Says whether the world took it. If not, the user is told why.
    pub(super) fn input(&mut self, input: Input) -> bool {
        let result = self.try_input(input);
        result.map_err(|error| self.complain(error.to_string())).is_ok()
    }

    /// Makes an input of the user's.
    pub(super) fn try_input(&mut self, input: Input) -> Result<(), InputError> {
        if self.timeline.shows_past() {
            // The present is about to be replaced.
            self.keep_memories();
        }
        let is_edit = input.is_edit();
        if matches!(input, Input::Remember { .. }) {
            self.shelf.protect();
        }
        self.log_input(input)?;
        if is_edit {
            self.applied = self.world().program().clone();
        }
        Ok(())
    }

    pub(super) fn log_input(&mut self, input: Input) -> Result<(), InputError> {
        let is_edit = input.is_edit();
        let mut tripwire = Tripwire::new(self.world(), self.selected, &self.debugger.breakpoints);
        let mut lookout = Lookout::new(None, &self.debugger.armed.lines);
        self.timeline.apply_with(input, &mut lookout)?;
        tripwire.check(self.timeline.world());
        if let Some(hit) = lookout.hit.or(tripwire.hit) {
            self.halt(Some(format!("Stopped: {}.", hit.sentence)));
        }
        // It would point into the old text.
        self.trace.take_if(|_| is_edit);
        (self.playback.seeking, self.keeper.has_input) = (None, true);
        self.journal.cut_after(self.timeline.world().tick());
        self.debugger.chronicle.cut_after(self.timeline.world().tick());
        self.journal.record(self.timeline.world(), self.selected);
        self.timeline.leave_recording();
        Ok(())
    }

    /// Tells of the inputs that a branch could not replay.
    pub(super) fn report_misses(&mut self) {
        if let Some(why) = self.timeline.take_misses().pop() {
            self.complain(format!("One of your later inputs is left out, since {why}."));
        }
    }
}

pub fn is_npc(body: &Body) -> bool {
    body.is_creature() && !body.is_player()
}
