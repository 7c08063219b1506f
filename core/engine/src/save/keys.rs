//! The names by which a save refers to what a program declares.

use glassmind_lang::base::words::fold;
use glassmind_lang::base::{FileId, SortedMap, Text};
use glassmind_lang::map::Content;
use glassmind_lang::program::builtins::Action;
use glassmind_lang::program::{Callee, Compiled, Value};

/// The key of a constant, such as `room bakery`. None for any other value.
pub fn key(program: &Compiled, value: &Value) -> Option<Text> {
    let (sort, name) = match *value {
        Value::Kind(kind) => return Some(program.kinds[kind].key.clone()),
        Value::Content(content) => ("content", content.name()),
        Value::Faction(faction) => ("faction", &*program.factions[faction].name),
        Value::Room(room) => ("room", &*program.rooms[room].name),
        Value::Status(status) => ("status", &*program.statuses[status].name),
        Value::Effect(effect) => ("effect", &*program.effects[effect].name),
        Value::Goal(Callee::Action(action)) => ("action", action.signature().name),
        Value::Goal(Callee::Goal(goal)) => match &program.goals[goal] {
            goal if goal.span.file == FileId::LIBRARY => ("library", &*goal.name),
            goal => ("goal", &*goal.name),
        },
        _ => return None,
    };
    Some(format!("{sort} {}", fold(name)).into())
}

/// Every constant of a program, by key.
pub struct Constants(SortedMap<Text, Value>);

impl Constants {
    pub fn of(program: &Compiled) -> Self {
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
    pub fn counterpart(&self, other: &Compiled, value: &Value) -> Option<&Value> {
        self.get(&key(other, value)?)
    }
}
