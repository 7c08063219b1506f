//! The noise that a walker makes.

use glassmind_lang::base::time::TICKS_PER_SECOND;
use glassmind_lang::base::{EntityId, Point, Ticks};
use glassmind_lang::program::Stat;

use crate::eval::Stage;
use crate::world::{Sound, SoundKind};

const PACE: Ticks = TICKS_PER_SECOND / 2;

/// For a body that has acted in this tick, and stood at `from` before.
#[inline]
pub(super) fn tread(stage: &mut Stage, walker: EntityId, from: Point) {
    let (body, now) = (&stage.state.entities[walker], stage.state.clock);
    let is_driven_on =
        || stage.state.game.bodies.get(&walker).is_some_and(|it| it.step != Point::default());
    if body.position == from && !is_driven_on() {
        return;
    }
    let (at, range) = (body.position, stage.reader().stat(body, Stat::Footsteps));
    if range > 0.0 && now >= body.next_footstep {
        stage.entity(walker).next_footstep = now + PACE;
        let kind = SoundKind::Footsteps { range };
        if let Err(fault) =
            stage.make_sound(Sound { from: Some(walker), at, text: "footsteps".into(), kind })
        {
            stage.report(walker, &fault);
        }
    }
}
