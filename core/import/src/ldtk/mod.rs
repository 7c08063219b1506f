//! LDtk projects.

mod entities;
mod model;
mod values;

use std::collections::BTreeMap;

use super::clues::{self, Clue};
use super::files::{Document, Files, resolve};
use super::format::Format;
use super::level::{Backdrop, CellCount, Image, Layer, Patch, Stamp, Tileset};
use super::problem::{listed, quoted};
use super::shapes::{Bounds, FLIP_ACROSS, FLIP_DOWN, Frame};
use super::{Level, Problem};
use glassmind_lang::base::words::{fold, shorten};
use glassmind_lang::base::{Point, limits};

/// How many numbers each tileset, or each layer's values, may use.
const SET_SIZE: u32 = 1 << 17;
const USUAL_CELL: f64 = 16.0;
const NO_PROJECT: &str = "the names of this level's values and tiles are in its project's `.ldtk` \
                          file, without which the walls may be wrong";

pub(super) fn read(
    file: &Document,
    format: Format,
    wanted: Option<&str>,
    files: &mut Files,
) -> Result<Level, Problem> {
    let mut cautions = Vec::new();
    let model::Project { defs, mut levels, worlds } = match format {
        Format::LdtkLevel => {
            let level: model::Level = file.json()?;
            let defs = definitions_for(&level, files)?;
            cautions.extend(defs.is_none().then(|| NO_PROJECT.into()));
            model::Project {
                levels: vec![level],
                defs: defs.unwrap_or_default(),
                worlds: Vec::new(),
            }
        }
        _ => file.json()?,
    };
    let mut siblings: Vec<_> = levels.iter().map(|level| level.identifier.clone()).collect();
    for world in worlds {
        let name = |level: &model::Level| format!("{}/{}", world.identifier, level.identifier);
        siblings.extend(world.levels.iter().map(name));
        levels.extend(world.levels);
    }
    let index = choose(&siblings, wanted).map_err(|why| file.problem(why))?;
    let mut chosen = levels.swap_remove(index);
    if let (None, Some(path)) = (&chosen.layer_instances, &chosen.external_rel_path)
        && let Some(own_file) = files.open(&resolve("", path))?
    {
        chosen = own_file.json()?;
    }
    let level = Level {
        cautions,
        backdrops: backdrop(&chosen).into_iter().collect(),
        background: chosen.background,
        file: file.name.clone(),
        title: chosen.identifier,
        siblings,
        index,
        missing: std::mem::take(&mut files.missing),
        bounds: Bounds::new(Point::default(), Point::new(chosen.px_wid, chosen.px_hei)),
        ..Level::default()
    };
    let layers = chosen.layer_instances.unwrap_or_default();
    if layers.len() > limits::MAP_LAYERS {
        return Err(file.problem(format!("a map may have at most {} layers", limits::MAP_LAYERS)));
    }
    let mut reader =
        LevelReader { defs, level, cells: CellCount::default(), sets: BTreeMap::new() };
    for layer in layers.iter().rev() {
        let name = quoted(&layer.identifier);
        reader.layer(layer).map_err(|why| file.problem(format!("the layer {name} {why}")))?;
    }
    let coarsest = reader.level.layers.iter().map(|layer| layer.cell.x).reduce(f64::max);
    let cell = coarsest.unwrap_or(USUAL_CELL);
    Ok(Level { cell: Point::new(cell, cell), ..reader.level })
}

/// Those of the project that a level was saved apart from, if that is at hand.
fn definitions_for(
    level: &model::Level,
    files: &mut Files,
) -> Result<Option<model::Definitions>, Problem> {
    let Some(file) = files.open_if_there("*.ldtk")? else { return Ok(None) };
    let model::Project { defs, levels, worlds } = file.json()?;
    let mut all = levels.iter().chain(worlds.iter().flat_map(|world| &world.levels));
    Ok(all.any(|own| own.identifier == level.identifier).then_some(defs))
}

fn image(path: &str) -> Image {
    Image { path: resolve("", path), transparent: None }
}

fn backdrop(level: &model::Level) -> Option<Backdrop> {
    let model::BackdropPlace { crop_rect: [x, y, width, height], scale, top_left_px } =
        *level.backdrop.as_ref()?;
    let part = Bounds::new(Point::new(x, y), Point::new(width, height));
    Some(Backdrop {
        depth: 0,
        image: image(level.bg_rel_path.as_ref()?),
        corner: Point::new(top_left_px[0], top_left_px[1]),
        cropped: Some((part, Point::new(width * scale[0], height * scale[1]))),
        repeats: [false; 2],
        opacity: 1.0,
    })
}

fn choose(names: &[String], wanted: Option<&str>) -> Result<usize, String> {
    let Some(wanted) = wanted else {
        return if names.is_empty() { Err("this project has no levels".into()) } else { Ok(0) };
    };
    let ending = format!("/{}", fold(wanted.trim()));
    let loosely = || names.iter().position(|name| format!("/{}", fold(name)).ends_with(&ending));
    names.iter().position(|name| name == wanted).or_else(loosely).ok_or_else(|| {
        format!("there is no level {}; the levels are {}", quoted(wanted), listed(names, 40))
    })
}

struct LevelReader {
    defs: model::Definitions,
    level: Level,
    cells: CellCount,
    /// The first tile of each tileset that is in use.
    sets: BTreeMap<Option<i64>, u32>,
}

