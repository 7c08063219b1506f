//! Values as a game gives and gets them, free of any compiled program.

use serde::{Deserialize, Serialize};

use crate::eval::{Eval, Reader, fault, list, refuse_long_text};
use crate::world::{Limit, Refusal};
use glassmind_lang::base::words::fold;
use glassmind_lang::base::{EntityId, Point, Text, limits, variants_from};
use glassmind_lang::map::Content;
use glassmind_lang::program::builtins::Action;
use glassmind_lang::program::{Callee, Compiled, Value as Inner};

/// A value of the scenario language.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Value {
    /// `none`
    #[default]
    None,
    /// `true` or `false`
    Bool(bool),
    /// A finite number. A duration is one of seconds.
    Number(f64),
    /// Text.
    Text(String),
    /// A point.
    Point(Point),
    /// A list. A range is read as the list of its two ends.
    List(Vec<Value>),
    /// A creature or thing.
    Entity(EntityId),
    /// What the scenario calls by this name, such as a room, kind, status, faction or goal.
    Name(String),
}

variants_from!(Value: bool => Bool, f64 => Number, &str => Text, String => Text, Point => Point);
variants_from!(Value: Vec<Value> => List, EntityId => Entity);

impl Value {
    pub(crate) fn of(reader: Reader, value: &Inner) -> Self {
        match *value {
            Inner::Unset | Inner::None => Self::None,
            Inner::Bool(holds) => holds.into(),
            Inner::Number(number) => number.into(),
            Inner::Text(ref text) => Self::Text(text.to_string()),
            Inner::Point(point) => point.into(),
            Inner::Range(low, high) => Self::List(vec![low.into(), high.into()]),
            Inner::List(ref items) => {
                Self::List(items.iter().map(|item| Self::of(reader, item)).collect())
            }
            Inner::Entity(id) => id.into(),
            _ => Self::Name(reader.describe().plain(value)),
        }
    }

    pub(super) fn admit(&self, reader: Reader) -> Eval<Inner> {
        self.admit_within(reader, limits::LIST_DEPTH)
    }

    fn admit_within(&self, reader: Reader, depth: usize) -> Eval<Inner> {
        Ok(match *self {
            Self::None => Inner::None,
            Self::Bool(holds) => holds.into(),
            Self::Number(number) => real_number(number)?.into(),
            Self::Text(ref text) => short(text)?.into(),
            Self::Point(point) => real(point)?.into(),
            Self::List(_) if depth == 0 => {
                return fault(Limit::ListDepth);
            }
            Self::List(ref items) => {
                let items = items.iter().map(|item| item.admit_within(reader, depth - 1));
                list(items.collect::<Eval<Vec<_>>>()?)?
            }
            Self::Entity(id) => reader.known(id)?.id.into(),
            Self::Name(ref name) => match declared(reader, name) {
                Some(value) => value,
                None => return fault(Refusal::NothingCalled(name.clone())),
            },
        })
    }
}

fn declared(reader: Reader, name: &str) -> Option<Inner> {
    let (program, key) = (reader.program, fold(name));
    let mut others = (program.statuses.ids().map(Inner::Status))
        .chain(program.effects.ids().map(Inner::Effect))
        .chain(callees(program).map(Inner::Goal))
        .chain(Content::ALL.map(Inner::Content));
    super::recollection::named(reader, name)
        .or_else(|| others.find(|value| fold(&reader.describe().plain(value)) == key))
}

/// Every goal and action, each before those that it hides.
pub(super) fn callees(program: &Compiled) -> impl Iterator<Item = Callee> + Clone {
    let goals: Vec<_> = program.goals.ids().map(Callee::Goal).collect();
    goals.into_iter().rev().chain(Action::ALL.iter().map(|&action| Callee::Action(action)))
}

pub(super) fn real(point: Point) -> Eval<Point> {
    if point.is_finite() { Ok(point) } else { fault(Refusal::PointNotFinite) }
}

pub(super) fn real_number(number: f64) -> Eval<f64> {
    if number.is_finite() { Ok(number) } else { fault(Refusal::NumberNotFinite(number)) }
}

pub(super) fn short(text: &str) -> Eval<Text> {
    refuse_long_text(text).map(|()| text.into())
}
