//! The `daylight` lines of the world and of its rooms.

use super::compiler::{Attempt, Compiler};
use super::setting::once;
use super::writer::Writer;
use crate::base::DiagnosticCode::{DeclaredTwice, OutOfRange};
use crate::base::Sorting;
use crate::program::{Daylight, RoomId, Type, Value};
use crate::syntax::{Node, NodeExt, Syntax, lines_of};

pub fn compile(c: &mut Compiler) {
    let mut rooms = c.program.rooms.ids().collect::<Vec<_>>().into_iter();
    c.each(&[Syntax::Room], |c, node| {
        let (room, mut lines) = (rooms.next(), lines_of(node).filter(is_daylight));
        lines.next().map_or(Ok(()), |line| add(c, &line, room))?;
        lines.next().map_or(Ok(()), |second| {
            let error = c.error(DeclaredTwice, &second, "this room already has a `daylight`");
            Err(error.with_hint("keep one of them"))
        })
    });
    let rooms = &c.program.rooms;
    let size = |room: RoomId| rooms[room].area.width() * rooms[room].area.height();
    c.program.daylight.order_by_key(|line| (line.room.map(size), line.room));
    once(c, Syntax::Daylight, |c, line| add(c, line, None));
}

/// Of the lines in a room's body.
pub fn is_daylight(line: &Node) -> bool {
    line.kind() == Syntax::Setting && line.first_child().is_some_and(|it| it.key() == "daylight")
}

fn add(c: &mut Compiler, line: &Node, room: Option<RoomId>) -> Attempt<()> {
    let node = c.last(line)?;
    let level = Writer::new(c).typed(&node, Type::Number)?;
    if matches!(level.constant(), Some(Value::Number(level)) if !(0.0..=1.0).contains(level)) {
        let error = c.error(OutOfRange, &node, "`daylight` must be from 0 to 1");
        return Err(error.with_hint("0 is pitch dark, and 1 is broad day"));
    }
    c.program.daylight.push(Daylight { room, level });
    Ok(())
}
