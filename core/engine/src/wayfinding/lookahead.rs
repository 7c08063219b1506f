//! Reading the lie of the land nearby: where there is room to run, and where a passage leads.

use super::steps::{ANY, Steps};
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
        let mut steps = Steps::new(self.area, |cell| if self.is_open(cell) { ANY } else { 0 });
        _ = steps.flood(Cell::of(from));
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
    // It goes where it would be first, or at least keeps half of its lead and a wide berth.
    let lead = gap(ground.here);
    let mut own = Steps::new(ground.area, |cell| match gap(cell) {
        _ if !ground.is_open(cell) => 0,
        gap if gap >= lead.div_ceil(2).max(lead.min(BERTH)) => HORIZON,
        gap => gap.saturating_sub(2).min(HORIZON.into()) as u16,
    });
    let safe: Vec<_> = own.flood(ground.here).collect();
    let is_near = |cell: Cell| {
        own.to(cell).is_some_and(|steps| steps <= DASH.1)
            && ground.here.centre().distance(cell.centre()) <= DASH.0
    };
    let away = |cell: Cell| threat.distance(cell.centre());

    // Each stretch of safe ground beyond one dash offers the near cells that lead into it.
    let is_beyond = |cell| own.to(cell).is_some() && !is_near(cell);
    let mut stretches = Steps::new(ground.area, |cell| if is_beyond(cell) { ANY } else { 0 });
    let mut offers = Vec::new();
    for &cell in safe.iter().filter(|&&cell| !is_near(cell)) {
        if stretches.to(cell).is_none() {
            let stretch: Vec<_> = stretches.flood(cell).collect();
            let further = || stretch.iter().filter(|&&cell| gap(cell) > lead + 1);
            let leads_on = further().any(|&cell| own.to(cell) == Some(HORIZON));
            let room =
                (further().count() + usize::from(leads_on) * ROOM_ENOUGH / 2).min(ROOM_ENOUGH);
            let rim = Area::around(ground.here, DASH.0 as i32 + 1);
            let inner = stretch.iter().filter(|&&cell| rim.contains(cell));
            let mouths = inner.flat_map(|&cell| neighbours(cell)).filter(|&it| is_near(it));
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
