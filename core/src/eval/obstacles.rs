//! What is in the way of walking, sight and touch, such as walls and doors.

use std::cell::RefCell;

use super::{Eval, Reader, Scope, Stage};
use crate::base::geometry::{EPSILON, tidy};
use crate::base::{EntityId, Point};
use crate::map::{Cell, Content, Terrain, line};
use crate::program::Stat;

const ARMS_LENGTH: f64 = 1.5;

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
    fn is_shut(self, cell: Cell, walker: EntityId) -> bool {
        self.blockers_in(cell).any(|thing| {
            self.blocks_sight(thing).unwrap_or(true)
                && self.blocks_walking(thing, Some(walker)).unwrap_or(true)
        })
    }

    /// Whether `other` is close enough, with no wall or shut door between.
    fn can_touch(self, actor: EntityId, other: EntityId, reach: f64) -> bool {
        let (from, to) = (self.entity(actor).position, self.entity(other).position);
        let is_in_the_way = |cell: Cell| {
            let is_an_end = cell == Cell::of(from) || cell == Cell::of(to);
            !is_an_end && (self.state.grid.at(cell) == Terrain::Wall || self.is_shut(cell, actor))
        };
        from.distance(to) <= reach + EPSILON && line::obstacle(from, to, is_in_the_way).is_none()
    }

    pub fn within_arms_length(self, actor: EntityId, other: EntityId) -> bool {
        self.can_touch(actor, other, ARMS_LENGTH)
    }

    /// Whether a blow would reach.
    pub fn within_reach(self, actor: EntityId, other: EntityId) -> bool {
        let reach = self.stat(self.entity(actor), Stat::Reach).max(ARMS_LENGTH);
        self.entity(other).is_on_map() && self.can_touch(actor, other, reach)
    }

    /// What a cell holds for one walker.
    #[inline]
    pub fn content(self, cell: Cell, walker: Option<EntityId>) -> Eval<Content> {
        if self.state.blockers.is_empty() {
            return Ok(self.state.grid.at(cell).content());
        }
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

impl Stage<'_> {
    /// Moves a body by `step` as far as solid cells allow, and gives how far that was.
    #[inline(always)]
    pub fn shift(&mut self, id: EntityId, step: Point) -> Eval<Point> {
        let from = self.state.entities[id].position;
        let to = Point::new(tidy(from.x + step.x), tidy(from.y + step.y));
        // Most steps end well inside the cell that they start in, and so can meet nothing.
        let stays = |from: f64, to: f64| (to - (from + 0.5).floor()).abs() < 0.499;
        if !(stays(from.x, to.x) & stays(from.y, to.y) & (step.dot(step) < 0.2)) {
            return self.slide(id, step);
        }
        self.state.put(id, to);
        Ok(to - from)
    }

    #[inline(never)]
    fn slide(&mut self, id: EntityId, step: Point) -> Eval<Point> {
        let (reader, from, fault) =
            (self.reader(), self.state.entities[id].position, RefCell::new(None));
        let is_solid = |cell| match reader.content(cell, Some(id)) {
            Ok(content) => content == Content::Solid,
            Err(error) => {
                fault.replace(Some(error));
                true
            }
        };
        let to = line::slide(from, step, is_solid);
        let tidied = Point::new(tidy(to.x), tidy(to.y));
        let to = if Cell::of(tidied) == Cell::of(to) { tidied } else { to };
        self.state.put(id, to);
        fault.take().map_or(Ok(to - from), Err)
    }
}
