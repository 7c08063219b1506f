//! Sight, hearing and feelers.

mod acoustics;
mod bodies;
mod changes;
mod feelers;
mod hearing;
mod looking;
mod missing;
mod nearest;
mod sieve;
mod sight;

pub use acoustics::Acoustics;
pub use bodies::Figure;
pub(crate) use feelers::feeler_tip;
pub use feelers::feelers;
pub use hearing::hears_noise;
pub(crate) use hearing::within_earshot;
pub(crate) use missing::is_missing;
pub use sight::{Eye, Screen, Sightlines, Verdict};

use crate::eval::Stage;

/// Working space that is kept between ticks so that sensing does not allocate.
#[derive(Debug, Default)]
pub struct Senses {
    bodies: bodies::Bodies,
    looking: looking::Looking,
}

impl Senses {
    /// Everyone looks, then listens.
    #[inline]
    pub(crate) fn sense(&mut self, stage: &mut Stage) {
        self.bodies.rebuild(stage.reader());
        self.looking.look(stage, &self.bodies);
        hearing::listen(stage, &self.bodies);
    }
}
