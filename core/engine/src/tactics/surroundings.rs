//! The places that one creature would rather keep out of, and the ways round them.

use std::cell::RefCell;
use std::rc::Rc;

use super::kit::drain;
use super::scene::{Known, class_of, furniture};
use crate::effects::deriving::reach_of;
use crate::effects::targets::candidates;
use crate::effects::wants::Want;
use crate::eval::Reader;
use crate::world::Side;
use glassmind_lang::base::{EntityId, Point, SortedSet};
use glassmind_lang::map::{Area, Cell, line};
use glassmind_lang::program::*;

/// How many cells further it will walk to be spared a point of health, and a cell at most.
const CELLS_PER_POINT: f64 = 8.0;
const HIGHEST_TOLL: f64 = 64.0;
/// A place that it avoids but that does not wound counts as this many points a second.
const DISTASTE: f64 = 0.25;
/// How many things with an aura it steers round, the closest first.
const MOST_AURAS: usize = 16;
/// How far ahead it looks for room to run.
const DASH: f64 = 8.0;
/// How many cells it looks through for one that is clear.
const MOST_TRIED: usize = 1024;

#[derive(Clone, Copy)]
pub enum Zone {
    Room(Area),
    Circle(Point, f64),
}

impl Zone {
    /// A circle takes in each cell that it touches, or nearly, so that a route keeps well clear.
    fn covers(self, cell: Cell) -> bool {
        match self {
            Self::Room(area) => area.contains(cell),
            Self::Circle(centre, cells) => centre.distance(cell.centre()) <= cells + 0.5,
        }
    }

    fn holds(self, at: Point) -> bool {
        match self {
            Self::Room(area) => area.contains(Cell::of(at)),
            Self::Circle(centre, cells) => centre.distance(at) <= cells + 1e-6,
        }
    }
}

/// A walker, its two ends, and whether it minds the hazards.
type Trip = (EntityId, Cell, Cell, bool);
type Corners = Option<Rc<[Point]>>;

pub struct Surroundings<'a> {
    reader: Reader<'a>,
    me: EntityId,
    /// Each with the health that a second in it costs its side.
    hazards: Vec<(Zone, f64)>,
    /// The places that it wants to be in, and is.
    havens: Vec<Zone>,
    routes: RefCell<Vec<(Trip, Corners)>>,
}

impl<'a> Surroundings<'a> {
    pub fn of(reader: Reader<'a>, me: EntityId, wants: &[Want], known: &[Known]) -> Self {
        let (hazards, havens, routes) = Default::default();
        let mut surroundings = Self { reader, me, hazards, havens, routes };
        let (program, body) = (reader.program, reader.entity(me));
        for room in program.rooms.iter() {
            let rate = |&effect: &EffectId| match &program.effects[effect].rule {
                rule if rule.timing != Timing::Static => 0.0,
                _ if !reader.sheet().is_active(body, effect, None) => 0.0,
                rule => drain(program, &rule.outputs, &|who| who == Who::Me),
            };
            surroundings.hazards.push((Zone::Room(room.area), room.effects.iter().map(rate).sum()));
        }
        let is_armed = |kind: &Kind| kind.root == Root::Furniture && !kind.effects.is_empty();
        for thing in furniture(reader, body.position, MOST_AURAS, &is_armed) {
            surroundings.add_aura(thing, me, reader.entity(thing).position);
        }
        for other in known.iter().take(MOST_AURAS) {
            surroundings.add_aura(other.id, me, other.at);
            if other.side != Some(Side::Enemy) {
                surroundings.add_aura(me, other.id, other.at);
            }
        }
        for (place, is_sought, is_met) in wants.iter().filter_map(Want::place) {
            let zones = surroundings.zones(place);
            if !is_sought {
                surroundings.hazards.extend(zones.into_iter().map(|zone| (zone, DISTASTE)));
            } else if is_met {
                surroundings
                    .havens
                    .extend(zones.into_iter().find(|zone| zone.holds(body.position)));
            }
        }
        surroundings.hazards.retain(|hazard| hazard.1 > 0.0);
        surroundings
    }

