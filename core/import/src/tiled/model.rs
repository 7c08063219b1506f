//! The parts of a Tiled map that bear on a scenario, shaped as in its JSON. Its XML is read into
//! the same types.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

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
    pub backgroundcolor: String,
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<Layer>,
}

/// Tiles, objects, an image or a group of layers.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Layer {
    #[serde(rename = "type")]
    pub sort: String,
    pub name: String,
    pub class: String,
    pub offsetx: f64,
    pub offsety: f64,
    pub visible: Option<bool>,
    pub opacity: Option<f64>,
    pub draworder: String,
    pub image: String,
    pub transparentcolor: String,
    pub repeatx: bool,
    pub repeaty: bool,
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
    pub visible: Option<bool>,
    pub ellipse: bool,
    pub capsule: bool,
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
    pub class: String,
    pub properties: Properties,
    pub objectalignment: String,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub tilerendersize: String,
    pub tileoffset: Point,
    pub image: String,
    pub transparentcolor: String,
    pub margin: f64,
    pub spacing: f64,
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
    pub image: String,
    pub imagewidth: f64,
    pub imageheight: f64,
    /// The part of its image that it shows.
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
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
    #[serde(rename = "type")]
    pub sort: String,
    /// The class or enum that it is of.
    #[serde(alias = "propertyType")]
    pub propertytype: String,
    pub value: Value,
    /// A class's members or a list's items, as XML gives them. JSON has them in `value`.
    #[serde(skip)]
    pub inner: Vec<Property>,
}

/// A `.tiled-project` file.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Project {
    pub property_types: Vec<Class>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Class {
    pub name: String,
    pub members: Vec<Property>,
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
