//! Getting within some distance of a place, whether or not there is a way to the place itself.

use crate::eval::{Eval, Reader};
use crate::memory;
use crate::senses::Sightlines;
use glassmind_lang::base::{EntityId, Point, Sorting};
use glassmind_lang::map::{Area, Cell, line};
use glassmind_lang::program::Value;

/// How far from the middle of its cell a body stands, to be closer to something.
const LEAN: f64 = 0.4;
/// Spots further than this from a place are not tried.
const FURTHEST: f64 = 32.0;
/// How many walks one choice compares. Places with no way to them do not count.
const MOST_COMPARED: usize = 12;

/// What a walk costs, and where it ends.
type Walk = (f64, Point);

/// A place as one actor believes it to be, and how near to it that actor wants to get.
#[derive(Clone, Copy)]
struct Target<'a> {
    reader: Reader<'a>,
    actor: EntityId,
    at: Point,
    cells: f64,
}

impl<'a> Target<'a> {
    fn new(reader: Reader<'a>, actor: EntityId, place: &Value, cells: f64) -> Eval<Option<Self>> {
        Ok(memory::whereabouts(reader, actor, place)?.map(|at| Self { reader, actor, at, cells }))
    }

    fn start(self) -> Point {
        self.reader.entity(self.actor).position
    }

    fn surroundings(self) -> Area {
        let reach = (self.cells.clamp(0.0, FURTHEST) + 1.0) as i32;
        Area::around(Cell::of(self.at), reach).within(self.reader.state.grid.area())
    }

    fn is_reached_from(self, spot: Point, lines: &Sightlines) -> bool {
        // A bush hides what is in it, but a cupboard does not hide itself.
        let own = Some(Cell::of(self.at)).filter(|&it| !self.reader.state.grid.at(it).is_opaque());
        self.reader.can_touch(self.actor, [spot, self.at], self.cells)
            && lines.obstacle(spot, self.at, own).is_none()
    }

    fn is_reached(self) -> bool {
        let way = Area::between(Cell::of(self.start()), Cell::of(self.at));
        self.start().distance(self.at) <= self.cells + 1.0
            && self.is_reached_from(self.start(), &Sightlines::within(self.reader, way))
    }

    /// Whether nothing solid lies between a spot and the place's own cell.
    fn is_straight_walk(self, spot: Point) -> bool {
        let is_barred = |cell| {
            cell != Cell::of(self.at) && !self.reader.is_passable(cell, self.actor).unwrap_or(false)
        };
        line::cast(spot, self.at, is_barred).is_none()
    }

    fn spot_in(self, cell: Cell) -> Point {
        let way = self.at - cell.centre();
        cell.centre() + Point::new(way.x.clamp(-LEAN, LEAN), way.y.clamp(-LEAN, LEAN))
    }

    /// Of the spots from which the place is reached, the cheapest to get to.
    fn best_spot(self) -> Eval<Option<Walk>> {
        let (start, area) = (self.start(), self.surroundings());
        if self.is_reached() {
            return Ok(Some((0.0, start)));
        } else if self.is_straight_walk(start) {
            return Ok(Some(((start.distance(self.at) - self.cells).max(0.0), self.at)));
        }
        self.reader.spend(area.width() * area.height() / 8)?;
        let lines = Sightlines::within(self.reader, area);
        let serves = |cell| {
            self.reader.is_passable(cell, self.actor).unwrap_or(false)
                && (cell == Cell::of(self.at) || self.is_reached_from(self.spot_in(cell), &lines))
        };
        let found = cheapest(self.reader, self.actor, area, &serves)?;
        Ok(found.map(|(cost, end)| (cost, self.spot_in(Cell::of(end)))))
    }
}

/// Of the cells of an area that `serves` picks, the cheapest to walk to.
fn cheapest(
    reader: Reader,
    actor: EntityId,
    area: Area,
    serves: &dyn Fn(Cell) -> bool,
) -> Eval<Option<Walk>> {
    // One search settles a whole run of cells along a row.
    let mut runs: Vec<Area> = Vec::new();
    for cell in area.cells().filter(|&cell| serves(cell)) {
        match runs.last_mut().filter(|run| run.max.step(1, 0) == cell) {
            Some(run) => run.max = cell,
            None => runs.push(Area::between(cell, cell)),
        }
    }
    let start = Cell::of(reader.entity(actor).position);
    let least = |run: &Area| start.centre().distance(run.closest(start).centre());
    let routed = |index: usize| {
        let route = reader.route(actor, runs[index])?;
        Ok(route.map(|it| (it.cost, it.corners.last().copied().unwrap_or(start).centre())))
    };
    Ok(choose(runs.iter().map(least).collect(), &routed)?.map(|(_, walk)| walk))
}

/// Tries choices in the order of the `least` that each can cost, until none can beat the best.
fn choose(
    least: Vec<f64>,
    walk_to: &dyn Fn(usize) -> Eval<Option<Walk>>,
) -> Eval<Option<(usize, Walk)>> {
    let mut order: Vec<_> = (0..least.len()).collect();
    order.order_by(|&a, &b| least[a].total_cmp(&least[b]));
    let (mut best, mut compared): (Option<(usize, Walk)>, _) = (None, 0);
    for index in order {
        let to_beat = best.map_or(f64::INFINITY, |(_, (cost, _))| cost);
        if compared == MOST_COMPARED || to_beat <= least[index].max(0.0) {
            break;
        } else if let Some(walk) = walk_to(index)? {
            compared += 1;
            best = Some((index, walk)).filter(|_| walk.0 < to_beat).or(best);
        }
    }
    Ok(best)
}

/// Whether an actor is within `cells` of where it believes a place is, with nothing in between.
pub fn is_within(reader: Reader, actor: EntityId, place: &Value, cells: f64) -> Eval<bool> {
    Ok(Target::new(reader, actor, place, cells)?.is_some_and(Target::is_reached))
}

/// Where to head for to get within `cells` of a place: the place itself, unless the best spot is
/// across something solid from it.
pub fn vantage(reader: Reader, actor: EntityId, place: &Value, cells: f64) -> Eval<Value> {
    let Some(target) = Target::new(reader, actor, place, cells)? else { return Ok(place.clone()) };
    let is_fence = |cell| {
        !reader.state.grid.at(cell).is_opaque() && !reader.is_passable(cell, actor).unwrap_or(false)
    };
    if !target.surroundings().cells().any(is_fence) {
        return Ok(place.clone());
    }
    let across = target.best_spot()?.filter(|&(_, spot)| !target.is_straight_walk(spot));
    Ok(across.map_or_else(|| place.clone(), |(_, spot)| spot.into()))
}

/// Of some places, the one that is the shortest walk from being within `cells`.
pub fn nearest_reachable(
    reader: Reader,
    actor: EntityId,
    places: &[Value],
    cells: f64,
) -> Eval<Option<Value>> {
    reader.spend(places.len() / 8)?;
    let mut targets = Vec::new();
    for place in places {
        let target = Target::new(reader, actor, place, cells)?;
        targets.extend(target.map(|target| (target, place)));
    }
    let least = targets.iter().map(|(it, _)| it.start().distance(it.at) - cells).collect();
    let best = choose(least, &|index| targets[index].0.best_spot())?;
    Ok(best.map(|(index, _)| targets[index].1.clone()))
}
