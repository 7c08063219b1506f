//! The shapes of Tiled's objects.

use std::f64::consts::TAU;

use super::model::Object;
use crate::shapes::{Bounds, Outline, Shape, scaled};
use glassmind_lang::base::Point;

const ROUND_CORNERS: u32 = 64;

impl Object {
    /// Whether it is other than a rectangle. If so, its template's shape does not count.
    pub fn has_shape(&self) -> bool {
        let has_points = self.polyline.is_some() || self.polygon.is_some();
        has_points || self.ellipse || self.capsule || self.point || self.text.is_some()
    }

    pub fn size(&self, template: &Self) -> Point {
        let side = |own: Option<f64>, base| own.or(base).unwrap_or(0.0);
        Point::new(side(self.width, template.width), side(self.height, template.height))
    }

    /// Turns clockwise, as it is turned. The rounding keeps a rectangle upright after a quarter turn.
    pub fn turn(&self, template: &Self) -> impl Fn(Point) -> Point + use<> {
        let exact = |value: f64| (value * 1e9).round() / 1e9;
        let (sin, cos) =
            libm::sincos(self.rotation.or(template.rotation).unwrap_or(0.0).to_radians());
        let (sin, cos) = (exact(sin), exact(cos));
        move |point| Point::new(point.x * cos - point.y * sin, point.x * sin + point.y * cos)
    }

    /// None for a caption.
    pub fn outline(&self, template: &Self, offset: Point) -> Option<Outline> {
        let (shaped, size) = (if self.has_shape() { self } else { template }, self.size(template));
        let (shape, points) = if shaped.text.is_some() {
            return None;
        } else if let Some(points) = &shaped.polygon {
            (Shape::Polygon, points.clone())
        } else if let Some(points) = &shaped.polyline {
            (Shape::Line, points.clone())
        } else if shaped.point || size == Point::default() {
            (Shape::Figure, vec![Point::default()])
        } else if shaped.ellipse {
            (Shape::Region, rounded(size, size * 0.5))
        } else if shaped.capsule {
            let radius = size.x.min(size.y) / 2.0;
            (Shape::Region, rounded(size, Point::new(radius, radius)))
        } else {
            (Shape::Region, Bounds::new(Point::default(), size).corners().into())
        };
        let (position, turn) = (offset + Point::new(self.x, self.y), self.turn(template));
        let points: Vec<_> = points.into_iter().map(|point| position + turn(point)).collect();
        (!points.is_empty()).then_some(Outline { shape, points })
    }
}

/// A rectangle whose corners are quarters of an ellipse with these radii.
fn rounded(size: Point, radii: Point) -> Vec<Point> {
    let (steps, straight) = (ROUND_CORNERS / 4, size - radii * 2.0);
    let quarters = (0..).zip([(1.0, 1.0), (0.0, 1.0), (0.0, 0.0), (1.0, 0.0)]);
    let arcs = quarters.flat_map(|(quarter, (across, down)): (u32, _)| {
        (0..=steps).map(move |step| {
            let turns = f64::from(quarter * steps + step) / f64::from(ROUND_CORNERS);
            let (sin, cos) = libm::sincos(TAU * turns);
            scaled(1.0 + cos, 1.0 + sin, radii) + scaled(across, down, straight)
        })
    });
    arcs.collect()
}
