//! One walker, and those near enough to matter to it.

use glassmind_lang::base::geometry::EPSILON;
use glassmind_lang::base::{EntityId, Point};
use glassmind_lang::map::{Cell, Content, line};
use smallvec::SmallVec;

use super::throng::{Course, Occupant, Throng};
use crate::eval::Reader;
use crate::world::{Footing, Hand};

/// How many ticks ahead a walker looks, and how many cells at most.
pub const FORESIGHT: f64 = 10.0;
const FURTHEST: f64 = 6.0;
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
    pub fn step(&self) -> Point {
        self.body.course.map_or(Point::default(), |course| course.step)
    }

    pub fn stands(&self) -> bool {
        self.body.course.is_none()
    }

    /// How wide of it the walker aims to pass.
    pub fn berth(&self) -> f64 {
        self.least * (1.0 + MARGIN)
    }

    pub fn touches(&self) -> bool {
        self.distance <= self.clearance + 2.0 * MARGIN
    }
}

pub struct Company<'a> {
    pub reader: Reader<'a>,
    pub throng: &'a Throng,
    pub me: Occupant,
    pub course: Course,
    pub footing: Footing,
    pub near: SmallVec<[Neighbour<'a>; 16]>,
}

impl<'a> Company<'a> {
    /// None for one that passes through others.
    pub fn of(
        reader: Reader<'a>,
        throng: &'a Throng,
        id: EntityId,
        course: Course,
    ) -> Option<Self> {
        let entity = reader.entity(id);
        let me = Occupant::of(reader, entity).filter(|_| course.step.length() > EPSILON)?;
        let (footing, mut near) = (entity.footing, SmallVec::new());
        let reach = (1.2 + FORESIGHT * course.step.length()).min(FURTHEST);
        throng.around(me.at, reach).filter(|body| body.id != id).for_each(|body| {
            let (offset, clearance) = (body.at - me.at, me.clearance(body));
            let give = if me.fills || body.fills { 0.0 } else { footing.impatience };
            let least = clearance * (1.0 - give);
            near.push(Neighbour { body, offset, distance: offset.length(), clearance, least });
        });
        Some(Self { reader, throng, me, course, footing, near })
    }

    pub fn is_solid(&self, cell: Cell) -> bool {
        is_solid(self.reader, self.me.id, cell)
    }

    pub fn is_open_between(&self, from: Point, to: Point) -> bool {
        line::cast(from, to, |cell| self.is_solid(cell)).is_none()
    }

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

pub fn unit(way: Point) -> Point {
    way * (1.0 / way.length().max(EPSILON))
}

/// A quarter turn to one side.
pub fn toward(hand: Hand, way: Point) -> Point {
    match hand {
        Hand::Left => Point::new(way.y, -way.x),
        Hand::Right => Point::new(-way.y, way.x),
    }
}

pub fn is_solid(reader: Reader, walker: EntityId, cell: Cell) -> bool {
    !reader.content(cell, Some(walker)).is_ok_and(|content| content != Content::Solid)
}
