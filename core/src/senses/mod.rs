//! Sight, hearing and feelers.

mod bodies;

mod feelers;
mod hearing;
mod looking;
mod news;
mod sieve;
mod sight;

pub use bodies::Body;
pub use feelers::feeler_tip;
pub use hearing::{carries, within_earshot};
pub use sight::{Eye, Sightlines};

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
    pub fn sense(&mut self, stage: &mut Stage) {
        self.bodies.rebuild(stage.reader());
        self.looking.look(stage, &self.bodies);
        hearing::listen(stage, &self.bodies);
    }
}
