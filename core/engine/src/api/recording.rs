//! Recording a game, and what the page and the command read back.

use std::time::Duration;

use super::World;
use crate::recording::{self, Contents, Recorder, Unplayable};
use crate::sim::Input;
use glassmind_lang::Program;
use glassmind_lang::base::time;

impl World {
    /// Starts the flight recorder afresh. From now on [`recording`](Self::recording) reaches back at
    /// least as far as `keep`, or an hour if that is less.
    ///
    /// It changes nothing in the run. It holds four copies of the state and 64 MB of inputs at most,
    /// and reaches less far back if a game makes more. It stays with this world: a clone is not
    /// recording, and nor is a world that is restored.
    ///
    /// ```
    /// # use glassmind::{Program, World};
    /// # let mut world = World::new(&Program::compile("map open 4 by 4")?);
    /// world.record(std::time::Duration::from_mins(5));
    /// world.step();
    /// let file: Vec<u8> = world.recording().unwrap();
    /// # Ok::<(), glassmind::CompileError>(())
    /// ```
    pub fn record(&mut self, keep: Duration) {
        let reach = time::ticks(keep.as_secs_f64());
        self.recorder = Some(Box::new(Recorder::new(&self.program, &self.state, reach)));
    }

    /// Stops the recorder, and frees what it holds.
    pub fn stop_recording(&mut self) {
        self.recorder = None;
    }

    /// Whether the recorder is running.
    pub fn is_recording(&self) -> bool {
        self.recorder.is_some()
    }

    /// The last minutes as the bytes of a `.glassrec` file, which the page and `glassmind resume` of
    /// this and every later release open. `None` unless it is [recording](Self::record), which it
    /// goes on doing. It costs about as much as two [saves](Self::save).
    pub fn recording(&self) -> Option<Vec<u8>> {
        Some(self.recorder.as_ref()?.file(&self.program, &self.state))
    }

    /// The inputs by which a game gives back all the goals and bodies that it has taken over.
    #[doc(hidden)]
    pub fn handing_back(&self) -> Vec<Input> {
        let mut inputs = Vec::new();
        self.taken_over().for_each(|goal| inputs.push(Input::StandIn(goal.into())));
        self.wanted_velocities().for_each(|(id, _)| inputs.push(Input::Drive(id, false)));
        inputs
    }
}

/// A recording that has been read.
#[doc(hidden)]
#[derive(Debug)]
pub struct Recording {
    /// The world from which `inputs` lead to `last`.
    pub first: World,
    pub last: World,
    /// Each with the number of ticks that had run.
    pub inputs: Vec<(u64, Input)>,
    pulses: Vec<Option<u64>>,
}

impl Recording {
    pub fn read(bytes: &[u8]) -> Result<Self, Unplayable> {
        let Contents { first, last, inputs, pulses } = recording::read(bytes)?;
        let world = |(code, state)| World::from_state(Program::of(code), state);
        Ok(Self { first: world(first), last: world(last), inputs, pulses })
    }

    /// Whether a replay that has just run a tick is as the game was then, as far as that was noted.
    pub fn agrees_with(&self, replay: &World) -> bool {
        let index = replay.tick().checked_sub(self.first.tick() + 1);
        let noted = index.and_then(|index| *self.pulses.get(index as usize)?);
        noted.is_none_or(|pulse| pulse == recording::pulse(&replay.state))
    }
}
