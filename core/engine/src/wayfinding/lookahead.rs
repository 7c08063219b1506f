//! Reading the lie of the land nearby: where there is room to run, and where a passage leads.

use crate::eval::{Eval, Reader};
use glassmind_lang::base::geometry::direction;
use glassmind_lang::base::{EntityId, Point};
use glassmind_lang::map::{Area, Cell};

/// How many steps ahead it looks.
const HORIZON: u16 = 28;
/// How far one dash goes, in a straight line and in steps.
const DASH: (f64, u16) = (6.0, 9);
/// It comes no closer than this many steps to a threat that could cut it off.
const BERTH: u32 = 5;
/// This many cells are all the room that a runner could want.
const ROOM_ENOUGH: usize = 80;
/// Ground that spreads wider than this is no passage.
const WIDEST_PASSAGE: usize = 4;

const SIDES: [(i32, i32); 4] = [(1, 0), (0, -1), (-1, 0), (0, 1)];

fn neighbours(cell: Cell) -> impl Iterator<Item = Cell> {
    SIDES.into_iter().map(move |(dx, dy)| cell.step(dx, dy))
}

/// The ground within the horizon of one walker.
struct Ground<'a> {
    reader: Reader<'a>,
    here: Cell,
    area: Area,
    closed: Vec<Cell>,
}

/// How many steps along rows and columns each cell of an area is from where a flood began.
struct Steps {
    area: Area,
    counts: Vec<Option<u16>>,
}

impl Steps {
    fn new(area: Area) -> Self {
        Self { area, counts: vec![None; area.width() * area.height()] }
    }

    #[inline]
    fn index(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x - self.area.min.x, cell.y - self.area.min.y);
        self.area.contains(cell).then(|| y as usize * self.area.width() + x as usize)
    }

    #[inline]
    fn to(&self, cell: Cell) -> Option<u16> {
        self.counts[self.index(cell)?]
    }

    /// Spreads into the new cells that `admits` picks, and gives them all, nearest first.
    fn flood(&mut self, from: Cell, admits: impl Fn(Cell, u16) -> bool) -> Vec<Cell> {
        let Some(start) = self.index(from) else { return Vec::new() };
        self.counts[start] = Some(0);
        let (mut cells, mut next) = (Vec::with_capacity(self.counts.len()), 0);
        cells.push(from);
        while let Some(&cell) = cells.get(next) {
            let steps = self.to(cell).unwrap_or(0) + 1;
            for beside in neighbours(cell) {
                if let Some(index) = self.index(beside)
                    && self.counts[index].is_none()
                    && admits(beside, steps)
                {
                    self.counts[index] = Some(steps);
                    cells.push(beside);
                }
            }
            next += 1;
        }
        cells
    }
}

impl<'a> Ground<'a> {
    fn around(reader: Reader<'a>, walker: EntityId) -> Eval<Self> {
        let here = Cell::of(reader.entity(walker).position);
        let area = Area::around(here, HORIZON.into()).within(reader.state.grid.area());
        reader.spend(area.width() * area.height() / 8)?;
        Ok(Self { reader, here, area, closed: reader.closed_cells(walker, area)? })
    }

    #[inline]
    fn is_open(&self, cell: Cell) -> bool {
        self.reader.state.grid.is_walkable(cell) && self.closed.binary_search(&cell).is_err()
    }

    fn steps_from(&self, from: Point) -> Steps {
        let mut steps = Steps::new(self.area);
        steps.flood(Cell::of(from), |cell, _| self.is_open(cell));
        steps
    }
}

