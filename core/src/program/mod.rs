//! A compiled scenario. It is shared by every world that runs it, and never changes.

pub mod builtins;
mod code;
mod compile;
mod effect;
mod expr;
mod goal;
mod kind;
mod society;
mod stat;
mod value;

use std::sync::Arc;

pub use code::*;
pub use compile::{LIBRARY, compile, wrong_count};
pub use effect::*;
pub use expr::*;
pub use goal::*;
pub use kind::*;
pub use society::*;
pub use stat::{Stat, Stats};
pub use value::{List, Value};

use crate::base::{
    Diagnostic, Origin, Point, Source, Span, Table, Text, Ticks, id, time, words::shorten,
};
use crate::map::{Area, Cell, Grid};

id!(
    KindId, NamedId, RoomId, StatusId, GlobalId, VarId, GoalId, DefineId, CommandId, FactionId,
    EffectId
);

#[derive(Debug)]
pub struct Program {
    pub scenario: Source,
    pub library: Source,
    pub warnings: Vec<Diagnostic>,

    pub title: Text,
    pub seed: u64,
    pub clock: Option<Clock>,
    pub grid: Arc<Grid>,
    pub rooms: Table<RoomId, Room>,
    pub statuses: Table<StatusId, Status>,
    pub effects: Table<EffectId, Effect>,
    /// The designer's own stats, which are variables of every kind, and whether each is good.
    pub own_stats: Vec<(VarId, bool)>,
    pub globals: Table<GlobalId, Global>,
    /// The names of the variables that kinds declare.
    pub vars: Table<VarId, Text>,
    pub kinds: Table<KindId, Kind>,
    pub named: Table<NamedId, Named>,
    /// Who the world starts with, in the order declared.
    pub cast: Vec<Cast>,
    pub factions: Table<FactionId, Faction>,
    pub goals: Table<GoalId, Goal>,
    pub defines: Table<DefineId, Define>,
    pub commands: Table<CommandId, Command>,
    pub tests: Vec<Test>,
}

/// The time of day, in seconds.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub starts: f64,
    pub day: f64,
}

impl Clock {
    /// The day, counted from 1, and the hour. With no `clock` line, days are real ones from midnight.
    pub fn read(clock: Option<Self>, now: Ticks) -> (f64, f64) {
        let Self { starts, day } = clock.unwrap_or(Self { starts: 0.0, day: time::DAY });
        let hours = starts / time::HOUR + time::seconds(now) * 24.0 / day;
        ((hours / 24.0).floor() + 1.0, hours % 24.0)
    }
}

#[derive(Debug)]
pub struct Room {
    pub name: Text,
    pub area: Area,
    pub effects: Vec<EffectId>,
}

#[derive(Debug, Default)]
pub struct Status {
    pub name: Text,
    pub effects: Vec<EffectId>,
    /// In seconds, where whoever gives it does not say.
    pub lasts: Option<f64>,
}

#[derive(Debug)]
pub struct Global {
    pub name: Text,
    pub initial: Initial,
}

/// An `actor`, `player` or `thing`.
#[derive(Debug)]
pub struct Named {
    pub name: Text,
    pub kind: KindId,
    pub is_player: bool,
    /// None for a thing that starts in someone's hands.
    pub at: Option<Point>,
    pub facing: f64,
}

#[derive(Debug)]
pub enum Cast {
    Named(NamedId),
    Crowd(Crowd),
}

#[derive(Debug)]
pub struct Crowd {
    pub kind: KindId,
    pub count: usize,
    pub area: Area,
}

impl Program {
    pub fn source(&self, origin: Origin) -> &Source {
        match origin {
            Origin::Scenario => &self.scenario,
            Origin::Library => &self.library,
        }
    }

    pub fn line(&self, span: Span) -> u32 {
        self.source(span.origin).line(span.start)
    }

    pub fn text(&self, span: Span) -> &str {
        &self.source(span.origin).text[span.bytes()]
    }

    /// A span's text, on one line and short enough for a message.
    pub fn quote(&self, span: Span) -> String {
        shorten(&self.text(span).split_whitespace().take(100).collect::<Vec<_>>().join(" "), 100)
    }

    pub fn callee_name(&self, callee: Callee) -> &str {
        match callee {
            Callee::Goal(goal) => &self.goals[goal].name,
            Callee::Action(action) => action.signature().name,
        }
    }

    pub fn attribute_name(&self, attribute: Attribute) -> &str {
        match attribute {
            Attribute::Stat(stat) => stat.name(),
            Attribute::Var(var) => &self.vars[var],
        }
    }

    /// Whether more of it is better. None if it is neither.
    pub fn is_good(&self, attribute: Attribute) -> Option<bool> {
        match attribute {
            Attribute::Stat(Stat::Elevation) => None,
            Attribute::Stat(stat) => Some(stat != Stat::Visibility),
            Attribute::Var(var) => {
                self.own_stats.iter().find(|stat| stat.0 == var).map(|stat| stat.1)
            }
        }
    }

    /// The smallest room that a cell is in.
    pub fn room_at(&self, cell: Cell) -> Option<RoomId> {
        let around = self.rooms.entries().filter(|(_, room)| room.area.contains(cell));
        around.min_by_key(|(_, room)| room.area.width() * room.area.height()).map(|(id, _)| id)
    }

    /// How many arguments a goal or action takes.
    pub fn arity(&self, callee: Callee) -> std::ops::RangeInclusive<usize> {
        match callee {
            Callee::Action(action) => action.signature().required..=action.signature().params.len(),
            Callee::Goal(goal) => {
                let params = &self.goals[goal].params;
                params.iter().filter(|param| param.default.is_none()).count()..=params.len()
            }
        }
    }

    /// A goal of the library, even where the scenario hides its name.
    pub fn library_goal(&self, name: &str) -> Option<GoalId> {
        let is_it = |goal: &Goal| goal.span.origin == Origin::Library && &*goal.name == name;
        self.goals.entries().find(|(_, goal)| is_it(goal)).map(|(id, _)| id)
    }
}
