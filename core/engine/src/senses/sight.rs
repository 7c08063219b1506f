//! The rule of sight: range, then cone, then a clear line, then light.

use std::sync::Arc;

use super::Figure;
use super::sieve::Sieve;
use crate::eval::{Fault, Reader};
use crate::world::Entity;
use glassmind_lang::base::geometry::{EPSILON, direction, turn_between};
use glassmind_lang::base::{EntityId, Point};
use glassmind_lang::map::{Area, Cell, Grid, Terrain, line};
use glassmind_lang::program::Stat;

/// Whether something is seen, or else the first check that it fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Seen,
    /// Seen without any check.
    InOwnCell,
    OutOfRange,
    OutsideCone,
    /// Above or below the cone.
    OutsideHeight,
    Hidden {
        at: Cell,
        by: Screen,
    },
    /// It would be seen in full light.
    InTheDark,
    /// In view, but the viewer's awareness is still short of 1. No [`Eye`] gives this.
    Unnoticed,
}

impl Verdict {
    pub fn is_seen(self) -> bool {
        matches!(self, Self::Seen | Self::InOwnCell)
    }
}

/// What blocks sight in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Terrain(Terrain),
    Thing(EntityId),
}

/// What blocks sight at one moment.
#[derive(Clone, Debug)]
pub struct Sightlines {
    grid: Arc<Grid>,
    /// The things that do, by cell.
    pub(super) screens: Vec<(Cell, EntityId)>,
    /// The [`bit`] of each of their cells, which rules out most others without a search.
    bits: u64,
    /// Whether no terrain does.
    is_bare: bool,
}

impl Sightlines {
    /// Each thing's rule has a turn of its own. One whose rule errs blocks, and `on_fault` is told.
    pub fn new(reader: Reader, mut on_fault: impl FnMut(EntityId, Box<Fault>)) -> Self {
        Self::where_it_matters(reader, &|_| true, &mut on_fault)
    }

    /// The same for lines that keep to some cells. Things elsewhere are not asked.
    pub(super) fn where_it_matters(
        reader: Reader,
        matters: &dyn Fn(Cell) -> bool,
        on_fault: &mut dyn FnMut(EntityId, Box<Fault>),
    ) -> Self {
        let blocks = |&&(_, thing): &&(Cell, EntityId)| {
            reader.begin_turn();
            reader.blocks_sight(thing).map_err(|fault| on_fault(thing, fault)).unwrap_or(true)
        };
        let asked = reader.caches.blockers.iter().filter(|thing| matters(thing.0));
        Self::past(reader, asked.filter(blocks).copied().collect())
    }

    /// For lines that stay inside an area. Things elsewhere are not asked.
    pub fn within(reader: Reader, area: Area) -> Self {
        let blocks = |blocker: &(Cell, EntityId)| reader.blocks_sight(blocker.1).unwrap_or(true);
        Self::past(reader, reader.blockers_within(area).filter(blocks).collect())
    }

    /// With the things that block sight already known.
    pub fn past(reader: Reader, screens: Vec<(Cell, EntityId)>) -> Self {
        let grid = reader.state.grid.clone();
        let is_bare = grid.is_transparent(grid.area());
        let bits = screens.iter().fold(0, |bits, screen| bits | bit(screen.0));
        Self { grid, screens, bits, is_bare }
    }

    #[inline]
    pub fn is_opaque(&self, cell: Cell) -> bool {
        self.grid.at(cell).is_opaque() || self.thing_in(cell).is_some()
    }

    #[inline]
    fn thing_in(&self, cell: Cell) -> Option<EntityId> {
        if self.bits & bit(cell) == 0 {
            return None;
        }
        let found = self.screens.binary_search_by_key(&cell, |screen| screen.0);
        found.ok().map(|at| self.screens[at].1)
    }

    fn screen(&self, cell: Cell) -> Screen {
        let terrain = self.grid.at(cell);
        self.thing_in(cell)
            .filter(|_| !terrain.is_opaque())
            .map_or(Screen::Terrain(terrain), Screen::Thing)
    }

    pub(super) fn is_all_open(&self) -> bool {
        self.is_bare && self.screens.is_empty()
    }

    /// Whether nothing on the map blocks sight in an area.
    #[inline]
    pub fn is_open(&self, area: Area) -> bool {
        (self.is_bare || self.grid.is_transparent(area.within(self.grid.area())))
            && (self.screens.is_empty() || !self.has_screen(area))
    }

    fn has_screen(&self, area: Area) -> bool {
        let first = self.screens.partition_point(|screen| screen.0.x < area.min.x);
        let mut screens =
            self.screens[first..].iter().take_while(|screen| screen.0.x <= area.max.x);
        screens.any(|screen| area.contains(screen.0))
    }

    /// The corners in an area at which the outline of what is opaque turns.
    pub(crate) fn silhouette(&self, area: Area) -> impl Iterator<Item = Point> {
        let area = area.within(self.grid.area());
        let is_inland = self
            .grid
            .index(area.min.step(-1, -1))
            .and(self.grid.index(area.max.step(1, 1)))
            .is_some();
        let corners = (!is_inland || !self.is_open(area))
            .then(|| Area { max: area.max.step(1, 1), ..area }.cells());
        let turns = |cell: &Cell| {
            let [a, b, c, d] = [(-1, -1), (0, -1), (-1, 0), (0, 0)]
                .map(|(dx, dy)| self.is_opaque(cell.step(dx, dy)));
            !((a == b && c == d) || (a == c && b == d))
        };
        corners.into_iter().flatten().filter(turns).map(|cell| cell.centre() - Point::new(0.5, 0.5))
    }

