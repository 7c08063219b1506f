//! What a game reads and changes, beyond what the sandbox needs.

use std::fmt;

use super::{Program, World};
use crate::base::time::TICKS_PER_SECOND;
use crate::base::{EntityId, Point, limits};
use crate::map::{Cell, Terrain};
use crate::save;
use crate::sim::{self, Input, InputError, Value};

impl World {
    /// Applies an [`Input::Spawn`], and gives the newcomer's id.
    pub fn spawn(&mut self, kind: &str, at: Point, facing: f64) -> Result<EntityId, InputError> {
        let id = self.state.entities.next_id();
        self.apply(&Input::Spawn(kind.into(), at, facing)).map(|()| id)
    }

    /// An entity's variable, stat or other field, or with no entity a shared variable.
    pub fn variable(&self, of: Option<EntityId>, name: &str) -> Result<Value, InputError> {
        sim::variable(self.read(), of, name).map_err(|fault| InputError::Refused(fault.message))
    }

    /// Each body that the game [drives](Input::Drive), and how it wants to move until the next tick:
    /// in cells a second, along x and y.
    pub fn wanted_velocities(&self) -> impl Iterator<Item = (EntityId, Point)> {
        let bodies = self.state.game.bodies.iter();
        let present = bodies.filter(|(id, _)| self.state.entities[**id].is_present());
        present.map(|(&id, steering)| (id, steering.step * TICKS_PER_SECOND as f64))
    }

    /// The map's width and height, in cells.
    pub fn size(&self) -> (usize, usize) {
        let area = self.state.grid.area();
        (area.width(), area.height())
    }

    /// What the cell that a point is in is made of. Beyond the map it is wall.
    pub fn terrain(&self, at: Point) -> Terrain {
        self.state.grid.at(Cell::of(at))
    }

    /// The whole world and its scenario, as JSON that this and every later release can restore.
    pub fn save(&self) -> String {
        save::write(&self.program.0, &self.state)
    }

    /// The world that [`save`](Self::save) wrote. It runs on as the original would.
    pub fn restore(saved: &str) -> Result<Self, RestoreError> {
        if saved.len() > limits::SAVE_BYTES {
            return Err(RestoreError(format!(
                "a save may be at most {} MB",
                limits::SAVE_BYTES >> 20
            )));
        }
        let (code, state) = save::read(saved).map_err(RestoreError)?;
        Ok(Self::from_state(Program(code.into()), state))
    }
}

/// Why a text is not a save that this release can restore.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RestoreError(String);

impl fmt::Display for RestoreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for RestoreError {}

impl From<EntityId> for u32 {
    fn from(id: EntityId) -> Self {
        id.0
    }
}

/// Any number is safe to use: one that was never given out finds nobody.
impl From<u32> for EntityId {
    fn from(number: u32) -> Self {
        Self(number)
    }
}