    fn zones(&self, place: Check) -> Vec<Zone> {
        match place {
            Check::In(room) => vec![Zone::Room(self.reader.program.rooms[room].area)],
            Check::Within(cells, who) => {
                let who = class_of(who).map_or(who, Who::Any);
                let found = candidates(self.reader, self.me, who, None).into_iter();
                found.map(|id| Zone::Circle(self.reader.entity(id).position, cells)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Notes where the standing effects of `owner` would hurt `victim`.
    fn add_aura(&mut self, owner: EntityId, victim: EntityId, centre: Point) {
        let (reader, body) = (self.reader, self.reader.entity(owner));
        let is_meant = |who| class_of(who).is_some_and(|it| reader.kind(victim).is(it.kind));
        for (effect, _) in reader.sheet().effects(body) {
            let rule = &reader.program.effects[effect].rule;
            if rule.timing == Timing::Static
                && let rate @ 1e-9.. = drain(reader.program, &rule.outputs, &is_meant)
                && let Some(cells) = reach_of(reader, victim, rule).or_else(|| {
                    let is_blow = matches!(rule.outputs[..], [Output::Attack(_)]);
                    let stat = if is_blow { Stat::Reach } else { Stat::VisionRange };
                    reader.sheet().is_active(body, effect, None).then(|| reader.stat(body, stat))
                })
            {
                self.hazards.push((Zone::Circle(centre, cells), rate));
            }
        }
    }

    pub fn is_in_haven(&self) -> bool {
        !self.havens.is_empty()
    }

    /// If it stands in a hazard, the closest cell that is clear of them all. One that keeps it in
    /// the places that it wants comes first.
    pub fn clearing(&self) -> Option<Point> {
        let here = self.reader.entity(self.me).position;
        self.hazards.iter().find(|hazard| hazard.0.holds(here))?;
        let (mut cells, mut seen) = (vec![Cell::of(here)], SortedSet::default());
        let (mut next, mut first) = (0, None);
        while let Some(&cell) = cells.get(next).filter(|_| next < MOST_TRIED) {
            if self.toll(cell) == 0.0 {
                if self.havens.iter().all(|haven| haven.holds(cell.centre())) {
                    return Some(cell.centre());
                } else if next > first.get_or_insert((next, cell)).0 + MOST_TRIED / 16 {
                    break;
                }
            }
            let sides = [(1, 0), (0, -1), (-1, 0), (0, 1)].map(|(dx, dy)| cell.step(dx, dy));
            cells.extend(sides.iter().filter(|&&it| seen.insert(it) && !self.bars(self.me, it)));
            next += 1;
        }
        first.map(|(_, cell)| cell.centre())
    }

    /// The end of the straight dash that leaves it furthest from a threat. None if it is cornered.
    /// Each forecast of a flight asks this again and again, which `way_out` is too thorough for.
    pub fn escape(&self, from: Point, threat: Point) -> Option<Point> {
        let away = threat.heading_to(from).unwrap_or_default();
        let dash = |turn| self.slide(self.me, from, Point::default().offset(away + turn, DASH));
        let ends = [120.0, -120.0, 80.0, -80.0, 40.0, -40.0, 0.0].map(dash).into_iter();
        let clear = ends.filter(|&end| from.distance(end) > 1.0 && self.toll(Cell::of(end)) == 0.0);
        let lead = |end: &Point| threat.distance(*end);
        clear.max_by(|a, b| lead(a).total_cmp(&lead(b))).filter(|end| lead(end) > lead(&from))
    }

    /// How many cells longer a cell is to cross, for the harm of it.
    fn toll(&self, cell: Cell) -> f64 {
        let rates = self.hazards.iter().filter(|it| it.0.covers(cell)).map(|hazard| hazard.1);
        let seconds = 1.0 / self.reader.entity(self.me).stats[Stat::Speed].max(0.1);
        (rates.sum::<f64>() * seconds * CELLS_PER_POINT).min(HIGHEST_TOLL)
    }

    #[inline]
    fn bars(&self, walker: EntityId, cell: Cell) -> bool {
        !self.reader.state.grid.is_walkable(cell)
            || (!self.reader.caches.blockers.is_empty()
                && !self.reader.is_passable(cell, walker).unwrap_or(false))
    }

    pub fn is_in_view(&self, from: Point, to: Point) -> bool {
        from.distance(to) < 1.0
            || self.reader.state.grid.is_transparent(Area::between(Cell::of(from), Cell::of(to)))
            || line::obstacle(from, to, |cell| self.reader.state.grid.at(cell).is_opaque())
                .is_none()
    }

    pub fn slide(&self, walker: EntityId, from: Point, step: Point) -> Point {
        line::slide(from, step, |cell| self.bars(walker, cell))
    }

    /// Whether a straight walk meets a hazard, other than a circle that it is bound for.
    fn crosses_hazard(&self, from: Point, to: Point, end: Point) -> bool {
        let is_met = |cell| {
            let is_needless = |zone: Zone| matches!(zone, Zone::Room(_)) || !zone.holds(end);
            self.hazards.iter().any(|&(zone, _)| zone.covers(cell) && is_needless(zone))
        };
        !self.hazards.is_empty() && line::cast(from, to, is_met).is_some()
    }

    /// The corners of the cheapest route, without its end.
    fn corners(&self, trip: Trip) -> Corners {
        if let Some((_, found)) = self.routes.borrow().iter().find(|known| known.0 == trip) {
            return found.clone();
        }
        let (walker, from, to, is_careful) = trip;
        let goal = Area::around(to, self.bars(walker, to).into());
        let toll: &dyn Fn(Cell) -> f64 = &|cell| self.toll(cell);
        let route = self.reader.route_from(walker, from, goal, is_careful.then_some(toll));
        let corners = route.ok().flatten().map(|it| it.corners.into_iter().filter(|&it| it != to));
        let found = corners.map(|corners| corners.map(Cell::centre).collect());
        self.routes.borrow_mut().push((trip, Option::clone(&found)));
        found
    }

    /// Where to head first, if the usual route to a point would lead through a hazard.
    pub fn detour(&self, to: Point) -> Option<Point> {
        let from = self.reader.entity(self.me).position;
        let trip = |is_careful| (self.me, Cell::of(from), Cell::of(to), is_careful);
        self.hazards.first()?;
        let mut at = from;
        let mut is_risky =
            |&next: &Point| self.crosses_hazard(std::mem::replace(&mut at, next), next, to);
        self.corners(trip(false))?.iter().chain([&to]).find(|next| is_risky(next))?;
        self.corners(trip(true))?.first().copied()
    }

    /// Where a walker is after so many `cells` of its way to within `short` of a point.
    pub fn walked(
        &self,
        walker: EntityId,
        from: Point,
        to: Point,
        short: f64,
        cells: f64,
    ) -> Point {
        let is_careful = walker == self.me && self.crosses_hazard(from, to, to);
        self.moved((walker, is_careful), from, to, short, cells)
    }

    /// The same for a leap, which minds no hazard.
    pub fn flung(&self, body: EntityId, from: Point, to: Point, short: f64, cells: f64) -> Point {
        self.moved((body, false), from, to, short, cells)
    }

    fn moved(
        &self,
        (walker, is_careful): (EntityId, bool),
        mut at: Point,
        to: Point,
        short: f64,
        mut cells: f64,
    ) -> Point {
        let end = Cell::of(to);
        let is_barred = line::cast(at, to, |it| it != end && self.bars(walker, it)).is_some();
        let trip = (walker, Cell::of(at), end, is_careful);
        let corners = (is_barred || is_careful).then(|| self.corners(trip)).flatten();
        for &corner in corners.iter().flat_map(|corners| corners.iter()) {
            let leg = at.distance(corner);
            if at.distance(to) <= short && self.is_in_view(at, to) {
                return at;
            } else if leg >= cells {
                return at + (corner - at) * (cells / leg.max(1e-9));
            }
            (at, cells) = (corner, cells - leg);
        }
        let gap = at.distance(to);
        let step = (to - at) * ((gap - short).clamp(0.0, cells) / gap.max(1e-9));
        if is_barred && corners.is_none() { self.slide(walker, at, step) } else { at + step }
    }
}
