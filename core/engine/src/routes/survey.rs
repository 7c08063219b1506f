//! Dijkstra's search from one place. It goes only as far as it is asked, and can be asked again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glassmind_lang::map::{Area, Cell, Grid};

use super::frontier::{leg_cost, octile};
use super::route::{Route, cells};
use super::steps::{STEPS, is_open};

/// The side of a tile, in cells. A survey of a corner of a large map takes memory for that alone.
const TILE: usize = 16;

/// Where a walk starts or ends: at whichever open cell of these areas makes it cheapest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Terminus([Area; 2]);

impl Terminus {
    pub fn within(area: Area) -> Self {
        Self([area; 2])
    }

    /// The four sides of a cell that cannot be entered.
    pub fn beside(cell: Cell) -> Self {
        Self([(1, 0), (0, 1)].map(|(dx, dy)| Area::between(cell.step(-dx, -dy), cell.step(dx, dy))))
    }

    pub(super) fn areas(&self) -> &[Area] {
        &self.0[..1 + usize::from(self.0[0] != self.0[1])]
    }

    pub(super) fn size(&self) -> usize {
        self.areas().iter().map(|area| area.width() * area.height()).sum()
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.areas().iter().flat_map(|area| area.cells())
    }
}

/// A way's cost, and how much of that is for slow ground. Of equal costs, the drier way wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Fare(u64, u64);

const UNREACHED: Fare = Fare(u64::MAX, 0);

#[derive(Debug)]
pub struct Survey {
    tiles: Vec<Option<Box<[Fare]>>>,
    queue: BinaryHeap<Reverse<(u64, u64, u32)>>,
    /// How many cells it has been through.
    pub effort: usize,
}

/// It would take more effort than was allowed.
pub struct TooFar;

impl Survey {
    /// `closed` is sorted, and is the same for every later question.
    pub fn new(grid: &Grid, closed: &[Cell], origin: Terminus) -> Self {
        let tiles = vec![None; grid.width().div_ceil(TILE) * grid.height().div_ceil(TILE)];
        let mut survey = Self { tiles, queue: BinaryHeap::new(), effort: 0 };
        for cell in origin.cells().filter(|&cell| is_open(grid, closed, cell)) {
            survey.offer(grid, cell, Fare(0, 0));
        }
        survey
    }

    /// The length of the cheapest way to `end`, if there is any.
    pub fn length_to(
        &mut self,
        grid: &Grid,
        closed: &[Cell],
        end: Terminus,
        most_effort: usize,
    ) -> Result<Option<u64>, TooFar> {
        let open = end.cells().filter(|&cell| is_open(grid, closed, cell));
        let Some(mut best) = open.map(|cell| self.fare(grid, cell)).min() else { return Ok(None) };
        while let Some(&Reverse((cost, slow, index))) = self.queue.peek()
            && Fare(cost, slow) < best
        {
            if self.effort >= most_effort {
                return Err(TooFar);
            }
            self.queue.pop();
            let cell = grid.cell(index as usize);
            if self.fare(grid, cell) != Fare(cost, slow) {
                continue;
            }
            self.effort += 1;
            for step in STEPS {
                if let Some((next, leg)) = leg(grid, closed, cell, step) {
                    let fare = Fare(cost + leg, slow + leg - octile(cell, next));
                    self.offer(grid, next, fare);
                    if end.0.iter().any(|area| area.contains(next)) {
                        best = best.min(fare);
                    }
                }
            }
        }
        Ok((best != UNREACHED).then_some(best.0 - best.1))
    }

    /// A cheapest route to the origin from an open cell. Where it can, it keeps straight on.
    pub fn route(&mut self, grid: &Grid, closed: &[Cell], from: Cell) -> Option<Route> {
        let start = Terminus::within(Area::between(from, from));
        self.length_to(grid, closed, start, usize::MAX).ok()??;
        let cost = self.fare(grid, from).0;
        let (mut corners, mut cell, mut left, mut heading) = (Vec::new(), from, cost, None);
        while left > 0 {
            let descend = |step| {
                let (next, leg) = leg(grid, closed, cell, step)?;
                let rest = left.checked_sub(leg)?;
                (self.fare(grid, next).0 == rest).then_some((next, rest, Some(step)))
            };
            let onward = heading.and_then(descend);
            corners.extend((heading.is_some() && onward.is_none()).then_some(cell));
            (cell, left, heading) = onward.or_else(|| STEPS.into_iter().rev().find_map(descend))?;
        }
        corners.extend(heading.map(|_| cell));
        Some(Route { effort: corners.len(), corners, cost: cells(cost) })
    }

    #[inline]
    fn fare(&self, grid: &Grid, cell: Cell) -> Fare {
        let (tile, place) = locate(grid, cell);
        self.tiles[tile].as_ref().map_or(UNREACHED, |tile| tile[place])
    }

    #[inline]
    fn offer(&mut self, grid: &Grid, cell: Cell, fare: Fare) {
        let (tile, place) = locate(grid, cell);
        let known =
            &mut self.tiles[tile].get_or_insert_with(|| vec![UNREACHED; TILE * TILE].into())[place];
        if let Some(index) = grid.index(cell).filter(|_| fare < *known) {
            *known = fare;
            self.queue.push(Reverse((fare.0, fare.1, index as u32)));
        }
    }
}

/// Where a step leads and what it costs, if it can be taken.
#[inline(always)]
fn leg(grid: &Grid, closed: &[Cell], from: Cell, (dx, dy): (i32, i32)) -> Option<(Cell, u64)> {
    let (to, is_free) = (from.step(dx, dy), |dx, dy| is_open(grid, closed, from.step(dx, dy)));
    (is_free(dx, dy) && (dx * dy == 0 || (is_free(dx, 0) && is_free(0, dy))))
        .then(|| (to, leg_cost(from, to, [grid.at(from).slowness(), grid.at(to).slowness()])))
}

#[inline]
fn locate(grid: &Grid, cell: Cell) -> (usize, usize) {
    let (x, y) = (cell.x as usize, cell.y as usize);
    (y / TILE * grid.width().div_ceil(TILE) + x / TILE, y % TILE * TILE + x % TILE)
}

/// How many goals may be shared in one tick. The router keeps as many surveys.
pub const MOST_SHARED: usize = 4;

/// A goal, and the cells that are closed to those who make for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Destination(pub Area, pub Vec<Cell>);

/// The most lately used is last.
#[derive(Debug, Default)]
pub struct Surveys(Vec<(Destination, Survey)>);

impl Surveys {
    pub fn of(&mut self, grid: &Grid, destination: &Destination) -> &mut Survey {
        let Destination(goal, closed) = destination;
        let kept = self.0.iter().position(|it| it.0 == *destination).map(|it| self.0.remove(it));
        let origin = Terminus::within(goal.within(grid.area()));
        self.0.drain(..self.0.len().saturating_sub(MOST_SHARED - 1));
        let fresh = || (destination.clone(), Survey::new(grid, closed, origin));
        &mut self.0.push_mut(kept.unwrap_or_else(fresh)).1
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
