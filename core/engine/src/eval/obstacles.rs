//! What is in the way of walking, sight, sound and touch, such as walls and doors.

use std::cell::RefCell;

use super::{Eval, Reader, Scope, Stage};
use glassmind_lang::base::geometry::{EPSILON, tidy};
use glassmind_lang::base::{EntityId, Point};
use glassmind_lang::map::{Area, Cell, Content, Terrain, line};
use glassmind_lang::program::Stat;

pub const ARMS_LENGTH: f64 = 1.5;
/// What a thing that blocks both sight and walking muffles, unless it says otherwise.
const USUAL_MUFFLING: f64 = 6.0;

impl Reader<'_> {
    pub(super) fn blockers_in(self, cell: Cell) -> impl Iterator<Item = EntityId> {
        self.blockers_within(Area::between(cell, cell)).map(|blocker| blocker.1)
    }

    /// The things in an area that may block or muffle, by cell.
    pub fn blockers_within(self, area: Area) -> impl Iterator<Item = (Cell, EntityId)> {
        self.caches.blockers.within(area)
    }

    pub(super) fn is_standing(self, thing: EntityId) -> bool {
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

    /// How many cells longer a thing makes its own for a sound.
    pub fn muffles(self, thing: EntityId) -> Eval<f64> {
        let kind = self.kind(thing);
        match &kind.muffles {
            Some(_) if !self.is_standing(thing) => Ok(0.0),
            Some(rule) => self.nested(|| self.number(rule, &Scope::of(thing))),
            None if kind.blocks_walking.is_some() && self.blocks_sight(thing)? => {
                Ok(USUAL_MUFFLING)
            }
            None => Ok(0.0),
        }
    }

    /// Whether `to` is within `reach` of an actor at `from`, with nothing between. Whatever thing
    /// stops a body stops an arm too. A longer reach passes one that can be seen through.
    pub(crate) fn can_touch(self, actor: EntityId, [from, to]: [Point; 2], reach: f64) -> bool {
        let stops = |thing| {
            self.blocks_walking(thing, Some(actor)).unwrap_or(true)
                && (reach <= ARMS_LENGTH || self.blocks_sight(thing).unwrap_or(true))
        };
        let is_in_the_way = |cell: Cell| {
            let is_an_end = cell == Cell::of(from) || cell == Cell::of(to);
            !is_an_end
                && (self.state.grid.at(cell) == Terrain::Wall || self.blockers_in(cell).any(stops))
        };
        let is_open = || {
            self.caches.blockers.is_empty()
                && self.state.grid.is_transparent(Area::between(Cell::of(from), Cell::of(to)))
        };
        from.distance(to) <= reach + EPSILON
            && (is_open() || line::obstacle(from, to, is_in_the_way).is_none())
    }

    pub(crate) fn within_arms_length(self, actor: EntityId, other: EntityId) -> bool {
        self.can_touch(actor, [actor, other].map(|id| self.entity(id).position), ARMS_LENGTH)
    }

    /// How far its blows reach.
    pub(crate) fn reach(self, actor: EntityId) -> f64 {
        self.stat(self.entity(actor), Stat::Reach).max(ARMS_LENGTH)
    }

    /// Whether a blow would reach.
    pub(crate) fn within_reach(self, actor: EntityId, other: EntityId) -> bool {
        let ends = [actor, other].map(|id| self.entity(id).position);
        self.entity(other).is_on_map() && self.can_touch(actor, ends, self.reach(actor))
    }

    /// Whether a walker cannot enter a cell. A rule that errs keeps it out.
    pub fn is_solid(self, cell: Cell, walker: EntityId) -> bool {
        !self.content(cell, Some(walker)).is_ok_and(|content| content != Content::Solid)
    }

    /// What a cell holds for one walker.
    #[inline]
    pub fn content(self, cell: Cell, walker: Option<EntityId>) -> Eval<Content> {
        if self.caches.blockers.is_empty() {
            return Ok(self.state.grid.at(cell).content());
        }
        for thing in self.blockers_in(cell) {
            if self.blocks_walking(thing, walker)? {
                return Ok(Content::Solid);
            }
        }
        Ok(self.state.grid.at(cell).content())
    }
}

impl Stage<'_> {
    /// Moves a body by `step` as far as solid cells allow, and gives how far that was.
    #[inline(always)]
    pub fn shift(&mut self, id: EntityId, step: Point) -> Eval<Point> {
        let from = self.state.entities[id].position;
        let to = Point::new(tidy(from.x + step.x), tidy(from.y + step.y));
        // Most steps end well inside the cell that they start in, and so can meet nothing.
        let off = to - Cell::of(from).centre();
        if !((off.x.abs() < 0.499) & (off.y.abs() < 0.499) & (step.dot(step) < 0.2)) {
            return self.slide(id, step);
        }
        self.put(id, to);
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
        self.put(id, to);
        fault.take().map_or(Ok(to - from), Err)
    }
}
