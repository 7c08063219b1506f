//! Changes to where things are, each of which keeps the caches in step.

use std::sync::Arc;

use glassmind_lang::base::{EntityId, Point};
use glassmind_lang::map::{Cell, Grid, Terrain};

use super::{Eval, Reader, Stage, fault};
use crate::world::{Cause, Happening};

impl Stage<'_> {
    pub(crate) fn set_grid(&mut self, grid: Arc<Grid>) {
        self.state.grid = grid;
        self.caches.router().forget_terrain();
    }

    pub(crate) fn set_terrain(&mut self, cell: Cell, terrain: Terrain) {
        Arc::make_mut(&mut self.state.grid).set(cell, terrain);
        self.caches.router().repaint(&self.state.grid, cell);
    }

    /// Moves a body, and with it what it carries.
    #[inline]
    pub fn put(&mut self, id: EntityId, at: Point) {
        let entity = &mut self.state.entities[id];
        let from = std::mem::replace(&mut entity.position, at);
        let cells = [from, at].map(Cell::of);
        if cells[0] != cells[1] || !entity.carried.is_empty() {
            self.bring_along(id, cells, at);
        }
    }

    fn bring_along(&mut self, id: EntityId, [from, to]: [Cell; 2], at: Point) {
        if from != to {
            self.caches.follow(id, from, to);
        }
        for index in 0..self.entity(id).carried.len() {
            let item = self.entity(id).carried[index];
            self.put(item, at);
        }
    }

    /// Passes an item to new hands, or to the ground where it is.
    pub(crate) fn hand_over(&mut self, item: EntityId, to: Option<EntityId>) {
        self.state.entities.set_carrier(item, to);
        self.caches.doubt(item);
        if let Some(to) = to {
            self.put(item, self.state.entities[to].position);
        }
    }

    pub fn remove(&mut self, id: EntityId) {
        if self.entity(id).is_present() {
            self.hand_over(id, None);
            self.entity(id).removed = Some(self.state.step);
            let entity = &self.state.entities[id];
            self.caches.dismiss(entity, &self.program.kinds[entity.kind]);
            self.state.unsettled.insert(id);
            self.emit(id, Happening::Removed);
        }
    }

    /// Sets an entity down somewhere else, out of any hands that held it.
    pub fn place(&mut self, id: EntityId, at: Point, facing: Option<f64>) -> Eval<()> {
        self.reader().refuse_solid(self.reader().kind(id).is_creature(), at)?;
        if self.entity(id).position != at {
            self.note_moved(id);
        }
        self.hand_over(id, None);
        self.put(id, at);
        let entity = self.entity(id);
        entity.heading = facing.map_or(entity.heading, glassmind_lang::base::geometry::normal);
        Ok(())
    }
}

impl Reader<'_> {
    pub(crate) fn refuse_solid(self, is_creature: bool, at: Point) -> Eval<()> {
        let terrain = self.state.grid.at(Cell::of(at));
        if self.state.grid.index(Cell::of(at)).is_none() {
            fault(Cause::OutsideMap(at))
        } else if terrain == Terrain::Wall || (is_creature && terrain.is_solid()) {
            fault(Cause::InSolid(at, terrain))
        } else {
            Ok(())
        }
    }
}
