//! The rule of sight: range, then cone, then a clear line.

use std::sync::Arc;

use super::Body;
use super::cone::Cone;
use crate::base::geometry::{EPSILON, turn_between};
use crate::base::{EntityId, Point};
use crate::eval::{Fault, Reader, Verdict};
use crate::map::{Area, Cell, Grid, line};
use crate::program::Stat;
use crate::world::Entity;

/// What blocks sight at this moment.
pub struct Sightlines {
    grid: Arc<Grid>,
    /// Cells that things block, sorted.
    screens: Vec<Cell>,
}

impl Sightlines {
    /// A thing whose rule errs blocks, and `on_fault` is told.
    pub fn new(reader: Reader, mut on_fault: impl FnMut(EntityId, Box<Fault>)) -> Self {
        let blocks = |&&(_, thing): &&(Cell, EntityId)| {
            reader.blocks_sight(thing).map_err(|fault| on_fault(thing, fault)).unwrap_or(true)
        };
        let screens =
            reader.state.blockers.iter().filter(blocks).map(|blocker| blocker.0).collect();
        Self { grid: reader.state.grid.clone(), screens }
    }

    #[inline]
    pub fn is_opaque(&self, cell: Cell) -> bool {
        self.grid.at(cell).is_opaque() || self.screens.binary_search(&cell).is_ok()
    }

    /// Whether nothing on the map blocks sight in an area.
    #[inline]
    pub fn is_open(&self, area: Area) -> bool {
        self.grid.is_transparent(area.within(self.grid.area()))
            && (self.screens.is_empty() || !self.has_screen(area))
    }

    #[inline]
    fn has_screen(&self, area: Area) -> bool {
        let first = self.screens.partition_point(|screen| screen.x < area.min.x);
        let mut screens = self.screens[first..].iter().take_while(|screen| screen.x <= area.max.x);
        screens.any(|&screen| area.contains(screen))
    }

    /// The corners in an area at which the outline of what is opaque turns.
    pub fn silhouette(&self, area: Area) -> impl Iterator<Item = Point> {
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
    pub fn obstacle(&self, a: Point, b: Point, except: Option<Cell>) -> Option<Cell> {
        let (from, to) = (Cell::of(a), Cell::of(b));
        if let Some(outside) = [from, to].into_iter().find(|&end| self.grid.index(end).is_none()) {
            return Some(outside);
        } else if from == to || self.is_open(Area::between(from, to)) {
            return None;
        }
        line::obstacle(a, b, |cell| Some(cell) != except && self.is_opaque(cell))
    }
}

/// One viewer's cone.
pub struct Eye {
    pub at: Point,
    pub gaze: f64,
    pub half_width: f64,
    pub half_height: f64,
    pub range: f64,
    cell: Cell,
    cone: Cone,
    elevation: f64,
    /// Whether nothing blocks sight anywhere in the cone.
    is_in_the_open: bool,
    /// Holds the whole cone.
    pub bounds: Area,
}

impl Eye {
    pub fn of(reader: Reader, viewer: &Entity, lines: &Sightlines) -> Self {
        Self::reusing(&mut Cone::default(), reader, viewer, lines)
    }

    /// Any cone will do, and the viewer's last one saves the most work.
    #[inline(always)]
    pub(super) fn reusing(
        cone: &mut Cone,
        reader: Reader,
        viewer: &Entity,
        lines: &Sightlines,
    ) -> Self {
        let stat = |stat| reader.stat(viewer, stat);
        let (at, gaze) = (viewer.position, viewer.gaze());
        let range = stat(Stat::VisionRange).clamp(0.0, f64::MAX);
        let half_width = (stat(Stat::VisionWidth) / 2.0).clamp(0.0, 180.0);
        cone.aim(gaze, half_width, range);
        let bounds = cone.bounds(at);
        Self {
            at,
            gaze,
            half_width,
            half_height: (stat(Stat::VisionHeight) / 2.0).clamp(0.0, f64::MAX),
            range,
            cell: Cell::of(at),
            cone: *cone,
            elevation: stat(Stat::Elevation),
            is_in_the_open: lines.is_open(bounds),
            bounds,
        }
    }

    #[inline]
    pub fn judge(&self, body: &Body, lines: &Sightlines) -> Verdict {
        let (way, range) = (body.at - self.at, self.range * body.visibility);
        let distance = way.length();
        if body.cell == self.cell {
            Verdict::Seen
        } else if distance > range + EPSILON {
            Verdict::OutOfRange { range }
        } else if !self.cone.spans(way, distance) {
            Verdict::OutsideCone
        } else if body.elevation == self.elevation && self.is_in_the_open {
            Verdict::Seen
        } else {
            self.judge_line(body, lines)
        }
    }

    #[inline]
    fn judge_line(&self, body: &Body, lines: &Sightlines) -> Verdict {
        if body.elevation != self.elevation && self.tilt(body).abs() > self.half_height + EPSILON {
            Verdict::OutsideHeight
        } else if self.is_in_the_open {
            Verdict::Seen
        } else {
            let obstacle = lines.obstacle(self.at, body.at, body.is_screen.then_some(body.cell));
            obstacle.map_or(Verdict::Seen, |by| Verdict::Hidden { by })
        }
    }

    /// Degrees above the level.
    pub fn tilt(&self, body: &Body) -> f64 {
        libm::atan2(body.elevation - self.elevation, self.at.distance(body.at)).to_degrees()
    }

    /// Degrees to the left of the gaze.
    pub fn swing(&self, to: Point) -> f64 {
        self.at.heading_to(to).map_or(0.0, |heading| turn_between(self.gaze, heading))
    }
}