/// The end of a dash from a threat toward the most room. None if the runner is cornered.
pub fn way_out(reader: Reader, runner: EntityId, threat: Point) -> Eval<Option<Point>> {
    let (ground, at) = (Ground::around(reader, runner)?, reader.entity(runner).position);
    let (chaser, origin) = (ground.steps_from(threat), Cell::of(threat));
    let gap = |cell: Cell| match chaser.to(cell) {
        Some(steps) => u32::from(steps),
        None => cell.x.abs_diff(origin.x) + cell.y.abs_diff(origin.y),
    };
    let (lead, mut own) = (gap(ground.here), Steps::new(ground.area));
    // It goes where it would be first, or at least keeps half of its lead and a wide berth.
    let safe = own.flood(ground.here, |cell, steps| {
        let is_safe =
            gap(cell) > u32::from(steps) + 1 || gap(cell) >= lead.div_ceil(2).max(lead.min(BERTH));
        steps <= HORIZON && ground.is_open(cell) && is_safe
    });
    let is_near = |cell: Cell| {
        own.to(cell).is_some_and(|steps| steps <= DASH.1)
            && ground.here.centre().distance(cell.centre()) <= DASH.0
    };
    let away = |cell: Cell| threat.distance(cell.centre());

    // Each stretch of safe ground beyond one dash offers the near cells that lead into it.
    let (mut offers, mut stretches) = (Vec::new(), Steps::new(ground.area));
    for &cell in safe.iter().filter(|&&cell| !is_near(cell)) {
        if stretches.to(cell).is_none() {
            let stretch = stretches.flood(cell, |it, _| own.to(it).is_some() && !is_near(it));
            let further = || stretch.iter().filter(|&&cell| gap(cell) > lead + 1);
            let leads_on = further().any(|&cell| own.to(cell) == Some(HORIZON));
            let room =
                (further().count() + usize::from(leads_on) * ROOM_ENOUGH / 2).min(ROOM_ENOUGH);
            let mouths =
                stretch.iter().flat_map(|&cell| neighbours(cell)).filter(|&it| is_near(it));
            offers.extend(mouths.filter(|_| room > 0).map(|mouth| (room, mouth)));
        }
    }
    let gains = |cell: &&Cell| is_near(**cell) && away(**cell) > threat.distance(at) + 0.1;
    offers.extend(safe.iter().filter(gains).map(|&cell| (0, cell)));
    offers.retain(|&(_, cell)| cell != ground.here);
    let best = offers.iter().max_by(|a, b| a.0.cmp(&b.0).then(away(a.1).total_cmp(&away(b.1))));
    Ok(best.map(|(_, cell)| cell.centre()))
}

/// Where the passage ahead of a walker next forks, opens out or ends.
pub fn passage_end(reader: Reader, walker: EntityId) -> Eval<Point> {
    let ground = Ground::around(reader, walker)?;
    let sides: Vec<_> = neighbours(ground.here).filter(|&cell| ground.is_open(cell)).collect();
    let forward = |cell: &Cell| {
        (cell.centre() - ground.here.centre()).dot(direction(reader.entity(walker).heading))
    };
    let came_from = sides
        .iter()
        .filter(|cell| forward(cell) < 0.5)
        .min_by(|a, b| forward(a).total_cmp(&forward(b)));
    let steps = ground.steps_from(came_from.unwrap_or(&ground.here).centre());
    let (mut front, mut end) = (vec![ground.here], ground.here);
    loop {
        let mut next = Vec::new();
        for &cell in &front {
            for beside in neighbours(cell).filter(|&beside| steps.to(beside) > steps.to(cell)) {
                next.extend(Some(beside).filter(|beside| !next.contains(beside)));
            }
        }
        let Some(&first) = next.first() else { return Ok(end.centre()) };
        let spread = next.iter().map(|&cell| Area::between(cell, cell));
        let spread = spread.fold(Area::between(first, first), Area::joined);
        let width = spread.width().max(spread.height());
        if width > WIDEST_PASSAGE {
            let is_in_the_open =
                sides.len() > 2 && ground.here.centre().distance(end.centre()) < 3.0;
            return Ok(if is_in_the_open { ground.here } else { end }.centre());
        } else if width <= next.len() {
            // With no gap in it, the front has not split.
            end = first;
        }
        front = next;
    }
}
