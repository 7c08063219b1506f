//! Makes a found way as simple and as quick as it will go, by trying it with moves dropped, merged and
//! cut short. That also gives each order as early as it can be, and so leaves room to be late.

use super::aim::{Aim, End};
use super::grade::{EASY, survives};
use super::moves::{Move, Play, Verb};
use glassmind::{Order, World};
use glassmind_lang::base::Ticks;
use glassmind_lang::base::time::TICKS_PER_SECOND;
use glassmind_lang::map::{Area, Cell};
use glassmind_lang::program::Stat;

const POLISHINGS: usize = 3;
/// How many ticks longer a way may get, to be rid of a walk, of any other order, or of a walk that
/// is broken off.
const WALK_COST: Ticks = 30;
const DEED_COST: Ticks = 80;
const BREAK_COST: Ticks = 15;

#[derive(Clone, Copy)]
pub enum Shrinking {
    /// Drops stretches of moves, the longest first. That is the most gain for the ticks.
    Cutting,
    /// Merges and trims moves, as long as each that it changes may still be this late.
    Polishing(Ticks),
}

/// One going through of the moves.
#[derive(Clone, Copy, PartialEq)]
enum Pass {
    /// Takes them out so many at a time.
    Cutting(usize),
    Polishing,
}

/// A move, and how it came out.
#[derive(Clone)]
struct Made {
    step: Move,
    ticks: Ticks,
    to: Cell,
    cost: Ticks,
}

struct Shrinker<'a> {
    /// The world before the moves that are still to be gone through.
    play: Play<'a>,
    rest: Vec<Made>,
    margin: Ticks,
    spent: Ticks,
    allowance: Ticks,
}

/// Adds the ticks that it simulates to `spent`.
pub fn shrink(
    aim: &Aim,
    start: &World,
    mut moves: Vec<Move>,
    how: Shrinking,
    allowance: Ticks,
    spent: &mut Ticks,
) -> Vec<Move> {
    let halves = std::iter::successors(Some(moves.len() / 2), |count| Some(count / 2));
    let (passes, margin) = match how {
        Shrinking::Cutting => {
            let counts = halves.take_while(|&count| count > 3).chain([2, 1]);
            (counts.map(Pass::Cutting).collect(), 0)
        }
        Shrinking::Polishing(margin) => (vec![Pass::Polishing; POLISHINGS], margin),
    };
    let mut shrinker =
        Shrinker { play: Play::new(aim, start), rest: Vec::new(), margin, spent: 0, allowance };
    for pass in passes {
        shrinker.play = Play::new(aim, start);
        let Some(rest) = shrinker.replay(&moves, Ticks::MAX).filter(|_| !moves.is_empty()) else {
            break;
        };
        shrinker.rest = rest;
        let before = std::mem::replace(&mut moves, shrinker.pass(pass));
        if pass == Pass::Polishing && moves == before {
            break;
        }
    }
    *spent += shrinker.spent;
    moves
}

/// Taking what the player has already, as it does once the putting down has been cut.
fn is_needless(step: &Move, world: &World) -> bool {
    let carried = &world.reader().entity(step.by).carried;
    matches!(step.order(world), Some(Order::Take(item)) if carried.contains(&item))
}

fn cost(moves: &[Made]) -> Ticks {
    moves.iter().map(|made| made.cost).sum()
}

