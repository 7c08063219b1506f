//! The few worlds that are kept of one milestone and one place.

use super::moves::Move;
use glassmind::World;
use glassmind_lang::base::{Dice, Ticks};

/// Beside the quickest.
const MOST_OTHERS: usize = 6;
/// A world counts as tried once more for being this much later.
const TICKS_PER_TRY: f64 = 60.0;

/// A world, and the moves that led to it.
pub struct Arrival {
    pub world: World,
    pub moves: Vec<Move>,
    pub merit: Merit,
    pub bytes: usize,
}

/// What decides whether a world is worth keeping.
#[derive(Clone, Copy)]
pub struct Merit {
    pub tick: Ticks,
    pub mood: u64,
    pub likeness: u64,
    /// Grows as it is tried, and starts higher where the player is hurt or seen.
    pub wear: f64,
}

impl Merit {
    pub fn cost(self) -> f64 {
        self.wear + self.tick as f64 / TICKS_PER_TRY
    }
}

#[derive(Default)]
pub struct Niche {
    pub tries: u32,
    /// The quickest is first.
    pub arrivals: Vec<Arrival>,
}

enum Admission {
    First,
    Added,
    Replacing(usize),
}

impl Niche {
    pub fn wants(&self, new: Merit) -> bool {
        self.admission(new).is_some()
    }

    fn admission(&self, new: Merit) -> Option<Admission> {
        let Some(quickest) = self.arrivals.first().map(|it| it.merit) else {
            return Some(Admission::First);
        };
        let twin = self.arrivals[1..].iter().position(|it| it.merit.likeness == new.likeness);
        let rival = match twin {
            _ if new.tick < quickest.tick => return Some(Admission::First),
            Some(twin) => twin + 1,
            None if quickest.likeness == new.likeness && quickest.cost() <= new.cost() + 1.0 => {
                return None;
            }
            None if self.arrivals.len() <= MOST_OTHERS => return Some(Admission::Added),
            None => self.worst(),
        };
        let old = self.arrivals[rival].merit;
        let others_like_new = self.crowding(new) - f64::from(u8::from(old.mood == new.mood));
        let gain = old.cost() + self.crowding(old) - 1.0 - new.cost() - others_like_new;
        (gain > 0.0).then_some(Admission::Replacing(rival))
    }

    /// A world in which the NPCs are doing something else is worth more than another of the same.
    fn crowding(&self, merit: Merit) -> f64 {
        self.arrivals.iter().filter(|it| it.merit.mood == merit.mood).count() as f64
    }

    fn worst(&self) -> usize {
        let cost = |&index: &usize| {
            self.arrivals[index].merit.cost() + self.crowding(self.arrivals[index].merit)
        };
        (1..self.arrivals.len()).max_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(0)
    }

    /// Gives back the one that it does not keep.
    pub fn offer(&mut self, new: Arrival) -> Option<Arrival> {
        match self.admission(new.merit) {
            None => return Some(new),
            Some(Admission::Replacing(old)) => {
                return Some(std::mem::replace(&mut self.arrivals[old], new));
            }
            Some(Admission::Added) => self.arrivals.push(new),
            Some(Admission::First) => {
                // What lies beyond can now be reached sooner too.
                self.tries /= 2;
                self.arrivals.insert(0, new);
            }
        }
        (self.arrivals.len() > 1 + MOST_OTHERS).then(|| self.arrivals.remove(self.worst()))
    }

    pub fn pick(&self, dice: &Dice) -> usize {
        if dice.unit() < 0.2 {
            return 0;
        }
        let costs = self.arrivals.iter().map(|it| it.merit.cost() + 3.0 * dice.unit());
        costs.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |least| least.0)
    }
}
