//! How a scenario asks for a body to be drawn.

use super::World;
use crate::explain::{Readout, colour, look_faults, readouts};
use glassmind_lang::base::EntityId;

/// What a body's `icon`, `colour` and `show` lines come to just now.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Appearance {
    /// The text of its `icon` line.
    pub icon: Option<String>,
    /// A colour's name in CSS, or `#` and three or six digits.
    pub colour: Option<String>,
    /// One for each `show` line that has something to show.
    pub readouts: Vec<Readout>,
    /// Why each line that is left out could not be worked out. The wording may change.
    pub errors: Vec<String>,
}

impl World {
    /// How the scenario asks for an entity to be drawn. Asking changes nothing in the run.
    pub fn appearance(&self, id: EntityId) -> Option<Appearance> {
        let (id, reader) = (self.get(id)?.id(), self.reader());
        Some(Appearance {
            icon: reader.kind(id).looks.icon.as_deref().map(String::from),
            colour: colour(reader, id).unwrap_or_default().as_deref().map(String::from),
            readouts: readouts(reader, id).flatten().collect(),
            errors: look_faults(reader, id).map(|fault| fault.to_string()).collect(),
        })
    }
}
