//! Cells, and rectangles of them.

use serde::{Deserialize, Serialize};

use crate::base::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

impl Cell {
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell that a point lies in.
    #[inline]
    pub fn of(point: Point) -> Self {
        // Far outside any map, yet far enough from overflow to step and subtract freely.
        let bound = |value: f64| (value + 0.5).clamp(-1e6, 1e6);
        // Adding this rounds to a whole number, in the low bits. Most processors call out for `floor`.
        const SHIFT: f64 = (3u64 << 51) as f64;
        let floor = |value: f64| {
            let shifted = value + SHIFT;
            shifted.to_bits() as i32 - i32::from(shifted - SHIFT > value)
        };
        Self::new(floor(bound(point.x)), floor(bound(point.y)))
    }

    #[inline]
    pub fn centre(self) -> Point {
        Point::new(f64::from(self.x), f64::from(self.y))
    }

    #[inline]
    pub fn step(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }
}

/// A rectangle of cells that includes both of its corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Area {
    pub min: Cell,
    pub max: Cell,
}

impl Area {
    #[inline]
    pub fn between(a: Cell, b: Cell) -> Self {
        let min = Cell::new(a.x.min(b.x), a.y.min(b.y));
        Self { min, max: Cell::new(a.x.max(b.x), a.y.max(b.y)) }
    }

    #[inline]
    pub fn around(centre: Cell, reach: i32) -> Self {
        Self { min: centre.step(-reach, -reach), max: centre.step(reach, reach) }
    }

    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        (self.min.x..=self.max.x).contains(&cell.x) && (self.min.y..=self.max.y).contains(&cell.y)
    }

    /// A cell's place among its [`cells`](Self::cells).
    #[inline]
    pub fn index(self, cell: Cell) -> Option<usize> {
        let (x, y) = ((cell.x - self.min.x) as usize, (cell.y - self.min.y) as usize);
        self.contains(cell).then(|| y * self.width() + x)
    }

    /// The part that is also in `other`. It may hold no cells.
    #[inline]
    pub fn within(self, other: Self) -> Self {
        let min = Cell::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y));
        Self { min, max: Cell::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y)) }
    }

    /// The smallest area that holds both.
    pub fn joined(self, other: Self) -> Self {
        let (min, max) = (Self::between(self.min, other.min), Self::between(self.max, other.max));
        Self { min: min.min, max: max.max }
    }

    #[inline]
    pub fn width(self) -> usize {
        (self.max.x - self.min.x + 1).max(0) as usize
    }

    #[inline]
    pub fn height(self) -> usize {
        (self.max.y - self.min.y + 1).max(0) as usize
    }

    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let row = move |y| (self.min.x..=self.max.x).map(move |x| Cell::new(x, y));
        (self.min.y..=self.max.y).flat_map(row)
    }

    #[inline]
    pub fn centre(self) -> Point {
        (self.min.centre() + self.max.centre()) * 0.5
    }

    /// The area's own cell that is closest to `cell`.
    #[inline]
    pub fn closest(self, cell: Cell) -> Cell {
        Cell::new(cell.x.max(self.min.x).min(self.max.x), cell.y.max(self.min.y).min(self.max.y))
    }
}
