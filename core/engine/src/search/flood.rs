//! The cells that can be walked to from one, nearest first.

use crate::routes::STEPS;
use glassmind_lang::map::{Area, Cell, Grid};

#[derive(Clone, Copy, PartialEq)]
enum Flooding {
    Dry,
    Reached,
    Barred,
}

/// Gives each cell with its number of steps from the start. A diagonal step counts as one.
pub struct Flood<'a> {
    grid: &'a Grid,
    area: Area,
    cells: Vec<Flooding>,
    queue: Vec<(Cell, u32)>,
    next: usize,
}

impl<'a> Flood<'a> {
    /// It stays in the area. The start may itself be solid or closed.
    pub fn new(grid: &'a Grid, area: Area, closed: &[Cell], start: Cell) -> Self {
        let mut cells = vec![Flooding::Dry; area.width() * area.height()];
        closed
            .iter()
            .filter_map(|&cell| area.index(cell))
            .for_each(|at| cells[at] = Flooding::Barred);
        let start = area.index(start).map(|index| {
            cells[index] = Flooding::Reached;
            (start, 0)
        });
        Self { grid, area, cells, queue: start.into_iter().collect(), next: 0 }
    }

    /// How many cells it has given.
    pub fn effort(&self) -> usize {
        self.next
    }

    fn open(&self, cell: Cell) -> Option<usize> {
        let index = self.area.index(cell)?;
        (self.cells[index] != Flooding::Barred && self.grid.is_walkable(cell)).then_some(index)
    }
}

impl Iterator for Flood<'_> {
    type Item = (Cell, u32);

    fn next(&mut self) -> Option<Self::Item> {
        let (cell, steps) = *self.queue.get(self.next)?;
        self.next += 1;
        for (dx, dy) in STEPS {
            let is_beside_open = |x, y| self.open(cell.step(x, y)).is_some();
            if let Some(index) = self.open(cell.step(dx, dy))
                && self.cells[index] == Flooding::Dry
                && (dx * dy == 0 || (is_beside_open(dx, 0) && is_beside_open(0, dy)))
            {
                self.cells[index] = Flooding::Reached;
                self.queue.push((cell.step(dx, dy), steps + 1));
            }
        }
        Some((cell, steps))
    }
}