    /// What hides two points from each other. The cell `except` never does.
    #[inline]
    pub(crate) fn obstacle(&self, a: Point, b: Point, except: Option<Cell>) -> Option<Cell> {
        let (from, to) = (Cell::of(a), Cell::of(b));
        if let Some(outside) = [from, to].into_iter().find(|&end| self.grid.index(end).is_none()) {
            return Some(outside);
        } else if from == to || self.is_open(Area::between(from, to)) {
            return None;
        }
        line::obstacle(a, b, |cell| Some(cell) != except && self.is_opaque(cell))
    }

    /// Whether a glow at one point reaches another. A thing at either end casts no shadow on itself.
    #[inline]
    pub(super) fn lets_light(&self, a: Point, b: Point) -> bool {
        let ends = [Cell::of(a), Cell::of(b)];
        let shades = |cell| {
            self.grid.at(cell).is_opaque()
                || (!ends.contains(&cell) && self.thing_in(cell).is_some())
        };
        ends[0] == ends[1]
            || self.is_open(Area::between(ends[0], ends[1]))
            || line::obstacle(a, b, shades).is_none()
    }

    /// What hides a body from a point.
    #[inline]
    pub(super) fn hiding(&self, body: &Figure, from: Point) -> Option<Cell> {
        self.obstacle(from, body.at, body.is_screen.then(|| Cell::of(body.at)))
    }
}

#[inline]
fn bit(cell: Cell) -> u64 {
    1 << ((cell.x + 11 * cell.y) & 63)
}

/// One viewer's cone.
#[derive(Clone, Debug)]
pub struct Eye {
    pub at: Point,
    pub gaze: f64,
    pub half_width: f64,
    pub half_height: f64,
    pub range: f64,
    /// It is 1 in a scenario that has no dark.
    pub night_vision: f64,
    cell: Cell,
    ahead: Point,
    /// The cosine of `half_width`.
    edge: f64,
    elevation: f64,
    /// Holds the whole cone.
    pub bounds: Area,
}

impl Eye {
    pub fn of(reader: Reader, viewer: &Entity) -> Self {
        let stat = |stat| reader.stat(viewer, stat);
        let (at, cell, gaze) = (viewer.position, Cell::of(viewer.position), viewer.gaze());
        let (width, range) =
            (stat(Stat::VisionWidth), stat(Stat::VisionRange).clamp(0.0, f64::MAX));
        let half_width = (width / 2.0).clamp(0.0, 180.0);
        Self {
            at,
            gaze,
            half_width,
            half_height: (stat(Stat::VisionHeight) / 2.0).max(0.0),
            range,
            night_vision: if reader.program.daylight.is_empty() {
                1.0
            } else {
                stat(Stat::NightVision)
            },
            cell,
            ahead: direction(gaze),
            edge: direction(half_width).x,
            elevation: stat(Stat::Elevation),
            bounds: Sieve::new(at, cell, gaze, width, range).bounds,
        }
    }

    pub fn judge(&self, body: &Figure, lines: &Sightlines) -> Verdict {
        let way = body.at - self.at;
        let distance = way.length();
        if Cell::of(body.at) == self.cell {
            Verdict::InOwnCell
        } else if distance > self.range * body.visibility + EPSILON {
            Verdict::OutOfRange
        } else if way.dot(self.ahead) < self.edge * distance - EPSILON {
            Verdict::OutsideCone
        } else if body.elevation != self.elevation
            && self.tilt(body).abs() > self.half_height + EPSILON
        {
            Verdict::OutsideHeight
        } else if let Some(at) = lines.hiding(body, self.at) {
            Verdict::Hidden { at, by: lines.screen(at) }
        } else if distance > self.reach(body) + EPSILON {
            Verdict::InTheDark
        } else {
            Verdict::Seen
        }
    }

    /// False only for a point that it cannot see in any light, whatever is between.
    #[inline]
    pub(super) fn faces(&self, point: Point) -> bool {
        let way = point - self.at;
        let distance = way.length();
        distance < 1.5 || way.dot(self.ahead) >= self.edge * distance - EPSILON
    }

    /// The furthest that it sees this one.
    pub fn reach(&self, body: &Figure) -> f64 {
        reach(self.range, self.night_vision, body)
    }

    /// Degrees above the level.
    pub(crate) fn tilt(&self, body: &Figure) -> f64 {
        libm::atan2(body.elevation - self.elevation, self.at.distance(body.at)).to_degrees()
    }

    /// Degrees to the left of the gaze.
    pub(crate) fn swing(&self, to: Point) -> f64 {
        self.at.heading_to(to).map_or(0.0, |heading| turn_between(self.gaze, heading))
    }
}

#[inline]
pub(super) fn reach(range: f64, night_vision: f64, body: &Figure) -> f64 {
    range * body.visibility * body.light.max(night_vision).min(1.0)
}

/// However short its reach, a viewer misses nothing in its own cell.
#[inline]
pub(super) fn is_within(viewer: Point, at: Point, reach: f64) -> bool {
    let distance = (at - viewer).length();
    distance <= reach + EPSILON || (distance < 1.5 && Cell::of(at) == Cell::of(viewer))
}
