//! How much lateness a way forgives. One that needs every order on its very tick is no way for a person.

use super::aim::{Aim, End};
use super::moves::{Move, Play, Verb};
use glassmind::World;
use glassmind_lang::base::Ticks;

pub const DELAYS: [Ticks; 6] = [1, 2, 3, 5, 10, 20];
/// The few that a draft is tried with, the shortest first.
pub const MARGINS: [Ticks; 2] = [3, EASY];
/// Tidying seeks no more forgiveness than this.
pub const EASY: Ticks = 10;

pub fn delays_up_to(most: Ticks) -> &'static [Ticks] {
    &DELAYS[..DELAYS.partition_point(|&delay| delay <= most)]
}

/// The longest of some delays such that, with it and with each shorter one, any one order can be
/// that late, and put off the rest as much. Adds the ticks that it simulates to `spent`.
pub fn forgiven(
    aim: &Aim,
    start: &World,
    moves: &[Move],
    mut delays: &[Ticks],
    spent: &mut Ticks,
) -> Ticks {
    let mut play = Play::new(aim, start);
    for (index, step) in moves.iter().enumerate() {
        if step.verb != Verb::Wait {
            let survives = |&&delay: &&Ticks| survives(&play, delay, &moves[index..], spent);
            delays = &delays[..delays.iter().take_while(survives).count()];
        }
        if delays.is_empty() || play.make(step).is_err() {
            break;
        }
    }
    *spent += play.world.tick() - start.tick();
    delays.last().copied().unwrap_or(0)
}

/// Whether one or more moves still reach the aim after a delay.
pub fn survives(from: &Play, delay: Ticks, moves: &[Move], spent: &mut Ticks) -> bool {
    let mut play = from.clone();
    let end = play.make(&moves[0].pause(delay)).err().unwrap_or_else(|| play.finish(moves));
    *spent += play.world.tick() - from.world.tick();
    end == End::Reached
}
