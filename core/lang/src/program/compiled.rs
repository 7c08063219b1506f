//! All that a scenario declares, in one structure.

use std::sync::Arc;

use super::ids::*;
use super::{
    Attribute, Callee, Command, Define, Effect, Expr, Faction, Goal, Initial, Kind, Stat, Test,
    VariablesInView,
};
use crate::base::{
    Diagnostic, FileId, Files, Point, Project, Source, Span, Table, Text, Ticks, time,
    words::shorten,
};
use crate::map::{Area, Cell, Grid};

#[derive(Debug)]
pub struct Compiled {
    pub files: Files,
    pub warnings: Vec<Diagnostic>,

    pub title: Text,
    pub seed: u64,
    pub clock: Option<Clock>,
    pub grid: Arc<Grid>,
    pub rooms: Table<RoomId, Room>,
    /// The first that covers a cell is the one that holds there.
    pub daylight: Vec<Daylight>,
    /// Whether it names `likely_spot` or what rests on that, and so needs beliefs to be kept.
    pub has_searches: bool,
    pub statuses: Table<StatusId, Status>,
    pub effects: Table<EffectId, Effect>,
    /// Whether any effect changes each stat. Most are changed by none, and so are read at once.
    pub is_modified: [bool; Stat::ALL.len()],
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
    /// Whether any goal has a `meanwhile` line.
    pub has_meanwhile: bool,
    pub defines: Table<DefineId, Define>,
    pub commands: Table<CommandId, Command>,
    pub tests: Vec<Test>,
    pub in_view: VariablesInView,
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

/// The light where nothing glows: in a room, or else everywhere.
#[derive(Debug)]
pub struct Daylight {
    pub room: Option<RoomId>,
    pub level: Expr,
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

impl Compiled {
    pub fn source(&self, file: FileId) -> &Source {
        &self.files[file]
    }

    pub fn project(&self) -> &Project {
        self.files.project()
    }

    pub fn library(&self) -> &Source {
        self.source(FileId::LIBRARY)
    }

    /// The local variables that the statement or `when` line at a span can name, with their slots.
    pub fn variables_at(&self, span: Span) -> Vec<(Text, super::Slot)> {
        self.in_view.at(span)
    }

    pub fn line(&self, span: Span) -> u32 {
        self.source(span.file).line(span.start)
    }

    pub fn text(&self, span: Span) -> &str {
        &self.source(span.file).text[span.bytes()]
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
            Attribute::Stat(stat) => stat.is_good(),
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
        let is_it = |goal: &Goal| goal.span.file == FileId::LIBRARY && &*goal.name == name;
        self.goals.entries().find(|(_, goal)| is_it(goal)).map(|(id, _)| id)
    }
}
