//! Straight lines across the grid.

use super::Cell;
use crate::base::Point;
use crate::base::geometry::EPSILON;

/// Where a line first meets a blocking cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub cell: Cell,
    /// How far along the line, from 0 to 1.
    pub share: f64,
}

/// Follows the line through every cell that it enters after its first. Through a corner it may
/// graze one blocking cell, but not pass between two.
pub fn cast(from: Point, to: Point, blocks: impl Fn(Cell) -> bool) -> Option<Hit> {
    let (mut cell, last, way) = (Cell::of(from), Cell::of(to), to - from);
    let (dx, dy) = ((last.x - cell.x).signum(), (last.y - cell.y).signum());
    let crossing = |at: i32, last: i32, step: i32, from: f64, way: f64| {
        if at == last {
            f64::INFINITY
        } else {
            (f64::from(at) + f64::from(step) / 2.0 - from) / way
        }
    };
    while cell != last {
        let across = crossing(cell.x, last.x, dx, from.x, way.x);
        let down = crossing(cell.y, last.y, dy, from.y, way.y);
        let share = across.min(down);
        if (across - down).abs() <= EPSILON {
            if blocks(cell.step(dx, 0)) && blocks(cell.step(0, dy)) {
                return Some(Hit { cell: cell.step(dx, 0), share });
            }
            cell = cell.step(dx, dy);
        } else {
            cell = if across < down { cell.step(dx, 0) } else { cell.step(0, dy) };
        }
        if blocks(cell) {
            return Some(Hit { cell, share });
        }
    }
    None
}

/// A blocking cell on the line between two points, their own cells included. The answer is the
/// same both ways, because the line is always followed from the same end.
pub fn obstacle(a: Point, b: Point, blocks: impl Fn(Cell) -> bool) -> Option<Cell> {
    let (from, to) = if (a.x, a.y) <= (b.x, b.y) { (a, b) } else { (b, a) };
    let first = Some(Cell::of(from)).filter(|&cell| blocks(cell));
    first.or_else(|| cast(from, to, blocks).map(|hit| hit.cell))
}

/// Where a body ends up that tries to move by `step`, sliding along what is solid.
#[inline]
pub fn slide(from: Point, step: Point, is_solid: impl Fn(Cell) -> bool) -> Point {
    /// How close a body gets to a solid cell.
    const GAP: f64 = 1e-3;
    // Pieces shorter than a cell cannot jump a wall. The cap bounds the work at absurd speeds.
    let pieces = (step.length() / 0.5).ceil().max(1.0);
    let piece = step * (1.0 / pieces);
    let (mut at, mut here) = (from, Cell::of(from));
    for _ in 0..pieces.min(4096.0) as u32 {
        let stop = |at: f64, cell: i32, step: f64| {
            let edge = f64::from(cell) + (0.5 - GAP).copysign(step);
            if step > 0.0 { at.max(edge) } else { at.min(edge) }
        };
        let mut next = at + piece;
        let mut there = Cell::of(next);
        if there.x != here.x && is_solid(Cell::new(there.x, here.y)) {
            (next.x, there.x) = (stop(at.x, here.x, piece.x), here.x);
        }
        if there.y != here.y && is_solid(there) {
            (next.y, there.y) = (stop(at.y, here.y, piece.y), here.y);
        }
        (at, here) = (next, there);
    }
    at
}
