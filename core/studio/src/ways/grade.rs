//! How much lateness a way forgives. One that needs every order on its very tick is no way for a person.

use super::aim::{Aim, End};
use super::moves::{Move, Play, Verb};
use glassmind::World;
use glassmind_lang::base::Ticks;

pub const DELAYS: [Ticks; 6] = [1, 2, 3, 5, 10, 20];

/// The longest of the delays such that, with it and with each shorter one, any one order can be that
/// late, and put off the rest as much. Adds the ticks that it simulates to `spent`.
pub fn forgiveness(aim: &Aim, start: &World, moves: &[Move], spent: &mut Ticks) -> Ticks {
    let (mut play, mut forgiven) = (Play::new(aim, start), &DELAYS[..]);
    for (index, step) in moves.iter().enumerate() {
        let now = play.world.tick();
        let mut survives = |&&delay: &&Ticks| {
            let mut late = play.clone();
            let end = late.make(&Move::lasting(step.by, Verb::Wait, delay)).err();
            let end = end.unwrap_or_else(|| late.finish(&moves[index..]));
            *spent += late.world.tick() - now;
            end == End::Reached
        };
        if step.verb != Verb::Wait {
            forgiven = &forgiven[..forgiven.iter().take_while(&mut survives).count()];
        }
        if forgiven.is_empty() || play.make(step).is_err() {
            break;
        }
        *spent += play.world.tick() - now;
    }
    forgiven.last().copied().unwrap_or(0)
}
