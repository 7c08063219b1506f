//! What a game draws for stealth: light, awareness and searches. None of it changes the world.

use super::World;
use crate::search;
use crate::senses::{self, Outlook};
use glassmind_lang::base::{EntityId, Point};
use glassmind_lang::map::Cell;

impl World {
    /// The daylight and every glow at a point, from 0 to 1.
    pub fn light(&self, at: Point) -> f64 {
        senses::light_at(self.reader(), at).unwrap_or(1.0)
    }

    /// The light in the middle of every cell, row by row.
    pub fn light_map(&self) -> Vec<f64> {
        senses::light_map(self.reader(), self.state.grid.area())
    }

    /// How visible an entity is, from 0 to 1: its `visibility` times the light on it.
    pub fn exposure(&self, id: EntityId) -> f64 {
        self.get(id).map_or(0.0, |body| senses::exposure(self.reader(), body.entity))
    }

    /// Whether a creature of `visibility` 1 that stood at a point would be in a viewer's view.
    pub fn would_see(&self, viewer: EntityId, at: Point) -> bool {
        let outlook = Outlook::toward(self.reader(), &self.state.entities[viewer], at);
        matches!(outlook, Ok(Some(outlook)) if outlook.would_see(at))
    }

    /// The middle of every cell that a viewer [`would_see`](Self::would_see), row by row. In the
    /// dark they are fewer than its [`cone`](Self::cone) holds.
    pub fn view(&self, viewer: EntityId) -> Vec<Point> {
        let Ok(Some(outlook)) = Outlook::of(self.reader(), &self.state.entities[viewer]) else {
            return Vec::new();
        };
        let cells = outlook.eye.bounds.within(self.state.grid.area()).cells();
        cells.map(Cell::centre).filter(|&at| outlook.would_see(at)).collect()
    }

    /// How far a viewer has noticed someone, from 0 to 1.
    pub fn awareness(&self, viewer: EntityId, of: EntityId) -> f64 {
        senses::awareness(&self.state.entities[viewer], of)
    }

    /// The best place for a seeker to look next. `None` if it has never sensed the quarry, or if
    /// nowhere is left.
    pub fn likely_spot(&self, seeker: EntityId, quarry: EntityId) -> Option<Point> {
        search::likely_spot(self.reader(), self.get(seeker)?.id(), quarry).ok()?
    }

    /// The middle of each cell in which a seeker thinks that its quarry may be, with how likely that
    /// is. The likeliest has 1.
    pub fn belief(&self, seeker: EntityId, quarry: EntityId) -> Vec<(Point, f64)> {
        let heat = self.get(seeker).map(|_| search::heat(self.reader(), seeker, quarry));
        heat.into_iter().flatten().map(|(cell, heat)| (cell.centre(), heat)).collect()
    }
}
