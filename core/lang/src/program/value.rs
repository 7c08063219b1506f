//! The values of the language.

use std::ops::Deref;
use std::sync::Arc;

use super::builtins::Action;
use super::{EffectId, FactionId, GoalId, KindId, RoomId, StatusId, Type};
use crate::base::{EntityId, Point, Text, limits, variants_from};
use crate::map::Content;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    /// In a variable that has not been given its value yet. No expression yields it.
    Unset,
    #[default]
    None,
    Bool(bool),
    /// Always finite.
    Number(f64),
    Text(Text),
    Point(Point),
    Range(f64, f64),
    List(List),
    Content(Content),
    Entity(EntityId),
    Kind(KindId),
    Room(RoomId),
    Status(StatusId),
    Faction(FactionId),
    Effect(EffectId),
    Goal(Callee),
    /// `goal.state`, as `doing` takes it.
    State(GoalId, usize),
}

/// What can be pursued or done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    Goal(GoalId),
    Action(Action),
}

impl Type {
    #[inline]
    pub fn admits(self, value: &Value) -> bool {
        use Type::*;
        matches!(
            (self, value),
            (Any | Usually(_), _)
                | (Condition, Value::Bool(_))
                | (Number | Duration | Heading, Value::Number(_))
                | (Duration, Value::Range(..))
                | (Text, Value::Text(_))
                | (List | Container, Value::List(_))
                | (Point | Place, Value::Point(_))
                | (Content, Value::Content(_))
                | (Entity | Place | Holder | Subject, Value::Entity(_))
                | (Kind | Class | Subject, Value::Kind(_))
                | (Room | Place | Container, Value::Room(_))
                | (Status | Class, Value::Status(_))
                | (Faction | Holder | Container, Value::Faction(_))
                | (Effect, Value::Effect(_))
                | (Goal, Value::Goal(_) | Value::State(..))
        )
    }
}

impl Value {
    /// What it is, for a message.
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Unset | Self::None => "none",
            Self::Bool(_) => "true or false",
            Self::Number(_) => "a number",
            Self::Text(_) => "text",
            Self::Point(_) => "a point",
            Self::Range(..) => "a range",
            Self::List(_) => "a list",
            Self::Content(_) => "a cell's content",
            Self::Entity(_) => "a creature or thing",
            Self::Kind(_) => "a kind",
            Self::Room(_) => "a room",
            Self::Status(_) => "a status",
            Self::Faction(_) => "a faction",
            Self::Effect(_) => "an effect",
            Self::Goal(_) => "a goal",
            Self::State(..) => "a state",
        }
    }

    /// What a loop over a list or a range has in a round, counted from 0.
    #[inline]
    pub fn item(&self, round: f64) -> Option<Self> {
        match *self {
            Self::List(ref list) => list.get(round as usize).cloned(),
            Self::Range(low, high) => (low + round <= high).then(|| (low + round).into()),
            _ => None,
        }
    }

    /// How much work it is to print, compare or save.
    #[inline]
    pub fn weight(&self) -> usize {
        match self {
            Self::List(list) => 1 + list.weight as usize,
            Self::Text(text) => 1 + text.len() / 100,
            _ => 1,
        }
    }
}

/// A list that is shared until it is changed. It knows its full size, because `a = [a, a]`
/// doubles that in one cheap step.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct List {
    /// None if it is empty, which saves allocating.
    items: Option<Arc<Vec<Value>>>,
    weight: u32,
    depth: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListError {
    TooLong,
    TooDeep,
}

impl List {
    pub fn new(items: Vec<Value>) -> Result<Self, ListError> {
        let weight: usize = items.iter().map(Value::weight).sum();
        let depth_of = |item: &Value| if let Value::List(list) = item { list.depth } else { 0 };
        let depth = 1 + items.iter().map(depth_of).max().unwrap_or(0);
        if weight > limits::LIST_ITEMS {
            Err(ListError::TooLong)
        } else if depth as usize > limits::LIST_DEPTH {
            Err(ListError::TooDeep)
        } else {
            Ok(Self {
                items: (!items.is_empty()).then(|| Arc::new(items)),
                weight: weight as u32,
                depth,
            })
        }
    }
}

impl Deref for List {
    type Target = [Value];
    #[inline]
    fn deref(&self) -> &[Value] {
        self.items.as_deref().map_or(&[], Vec::as_slice)
    }
}

variants_from!(Value: bool => Bool, f64 => Number, Text => Text, &str => Text, Point => Point);
variants_from!(Value: List => List, Content => Content, EntityId => Entity, RoomId => Room);
variants_from!(Value: Callee => Goal, FactionId => Faction, EffectId => Effect);

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Number(count as f64)
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::None, Into::into)
    }
}
