//! Getting past those who stand still: round them if that is not far, and else between them.

use glassmind_lang::base::Point;

use super::company::{Company, MARGIN, Neighbour, toward, unit};
use crate::world::Hand;

/// The berth at which one fits between two who stand in neighbouring cells, or past one in a passage.
const SNUG: f64 = 0.49;
/// Cosines of turns: the widest that it makes before it would rather squeeze, the widest at all,
/// and the widest for which it changes sides.
const WIDE: f64 = 0.2;
const WIDEST: f64 = -0.5;
const SLIGHT: f64 = 0.85;

/// A way past everyone who stands ahead.
#[derive(Clone, Copy)]
pub struct Skirt {
    pub hand: Hand,
    pub heading: Point,
    /// The impatience that it takes.
    pub squeeze: f64,
}

/// One try at a way past.
#[derive(Clone, Copy)]
struct Sweep {
    heading: Point,
    range: f64,
    /// The most berth to give anyone, and the cosine of the widest turn to make.
    berth: f64,
    widest: f64,
}

impl Company<'_> {
    /// None if nobody stands within `range` along its way.
    #[inline]
    pub fn skirt(&self, way: Point, range: f64) -> Option<Skirt> {
        if self.near.iter().any(Neighbour::stands) {
            self.find_skirt(unit(way), range)
        } else {
            None
        }
    }

    fn find_skirt(&self, heading: Point, range: f64) -> Option<Skirt> {
        let roomy = Sweep { heading, range, berth: f64::INFINITY, widest: WIDE };
        let first = self.first_stander(heading, roomy)?;
        let snug = Sweep { berth: SNUG, ..roomy };
        let tries = [roomy, snug, Sweep { widest: WIDEST, ..roomy }];
        let found = tries.into_iter().find_map(|sweep| {
            self.best_side(sweep, |hand| {
                self.sweep(sweep, hand).filter(|&round| self.is_steady(hand, round, heading))
            })
        });
        // With no way past, it presses on to one side of the first.
        found.or_else(|| {
            self.best_side(snug, |hand| {
                Some(tangent(first, hand, snug))
                    .filter(|_| self.footing.hand.is_none_or(|held| held == hand))
            })
        })
    }

    /// The side that turns it least. The right wins a tie.
    fn best_side(&self, sweep: Sweep, round: impl Fn(Hand) -> Option<Point>) -> Option<Skirt> {
        let squeeze = 1.0 - sweep.berth / (2.0 * self.me.radius * (1.0 + MARGIN));
        let sides = [Hand::Left, Hand::Right].into_iter();
        let skirts = sides.filter_map(|hand| Some(Skirt { hand, heading: round(hand)?, squeeze }));
        skirts.max_by(|a, b| a.heading.dot(sweep.heading).total_cmp(&b.heading.dot(sweep.heading)))
    }

    /// Once on its way round, it does not double back.
    fn is_steady(&self, hand: Hand, round: Point, heading: Point) -> bool {
        self.footing.hand.is_none_or(|held| held == hand) || round.dot(heading) > SLIGHT
    }

    /// Turns to one side past stander after stander, unless that takes it too wide or into a wall.
    fn sweep(&self, sweep: Sweep, hand: Hand) -> Option<Point> {
        let Some(mut last) = self.first_stander(sweep.heading, sweep) else {
            return Some(sweep.heading);
        };
        for passed in 0..self.near.len() {
            let round = tangent(last, hand, sweep);
            if passed > 0 && round.dot(sweep.heading) < sweep.widest {
                break;
            }
            let Some(next) = self.first_stander(round, sweep) else {
                let abreast = last.body.at + toward(hand, sweep.heading) * berth(last, sweep);
                let grazed = self.me.at + round * last.offset.dot(round);
                let has_room = self.is_open_between(last.body.at, abreast)
                    && self.is_open_between(self.me.at, grazed);
                return has_room.then_some(round);
            };
            last = next;
        }
        None
    }

    /// The stander that it would walk into first along a heading.
    fn first_stander(&self, heading: Point, sweep: Sweep) -> Option<&Neighbour<'_>> {
        let hits = self.near.iter().filter(|other| other.stands()).filter_map(|other| {
            let (along, berth) = (other.offset.dot(heading), berth(other, sweep));
            let depth = berth * berth - (other.distance * other.distance - along * along);
            (along > 1e-6 && depth > 1e-6).then(|| (along - depth.sqrt(), other))
        });
        let hits = hits.filter(|hit| hit.0 < sweep.range);
        hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|hit| hit.1)
    }
}

fn berth(other: &Neighbour, sweep: Sweep) -> f64 {
    other.berth().min(sweep.berth)
}

/// The heading that just passes another on one side.
fn tangent(other: &Neighbour, hand: Hand, sweep: Sweep) -> Point {
    let (at, sine) = (unit(other.offset), (berth(other, sweep) / other.distance).min(1.0));
    at * (1.0 - sine * sine).sqrt() + toward(hand, at) * sine
}
