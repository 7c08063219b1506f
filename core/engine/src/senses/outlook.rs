//! What a viewer would see, of places where nobody need be.

use super::{Eye, Figure, Lighting, Sightlines};
use crate::eval::{Eval, Reader};
use crate::world::Entity;
use glassmind_lang::base::{EntityId, Point};
use glassmind_lang::map::{Area, Cell};

/// One viewer's cone, with the light and the screens in it, as things stand.
pub struct Outlook {
    pub eye: Eye,
    lighting: Lighting,
    lines: Sightlines,
}

impl Outlook {
    /// For any point. None for one that cannot see.
    pub fn of(reader: Reader, viewer: &Entity) -> Eval<Option<Self>> {
        Self::over(reader, viewer, |eye| eye.bounds)
    }

    /// For one point alone, which is less work.
    pub fn toward(reader: Reader, viewer: &Entity, point: Point) -> Eval<Option<Self>> {
        Self::over(reader, viewer, |_| Area::around(Cell::of(point), 0))
    }

    fn over(reader: Reader, viewer: &Entity, area: impl Fn(&Eye) -> Area) -> Eval<Option<Self>> {
        if !(viewer.is_alive() && viewer.is_on_map() && reader.kind(viewer.id).has_sight) {
            return Ok(None);
        }
        let eye = Eye::of(reader, viewer);
        let area = area(&eye).joined(Area::around(Cell::of(eye.at), 0));
        let lighting = Lighting::within(reader, area)?;
        let lines = Sightlines::within(reader, lighting.span(area));
        Ok(Some(Self { eye, lighting, lines }))
    }

    /// Whether a creature of `visibility` 1 would be in view there.
    pub fn would_see(&self, at: Point) -> bool {
        self.reach_to(at, 1.0).is_some()
    }

    /// If a creature would be in view there, the furthest that it could be seen in that light.
    pub fn reach_to(&self, at: Point, visibility: f64) -> Option<f64> {
        let (id, elevation, light) = (EntityId::NOBODY, 0.0, 1.0);
        self.reach(Figure { id, at, elevation, visibility, light, alive: true, is_screen: false })
    }

    /// The same for any figure. Its own light is not read.
    pub(super) fn reach(&self, figure: Figure) -> Option<f64> {
        let reach_in = |light| {
            let reach = self.eye.reach(&Figure { light, ..figure });
            super::sight::is_within(self.eye.at, figure.at, reach).then_some(reach)
        };
        // Lines are dear, of sight and of light, and most places can be ruled out without one.
        let brightest = self.eye.faces(figure.at).then(|| self.lighting.at_most(figure.at))?;
        let furthest = reach_in(brightest)?;
        self.eye.judge(&Figure { light: 1.0, ..figure }, &self.lines).is_seen().then_some(())?;
        match brightest <= self.eye.night_vision {
            true => Some(furthest),
            false => reach_in(self.lighting.at(figure.at, &self.lines)),
        }
    }
}
