//! Reads Tiled's XML files: `.tmx`, `.tsx` and `.tx`.

use serde::de::DeserializeOwned;

use super::model::*;
use super::xml::{self, Element};
use crate::Problem;
use crate::files::Document;
use crate::format::{NOT_A_MAP, ONLY_A_PART};
use crate::problem::quoted;
use glassmind_lang::base::Point;

type Read<T> = Result<T, Problem>;

/// Reads a file that may be XML or JSON.
pub fn parse<T: DeserializeOwned>(
    file: &Document,
    from_xml: fn(&Element) -> Result<T, Problem>,
) -> Result<T, Problem> {
    if file.is_xml() { from_xml(&xml::parse(file)?) } else { file.json() }
}

pub fn map(xml: &Element) -> Read<Map> {
    match &*xml.name {
        "map" => Ok(Map {
            orientation: xml.string("orientation"),
            infinite: switch(xml, "infinite") == Some(true),
            width: xml.or_zero("width")?,
            height: xml.or_zero("height")?,
            tilewidth: xml.or_zero("tilewidth")?,
            tileheight: xml.or_zero("tileheight")?,
            backgroundcolor: xml.string("backgroundcolor"),
            tilesets: xml.all("tileset").map(tileset).collect::<Read<_>>()?,
            layers: layers(xml)?,
        }),
        "tileset" | "template" => Err(xml.file.problem(ONLY_A_PART)),
        _ => Err(xml.file.problem(NOT_A_MAP)),
    }
}

pub fn tileset(xml: &Element) -> Read<Tileset> {
    if xml.name != "tileset" {
        return Err(xml.problem("this is not a tileset"));
    }
    Ok(Tileset {
        firstgid: xml.or_zero("firstgid")?,
        source: xml.get("source").map(Into::into),
        name: xml.string("name"),
        class: xml.string("class"),
        properties: properties(xml),
        objectalignment: xml.string("objectalignment"),
        tilewidth: xml.or_zero("tilewidth")?,
        tileheight: xml.or_zero("tileheight")?,
        tilerendersize: xml.string("tilerendersize"),
        tileoffset: match xml.child("tileoffset") {
            Some(offset) => Point::new(offset.or_zero("x")?, offset.or_zero("y")?),
            None => Point::default(),
        },
        image: of_image(xml, "source"),
        transparentcolor: of_image(xml, "trans"),
        margin: xml.or_zero("margin")?,
        spacing: xml.or_zero("spacing")?,
        tiles: Keyed::List(xml.all("tile").map(tile).collect::<Read<_>>()?),
        ..Tileset::default()
    })
}

pub fn template(xml: &Element) -> Read<Template> {
    let root = xml.child("object").ok_or_else(|| xml.problem("this is not a template"))?;
    Ok(Template { tileset: xml.child("tileset").map(tileset).transpose()?, object: object(root)? })
}

/// `objecttypes.xml`, where classes were kept before Tiled 1.9.
pub fn object_types(xml: &Element) -> Read<Project> {
    let member = |xml: &Element| Property { value: xml.string("default").into(), ..property(xml) };
    let class = |xml: &Element| Class {
        name: xml.string("name"),
        members: xml.all("property").map(member).collect(),
    };
    Ok(Project { property_types: xml.all("objecttype").map(class).collect() })
}

fn of_image(owner: &Element, attribute: &str) -> String {
    owner.child("image").map(|image| image.string(attribute)).unwrap_or_default()
}

fn switch(xml: &Element, name: &str) -> Option<bool> {
    xml.get(name).map(|value| matches!(value.trim(), "1" | "true"))
}

fn tile(xml: &Element) -> Read<Tile> {
    let side = |name| xml.child("image").map_or(Ok(0.0), |image| image.or_zero(name));
    Ok(Tile {
        id: xml.or_zero("id")?,
        sort: xml.string("type"),
        class: xml.string("class"),
        properties: properties(xml),
        objectgroup: xml.child("objectgroup").map(layer).transpose()?,
        image: of_image(xml, "source"),
        imagewidth: side("width")?,
        imageheight: side("height")?,
        x: xml.or_zero("x")?,
        y: xml.or_zero("y")?,
        width: xml.number("width")?,
        height: xml.number("height")?,
    })
}

