//! What crosses in both directions. The comments on these types are the package's documentation.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl From<glassmind::Point> for Point {
    fn from(glassmind::Point { x, y }: glassmind::Point) -> Self {
        Self { x, y }
    }
}

impl From<Point> for glassmind::Point {
    fn from(Point { x, y }: Point) -> Self {
        Self { x, y }
    }
}

/// What a cell is made of.
#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Terrain {
    Floor,
    Water,
    Bush,
    Block,
    Wall,
}

impl From<glassmind::Terrain> for Terrain {
    fn from(terrain: glassmind::Terrain) -> Self {
        match terrain {
            glassmind::Terrain::Floor => Self::Floor,
            glassmind::Terrain::Water => Self::Water,
            glassmind::Terrain::Bush => Self::Bush,
            glassmind::Terrain::Block => Self::Block,
            _ => Self::Wall,
        }
    }
}

impl From<Terrain> for glassmind::Terrain {
    fn from(terrain: Terrain) -> Self {
        match terrain {
            Terrain::Floor => Self::Floor,
            Terrain::Water => Self::Water,
            Terrain::Bush => Self::Bush,
            Terrain::Block => Self::Block,
            Terrain::Wall => Self::Wall,
        }
    }
}

#[derive(Serialize, Deserialize, Tsify)]
#[serde(untagged)]
#[tsify(missing_as_null)]
pub enum Value {
    None,
    Bool(bool),
    Number(f64),
    Text(String),
    // Before `Point`, which serde would also read from an array.
    List(#[tsify(type = "readonly Value[]")] Vec<Value>),
    Point(Point),
    Entity { id: u32 },
    Name { name: String },
}

impl From<glassmind::Value> for Value {
    fn from(value: glassmind::Value) -> Self {
        match value {
            glassmind::Value::Bool(holds) => Self::Bool(holds),
            glassmind::Value::Number(number) => Self::Number(number),
            glassmind::Value::Text(text) => Self::Text(text),
            glassmind::Value::List(items) => Self::List(converted(items)),
            glassmind::Value::Point(point) => Self::Point(point.into()),
            glassmind::Value::Entity(id) => Self::Entity { id: id.into() },
            glassmind::Value::Name(name) => Self::Name { name },
            _ => Self::None,
        }
    }
}

impl From<Value> for glassmind::Value {
    fn from(value: Value) -> Self {
        match value {
            Value::None => Self::None,
            Value::Bool(holds) => Self::Bool(holds),
            Value::Number(number) => Self::Number(number),
            Value::Text(text) => Self::Text(text),
            Value::List(items) => Self::List(converted(items)),
            Value::Point(point) => Self::Point(point.into()),
            Value::Entity { id } => Self::Entity(id.into()),
            Value::Name { name } => Self::Name(name),
        }
    }
}

pub fn converted<From: Into<To>, To>(items: Vec<From>) -> Vec<To> {
    items.into_iter().map(From::into).collect()
}