impl Shrinker<'_> {
    /// None unless they reach the aim at less than a cost. It leaves out those that are not needed.
    fn replay(&mut self, moves: &[Move], most: Ticks) -> Option<Vec<Made>> {
        let (mut play, mut made, mut left) = (self.play.clone(), Vec::new(), most);
        for step in moves.iter().chain(&Move::closing(moves)) {
            let begun = play.world.tick();
            let affordable = left.min(self.allowance.saturating_sub(self.spent));
            play.deadline = self.play.deadline.min(begun.saturating_add(affordable));
            if is_needless(step, &play.world) {
                continue;
            }
            let result = play.make(step);
            let ticks = play.world.tick() - begun;
            self.spent += ticks.max(1);
            let price = match step.verb {
                Verb::Wait => 1,
                Verb::Walk(_) if result.is_ok() && !step.is_done(&play.world) => {
                    WALK_COST + BREAK_COST
                }
                Verb::Walk(_) | Verb::Stop => WALK_COST,
                _ => DEED_COST,
            };
            let to = step.cell(&play.world);
            made.push(Made { step: step.clone(), ticks, to, cost: ticks + price });
            left = left.checked_sub(ticks + price).filter(|&left| left > 0)?;
            match result {
                Ok(()) => {}
                Err(End::Reached) => return Some(made),
                Err(_) => return None,
            }
        }
        None
    }

    fn pass(&mut self, pass: Pass) -> Vec<Move> {
        let mut settled = Vec::new();
        while !self.rest.is_empty() {
            if self.spent < self.allowance && self.improve(pass) {
                continue;
            }
            let stride = if let Pass::Cutting(count) = pass { count.div_ceil(2) } else { 1 };
            for Made { step, ticks, .. } in self.rest.drain(..stride.min(self.rest.len())) {
                if self.spent < self.allowance {
                    self.spent += ticks;
                    _ = self.play.make(&step);
                }
                settled.push(step);
            }
        }
        settled
    }

    /// Tries to change the next move, or the next few.
    fn improve(&mut self, pass: Pass) -> bool {
        let counts = if let Pass::Cutting(count) = pass { count..=count } else { 1..=3 };
        for count in counts.rev() {
            if count <= self.rest.len()
                && self.merges(count).into_iter().any(|it| self.adopt(it, count))
            {
                return true;
            }
        }
        pass == Pass::Polishing && self.trims().into_iter().any(|step| self.adopt(vec![step], 1))
    }

    fn adopt(&mut self, mut moves: Vec<Move>, replaced: usize) -> bool {
        moves.extend(self.rest[replaced..].iter().map(|made| made.step.clone()));
        let Some(better) = self.replay(&moves, cost(&self.rest)) else { return false };
        let is_sound = self.margin == 0
            || moves.is_empty()
            || survives(&self.play, self.margin, &moves, &mut self.spent);
        is_sound.then(|| self.rest = better).is_some()
    }

    /// What might stand for the next so many moves: nothing, or one walk to where they end, with the
    /// time that is saved spent before it, after it or not at all.
    fn merges(&mut self, count: usize) -> Vec<Vec<Move>> {
        let (some, mut all) = (&self.rest[..count], vec![Vec::new()]);
        let (by, to, ticks) =
            (some[count - 1].step.by, some[count - 1].to, some.iter().map(|it| it.ticks).sum());
        let first = &some[0];
        let here = Cell::of(self.play.world.reader().entity(by).position);
        if count > 1 || first.step.verb != Verb::Wait {
            // The last order may be one that can simply run on.
            all.extend(
                (here == to || count <= 2).then(|| vec![Move::lasting(by, Verb::Wait, ticks)]),
            );
        }
        let is_plain =
            count == 1 && (first.step.verb == Verb::Walk(to) || first.step.verb == Verb::Wait);
        if here == to || is_plain {
            return all;
        }
        let (walk, mut play) = (Move::whole(by, Verb::Walk(to)), self.play.clone());
        play.deadline = play.deadline.min(play.world.tick() + ticks + DEED_COST);
        let is_safe = matches!(play.make(&walk), Ok(()) | Err(End::Reached));
        let took = play.world.tick() - self.play.world.tick();
        self.spent += took;
        all.extend(is_safe.then(|| vec![walk.clone()]));
        if took < ticks {
            all.extend(is_safe.then(|| vec![Move::lasting(by, Verb::Walk(to), ticks)]));
        }
        // A walk that is cut short by a guard says too little of how long it would be.
        let reader = self.play.world.reader();
        let route = reader.route(by, Area::between(to, to)).ok().flatten();
        let speed = reader.stat(reader.entity(by), Stat::Speed);
        let needs =
            route.filter(|_| !is_safe).map_or(took, |it| (10.0 * it.cost / speed).ceil() as Ticks);
        all.extend(
            (needs < ticks).then(|| vec![Move::lasting(by, Verb::Wait, ticks - needs), walk]),
        );
        all
    }

    /// The next move, in less time.
    fn trims(&self) -> Vec<Move> {
        let Made { step, ticks, .. } = &self.rest[0];
        if step.ends_when_done {
            return Vec::new();
        }
        let mut shorter = vec![1, ticks / 2, ticks.saturating_sub(10), ticks.saturating_sub(3)];
        // A way that forgives lateness has no need of tenths of a second.
        if self.margin >= EASY {
            shorter.iter_mut().for_each(|ticks| *ticks -= *ticks % TICKS_PER_SECOND);
        }
        shorter.retain(|&shorter| (1..*ticks).contains(&shorter));
        shorter.dedup();
        let whole = (step.verb != Verb::Wait).then(|| Move::whole(step.by, step.verb.clone()));
        let cut = shorter.into_iter().map(|ticks| Move { ticks, ..step.clone() });
        whole.into_iter().chain(cut).collect()
    }
}
