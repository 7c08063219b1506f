//! The library's doors: what their variables mean, and what comes of setting them.

use glassmind_lang::base::{EntityId, Ticks, time};
use glassmind_lang::map::Cell;
use glassmind_lang::program::{Value, VarId};

use super::{Eval, Reader, Stage, wrong_value};
use crate::world::{Expected, Happening, Swing};

const IS_OPEN: &str = "is_open";
const NEEDS: &str = "needs";
const CLOSES_AFTER: &str = "closes_after";

/// A door that is whole and in its place.
#[derive(Clone, Copy)]
pub struct Door<'a> {
    reader: Reader<'a>,
    pub id: EntityId,
}

impl<'a> Door<'a> {
    fn var(self, name: &str) -> &'a Value {
        let index = self.reader.var_named(self.id, name);
        index.map_or(&Value::None, |index| &self.reader.entity(self.id).vars[index])
    }

    pub fn is_open(self) -> bool {
        matches!(self.var(IS_OPEN), Value::Bool(true))
    }

    /// The item, or kind of item, that opens it. None if it has no lock.
    pub fn needs(self) -> Option<&'a Value> {
        Some(self.var(NEEDS)).filter(|needs| !matches!(needs, Value::None))
    }

    pub fn closes_after(self) -> Option<Ticks> {
        let &Value::Number(seconds) = self.var(CLOSES_AFTER) else { return None };
        Some(time::ticks(seconds))
    }

    /// Whether it is closed, and a walker could open it.
    pub fn yields_to(self, walker: EntityId) -> bool {
        let carried = &self.reader.entity(walker).carried;
        let has = |needs| carried.iter().any(|&item| self.reader.matches(item, needs));
        !self.is_open() && self.needs().is_none_or(has)
    }
}

impl<'a> Reader<'a> {
    pub fn door(self, id: EntityId) -> Option<Door<'a>> {
        (self.kind(id).is_door && self.is_standing(id)).then_some(Door { reader: self, id })
    }

    pub fn door_in(self, cell: Cell) -> Option<Door<'a>> {
        self.blockers_in(cell).find_map(|thing| self.door(thing))
    }

    pub fn is_doorway(self, cell: Cell) -> bool {
        self.door_in(cell).is_some()
    }

    /// Whether a creature, living or dead, is in a door's cell.
    pub fn is_held_open(self, door: EntityId) -> bool {
        let at = self.entity(door).position;
        self.caches.census.around(at, 0.0).into_iter().any(|id| {
            self.kind(id).is_creature() && Cell::of(self.entity(id).position) == Cell::of(at)
        })
    }
}

impl Stage<'_> {
    /// Sets one of a door's variables. One that is told to close on a body waits for it to leave.
    pub(super) fn set_of_door(&mut self, id: EntityId, var: VarId, value: Value) -> Eval<()> {
        let (reader, now) = (self.reader(), self.state.clock);
        let Some(index) = reader.kind(id).var_index(var) else { return Ok(()) };
        match (&*self.program.vars[var], &reader.entity(id).vars[index], &value) {
            (IS_OPEN, Value::Bool(true), Value::Bool(false)) => {
                if reader.is_held_open(id) {
                    self.state.doors.insert(id, Swing::Held);
                } else {
                    self.swing(id, false, None);
                }
                return Ok(());
            }
            (IS_OPEN, was, Value::Bool(true)) => {
                if *was == Value::Bool(false) {
                    self.swing(id, true, None);
                }
                self.caches.open_doors.insert(id);
                self.state.doors.insert(id, Swing::Idle(now));
            }
            (IS_OPEN, _, Value::Bool(false))
            | (NEEDS, _, Value::None | Value::Entity(_) | Value::Kind(_) | Value::Status(_))
            | (CLOSES_AFTER, _, Value::None | Value::Number(_)) => {}
            (IS_OPEN, ..) => return wrong_value(Expected::Truth, &value),
            (NEEDS, ..) => return wrong_value(Expected::Key, &value),
            (CLOSES_AFTER, ..) => return wrong_value(Expected::Delay, &value),
            _ => {}
        }
        self.entity(id).vars[index] = value;
        Ok(())
    }

    /// Opens or closes a door now.
    pub fn swing(&mut self, door: EntityId, is_open: bool, by: Option<EntityId>) {
        if let Some(index) = self.reader().var_named(door, IS_OPEN) {
            self.entity(door).vars[index] = is_open.into();
        }
        self.caches.open_doors.insert(door);
        self.state.doors.remove(&door);
        self.emit(door, if is_open { Happening::Opened { by } } else { Happening::Closed });
    }
}
