//! The names by which a save refers to what a program declares.

use std::collections::BTreeMap;

use crate::base::words::fold;
use crate::base::{Origin, Text};
use crate::map::Content;
use crate::program::builtins::Action;
use crate::program::{Callee, Program, Value};

/// The key of a constant, such as `room bakery`. None for any other value.
pub fn key(program: &Program, value: &Value) -> Option<Text> {
    let (sort, name) = match *value {
        Value::Kind(kind) => return Some(program.kinds[kind].key.clone()),
        Value::Content(content) => ("content", content.name()),
        Value::Faction(faction) => ("faction", &*program.factions[faction].name),
        Value::Room(room) => ("room", &*program.rooms[room].name),
        Value::Status(status) => ("status", &*program.statuses[status].name),
        Value::Effect(effect) => ("effect", &*program.effects[effect].name),
        Value::Goal(Callee::Action(action)) => ("action", action.signature().name),
        Value::Goal(Callee::Goal(goal)) => match &program.goals[goal] {
            goal if goal.span.origin == Origin::Library => ("library", &*goal.name),
            goal => ("goal", &*goal.name),
        },
        _ => return None,
    };
    Some(format!("{sort} {}", fold(name)).into())
}

/// Every constant of a program, by key.
pub struct Constants(BTreeMap<Text, Value>);

impl Constants {
    pub fn of(program: &Program) -> Self {
        let goals = program
            .goals
            .ids()
            .map(Callee::Goal)
            .chain(Action::ALL.iter().map(|&a| Callee::Action(a)));
        let all = (program.kinds.ids().map(Value::Kind))
            .chain(Content::ALL.map(Value::Content))
            .chain(program.factions.ids().map(Value::Faction))
            .chain(program.effects.ids().map(Value::Effect))
            .chain(program.rooms.ids().map(Value::Room))
            .chain(program.statuses.ids().map(Value::Status))
            .chain(goals.map(Value::Goal));
        Self(all.filter_map(|value| Some((key(program, &value)?, value))).collect())
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.0.get(key)
    }

    /// What another program's constant is in this one.
    pub fn counterpart(&self, other: &Program, value: &Value) -> Option<&Value> {
        self.get(&key(other, value)?)
    }
}
