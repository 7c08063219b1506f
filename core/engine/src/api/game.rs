//! What a game reads and changes, beyond what the sandbox needs.

use std::fmt;

use super::World;
use crate::save;
use crate::sim::{self, Input, InputError, Value};
use crate::world::RequestId;
use glassmind_lang::Program;
use glassmind_lang::base::time::TICKS_PER_SECOND;
use glassmind_lang::base::{EntityId, Point, limits};
use glassmind_lang::map::{Cell, Terrain};

impl World {
    /// Applies an [`Input::Spawn`], and gives the newcomer's id.
    pub fn spawn(&mut self, kind: &str, at: Point, facing: f64) -> Result<EntityId, InputError> {
        let id = self.state.entities.next_id();
        self.apply(&Input::Spawn(kind.into(), at, facing)).map(|()| id)
    }

    /// Applies an [`Input::MoveAll`].
    pub fn move_all(&mut self, moves: &[(EntityId, Point, Option<f64>)]) -> Result<(), InputError> {
        self.apply(&Input::MoveAll(moves.into()))
    }

    /// An entity's variable, stat or other field, or with no entity a shared variable.
    pub fn variable(&self, of: Option<EntityId>, name: &str) -> Result<Value, InputError> {
        sim::variable(self.reader(), of, name).map_err(InputError::refused)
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
        save::write(self.program.code(), &self.state)
    }

    /// The world that [`save`](Self::save) wrote. It runs on as the original would.
    pub fn restore(saved: &str) -> Result<Self, RestoreError> {
        if saved.len() > limits::SAVE_BYTES {
            return Err(RestoreError(save::Unreadable::SaveTooLarge));
        }
        let (code, state) = save::read(saved).map_err(RestoreError)?;
        Ok(Self::from_state(Program::of(code), state))
    }
}

/// Why a text is not a save that this release can restore.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RestoreError(save::Unreadable);

impl fmt::Display for RestoreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for RestoreError {}

impl From<RequestId> for u64 {
    fn from(id: RequestId) -> Self {
        id.0
    }
}

/// Any number is safe to use: one that was never given out finds no request.
impl From<u64> for RequestId {
    fn from(number: u64) -> Self {
        Self(number)
    }
}
