//! Sight, hearing and feelers.

mod bodies;
mod feelers;
mod hearing;
mod looking;
mod sight;

pub use bodies::Body;
pub use feelers::feeler_tip;
pub use hearing::{carries, within_earshot};
pub use sight::{Eye, Sightlines};

use crate::base::EntityId;
use crate::eval::{Reader, Stage};
use crate::program::Trigger;

/// Working space that is kept between ticks so that sensing does not allocate.
#[derive(Debug, Default)]
pub struct Senses {
    bodies: bodies::Bodies,
    looking: looking::Looking,
}

impl Senses {
    /// Everyone looks, then listens.
    pub fn sense(&mut self, stage: &mut Stage) {
        self.bodies.rebuild(stage.reader());
        self.looking.look(stage, &self.bodies);
        hearing::listen(stage, &self.bodies);
    }
}

/// Whether any handler of an entity would take an event now.
fn is_handled(reader: Reader, id: EntityId, trigger: Trigger) -> bool {
    let of_kind = reader.kind(id).handlers.iter().map(|(handler, _)| &**handler);
    let frames = reader.entity(id).mind.live().flat_map(|stack| &stack.frames);
    let sections = frames.flat_map(|frame| reader.program.goals[frame.goal].in_force(frame.state));
    of_kind
        .chain(sections.flat_map(|section| &section.handlers))
        .any(|handler| handler.trigger == trigger)
}
