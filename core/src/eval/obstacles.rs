//! Things that block their cell, such as doors.

use super::{Eval, Reader, Scope};
use crate::base::EntityId;
use crate::map::{Cell, Content};

impl Reader<'_> {
    fn blockers_in(self, cell: Cell) -> impl Iterator<Item = EntityId> {
        let range = (cell, EntityId(0))..=(cell, EntityId::NOBODY);
        self.state.blockers.range(range).map(|blocker| blocker.1)
    }

    fn is_standing(self, thing: EntityId) -> bool {
        self.entity(thing).is_alive() && self.entity(thing).is_on_map()
    }

    pub fn blocks_walking(self, thing: EntityId, walker: Option<EntityId>) -> Eval<bool> {
        let Some(rule) = &self.kind(thing).blocks_walking else { return Ok(false) };
        let scope = Scope { locals: &[walker.into()], ..Scope::of(thing) };
        let blocks = self.nested(|| Ok(self.is_standing(thing) && self.holds(rule, &scope)?));
        // A rule that needs to know the walker blocks when there is none to ask about.
        if walker.is_none() { blocks.or(Ok(true)) } else { blocks }
    }

    pub fn blocks_sight(self, thing: EntityId) -> Eval<bool> {
        let Some(rule) = &self.kind(thing).blocks_sight else { return Ok(false) };
        self.nested(|| Ok(self.is_standing(thing) && self.holds(rule, &Scope::of(thing))?))
    }

    /// Whether a cell holds something like a closed door, which one can neither pass nor see past.
    pub fn is_shut(self, cell: Cell, walker: EntityId) -> bool {
        self.blockers_in(cell).any(|thing| {
            self.blocks_sight(thing).unwrap_or(true)
                && self.blocks_walking(thing, Some(walker)).unwrap_or(true)
        })
    }

    /// What a cell holds for one walker.
    pub fn content(self, cell: Cell, walker: Option<EntityId>) -> Eval<Content> {
        for thing in self.blockers_in(cell) {
            if self.blocks_walking(thing, walker)? {
                return Ok(Content::Solid);
            }
        }
        Ok(self.state.grid.at(cell).content())
    }

    /// The cells that things close to a walker, sorted.
    pub fn closed_cells(self, walker: EntityId) -> Eval<Vec<Cell>> {
        let mut closed = Vec::new();
        for &(cell, thing) in &self.state.blockers {
            if self.blocks_walking(thing, Some(walker))? {
                closed.push(cell);
            }
        }
        Ok(closed)
    }
}
