//! The ways of sound, which only walls stop. A `toll` says how many cells longer a cell is to cross.

use glassmind_lang::map::{Cell, Grid, Terrain};

use super::frontier::{Frontier, UNIT, octile};
use super::steps::STEPS;

pub type Toll<'a> = &'a dyn Fn(Cell) -> f64;

/// A* that gives the index of `to`. With no goal it floods up to `limit`, in cells.
pub fn search(
    frontier: &mut Frontier,
    grid: &Grid,
    from: Cell,
    to: Option<Cell>,
    limit: f64,
    toll: Toll,
) -> Option<usize> {
    let units = |cells: f64| (cells.min(1e9) * UNIT as f64).round() as u64;
    let estimate = |cell| to.map_or(0, |to| octile(cell, to));
    let is_air = |cell| grid.at(cell) != Terrain::Wall;
    let limit = units(limit);
    frontier.begin(grid, grid.index(from)?, estimate(from));
    while let Some((parent, cost)) = frontier.pop() {
        let cell = grid.cell(parent);
        if Some(cell) == to {
            return Some(parent);
        }
        let cost = cost + units(toll(cell));
        for (dx, dy) in STEPS {
            let (next, across, down) = (cell.step(dx, dy), cell.step(dx, 0), cell.step(0, dy));
            let Some(index) = grid.index(next).filter(|_| is_air(next)) else { continue };
            let squeeze = match dx * dy {
                0 => 0,
                _ if is_air(across) && is_air(down) => units(toll(across).min(toll(down))),
                _ => continue,
            };
            let (cost, remainder) = (cost + octile(cell, next) + squeeze, estimate(next));
            if cost + remainder <= limit && frontier.is_improved_by(index, cost) {
                frontier.visit(index, parent, cost, remainder);
            }
        }
    }
    None
}