impl LevelReader {
    fn layer(&mut self, from: &model::Layer) -> Result<(), String> {
        if from.grid_size == 0 {
            return Err("has no grid size".into());
        }
        let cell = Point::new(from.grid_size.into(), from.grid_size.into());
        let corner = Point::new(from.offset_x, from.offset_y);
        let name = shorten(&from.identifier, 100);
        let opacity = if from.visible == Some(false) { 0.0 } else { from.opacity.unwrap_or(1.0) };
        let named = |path: String, clue| Layer { path, clue, cell, opacity, ..Layer::default() };
        let clue = clues::of_name(&name).map(|clue| clue.max(Clue::Implied));
        let layers = match &*from.sort {
            "Entities" => {
                let apart = |what, clue| named(format!("{name}/{what} objects"), Some(clue));
                let mut layers = [
                    named(name.clone(), clue),
                    apart("solid", Clue::Extra),
                    apart("wall-like", Clue::Slight),
                ];
                for entity in &from.entity_instances {
                    let (object, clue) = entities::read(entity, corner, cell);
                    let home = layers.iter().rposition(|layer| layer.clue == clue);
                    layers[home.unwrap_or(0)].objects.push(object);
                }
                Vec::from(layers)
            }
            "IntGrid" => {
                let mut values = named(name.clone(), None);
                values.add(Patch { corner, width: from.width, tiles: self.values(from)? })?;
                vec![values, self.tiles(from, named(format!("{name} tiles"), None), corner)?]
            }
            "Tiles" | "AutoLayer" => vec![self.tiles(from, named(name, clue), corner)?],
            other => return Err(format!("is of the unknown type {}", quoted(other))),
        };
        let layers = layers.into_iter().enumerate().filter(|(at, it)| *at == 0 || it.size() > 0);
        self.level.layers.extend(layers.map(|(_, layer)| layer));
        Ok(())
    }

    /// Each value of an IntGrid is taken as a tile, from a set that is named after the layer.
    fn values(&mut self, layer: &model::Layer) -> Result<Vec<u32>, String> {
        let (found, wanted) =
            (layer.int_grid_csv.len(), self.cells.add(layer.width, layer.height)?);
        if found == 0 && layer.int_grid.is_some() {
            return Err("is in the format of LDtk before 0.8; save it with a newer one".into());
        } else if found != wanted {
            return Err(format!("has {found} values for its {wanted} cells"));
        }
        let definition = self.defs.layers.iter().find(|known| known.uid == layer.layer_def_uid);
        let first = self.add_set(values::read(layer, definition));
        let tile = |&value: &u32| if value == 0 { Ok(0) } else { numbered(first, value) };
        layer.int_grid_csv.iter().map(tile).collect()
    }

    fn tiles(
        &mut self,
        from: &model::Layer,
        mut layer: Layer,
        corner: Point,
    ) -> Result<Layer, String> {
        let first = self.tileset(from);
        let size = self.level.sets[&first].tile_size.unwrap_or(layer.cell);
        for tile in from.auto_layer_tiles.iter().chain(&from.grid_tiles) {
            let flips = (tile.f & 1) * FLIP_ACROSS + (tile.f >> 1 & 1) * FLIP_DOWN;
            let frame = Frame::upright(corner + Point::new(tile.px[0], tile.px[1]), size);
            layer.add_loose(Stamp {
                tile: numbered(first, tile.t)?,
                frame: frame.flipped(flips),
                opacity: tile.a.unwrap_or(1.0),
            })?;
        }
        Ok(layer)
    }

    fn tileset(&mut self, layer: &model::Layer) -> u32 {
        let uid = layer.tileset_uid;
        if let Some(&first) = self.sets.get(&uid) {
            return first;
        }
        let sheet = layer.tileset_path.as_deref().map(image);
        let mut set = Tileset { name: "tiles".into(), sheet, ..Tileset::default() };
        if let Some(known) = self.defs.tilesets.iter().find(|known| Some(known.uid) == uid) {
            let side = Some(known.tile_grid_size).filter(|&side| side > 0.0);
            set.name = shorten(&known.identifier, 100);
            set.sheet = known.rel_path.as_deref().map(image).or(set.sheet);
            set.tile_size = side.map(|side| Point::new(side, side));
            (set.margin, set.spacing) = (known.padding, known.spacing);
            for tag in &known.enum_tags {
                let name = shorten(&tag.enum_value_id, 60);
                let clue = clues::of_name(&name).map(|clue| clue.max(Clue::Implied));
                for &id in &tag.tile_ids {
                    let tile = set.tiles.entry(id).or_default();
                    // Of its tags, the one that says most about walls names it.
                    if tile.clue.is_none_or(|old| clue.is_some_and(|new| new < old)) {
                        (tile.name, tile.clue) = (name.clone(), clue);
                    }
                }
            }
        }
        let first = self.add_set(set);
        self.sets.insert(uid, first);
        first
    }

    /// A layer adds at most two sets, so the limit on layers keeps this below the bits that flip.
    fn add_set(&mut self, set: Tileset) -> u32 {
        let first = (self.level.sets.len() as u32 + 1) * SET_SIZE;
        self.level.sets.insert(first, set.into());
        first
    }
}

fn numbered(first: u32, id: u32) -> Result<u32, String> {
    if id < SET_SIZE { Ok(first + id) } else { Err(format!("has a value above {}", SET_SIZE - 1)) }
}
