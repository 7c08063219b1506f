//! The shape of a field of view, wherever its tip is.

use super::sieve::Sieve;
use crate::base::Point;
use crate::base::geometry::{EPSILON, direction};
use crate::map::{Area, Cell};

#[derive(Clone, Copy, Debug)]
pub struct Cone {
    gaze: f64,
    half_width: f64,
    range: f64,
    ahead: Point,
    /// The direction of one edge, were the gaze east.
    edge: Point,
    /// The corners of the box that holds it, from its tip.
    min: Point,
    max: Point,
}

impl Default for Cone {
    fn default() -> Self {
        let (east, tip) = (Point::new(1.0, 0.0), Point::default());
        Self { gaze: 0.0, half_width: 0.0, range: 0.0, ahead: east, edge: east, min: tip, max: tip }
    }
}

impl Cone {
    /// Most viewers look the same way as at the last tick, and then this has nothing to do.
    #[inline]
    pub fn aim(&mut self, gaze: f64, half_width: f64, range: f64) {
        if (gaze, half_width, range) != (self.gaze, self.half_width, self.range) {
            self.reshape(gaze, half_width, range);
        }
    }

    #[inline]
    fn reshape(&mut self, gaze: f64, half_width: f64, range: f64) {
        let ahead = direction(gaze);
        let edge = if half_width == self.half_width { self.edge } else { direction(half_width) };
        // Toward a compass point it reaches its full range if it holds that point, and else as far
        // as its closer edge does.
        let reach = |along: f64, across: f64| {
            let by_edge = along * edge.x + (across * edge.y).abs();
            let share = if along >= edge.x - EPSILON { 1.0 } else { by_edge };
            if share > 0.0 { share * range } else { 0.0 }
        };
        let min = Point::new(-reach(-ahead.x, ahead.y), -reach(-ahead.y, ahead.x));
        let max = Point::new(reach(ahead.x, ahead.y), reach(ahead.y, ahead.x));
        *self = Self { gaze, half_width, range, ahead, edge, min, max };
    }

    /// Whether a way from the tip, of the given length, lies between the edges.
    #[inline]
    pub fn spans(&self, way: Point, length: f64) -> bool {
        way.dot(self.ahead) >= self.edge.x * length - EPSILON
    }

    #[inline]
    pub fn sieve(&self, tip: Point) -> Sieve {
        Sieve::new(tip, self.ahead, self.edge, self.range)
    }

    /// The cells that it can touch.
    #[inline]
    pub fn bounds(&self, tip: Point) -> Area {
        let margin = Point::new(1e-3, 1e-3);
        Area { min: Cell::of(tip + self.min - margin), max: Cell::of(tip + self.max + margin) }
    }
}
