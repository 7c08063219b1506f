//! A run that replays a game's recording, until the user takes it elsewhere.

use std::rc::Rc;

use glassmind::eval::Unobserved;
use glassmind::{Recording, World};

use super::{Stamped, Timeline};

#[derive(Clone)]
pub struct Recorded {
    pub recording: Rc<Recording>,
    /// The tick at which the replay was first found to differ from the game.
    pub parted: Option<u64>,
    /// Whether the user has changed the run, or gone on past its end.
    pub is_left: bool,
}

impl Timeline {
    /// Has a new timeline, of a recording's first world, make the game's inputs as it steps.
    /// `on_events` is called after those that come before the first tick.
    pub fn follow(&mut self, recording: Rc<Recording>, mut on_events: impl FnMut(&World)) {
        let stamped =
            |(step, input): &(u64, _)| Stamped { step: *step, input: Clone::clone(input) };
        self.inputs = recording.inputs.iter().map(stamped).collect();
        self.names = vec![Vec::new(); self.inputs.len()];
        self.recorded = Some(Recorded { recording, parted: None, is_left: false });
        self.replay_inputs(&mut Unobserved, &mut on_events);
        self.compare_with_game(true);
    }

    pub fn recorded(&self) -> Option<&Recorded> {
        self.recorded.as_ref()
    }

    /// The recording that this run still keeps to.
    pub fn followed(&self) -> Option<&Recording> {
        self.recorded().filter(|it| !it.is_left).map(|it| &*it.recording)
    }

    /// There the game has no more to say, and the run can go on only by leaving the recording.
    pub fn is_at_end_of_recording(&self) -> bool {
        self.followed().is_some_and(|it| self.world().tick() >= it.last.tick())
    }

    /// Goes on from the present without the game. Its answers were to another run, so stand-ins take
    /// over and bodies walk. What else it did, such as moving the player, a branch still replays.
    pub fn leave_recording(&mut self) {
        let Some(recorded) = &mut self.recorded else { return };
        recorded.is_left = true;
        self.queue.drop_answers(&self.now.world);
        for input in self.now.world.handing_back() {
            _ = self.make(input, &mut Unobserved);
        }
    }

    /// After the inputs of a tick that is new. `agreed` is whether the tick itself did.
    pub(super) fn compare_with_game(&mut self, agreed: bool) {
        let is_last = self.is_at_end_of_recording();
        let world = &self.now.world;
        if let Some(Recorded { recording, parted: parted @ None, is_left: false }) =
            &mut self.recorded
            && (!agreed || self.now.has_refused || is_last && world.hash() != recording.last.hash())
        {
            *parted = Some(world.tick());
        }
    }
}
