//! A move is an order and the time that follows it. A way is a list of them.

use std::sync::Arc;

use super::aim::{Aim, Ban, End};
use glassmind::world::Reason;
use glassmind::{EntityId, Input, Order, Point, World};
use glassmind_lang::base::{Text, Ticks};
use glassmind_lang::map::Cell;

/// The longest that a move waits for its order to be carried out.
pub const LONGEST_MOVE: Ticks = 1200;
/// A scenario may look only now and then at whether it has been won.
const GRACE: Ticks = 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    pub by: EntityId,
    pub verb: Verb,
    pub ticks: Ticks,
    /// Whether it ends sooner if the player has nothing left to do.
    pub ends_when_done: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verb {
    /// Gives no order, so that the last one runs on.
    Wait,
    Walk(Cell),
    Stop,
    Do(Arc<Order>),
    Command(Text, Arc<[Target]>),
}

/// What a command is aimed at. A body is still hit when an earlier move has been changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Cell(Cell),
    Body(EntityId),
}

impl Move {
    pub fn whole(by: EntityId, verb: Verb) -> Self {
        Self { by, verb, ticks: LONGEST_MOVE, ends_when_done: true }
    }

    pub fn lasting(by: EntityId, verb: Verb, ticks: Ticks) -> Self {
        Self { by, verb, ticks, ends_when_done: false }
    }

    /// A wait by the same player.
    pub fn pause(&self, ticks: Ticks) -> Self {
        Self::lasting(self.by, Verb::Wait, ticks)
    }

    /// What lets the last of some moves take effect.
    pub fn closing(moves: &[Self]) -> [Self; 2] {
        let by = moves.last().map_or(EntityId::NOBODY, |last| last.by);
        [Self::whole(by, Verb::Wait), Self::lasting(by, Verb::Wait, GRACE)]
    }

    pub fn order(&self, world: &World) -> Option<Order> {
        let point = |target: &Target| -> Point {
            match *target {
                Target::Cell(cell) => cell.centre(),
                Target::Body(id) => world.reader().entity(id).position,
            }
        };
        Some(match &self.verb {
            Verb::Wait => return None,
            Verb::Walk(cell) => Order::GoTo(cell.centre()),
            Verb::Stop => Order::Stop,
            Verb::Do(order) => Order::clone(order),
            Verb::Command(name, at) => {
                Order::Command(name.to_string(), at.iter().map(point).collect())
            }
        })
    }

    /// Where its player is.
    pub fn cell(&self, world: &World) -> Cell {
        Cell::of(world.reader().entity(self.by).position)
    }

    /// A command may set the player a goal, which is then a part of it.
    pub fn is_done(&self, world: &World) -> bool {
        let is_command = matches!(self.verb, Verb::Command(..));
        !world.reader().entity(self.by).mind.live().any(|stack| match stack.reason {
            Reason::Ordered => true,
            Reason::Pursued(_) => is_command,
            _ => false,
        })
    }
}

/// A world in which moves are made.
#[derive(Clone)]
pub struct Play<'a> {
    aim: &'a Aim,
    pub world: World,
    pub deadline: Ticks,
}

impl<'a> Play<'a> {
    pub fn new(aim: &'a Aim, world: &World) -> Self {
        Self { aim, world: world.clone(), deadline: aim.deadline }
    }

    pub fn make(&mut self, step: &Move) -> Result<(), End> {
        self.make_watched(step, |_, _| {})
    }

    /// `watch` is shown the world after each tick that does not end play, with the move's ticks so far.
    pub fn make_watched(
        &mut self,
        step: &Move,
        mut watch: impl FnMut(&World, Ticks),
    ) -> Result<(), End> {
        if let Some(order) = step.order(&self.world) {
            if !self.is_offered(step, &order) {
                return Err(End::Refused);
            }
            self.world.apply(&Input::Order(step.by, order)).map_err(|_| End::Refused)?;
            self.aim.judge(&self.world)?;
        }
        for elapsed in 1..=step.ticks {
            if self.world.tick() >= self.deadline {
                return Err(End::Late);
            }
            self.world.step();
            self.aim.judge(&self.world)?;
            watch(&self.world, elapsed);
            if step.ends_when_done && step.is_done(&self.world) {
                break;
            }
        }
        Ok(())
    }

    /// Makes moves to their end, and says how that was.
    pub fn finish(&mut self, moves: &[Move]) -> End {
        let closing = Move::closing(moves);
        moves.iter().chain(&closing).find_map(|step| self.make(step).err()).unwrap_or(End::Late)
    }

    /// Whether the page would let the user give it, which is less than a game may.
    fn is_offered(&self, step: &Move, order: &Order) -> bool {
        let reader = self.world.reader();
        let can_be_clicked = |id: EntityId| reader.entity(id).is_on_map();
        let player = reader.entity(step.by);
        let is_banned = self.aim.ban.is_some() && self.aim.ban == Ban::on(order);
        !is_banned
            && match (order, &step.verb) {
                (&Order::Take(body) | &Order::Attack(body), _) => can_be_clicked(body),
                (Order::PutDown(item) | Order::Give(item, _), _) => {
                    player.carried.last() == Some(item)
                }
                (&Order::Say(_, Some(to)), _) => {
                    player.position.distance(reader.entity(to).position) <= TALKING_DISTANCE
                }
                (_, Verb::Command(_, targets)) => targets.iter().all(|target| match *target {
                    Target::Body(id) => can_be_clicked(id),
                    Target::Cell(_) => true,
                }),
                _ => true,
            }
    }
}

/// The page lets the player speak to someone this close.
pub const TALKING_DISTANCE: f64 = 6.0;
