//! Bodies keep apart. Nobody is ever pushed: each walker bends its own step, and squeezes past if
//! it is held up.
//!
//! All steer by one [`Throng`], taken before any has moved, so the order of the cast does not matter.

mod arriving;
mod company;
mod resting;
mod skirting;
mod steering;
mod throng;

pub use resting::make_room;
pub use throng::{Course, Throng};

use glassmind_lang::base::geometry::EPSILON;
use glassmind_lang::base::{EntityId, Point};
use smallvec::SmallVec;

use self::company::Company;
use crate::eval::{Eval, Stage};
use crate::world::Footing;

/// Less than this share of its stride is no headway.
const HEADWAY: f64 = 0.25;
/// What a tick with no headway adds to impatience: pressed against someone, and else in a queue or
/// going the long way round.
const PRESSED: f64 = 0.06;
const DELAYED: f64 = 0.012;
/// What a tick of free walking takes off it.
const RELIEF: f64 = 0.03;

/// What the others make of the step that a walker wants.
#[derive(Clone, Copy)]
pub enum Going {
    Clear,
    /// It takes this step in its place.
    Round(Point),
    /// They leave no way to get closer to the end, and it is close enough.
    Beside,
    Barred,
}

impl Going {
    pub fn step(self, course: Course) -> Point {
        match self {
            Self::Clear => course.step,
            Self::Round(step) => step,
            Self::Beside | Self::Barred => Point::default(),
        }
    }
}

#[inline]
pub fn steer(stage: &mut Stage, throng: &Throng, id: EntityId, course: Course) -> Eval<Going> {
    let reader = stage.reader();
    let Some(me) = throng.occupant(reader, id).filter(|_| course.step.length() > EPSILON) else {
        return Ok(Going::Clear);
    };
    let mut footing = reader.entity(id).footing;
    let going = {
        let mut company = Company { reader, throng, me, course, footing, near: SmallVec::new() };
        company.look_round();
        decide(&company, &mut footing)?
    };
    stage.entity(id).footing = footing;
    Ok(going)
}

fn decide(company: &Company, footing: &mut Footing) -> Eval<Going> {
    let course = company.course;
    let is_taken = company.is_end_taken();
    if company.has_arrived(is_taken) {
        footing.is_beside = course.left > course.slack;
        // A corner that it cuts may leave a wall between it and the next.
        footing.has_swerved |= !footing.is_beside;
        return Ok(Going::Beside);
    }
    let way = company.way_back()?.unwrap_or(course.step);
    // Whoever holds the end is walked up to, and not round.
    let skirt = company.skirt(way, course.left - if is_taken { 1.0 } else { 0.0 });
    let step = company.bend(way, skirt.map(|skirt| skirt.heading));
    *footing = Footing {
        last_step: step,
        hand: skirt.map(|it| it.hand),
        is_beside: false,
        pause: Some(0),
        ..*footing
    };
    let has_headway = step.dot(course.step) >= HEADWAY * course.step.dot(course.step);
    if !has_headway && footing.impatience >= 1.0 {
        return Ok(Going::Barred);
    }
    let change = match has_headway {
        true if company.is_squeezed() => 0.0,
        true => -RELIEF,
        false if company.is_pressed(way, step) => PRESSED,
        false => DELAYED,
    };
    footing.impatience =
        (footing.impatience + change).clamp(skirt.map_or(0.0, |it| it.squeeze.max(0.0)), 1.0);
    if step == course.step {
        footing.has_swerved &= course.left > step.length();
        return Ok(Going::Clear);
    }
    footing.has_swerved = true;
    Ok(Going::Round(step))
}
