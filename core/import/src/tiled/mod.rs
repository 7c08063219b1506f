//! Tiled maps, as XML or JSON.

mod classes;
mod data;
mod library;
mod model;
mod objects;
mod outlines;
mod tmx;
mod xml;

use std::collections::BTreeMap;
use std::rc::Rc;

use super::clues::{self, Clue, Role};
use super::files::{Document, Files};
use super::level::{Backdrop, CellCount, Layer, Patch, check_size};
use super::problem::quoted;
use super::properties;
use super::shapes::{Bounds, Shape, scaled, unflipped};
use super::{Level, Problem};
use classes::Classes;
use glassmind_lang::base::words::shorten;
use glassmind_lang::base::{Point, limits};
use library::{Library, LoadedTileset, image};

pub(super) fn read(file: &Document, files: &mut Files) -> Result<Level, Problem> {
    let map = tmx::parse(file, tmx::map)?;
    check(&map).map_err(|why| file.problem(why))?;
    let cell = Point::new(map.tilewidth.into(), map.tileheight.into());
    let mut reader = MapReader {
        file,
        library: Library::new(Classes::find(file, files)?, files),
        tilesets: BTreeMap::new(),
        size: (!map.infinite).then_some((map.width, map.height)),
        cell,
        cells: CellCount::default(),
        points: 0,
        layers: Vec::new(),
        backdrops: Vec::new(),
    };
    for tileset in map.tilesets {
        reader.tilesets.insert(tileset.firstgid.max(1), reader.library.tileset("", tileset)?);
    }
    reader.layers(map.layers, &Group { opacity: 1.0, ..Group::default() })?;
    let MapReader { tilesets, layers, backdrops, .. } = reader;
    let declared = Bounds::new(Point::default(), scaled(map.width as f64, map.height as f64, cell));
    // Any opacity comes first.
    let digits = map.backgroundcolor.get(map.backgroundcolor.len().saturating_sub(6)..);
    let level = Level {
        file: file.name.clone(),
        title: file.stem().into(),
        missing: std::mem::take(&mut files.missing),
        background: digits.filter(|it| it.len() == 6).map(|it| format!("#{it}")),
        backdrops,
        cell,
        layers,
        sets: tilesets.into_iter().map(|(first, tileset)| (first, tileset.set.clone())).collect(),
        ..Level::default()
    };
    Ok(Level {
        bounds: map.infinite.then(|| extent(&level)).flatten().unwrap_or(declared),
        ..level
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
fn extent(level: &Level) -> Option<Bounds> {
    let (layers, cell) = (&level.layers, level.cell);
    let tiles = layers.iter().flat_map(|layer| level.stamps(layer)).flat_map(|stamp| {
        let bounds = stamp.frame.bounds();
        let inset = Point::new(cell.x.min(bounds.size().x), cell.y.min(bounds.size().y)) * 0.499;
        [bounds.min + inset, bounds.max - inset]
    });
    let objects = layers.iter().flat_map(|layer| &layer.objects).flat_map(|object| {
        // An edge that lies on a line of the grid does not reach into the next cell.
        let (bounds, centre) = (object.outline.bounds(), object.outline.bounds().centre());
        let is_flush = object.outline.shape != Shape::Line;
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
    opacity: f64,
    clue: Option<Clue>,
}

impl Group {
    /// `stated` is what the layer's properties say.
    fn enter(&self, layer: &model::Layer, stated: Option<Clue>) -> Self {
        let name = shorten(layer.name.trim(), 100);
        let is_apart = clues::DECORATION.is_in(&name) || clues::FLOOR.is_in(&name);
        let inherited = self.clue.filter(|&clue| clue == Clue::Denied || !is_apart);
        let named = [clues::of_name(&name), clues::of_name(&shorten(&layer.class, 100)), stated];
        let opacity = if layer.visible == Some(false) { 0.0 } else { layer.opacity.unwrap_or(1.0) };
        Self {
            path: if self.path.is_empty() { name.clone() } else { format!("{}/{name}", self.path) },
            offset: self.offset + Point::new(layer.offsetx, layer.offsety),
            opacity: self.opacity * opacity.clamp(0.0, 1.0),
            clue: match (stated, named.into_iter().flatten().min()) {
                (Some(Clue::Stated | Clue::Denied), _) => stated,
                _ if named.contains(&Some(Clue::Denied)) => Some(Clue::Denied),
                // Only a layer that is said to collide escapes a group that is said not to.
                (_, own) if inherited == Some(Clue::Denied) && own != Some(Clue::Stated) => {
                    inherited
                }
                (_, Some(Clue::Slight)) => Some(Clue::Slight),
                (_, None) if inherited.is_none() && clues::PICKUP.ends(&name) => Some(Clue::Denied),
                (_, own) => own.into_iter().chain(inherited).min(),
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
    backdrops: Vec<Backdrop>,
}

impl MapReader<'_, '_> {
    fn layers(&mut self, layers: Vec<model::Layer>, group: &Group) -> Result<(), Problem> {
        for from in layers {
            let own = self.library.classes.with_defaults(&from.class, &from.properties)?;
            let (group, byte) = (group.enter(&from, properties::clue(&own)), from.byte);
            let (path, clue, opacity) = (group.path.clone(), group.clue, group.opacity);
            let layer = Layer { path, clue, opacity, cell: self.cell, ..Layer::default() };
            match &*from.sort {
                "group" => self.layers(from.layers, &group)?,
                "objectgroup" => self.objects(&from, layer, group.offset)?,
                "imagelayer" => {
                    let backdrop =
                        image("", &from.image, &from.transparentcolor).map(|image| Backdrop {
                            depth: self.layers.len(),
                            image,
                            corner: group.offset,
                            cropped: None,
                            repeats: [from.repeatx, from.repeaty],
                            opacity,
                        });
                    self.backdrops.extend(backdrop);
                }
                _ => self.tiles(from, layer, group.offset).map_err(|why| {
                    let message = format!("the layer {} {why}", quoted(&group.path));
                    let place = byte.and_then(|byte| self.file.problem_at(byte, "").place);
                    Problem { place, ..self.file.problem(message) }
                })?,
            }
            if self.layers.len() + self.backdrops.len() > limits::MAP_LAYERS {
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
        from: &model::Layer,
        mut layer: Layer,
        offset: Point,
    ) -> Result<(), Problem> {
        let (path, clue) = (format!("{}/solid objects", layer.path), Some(Clue::Extra));
        let mut solids =
            Layer { path, clue, cell: self.cell, opacity: layer.opacity, ..Layer::default() };
        let mut in_order: Vec<_> = from.objects.iter().collect();
        if from.draworder != "index" {
            in_order.sort_by(|a, b| a.y.total_cmp(&b.y));
        }
        let mut open = Layer {
            path: format!("{} (open objects)", layer.path),
            clue: None,
            cell: self.cell,
            opacity: layer.opacity,
            ..Layer::default()
        };
        let is_of_movers = matches!(clues::role(&layer.path), Some(Role::Creature | Role::Item))
            && layer.clue.is_none_or(|clue| clue == Clue::Denied);
        for own in in_order {
            let template = own.template.as_ref().map(|path| self.library.template(path));
            let template = template.transpose()?.unwrap_or_default();
            let tile =
                own.gid.map(|gid| match self.tilesets.range(..=unflipped(gid)).next_back() {
                    Some((first, tileset)) => (tileset.clone(), gid - first),
                    None => (Rc::default(), gid),
                });
            let read = objects::read(own, &template, tile, offset, &self.library.classes)?;
            let Some((mut object, clue)) = read else { continue };
            // A sprite on a layer of enemies is no scenery, and its collision shape makes no wall.
            if is_of_movers && object.sprite.is_some() && matches!(clue, None | Some(Clue::Implied))
            {
                object.tags.clone_from(&layer.path);
            }
            self.points += object.outline.points.len();
            if self.points > limits::MAP_PARTS {
                return Err(self.file.too_many_parts());
            }
            let is_for_walls = layer.clue.is_some_and(|clue| clue <= Clue::Named);
            let home = match clue {
                Some(Clue::Denied) if is_for_walls => &mut open,
                _ if layer.clue == Some(Clue::Stated) || object.is_lively() => &mut layer,
                Some(Clue::Extra) => &mut solids,
                Some(Clue::Stated | Clue::Named) if layer.clue != Some(Clue::Denied) => &mut solids,
                // A prop with a collision shape is an obstacle, unless it is worth a name.
                Some(Clue::Implied)
                    if layer.clue != Some(Clue::Denied) && object.name.is_empty() =>
                {
                    if object.role().is_none() { &mut solids } else { &mut layer }
                }
                _ => &mut layer,
            };
            home.objects.push(object);
        }
        self.layers.push(layer);
        self.layers.extend([open, solids].into_iter().filter(|apart| apart.size() > 0));
        Ok(())
    }
}
