//! A way as plain data, to replay, draw, read or keep as a test.

use serde::{Deserialize, Serialize};

use super::aim::{Aim, End, players};
use super::grade::DELAYS;
use super::moves::{Move, Play, Verb};
use super::telling::{self, Stretch};
use crate::spelling;
use crate::timeline::Stamped;
use glassmind::{Input, Order, Point, World};
use glassmind_lang::base::{SortedSet, Ticks, time};
use glassmind_lang::syntax::quoted;

/// Trails are different if one is somewhere this far from all of the other.
const APART: f64 = 2.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Way {
    pub orders: Vec<Stamped>,
    /// Each order, as a test says it.
    statements: Vec<String>,
    start: Ticks,
    /// How long it takes.
    pub ticks: Ticks,
    pub legs: Vec<Leg>,
    /// Where each player goes.
    pub trails: Vec<Vec<Point>>,
    /// The sorts of thing that it does besides walking, and to whom.
    deeds: Vec<String>,
    /// How late any one order may be. None until it has been graded.
    pub forgives: Option<Ticks>,
    /// Whether what it avoids holds before its first tick, which does not count.
    starts_in_the_wrong: bool,
}

/// One line of the telling.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leg {
    /// When it starts.
    pub tick: Ticks,
    /// Where it ends.
    pub at: Point,
    pub text: String,
}

impl Way {
    /// With the world in which play ends.
    pub(super) fn of(aim: &Aim, start: &World, moves: &[Move]) -> (Self, World) {
        let (mut play, mut stretches) = (Play::new(aim, start), Vec::<Stretch>::new());
        let ids = Vec::from_iter(players(start.reader()).map(|player| player.id));
        let position = |world: &World, id| world.reader().entity(id).position;
        let mut trails = Vec::from_iter(ids.iter().map(|&id| vec![position(start, id)]));
        let mut trace = |world: &World| {
            for (trail, &id) in trails.iter_mut().zip(&ids) {
                let at = position(world, id);
                trail.extend((trail.last() != Some(&at)).then_some(at));
            }
        };
        let (mut orders, mut statements, mut deeds) = (Vec::new(), Vec::new(), SortedSet::new());
        let (first_judged, closing) = (aim.judge(start), Move::closing(moves));
        let all = moves.iter().chain(&closing).filter(|_| first_judged != Err(End::Reached));
        for step in all {
            let (reader, tick, order) =
                (play.world.reader(), play.world.tick(), step.order(&play.world));
            if let (Some(order), Some(last)) = (&order, stretches.last_mut()) {
                last.give_way_to(order, reader);
            }
            if order.is_some() || stretches.is_empty() {
                let by =
                    if order.is_some() { step.by } else { ids.first().copied().unwrap_or(step.by) };
                let deed = order.as_ref().and_then(|order| telling::deed(reader, by, order));
                // Where a stone lands makes no other way of it.
                deed.iter().for_each(|deed| {
                    _ = deeds.insert(deed.split(" at (").take(1).collect::<String>());
                });
                let from = position(&play.world, by);
                let sought = if let Some(Order::Take(item)) = order { Some(item) } else { None };
                let is_opening = order.is_none();
                stretches.push(Stretch {
                    by,
                    tick,
                    is_opening,
                    deed,
                    sought,
                    from,
                    to: from,
                    idle: 0,
                });
            }
            if let Some(order) = order {
                statements.push(spelling::order(reader, step.by, &order).unwrap_or_default());
                orders.push(Stamped { step: tick, input: Input::Order(step.by, order) });
            }
            let Some(stretch) = stretches.last_mut() else { break };
            let mut was_done = step.verb == Verb::Wait && step.is_done(&play.world);
            let result = play.make_watched(step, |world, _| {
                trace(world);
                let is_idle = std::mem::replace(&mut was_done, step.is_done(world))
                    && position(world, stretch.by) == stretch.to;
                stretch.idle = if is_idle { stretch.idle + 1 } else { 0 };
                stretch.to = position(world, stretch.by);
            });
            stretch.to = position(&play.world, stretch.by);
            if result.is_err() {
                break;
            }
        }
        trace(&play.world);
        let legs = telling::lines(start.reader(), &stretches).into_iter();
        let way = Self {
            orders,
            statements,
            start: start.tick(),
            ticks: play.world.tick() - start.tick(),
            legs: legs.map(|(tick, at, text)| Leg { tick, at, text }).collect(),
            trails,
            deeds: deeds.into_iter().collect(),
            forgives: None,
            starts_in_the_wrong: first_judged == Err(End::Lost),
        };
        (way, play.world)
    }

    /// A word for how hard it is, and what that rests on.
    pub fn grade(&self) -> (&'static str, String) {
        let Some(forgives) = self.forgives else {
            return ("Rough", "it works, but is not yet tidied or graded".into());
        };
        let word = match forgives {
            0 => return ("Exact", "an order that is 0.1s late breaks it".into()),
            1..=3 => "Tight",
            4..=9 => "Fair",
            _ => "Easy",
        };
        let or_more = if DELAYS.last() == Some(&forgives) { " or more" } else { "" };
        (word, format!("any one order may be {} late{or_more}", time::duration(forgives)))
    }

    /// Its legs, each after the time at which it starts.
    pub fn told(&self) -> impl Iterator<Item = String> {
        self.legs.iter().map(|leg| format!("{} {}", time::stopwatch(leg.tick), leg.text))
    }

    /// The statements that repeat it, and check on the way what it avoids.
    pub fn script(&self, avoid: Option<&str>) -> Vec<String> {
        let (mut lines, mut now) = (Vec::new(), self.start);
        let given =
            self.orders.iter().map(|order| order.step).zip(self.statements.iter().map(Some));
        for (tick, statement) in given.chain([(self.start + self.ticks, None)]) {
            if self.starts_in_the_wrong && now == self.start && tick > now {
                lines.push("run 0.1s".into());
                now += 1;
            }
            let seconds = time::seconds(tick - now);
            lines.extend((tick > now).then(|| match avoid {
                Some(avoid) => format!("expect not ({avoid}) for {seconds}s"),
                None => format!("run {seconds}s"),
            }));
            lines.extend(statement.cloned());
            now = tick;
        }
        lines
    }

    /// A test that repeats it from a new world.
    pub fn test(&self, seed: u64, until: &str, avoid: Option<&str>) -> String {
        let avoiding = avoid.map(|avoid| format!(" avoiding {avoid}")).unwrap_or_default();
        let name = quoted(&format!("a way to {until}{avoiding} in {}s", time::seconds(self.ticks)));
        let lines =
            [vec![format!("seeds {seed}")], self.script(avoid), vec![format!("expect {until}")]];
        format!("test {name} {{\n  {}\n}}\n", lines.concat().join("\n  "))
    }

    /// Whether it does other things than another way, or goes somewhere that the other does not.
    pub fn differs_from(&self, other: &Self) -> bool {
        let strays = |one: &Self, from: &Self| {
            let is_apart =
                |at: &Point| from.trails.iter().flatten().all(|it| it.distance(*at) >= APART);
            let (all, apart) = (
                one.trails.iter().flatten(),
                one.trails.iter().flatten().filter(|at| is_apart(at)),
            );
            apart.count() * 8 > all.count()
        };
        self.deeds != other.deeds || strays(self, other) || strays(other, self)
    }
}
