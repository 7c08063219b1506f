//! One walker, and those near enough to matter to it.

use glassmind_lang::base::Point;
use glassmind_lang::base::geometry::EPSILON;
use glassmind_lang::map::{Cell, line};
use smallvec::SmallVec;

use super::throng::{Course, FURTHEST, Occupant, Throng};
use crate::eval::Reader;
use crate::world::{Footing, Hand};

/// How many ticks ahead a walker looks.
pub const FORESIGHT: f64 = 10.0;
/// The room that it likes to leave over, and within which two bodies touch.
pub const MARGIN: f64 = 0.05;

/// Another body, as it stands to the walker.
pub struct Neighbour<'a> {
    pub body: &'a Occupant,
    pub offset: Point,
    pub distance: f64,
    /// How far apart the two belong.
    pub clearance: f64,
    /// The same, less what the walker is impatient enough to give up.
    pub least: f64,
}

impl Neighbour<'_> {
    #[inline]
    pub fn step(&self) -> Point {
        self.body.course.map_or(Point::default(), |course| course.step)
    }

    #[inline]
    pub fn stands(&self) -> bool {
        self.body.course.is_none()
    }

    /// How wide of it the walker aims to pass.
    #[inline]
    pub fn berth(&self) -> f64 {
        self.least * (1.0 + MARGIN)
    }

    #[inline]
    pub fn touches(&self) -> bool {
        self.distance <= self.clearance + 2.0 * MARGIN
    }
}

pub struct Company<'a> {
    pub reader: Reader<'a>,
    pub throng: &'a Throng,
    pub me: &'a Occupant,
    pub course: Course,
    pub footing: Footing,
    pub near: SmallVec<[Neighbour<'a>; 16]>,
}

impl<'a> Company<'a> {
    /// Finds those that are near.
    #[inline]
    pub fn look_round(&mut self) {
        let (me, reach) = (self.me, (1.2 + FORESIGHT * self.course.step.length()).min(FURTHEST));
        self.throng.any_around(me.at, reach, |body| {
            if body.id != me.id {
                let (offset, clearance) = (body.at - me.at, me.clearance(body));
                let give = if me.fills || body.fills { 0.0 } else { self.footing.impatience };
                let (distance, least) = (offset.length(), clearance * (1.0 - give));
                self.near.push(Neighbour { body, offset, distance, clearance, least });
            }
            false
        });
    }

    pub fn is_solid(&self, cell: Cell) -> bool {
        self.reader.is_solid(cell, self.me.id)
    }

    pub fn is_open_between(&self, from: Point, to: Point) -> bool {
        line::cast(from, to, |cell| self.is_solid(cell)).is_none()
    }

    #[inline]
    pub fn is_squeezed(&self) -> bool {
        self.near.iter().any(|other| other.distance < other.clearance - EPSILON)
    }

    /// Whether it has all but stopped, and not merely behind someone who is going its way.
    pub fn is_pressed(&self, way: Point, step: Point) -> bool {
        let mut ahead =
            self.near.iter().filter(|it| it.touches() && it.offset.dot(way) > 0.0).peekable();
        let is_queue = ahead.peek().is_some() && ahead.all(|other| other.step().dot(way) > 0.0);
        step.length() < 0.5 * way.length() && !is_queue
    }
}

#[inline]
pub fn unit(way: Point) -> Point {
    way * (1.0 / way.length().max(EPSILON))
}

/// A quarter turn to one side.
#[inline]
pub fn toward(hand: Hand, way: Point) -> Point {
    match hand {
        Hand::Left => Point::new(way.y, -way.x),
        Hand::Right => Point::new(-way.y, way.x),
    }
}
