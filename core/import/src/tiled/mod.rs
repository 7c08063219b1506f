//! Tiled maps, as XML or JSON.

mod data;
mod library;
mod model;
mod objects;
mod tmx;
mod xml;

use std::collections::BTreeMap;
use std::rc::Rc;

use super::clues::{self, Clue};
use super::files::{Document, Files};
use super::level::{Bounds, CellCount, Layer, Patch, check_size, scaled};
use super::problem::quoted;
use super::{Level, Problem};
use glassmind_lang::base::words::shorten;
use glassmind_lang::base::{Point, limits};
use library::{Library, LoadedTileset};

pub(super) fn read(file: &Document, files: &mut Files) -> Result<Level, Problem> {
    let map = tmx::parse(file, tmx::map)?;
    check(&map).map_err(|why| file.problem(why))?;
    let cell = Point::new(map.tilewidth.into(), map.tileheight.into());
    let mut reader = MapReader {
        file,
        library: Library::new(files),
        tilesets: BTreeMap::new(),
        size: (!map.infinite).then_some((map.width, map.height)),
        cell,
        cells: CellCount::default(),
        points: 0,
        layers: Vec::new(),
    };
    for tileset in map.tilesets {
        reader.tilesets.insert(tileset.firstgid.max(1), reader.library.tileset("", tileset)?);
    }
    reader.layers(map.layers, &Group::default())?;
    let MapReader { tilesets, layers, .. } = reader;
    let declared = Bounds::new(Point::default(), scaled(map.width as f64, map.height as f64, cell));
    Ok(Level {
        file: file.name.clone(),
        title: file.stem().into(),
        missing: std::mem::take(&mut files.missing),
        bounds: map.infinite.then(|| extent(&layers, cell)).flatten().unwrap_or(declared),
        cell,
        layers,
        sets: tilesets.into_iter().map(|(first, tileset)| (first, tileset.set.clone())).collect(),
        ..Level::default()
    })
}

fn check(map: &model::Map) -> Result<(), String> {
    let shape = match &*map.orientation.trim().to_ascii_lowercase() {
        "" | "orthogonal" => None,
        "staggered" => Some("staggered isometric".into()),
        shape @ ("isometric" | "hexagonal" | "oblique") => Some(shape.into()),
        other => Some(quoted(other)),
    };
    if let Some(shape) = shape {
        Err(format!(
            "this map is {shape}, and only orthogonal maps, with square grids, can be imported"
        ))
    } else if map.tilewidth == 0 || map.tileheight == 0 {
        Err("this map gives no `tilewidth` or no `tileheight`".into())
    } else if map.infinite {
        Ok(())
    } else {
        check_size(map.width as f64, map.height as f64)
    }
}

/// The whole cells that hold what is drawn. An infinite map's declared size means nothing.
fn extent(layers: &[Layer], cell: Point) -> Option<Bounds> {
    let tiles = layers.iter().flat_map(Layer::tiles).map(|(_, bounds)| bounds.centre());
    let objects = layers.iter().flat_map(|layer| &layer.objects).flat_map(|object| {
        // An edge that lies on a line of the grid does not reach into the next cell.
        let (bounds, centre) = (object.bounds(), object.bounds().centre());
        let is_flush = object.shape != super::level::Shape::Line;
        [bounds.min, bounds.max].map(|at| if is_flush { at + (centre - at) * 1e-9 } else { at })
    });
    let Bounds { min, max } = Bounds::around(tiles.chain(objects))?;
    let corner = |at: Point| scaled((at.x / cell.x).floor(), (at.y / cell.y).floor(), cell);
    Some(Bounds { min: corner(min), max: corner(max) + cell })
}

/// What a layer takes from the groups that it is in.
#[derive(Default)]
struct Group {
    path: String,
    offset: Point,
    clue: Option<Clue>,
}

impl Group {
    fn enter(&self, layer: &model::Layer) -> Self {
        let name = shorten(layer.name.trim(), 100);
        let inherited = self.clue.filter(|_| !clues::is_decoration(&name));
        let named = [clues::of_name(&name), clues::of_name(&layer.class), inherited];
        Self {
            path: if self.path.is_empty() { name } else { format!("{}/{name}", self.path) },
            offset: self.offset + Point::new(layer.offsetx, layer.offsety),
            clue: match layer.properties.solidity() {
                Some(is_solid) => is_solid.then_some(Clue::Stated),
                None => named.into_iter().flatten().min(),
            },
        }
    }
}

