//! Sight, with light and awareness; hearing; and feelers.

mod acoustics;
mod awareness;
mod bodies;
mod changes;
mod feelers;
mod hearing;
mod light;
mod looking;
mod missing;
mod nearest;
mod outlook;
mod sieve;
mod sight;

pub use acoustics::Acoustics;
pub use awareness::{GLIMPSE, awareness};
pub(crate) use awareness::{feel_blow, is_glimpse, risen, time_to_notice};
pub use bodies::Figure;
pub(crate) use feelers::feeler_tip;
pub use feelers::feelers;
pub use hearing::hears_noise;
pub(crate) use hearing::within_earshot;
pub use light::{Glow, Lighting, exposure, glows, light_at, light_map};
pub(crate) use missing::is_missing;
pub use outlook::Outlook;
pub use sight::{Eye, Screen, Sightlines, Verdict};

use crate::eval::{Account, Stage};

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
        stage.budget.begin_phase(Account::Sight);
        self.bodies.rebuild(stage.reader());
        self.looking.look(stage, &mut self.bodies);
        stage.caches.viewers.take();
        stage.budget.begin_phase(Account::Hearing);
        hearing::listen(stage, &self.bodies);
    }
}
