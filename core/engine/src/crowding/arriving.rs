//! Ending a walk beside those who are already at its end.

use glassmind_lang::base::Point;
use glassmind_lang::base::geometry::EPSILON;
use glassmind_lang::map::Cell;

use super::company::{Company, MARGIN, Neighbour};
use super::throng::{Course, Occupant, WIDEST, is_passage};

/// A spot must be this much closer to the end to be worth going round for.
const WORTHWHILE: f64 = 0.5;
/// It looks for one in steps of this angle round the end, and so many steps to each side.
const TURN: f64 = 20.0;
const TURNS: i32 = 5;
/// A walker with no more than this left is as good as there.
const ALL_BUT_THERE: f64 = 1.0;
/// More impatient than this, it stops looking.
const RESIGNED: f64 = 0.5;

impl Company<'_> {
    pub fn is_end_taken(&self) -> bool {
        let end = self.course.end;
        // From afar, and touching nobody, it makes no difference.
        let matters =
            |other: &Neighbour| other.touches() || self.course.left < other.distance + 2.0;
        self.near.iter().any(matters)
            && self.throng.any_around(end, 2.0 * WIDEST + MARGIN, |other| {
                self.will_stay(other) && other.at.distance(end) < self.me.clearance(other) - EPSILON
            })
    }

    /// Whether another stands, or is about to beat the walker to the same end.
    fn will_stay(&self, other: &Occupant) -> bool {
        let is_ahead = |its: Course| {
            its.end.distance(self.course.end) < self.me.clearance(other)
                && its.left <= self.course.left.min(ALL_BUT_THERE) + EPSILON
                && its.slack <= self.course.slack
        };
        other.id != self.me.id && other.course.map_or(other.is_at_rest, is_ahead)
    }

    pub fn has_arrived(&self, is_end_taken: bool) -> bool {
        let course = self.course;
        let is_jostled = self.footing.has_swerved && self.near.iter().any(|it| it.distance < 1.5);
        let is_stopped = || {
            let mut ahead = self.near.iter().filter(|it| it.offset.dot(course.step) > 0.0);
            ahead.any(|other| other.touches() && self.will_stay(other.body))
        };
        let is_close_enough = match course.left <= course.slack {
            true => is_end_taken || is_jostled,
            false => is_end_taken && is_stopped() && !self.has_room_further_in(),
        };
        is_close_enough && self.is_open_between(self.me.at, course.end)
    }

    /// Whether there is a free spot between the walker and the end, or a little way round it.
    fn has_room_further_in(&self) -> bool {
        let (end, inner) = (self.course.end, self.course.left - WORTHWHILE);
        let bearing = end.heading_to(self.me.at).unwrap_or(0.0);
        let is_free = |spot: Point| {
            let crowds = |other: &Occupant| {
                self.will_stay(other) && other.at.distance(spot) < self.me.clearance(other) + MARGIN
            };
            !self.throng.any_around(spot, 2.0 * WIDEST + MARGIN, crowds)
                && self.is_open_between(end, spot)
        };
        let on_the_way = std::iter::successors(Some(inner), |cells| Some(cells - 0.3));
        let mut on_the_way =
            on_the_way.take_while(|&cells| cells > 0.0).map(|it| end.offset(bearing, it));
        // Sooner than stop up a passage, it makes for the far side, however long that takes.
        let turns = match is_passage(self.reader, self.me.id, Cell::of(self.me.at)) {
            true => 2 * TURNS,
            false if self.footing.impatience < RESIGNED => TURNS,
            false => 0,
        };
        let mut round =
            (-turns..=turns).map(|turn| end.offset(bearing + TURN * f64::from(turn), inner));
        on_the_way.any(is_free) || (inner > WORTHWHILE && round.any(is_free))
    }
}
