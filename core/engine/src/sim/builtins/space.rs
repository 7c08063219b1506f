//! Distances, directions and places.

use super::call::Call;
use crate::eval::{Eval, entity, fault, list};
use crate::world::Cause;
use glassmind_lang::base::Point;
use glassmind_lang::base::geometry::{EPSILON, turn_between};
use glassmind_lang::map::{Area, Cell, Content};
use glassmind_lang::program::{RoomId, Value};

/// How many cells `random_spot` tries before it looks through them all.
const SPOT_TRIES: usize = 16;

/// From the receiver to the one argument, or from the first of two to the second.
#[inline]
fn ends<'a>(call: Call<'a>) -> Eval<(Point, &'a Value)> {
    match call.args {
        [_, to] => Ok((call.point(0)?, to)),
        _ => Ok((call.body()?.position, &call.args[0])),
    }
}

/// To a room, it is the distance to its closest cell, and 0 inside it.
pub fn distance(call: Call) -> Eval<f64> {
    let (from, to) = ends(call)?;
    let Value::Room(room) = *to else { return Ok(from.distance(call.reader.point(to)?)) };
    let (area, cell) = (call.reader.program.rooms[room].area, Cell::of(from));
    Ok(if area.contains(cell) { 0.0 } else { from.distance(area.closest(cell).centre()) })
}

/// The route is that of the creature that it starts from, or else of the receiver.
pub fn walking_distance(call: Call) -> Eval<Option<f64>> {
    let (from, to) = match call.args {
        [from, to] => (from.clone(), to),
        _ => (call.me()?.into(), &call.args[0]),
    };
    let is_creature = |&id: &_| call.reader.kind(id).is_creature();
    let walker = entity(&from).ok().filter(is_creature).or(call.me().ok());
    call.reader.walking_distance(walker, [&from, to])
}

pub fn open_cells(call: Call) -> Eval<Value> {
    let (reader, walker, middle) = (call.reader, call.me().ok(), call.point(0)?);
    let room = if let Value::Room(room) = call.args[0] {
        Some(reader.program.rooms[room].area)
    } else {
        None
    };
    let cells = match call.args.get(1) {
        Some(_) => call.number(1)?,
        None if room.is_some() => 0.0,
        None => return fault(Cause::NoDistance),
    };
    let core = room.unwrap_or(Area::around(Cell::of(middle), 0));
    let reach = (cells + 0.5).clamp(0.0, 1e7) as i32;
    let area = Area { min: core.min.step(-reach, -reach), max: core.max.step(reach, reach) };
    let area = area.within(reader.state.grid.area());
    reader.spend(area.width() * area.height() / 16)?;
    let mut open = Vec::new();
    for cell in area.cells() {
        let from = room.map_or(middle, |room| room.closest(cell).centre());
        if from.distance(cell.centre()) <= cells + EPSILON
            && reader.content(cell, walker)? != Content::Solid
        {
            open.push(cell.centre());
        }
    }
    list(open)
}

pub fn heading_to(call: Call) -> Eval<f64> {
    let (from, to) = ends(call)?;
    let own = call.me().map_or(0.0, |me| call.reader.entity(me).heading);
    Ok(from.heading_to(call.reader.point(to)?).unwrap_or(own))
}

pub fn bearing(call: Call) -> Eval<f64> {
    Ok(turn_between(call.body()?.heading, heading_to(call)?))
}

pub fn centre(call: Call) -> Eval<Option<Point>> {
    let Value::List(places) = &call.args[0] else { return call.point(0).map(Some) };
    call.reader.spend(places.len() / 8)?;
    let sum = places
        .iter()
        .try_fold(Point::default(), |sum, place| call.reader.point(place).map(|at| sum + at))?;
    Ok((!places.is_empty()).then(|| sum * (1.0 / places.len() as f64)))
}

pub fn mean_heading(call: Call) -> Eval<Option<f64>> {
    let mut sum = Point::default();
    call.reader.spend(call.list(0)?.len() / 8)?;
    for member in call.list(0)? {
        sum = sum + call.reader.facing(call.reader.known(entity(member)?)?);
    }
    Ok(Point::default().heading_to(sum))
}

pub fn room_of(call: Call) -> Eval<Option<RoomId>> {
    Ok(call.reader.program.room_at(Cell::of(call.point(0)?)))
}

pub fn random_spot(call: Call) -> Eval<Option<Point>> {
    let (reader, dice, walker) = (call.reader, call.dice(), call.me().ok());
    let reach = call.args.get(1).map_or(Ok(5.0), |_| call.number(1))?.clamp(0.0, 1e4) as i32;
    let area = match call.args[0] {
        Value::Room(room) => reader.program.rooms[room].area,
        _ => Area::around(Cell::of(call.point(0)?), reach).within(reader.state.grid.area()),
    };
    for _ in 0..SPOT_TRIES {
        let cell = area.min.step(dice.below(area.width()) as i32, dice.below(area.height()) as i32);
        if reader.content(cell, walker)? != Content::Solid {
            return Ok(Some(cell.centre()));
        }
    }
    reader.spend(area.width() * area.height() / 64)?;
    let open: Vec<_> = area.cells().filter(|&cell| reader.state.grid.is_walkable(cell)).collect();
    Ok(dice.pick(&open).map(|cell| cell.centre()))
}