struct MapReader<'a, 'b> {
    file: &'a Document,
    library: Library<'a, 'b>,
    /// By the number of their first tile.
    tilesets: BTreeMap<u32, Rc<LoadedTileset>>,
    /// In cells, unless the map is infinite.
    size: Option<(usize, usize)>,
    cell: Point,
    cells: CellCount,
    /// In all outlines so far, which templates can multiply.
    points: usize,
    layers: Vec<Layer>,
}

impl MapReader<'_, '_> {
    fn layers(&mut self, layers: Vec<model::Layer>, group: &Group) -> Result<(), Problem> {
        for from in layers {
            let (group, byte) = (group.enter(&from), from.byte);
            let (path, clue) = (group.path.clone(), group.clue);
            let layer = Layer { path, clue, cell: self.cell, ..Layer::default() };
            match &*from.sort {
                "group" => self.layers(from.layers, &group)?,
                "objectgroup" => self.objects(&from.objects, layer, group.offset)?,
                "imagelayer" => {}
                _ => self.tiles(from, layer, group.offset).map_err(|why| {
                    let message = format!("the layer {} {why}", quoted(&group.path));
                    let place = byte.and_then(|byte| self.file.problem_at(byte, "").place);
                    Problem { place, ..self.file.problem(message) }
                })?,
            }
            if self.layers.len() > limits::MAP_LAYERS {
                let most = limits::MAP_LAYERS;
                return Err(self.file.problem(format!("a map may have at most {most} layers")));
            }
        }
        Ok(())
    }

    fn tiles(&mut self, from: model::Layer, mut layer: Layer, offset: Point) -> Result<(), String> {
        if !matches!(&*from.sort, "tilelayer" | "layer" | "") {
            return Err(format!("is of the unknown type {}", quoted(&from.sort)));
        }
        let own_size = Some((from.width, from.height)).filter(|&size| size != (0, 0));
        let (width, height) = own_size.or(self.size).unwrap_or_default();
        if from.data.is_none() && from.chunks.is_empty() && self.size.is_some() {
            return Err("has no tile data".into());
        }
        let whole = from.data.map(|data| model::Chunk { x: 0.0, y: 0.0, width, height, data });
        for model::Chunk { x, y, width, height, data } in whole.into_iter().chain(from.chunks) {
            let tiles = data::tiles(data, &from.compression, self.cells.add(width, height)?)?;
            layer.add(Patch { corner: offset + scaled(x, y, self.cell), width, tiles })?;
        }
        self.layers.push(layer);
        Ok(())
    }

    /// Solid objects among others get a layer of their own, so that they can be picked alone.
    fn objects(
        &mut self,
        objects: &[model::Object],
        mut layer: Layer,
        offset: Point,
    ) -> Result<(), Problem> {
        let (path, clue) = (format!("{}/solid objects", layer.path), Some(Clue::Extra));
        let mut solids = Layer { path, clue, cell: self.cell, ..Layer::default() };
        for own in objects {
            let template = own.template.as_ref().map(|path| self.library.template(path));
            let template = template.transpose()?.unwrap_or_default();
            let sprite = own.gid.map(data::unflipped).map(|gid| {
                let tileset = self.tilesets.range(..=gid).next_back();
                tileset.map(|(first, tileset)| tileset.sprite(gid - first)).unwrap_or_default()
            });
            let read = objects::read(own, &template, sprite, offset);
            let Some((object, is_solid)) = read.filter(|read| !read.0.points.is_empty()) else {
                continue;
            };
            self.points += object.points.len();
            if self.points > limits::MAP_PARTS {
                return Err(self.file.too_many_parts());
            }
            let is_apart = is_solid && layer.clue != Some(Clue::Stated);
            if is_apart { &mut solids } else { &mut layer }.objects.push(object);
        }
        self.layers.push(layer);
        self.layers.extend(Some(solids).filter(|solids| solids.size() > 0));
        Ok(())
    }
}
