//! Bending one step: aside from those who walk, and never into anyone.

use glassmind_lang::base::geometry::EPSILON;
use glassmind_lang::base::{Point, Sorting};
use glassmind_lang::map::{Area, Cell, line};
use smallvec::SmallVec;

use super::company::{Company, FORESIGHT, MARGIN, Neighbour, toward, unit};
use crate::eval::Eval;
use crate::world::Hand;

/// Each of two who meet takes a little over half of the room that they need.
const SHARE: f64 = 0.6;
/// Several walkers this close are a press, in which a step keeps this share of the last.
const PRESS: f64 = 1.5;
const MOMENTUM: f64 = 0.5;
/// How far ahead one who has swerved looks out for walls, and the longest detour that it makes.
const WARINESS: f64 = 1.5;
const LONGEST_DETOUR: f64 = 4.0;

impl Company<'_> {
    /// The step back toward its route, for one whom a swerve has left behind a corner.
    #[inline]
    pub fn way_back(&self) -> Eval<Option<Point>> {
        if !self.footing.has_swerved {
            return Ok(None);
        }
        let (course, me) = (self.course, self.me);
        let ahead = me.at + unit(course.step) * course.left.min(WARINESS);
        let is_shut = |cell| !self.reader.is_passable(cell, me.id).unwrap_or(false);
        if line::cast(me.at, ahead, is_shut).is_none() {
            return Ok(None);
        }
        let end = Cell::of(course.end);
        let route = self.reader.route(me.id, Area::between(end, end))?;
        let detour = route.filter(|route| route.cost <= 1.5 * course.left + LONGEST_DETOUR);
        let corner = detour.and_then(|route| route.corners.first().copied());
        Ok(corner.map(|corner| unit(corner.centre() - me.at) * course.step.length()))
    }

    /// The step to take in place of `way`, which may have to go `round`. It is `way` itself if nobody is in it.
    pub fn bend(&self, way: Point, round: Option<Point>) -> Point {
        let aim = round.map_or(way, |heading| heading * way.length());
        let aim = self.give_way(aim);
        // In a press it keeps some of its last step, or it would zigzag.
        let is_in_press = aim != way
            && self.near.iter().filter(|it| !it.stands() && it.distance < PRESS).count() > 1;
        let last_step = self.footing.last_step;
        let last = || last_step * (way.length() / last_step.length().max(way.length()));
        let step =
            self.keep_clear(way, if is_in_press { aim + (last() - aim) * MOMENTUM } else { aim });
        if step == way {
            return way;
        }
        let step = line::slide(self.me.at, step, |cell| self.is_solid(cell)) - self.me.at;
        // Along a wall it may squeeze past anyone but the one who fills the passage.
        let squeezes = |other: &Neighbour| {
            (self.me.fills || other.body.fills)
                && step.distance(other.offset) < other.distance.min(other.clearance) - 1e-6
        };
        // And it halts before it turns back.
        let must_halt = step.dot(self.footing.last_step) < 0.0 || self.near.iter().any(squeezes);
        if must_halt { Point::default() } else { step }
    }

    /// Leans away from where each other walker will be when the two are closest.
    fn give_way(&self, aim: Point) -> Point {
        let walkers = self.near.iter().filter_map(|other| self.lean(aim, other));
        let Some(lean) = walkers.reduce(|sum, lean| sum + lean) else { return aim };
        // It slows down or steps aside, but neither hurries nor backs away.
        let (stride, forward) = (aim.length(), unit(aim));
        let across = lean - forward * lean.dot(forward);
        let step = forward * (stride + lean.dot(forward)).clamp(0.0, stride) + across;
        step * (stride / step.length().max(stride))
    }

    #[inline]
    fn lean(&self, aim: Point, other: &Neighbour) -> Option<Point> {
        let course = other.body.course?;
        let closing = aim - course.step;
        let closest = other.offset.dot(closing) / closing.dot(closing).max(EPSILON);
        let miss_after = |ticks: f64| other.offset - closing * ticks;
        let nearest_miss = miss_after(closest.clamp(0.0, 2.0 * FORESIGHT));
        if nearest_miss.dot(nearest_miss) >= other.berth() * other.berth() {
            return None;
        }
        let soonest_end = (self.course.left / aim.length()).min(course.left / course.step.length());
        let ticks = closest.clamp(0.0, (soonest_end + 1.0).min(2.0 * FORESIGHT));
        // Two who would meet exactly keep to the right, and two on one spot part.
        let habit = match closing.length() > EPSILON {
            true => toward(Hand::Left, unit(closing)),
            false if self.me.id < other.body.id => toward(Hand::Left, unit(aim)),
            false => toward(Hand::Right, unit(aim)),
        };
        let miss = miss_after(ticks);
        let lack = if ticks < 1.0 { other.least } else { other.berth() } - miss.length();
        let is_behind =
            |offset: Point, step: Point| offset.dot(step) < -0.7 * other.distance * step.length();
        let share =
            match (is_behind(other.offset, aim), is_behind(other.offset * -1.0, course.step)) {
                (true, _) => return None,
                (_, true) => 1.0,
                _ => SHARE,
            };
        (lack > 0.0).then(|| unit(miss + habit * MARGIN) * (-share * lack / (0.7 * ticks).max(2.0)))
    }

    /// Takes from a step whatever would bring it too close to anyone. Of the gap between two
    /// walkers, each may use as much as it is closing.
    fn keep_clear(&self, way: Point, mut step: Point) -> Point {
        let stride = way.length();
        let is_close = |other: &&Neighbour| {
            other.distance > EPSILON
                && other.distance - other.least < stride + other.step().length()
        };
        if !self.near.iter().any(|other| is_close(&other)) {
            return step;
        }
        let limit = |other: &Neighbour| {
            let normal = unit(other.offset);
            let closing = |speed: f64| speed.max(0.0) + 0.1 * stride;
            let (mine, theirs) = (closing(way.dot(normal)), closing(-other.step().dot(normal)));
            let share = if other.stands() { 1.0 } else { mine / (mine + theirs) };
            (normal, share * (other.distance - other.least).max(0.0))
        };
        let mut limits: SmallVec<[_; 8]> = self.near.iter().filter(is_close).map(limit).collect();
        limits.order_by(|a, b| a.1.total_cmp(&b.1).then(a.0.dot(way).total_cmp(&b.0.dot(way))));
        for &(normal, most) in &limits {
            step = step - normal * (step.dot(normal) - most).max(0.0);
        }
        // Sliding off one may have led into another.
        let allowed =
            |&(normal, most): &(Point, f64)| (most + 1e-6) / step.dot(normal).max(most + 1e-6);
        step * limits.iter().map(allowed).fold(1.0, f64::min)
    }
}
