use crate::world::{Entity, Role};
use glassmind_lang::base::{EntityId, Point};
use glassmind_lang::program::Compiled;

/// A creature or thing, as it is now.
#[derive(Clone, Copy)]
pub struct Body<'w> {
    pub(super) program: &'w Compiled,
    pub(super) entity: &'w Entity,
}

impl<'w> Body<'w> {
    /// The id by which inputs and events refer to it.
    pub fn id(self) -> EntityId {
        self.entity.id
    }

    /// Its name in the scenario. One from a crowd or a `spawn` is called something like `coin#3`.
    pub fn name(self) -> &'w str {
        &self.entity.name
    }

    /// The name of its kind.
    pub fn kind(self) -> &'w str {
        &self.program.kinds[self.entity.kind].name
    }

    /// Where it is. A carried item is where its carrier is.
    pub fn position(self) -> Point {
        self.entity.position
    }

    /// The way that it faces, in degrees: east 0, north 90.
    pub fn heading(self) -> f64 {
        self.entity.heading
    }

    /// The way that it looks, which is its heading unless it has turned its head.
    pub fn gaze(self) -> f64 {
        self.entity.gaze()
    }

    /// Who carries it, if anyone.
    pub fn carrier(self) -> Option<EntityId> {
        self.entity.carrier
    }

    /// Whether it saw someone or something in the last tick.
    pub fn sees(self, other: EntityId) -> bool {
        self.entity.sighting(other).is_some()
    }

    /// Whether it has neither died nor been destroyed.
    pub fn is_alive(self) -> bool {
        self.entity.is_alive()
    }

    /// Whether it is an actor or a player, as opposed to a thing.
    pub fn is_creature(self) -> bool {
        self.program.kinds[self.entity.kind].is_creature()
    }

    /// Whether it was declared with `player`.
    pub fn is_player(self) -> bool {
        self.entity.role == Role::Player
    }
}

impl std::fmt::Debug for Body<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} at {}", self.name(), self.position())
    }
}
