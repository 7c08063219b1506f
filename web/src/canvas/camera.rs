//! Which part of the world is in view.

use glassmind::Point;
use glassmind_lang::map::{Area, Cell, Grid};

const MARGIN: f64 = 12.0;
const MOST_ZOOM: f64 = 160.0;
const LEAST_ZOOM: f64 = 0.1;
/// A small map is not blown up beyond this when it is fitted.
const MOST_FITTED_ZOOM: f64 = 64.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub centre: Point,
    /// CSS pixels to a cell.
    pub zoom: f64,
    /// Of the view, in CSS pixels.
    pub size: Point,
}

impl Camera {
    pub fn fitting(grid: &Grid, size: Point) -> Self {
        let fit = |pixels: f64, cells: usize| (pixels - 2.0 * MARGIN) / cells as f64;
        let zoom = fit(size.x, grid.width()).min(fit(size.y, grid.height()));
        Self { centre: grid.area().centre(), zoom: zoom.clamp(LEAST_ZOOM, MOST_FITTED_ZOOM), size }
    }

    pub fn to_screen(self, point: Point) -> Point {
        (point - self.centre) * self.zoom + self.size * 0.5
    }

    pub fn to_world(self, pixel: Point) -> Point {
        (pixel - self.size * 0.5) * (1.0 / self.zoom) + self.centre
    }

    pub fn panned(self, pixels: Point) -> Self {
        Self { centre: self.centre - pixels * (1.0 / self.zoom), ..self }
    }

    /// Keeps what is under `pixel` where it is.
    pub fn zoomed(self, factor: f64, pixel: Point) -> Self {
        let zoomed = Self { zoom: (self.zoom * factor).clamp(LEAST_ZOOM, MOST_ZOOM), ..self };
        zoomed.panned(pixel - zoomed.to_screen(self.to_world(pixel)))
    }

    /// Whether a point is in view, or within `margin` cells of it.
    pub fn shows(self, point: Point, margin: f64) -> bool {
        let (off, half) = (point - self.centre, self.size * (0.5 / self.zoom));
        off.x.abs() <= half.x + margin && off.y.abs() <= half.y + margin
    }

    pub fn cells(self) -> Area {
        Area::between(Cell::of(self.to_world(Point::default())), Cell::of(self.to_world(self.size)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zooming_keeps_the_point_under_the_pointer() {
        let (camera, pixel) = (
            Camera::fitting(&Grid::open(30, 20), Point::new(800.0, 600.0)),
            Point::new(100.0, 50.0),
        );
        let zoomed = camera.zoomed(2.0, pixel);
        assert_eq!(zoomed.zoom, 2.0 * camera.zoom);
        assert!(zoomed.to_world(pixel).distance(camera.to_world(pixel)) < 1e-9);
    }
}
