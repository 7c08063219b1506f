//! Light, suspicion and searches, as they are drawn and told.

use glassmind::effects::pressure::side_of;
use glassmind::eval::Reader;
use glassmind::senses::{self, Eye, Lighting, Sightlines};
use glassmind::world::{Awareness, Entity, Role, Side};
use glassmind_lang::base::Point;
use glassmind_lang::map::Area;

/// The light is read four times along each side of a cell, or as coarsely as this takes.
const MOST_SAMPLES: f64 = 20_000.0;
const FINEST_STEP: f64 = 0.25;

/// The light in the middle of each square of a lattice.
#[derive(Clone, Debug)]
pub struct LightField {
    /// The outer corner of the first square.
    pub corner: Point,
    /// The side of a square, in cells.
    pub step: f64,
    pub width: usize,
    /// Row by row.
    pub samples: Vec<f64>,
}

/// Part of the ground, as closed shapes that fit together, and the lines round the whole of it.
#[derive(Clone, Debug, Default)]
pub struct Region {
    pub shapes: Vec<Vec<Point>>,
    pub border: Vec<[Point; 2]>,
}

impl LightField {
    /// None if it is broad day all over the area.
    pub fn of(reader: Reader, area: Area) -> Option<Self> {
        let mut step = FINEST_STEP;
        while (area.width() * area.height()) as f64 > MOST_SAMPLES * step * step {
            step *= 2.0;
        }
        // A square at the edge may reach beyond the area.
        let spill = step as i32;
        let whole = Area { min: area.min.step(-spill, -spill), max: area.max.step(spill, spill) };
        let lighting = Lighting::within(reader, whole).ok().filter(|it| !it.is_broad_day())?;
        // Squares are counted from the map's corner, so that panning does not shift them.
        let span = |min: i32, max: i32| {
            let first = (f64::from(min) / step).floor();
            (first * step - 0.5, ((f64::from(max + 1) / step).ceil() - first) as usize)
        };
        let ((x, width), (y, height)) =
            (span(area.min.x, area.max.x), span(area.min.y, area.max.y));
        let (corner, lines) = (Point::new(x, y), Sightlines::within(reader, lighting.span(whole)));
        let first = corner + Point::new(step, step) * 0.5;
        let samples = lighting.lattice(first, step, [width, height], &lines);
        (!samples.is_empty()).then_some(Self { corner, step, width, samples })
    }

    pub fn height(&self) -> usize {
        self.samples.len() / self.width
    }

    /// Beyond the lattice it is that at the edge.
    fn at(&self, point: Point) -> f64 {
        let off = (point - self.corner) * (1.0 / self.step);
        let (x, y) =
            ((off.x as usize).min(self.width - 1), (off.y as usize).min(self.height() - 1));
        self.samples[y * self.width + x]
    }

    /// How much further off than it is a point could be seen in its light. Walls are left aside.
    fn margin(&self, eye: &Eye, from: Point, point: Point) -> f64 {
        eye.range * self.at(point).max(eye.night_vision) - from.distance(point)
    }

    /// The furthest point on the way to `end` that is bright enough for an eye at `from`.
    pub fn furthest_seen(&self, eye: &Eye, from: Point, end: Point) -> Point {
        let steps = (from.distance(end) / self.step).ceil().clamp(1.0, 32.0);
        let mut way =
            (0..=steps as u32).rev().map(|it| from + (end - from) * (f64::from(it) / steps));
        way.find(|&point| self.margin(eye, from, point) >= 0.0).unwrap_or(from)
    }

    /// All that is bright enough for an eye at `from`, around its cone. A lit patch may lie beyond
    /// a dark one. It is traced by marching squares.
    pub fn bright_enough(&self, eye: &Eye, from: Point) -> Region {
        let (step, mut region) = (self.step, Region::default());
        let span = |min: i32, max: i32, corner: f64, count: usize| {
            let index =
                |cell: i32| (((f64::from(cell) - corner) / step) as i32).clamp(0, count as i32);
            index(min - 1) - 1..index(max + 2)
        };
        let Area { min, max } = eye.bounds;
        let point = |x: i32, y: i32| {
            self.corner + Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5) * step
        };
        for y in span(min.y, max.y, self.corner.y, self.height()) {
            let mut is_in_run = false;
            for x in span(min.x, max.x, self.corner.x, self.width) {
                let corners = [point(x, y), point(x + 1, y), point(x + 1, y + 1), point(x, y + 1)];
                let margins = corners.map(|corner| self.margin(eye, from, corner));
                let is_whole = margins.iter().all(|&margin| margin >= 0.0);
                match region.shapes.last_mut().filter(|_| is_in_run && is_whole) {
                    Some(run) => run[1..3].copy_from_slice(&corners[1..3]),
                    None => region.add(corners, margins),
                }
                is_in_run = is_whole;
            }
        }
        region
    }
}

impl Region {
    /// The part of a square in which a value is not negative, going by that at each corner.
    fn add(&mut self, corners: [Point; 4], values: [f64; 4]) {
        let (mut shape, mut crossings) = (Vec::new(), Vec::new());
        for (a, b) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            shape.extend((values[a] >= 0.0).then_some(corners[a]));
            if (values[a] >= 0.0) != (values[b] >= 0.0) {
                let at =
                    corners[a] + (corners[b] - corners[a]) * (values[a] / (values[a] - values[b]));
                shape.push(at);
                crossings.push(at);
            }
        }
        self.border.extend(crossings.as_chunks().0);
        self.shapes.extend((!shape.is_empty()).then_some(shape));
    }
}

/// An actor's highest awareness of anyone who should worry it. Guards are slow to notice each
/// other too, and that is no suspicion.
pub fn suspicion(reader: Reader, actor: &Entity) -> Option<Awareness> {
    let is_suspect = |it: &&Awareness| {
        let other = reader.entity(it.of);
        let is_game = || reader.program.named.iter().any(|named| named.is_player);
        other.is_alive()
            && match side_of(reader, actor.id, it.of) {
                Some(side) => side == Side::Enemy,
                None if other.role == Role::Player => true,
                None => !is_game() && reader.kind(it.of).name != reader.kind(actor.id).name,
            }
    };
    let all = actor.awareness.iter().filter(|_| actor.is_alive() && actor.role != Role::Player);
    all.filter(is_suspect).max_by(|a, b| a.level.total_cmp(&b.level)).copied()
}

/// How visible a living player is, from 0 to 1, in a scenario that has darkness.
pub fn exposure(reader: Reader, body: &Entity) -> Option<f64> {
    let may_hide =
        body.role == Role::Player && body.is_alive() && !reader.program.daylight.is_empty();
    may_hide.then(|| senses::exposure(reader, body))
}

/// Such as `35%`.
pub fn percent(share: f64) -> String {
    format!("{}%", (100.0 * share).round() as u32)
}
