//! One who has stopped on top of another steps aside.

use glassmind_lang::base::Point;
use glassmind_lang::map::line;
use glassmind_lang::program::Stat;

use super::throng::{Occupant, Throng, WIDEST};
use crate::eval::{Reader, Stage};
use crate::world::Footing;

/// A pause of fewer ticks is part of a walk, such as the moment between two routes.
const AT_REST: u8 = 3;
/// It tries rings of spots this far apart, this many of them, and this many spots on each.
const RING: f64 = 0.1;
const RINGS: u32 = 20;
const SPOTS: u32 = 16;
/// An overlap no deeper than this is left as it is.
const SLIGHT: f64 = 0.02;

/// For after all have moved. One that the game drives is left where the game has it.
pub fn make_room(stage: &mut Stage, throng: &Throng) {
    for me in throng.occupants.iter().filter(|it| it.course.is_none()) {
        let entity = stage.entity(me.id);
        let Some(pause) = entity.footing.pause.filter(|_| entity.position == me.at) else {
            continue;
        };
        entity.footing.pause = Some(AT_REST.min(pause + 1));
        if pause + 1 >= AT_REST {
            let is_driven = stage.state.game.bodies.contains_key(&me.id);
            match step_aside(stage.reader(), throng, me).filter(|_| !is_driven) {
                Some(spot) => stage.put(me.id, spot),
                None => {
                    let footing = &mut stage.entity(me.id).footing;
                    *footing = Footing { is_beside: footing.is_beside, ..Footing::default() };
                }
            }
        }
    }
}

/// One stride toward the closest free spot. None if it is on one, or has none near.
fn step_aside(reader: Reader, throng: &Throng, me: &Occupant) -> Option<Point> {
    let crowding = |spot: Point, slight: f64| {
        let mut closest: Option<(f64, &Occupant)> = None;
        throng.any_around(spot, 2.0 * WIDEST, |other| {
            let (distance, stands) = (other.at.distance(spot), other.course.is_none());
            if other.id != me.id && stands && distance < me.clearance(other) - slight {
                closest = closest.filter(|it| it.0 <= distance).or(Some((distance, other)));
            }
            false
        });
        closest.map(|it| it.1)
    };
    let (other, entity) = (crowding(me.at, SLIGHT)?, reader.entity(me.id));
    let sideways = if me.id < other.id { 90.0 } else { 270.0 };
    let away = other.at.heading_to(me.at).unwrap_or(sideways);
    // Straight away first, and then further and further round on alternate sides.
    let turn = |spot: u32| {
        f64::from(spot.div_ceil(2) * 360) / f64::from(SPOTS)
            * if spot.is_multiple_of(2) { 1.0 } else { -1.0 }
    };
    let ring = |ring: u32| (0..SPOTS).map(move |spot| (away + turn(spot), f64::from(ring) * RING));
    let (heading, cells) = (1..=RINGS).flat_map(ring).find(|&(heading, cells)| {
        let spot = me.at.offset(heading, cells);
        crowding(spot, 0.0).is_none()
            && line::cast(me.at, spot, |cell| reader.is_solid(cell, me.id)).is_none()
    })?;
    let stride = reader.per_tick(entity, Stat::Speed);
    (stride > 0.0).then(|| me.at.offset(heading, cells.min(stride)))
}
