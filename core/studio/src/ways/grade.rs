//! How much lateness a way forgives. One that needs every order on its very tick is no way for a person.

use super::aim::{Aim, End};
use super::moves::{Move, Play, Verb};
use glassmind::World;
use glassmind_lang::base::Ticks;

pub const DELAYS: [Ticks; 6] = [1, 2, 3, 5, 10, 20];
/// A way that forgives this much is left as it is.
const EASY: Ticks = 10;
/// How long it may wait for a better moment.
const LONGEST_WAIT: Ticks = 240;

pub struct Grader<'a> {
    pub aim: &'a Aim,
    pub start: &'a World,
    /// The ticks that it has simulated.
    pub spent: Ticks,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Grade {
    /// The longest of the delays such that, with it and with each shorter one, any one order can be
    /// that late, and put off the rest as much.
    forgives: Ticks,
    /// How many moves follow the last that forgives no more.
    sound: usize,
}

impl<'a> Grader<'a> {
    /// Puts waits before the orders that are most pressed for time, where that helps, until it has
    /// spent an allowance. Gives what the way then forgives.
    pub fn ease(&mut self, moves: &mut Vec<Move>, allowance: Ticks) -> Ticks {
        let mut grade = self.grade(moves);
        while grade.forgives < EASY {
            let weakest = moves.len() - 1 - grade.sound;
            let mut places = (0..=weakest).rev().take(4);
            let Some(better) = places.find_map(|at| self.wait_before(at, moves, grade, allowance))
            else {
                break;
            };
            (*moves, grade) = better;
        }
        grade.forgives
    }

    fn wait_before(
        &mut self,
        index: usize,
        moves: &[Move],
        old: Grade,
        allowance: Ticks,
    ) -> Option<(Vec<Move>, Grade)> {
        let mut play = self.before(index, moves).filter(|_| moves[index].verb != Verb::Wait)?;
        let pause = |ticks| Move::lasting(moves[index].by, Verb::Wait, ticks);
        let mut worked = false;
        for waited in (EASY..=LONGEST_WAIT).step_by(EASY as usize) {
            self.spent += EASY;
            play.make(&pause(EASY)).ok().filter(|()| self.spent < allowance)?;
            let works = self.survives(&play, 0, &moves[index..]);
            if std::mem::replace(&mut worked, works) && works {
                let eased = [&moves[..index], &[pause(waited - EASY)], &moves[index..]].concat();
                let grade = self.grade(&eased);
                if grade.forgives > old.forgives || (grade > old && grade.sound > old.sound + 1) {
                    return Some((eased, grade));
                }
            }
        }
        None
    }

    fn before(&mut self, index: usize, moves: &[Move]) -> Option<Play<'a>> {
        let mut play = Play::new(self.aim, self.start);
        let result = moves[..index].iter().try_for_each(|step| play.make(step));
        self.spent += play.world.tick() - self.start.tick();
        result.ok().map(|()| play)
    }

    fn survives(&mut self, from: &Play, delay: Ticks, rest: &[Move]) -> bool {
        let mut play = from.clone();
        let end = play.make(&Move::lasting(rest[0].by, Verb::Wait, delay)).err();
        let end = end.unwrap_or_else(|| play.finish(rest));
        self.spent += play.world.tick() - from.world.tick();
        end == End::Reached
    }

    fn grade(&mut self, moves: &[Move]) -> Grade {
        let (mut play, mut forgiven, mut weakest) =
            (Play::new(self.aim, self.start), DELAYS.len(), 0);
        for (index, step) in moves.iter().enumerate() {
            if step.verb != Verb::Wait {
                // One delay more than is forgiven so far, to learn whether this order is as weak.
                let delays = DELAYS.iter().take(forgiven + 1);
                let survived =
                    delays.take_while(|&&it| self.survives(&play, it, &moves[index..])).count();
                if survived <= forgiven {
                    (forgiven, weakest) = (survived, index);
                }
            }
            if play.make(step).is_err() {
                break;
            }
        }
        self.spent += play.world.tick() - self.start.tick();
        let forgives = DELAYS[..forgiven].last().copied().unwrap_or(0);
        Grade { forgives, sound: moves.len().saturating_sub(weakest + 1) }
    }
}