fn layers(xml: &Element) -> Read<Vec<Layer>> {
    let is_layer =
        |child: &&Element| matches!(&*child.name, "layer" | "objectgroup" | "imagelayer" | "group");
    xml.children.iter().filter(is_layer).map(layer).collect()
}

fn layer(xml: &Element) -> Read<Layer> {
    let mut layer = Layer {
        sort: xml.name.clone(),
        name: xml.string("name"),
        class: xml.string("class"),
        offsetx: xml.or_zero("offsetx")?,
        offsety: xml.or_zero("offsety")?,
        visible: switch(xml, "visible"),
        opacity: xml.number("opacity")?,
        draworder: xml.string("draworder"),
        image: of_image(xml, "source"),
        transparentcolor: of_image(xml, "trans"),
        repeatx: switch(xml, "repeatx") == Some(true),
        repeaty: switch(xml, "repeaty") == Some(true),
        properties: properties(xml),
        width: xml.or_zero("width")?,
        height: xml.or_zero("height")?,
        objects: xml.all("object").map(object).collect::<Read<_>>()?,
        layers: layers(xml)?,
        byte: Some(xml.byte),
        ..Layer::default()
    };
    let Some(data) = xml.child("data") else { return Ok(layer) };
    let encoded = match data.get("encoding").unwrap_or("csv") {
        "csv" => Data::Csv,
        "base64" => Data::Base64,
        other => return Err(data.problem(format!("{} is not a known encoding", quoted(other)))),
    };
    let chunk = |xml: &Element| {
        let (x, y, data) = (xml.or_zero("x")?, xml.or_zero("y")?, encoded(xml.text.clone()));
        Ok(Chunk { x, y, width: xml.or_zero("width")?, height: xml.or_zero("height")?, data })
    };
    layer.compression = data.string("compression");
    layer.chunks = data.all("chunk").map(chunk).collect::<Read<_>>()?;
    layer.data = (!data.text.trim().is_empty()).then(|| encoded(data.text.clone()));
    Ok(layer)
}

fn object(xml: &Element) -> Read<Object> {
    let text = |name| xml.get(name).map(String::from);
    Ok(Object {
        id: xml.number("id")?,
        template: text("template"),
        name: text("name"),
        sort: text("type"),
        class: text("class"),
        x: xml.or_zero("x")?,
        y: xml.or_zero("y")?,
        width: xml.number("width")?,
        height: xml.number("height")?,
        rotation: xml.number("rotation")?,
        gid: xml.number("gid")?,
        visible: switch(xml, "visible"),
        capsule: xml.child("capsule").is_some(),
        ellipse: xml.child("ellipse").is_some(),
        point: xml.child("point").is_some(),
        text: xml.child("text").map(|_| true.into()),
        polyline: xml.child("polyline").map(points).transpose()?,
        polygon: xml.child("polygon").map(points).transpose()?,
        properties: properties(xml),
    })
}

fn points(xml: &Element) -> Read<Vec<Point>> {
    let list = xml.get("points").unwrap_or_default();
    let numbers = list.split(|c: char| c == ',' || c.is_whitespace()).filter(|n| !n.is_empty());
    let numbers: Vec<f64> = numbers.map(|n| xml.parse("points", n)).collect::<Read<_>>()?;
    match numbers.as_chunks() {
        (pairs, []) => Ok(pairs.iter().map(|&[x, y]| Point::new(x, y)).collect()),
        _ => Err(xml.problem("the last of these `points` has only one number")),
    }
}

fn properties(owner: &Element) -> Properties {
    Keyed::List(members(owner).map(property).collect())
}

fn members<'a>(owner: &'a Element<'a>) -> impl Iterator<Item = &'a Element<'a>> {
    owner.all("properties").flat_map(|list| list.all("property"))
}

fn property(xml: &Element) -> Property {
    Property {
        name: xml.string("name"),
        sort: xml.string("type"),
        propertytype: xml.string("propertytype"),
        // Text of several lines stands between the tags.
        value: xml.get("value").unwrap_or(&xml.text).into(),
        inner: members(xml).chain(xml.all("item")).map(property).collect(),
    }
}
