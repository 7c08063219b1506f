//! The parts of a Tiled map that bear on a scenario, shaped as in its JSON. Its XML is read into
//! the same types.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::clues;
use glassmind_lang::base::Point;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Map {
    pub orientation: String,
    pub infinite: bool,
    pub width: usize,
    pub height: usize,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<Layer>,
}

/// Tiles, objects or a group of layers.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Layer {
    #[serde(rename = "type")]
    pub sort: String,
    pub name: String,
    pub class: String,
    pub offsetx: f64,
    pub offsety: f64,
    pub properties: Properties,
    pub width: usize,
    pub height: usize,
    pub compression: String,
    pub data: Option<Data>,
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
    /// Where it starts, in an XML file.
    #[serde(skip)]
    pub byte: Option<usize>,
}

#[derive(Deserialize)]
pub struct Chunk {
    pub x: f64,
    pub y: f64,
    pub width: usize,
    pub height: usize,
    pub data: Data,
}

pub enum Data {
    Numbers(Vec<u32>),
    Csv(String),
    Base64(String),
}

/// What an object leaves unsaid comes from its template.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Object {
    pub id: Option<u64>,
    pub template: Option<String>,
    pub name: Option<String>,
    /// Tiled 1.9 alone calls this `class`.
    #[serde(rename = "type")]
    pub sort: Option<String>,
    pub class: Option<String>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub gid: Option<u32>,
    pub ellipse: bool,
    pub point: bool,
    pub text: Option<Value>,
    pub polyline: Option<Vec<Point>>,
    pub polygon: Option<Vec<Point>>,
    pub properties: Properties,
}

#[derive(Deserialize)]
pub struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

/// A tileset, or with a `source` only a reference to one.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub name: String,
    pub objectalignment: String,
    pub tiles: Keyed<Tile, Tile>,
    /// Where these were kept before Tiled 1.2.
    pub tileproperties: BTreeMap<u32, Properties>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tile {
    pub id: u32,
    #[serde(rename = "type")]
    pub sort: String,
    pub class: String,
    pub properties: Properties,
    pub objectgroup: Option<Layer>,
}

/// A list, which before Tiled 1.2 was an object.
#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "expected a list of tiles or properties")]
pub enum Keyed<New, Old> {
    List(Vec<New>),
    Object(BTreeMap<String, Old>),
}

impl<New, Old> Default for Keyed<New, Old> {
    fn default() -> Self {
        Self::List(Vec::new())
    }
}

pub type Properties = Keyed<Property, Value>;

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Property {
    pub name: String,
    pub value: Value,
}

impl Properties {
    /// Each name, with its value as XML would give it.
    fn entries(&self) -> Vec<(&str, String)> {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), Into::into);
        match self {
            Self::List(list) => list.iter().map(|one| (&*one.name, text(&one.value))).collect(),
            Self::Object(all) => all.iter().map(|(name, value)| (&**name, text(value))).collect(),
        }
    }

    /// Whether they say that their owner is solid, if they say either.
    pub fn solidity(&self) -> Option<bool> {
        let say = |(name, value): (&str, String)| match &*value.trim().to_ascii_lowercase() {
            "true" | "yes" | "1" => clues::of_property(name, true),
            "false" | "no" | "0" => clues::of_property(name, false),
            _ => None,
        };
        self.entries().into_iter().filter_map(say).max()
    }

    /// The id or name of the object that they give as a route.
    pub fn route(&self) -> Option<String> {
        let mut entries = self.entries().into_iter();
        entries
            .find(|(name, value)| clues::is_route(name) && !value.is_empty())
            .map(|entry| entry.1)
    }
}

/// By hand, since an untagged enum would first copy millions of numbers into a far larger form.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(DataVisitor)
    }
}

struct DataVisitor;

impl<'de> Visitor<'de> for DataVisitor {
    type Value = Data;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of tiles, or base64")
    }

    fn visit_str<E>(self, text: &str) -> Result<Data, E> {
        Ok(Data::Base64(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut numbers: A) -> Result<Data, A::Error> {
        let numbers = std::iter::from_fn(|| numbers.next_element::<u32>().transpose());
        numbers.collect::<Result<_, _>>().map(Data::Numbers)
    }
}
