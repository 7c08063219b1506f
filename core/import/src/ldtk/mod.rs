//! LDtk projects.

mod entities;
mod model;

use std::collections::BTreeMap;

use super::clues::{self, Clue};
use super::files::{Document, Files, resolve};
use super::format::Format;
use super::level::{Bounds, CellCount, Layer, Patch, Tile, Tileset};
use super::problem::{listed, quoted};
use super::{Level, Problem};
use glassmind_lang::base::words::{fold, shorten};
use glassmind_lang::base::{Point, limits};

/// How many numbers each tileset, or each layer's values, may use.
const SET_SIZE: u32 = 1 << 20;
const USUAL_CELL: f64 = 16.0;

pub(super) fn read(
    file: &Document,
    format: Format,
    wanted: Option<&str>,
    files: &mut Files,
) -> Result<Level, Problem> {
    let model::Project { defs, mut levels, worlds } = match format {
        Format::LdtkLevel => model::Project { levels: vec![file.json()?], ..Default::default() },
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
        let mut layer = Layer { path: from.identifier.clone(), cell, ..Layer::default() };
        match &*from.sort {
            "Entities" => layer.objects = entities::read(from, corner, cell),
            "IntGrid" => {
                layer.add(Patch { corner, width: from.width, tiles: self.values(from)? })?;
            }
            "Tiles" | "AutoLayer" => {
                layer.clue = clues::of_name(&from.identifier).map(|clue| clue.max(Clue::Implied));
                layer.add(Patch { corner, width: from.width, tiles: self.tiles(from)? })?;
            }
            other => return Err(format!("is of the unknown type {}", quoted(other))),
        }
        self.level.layers.push(layer);
        Ok(())
    }

    /// Each value of an IntGrid is taken as a tile, from a set that is named after the layer.
    fn values(&mut self, layer: &model::Layer) -> Result<Vec<u32>, String> {
        let (found, wanted) =
            (layer.int_grid_csv.len(), self.cells.add(layer.width, layer.height)?);
        if found != wanted {
            return Err(format!("has {found} values for its {wanted} cells"));
        }
        let definition = self.defs.layers.iter().find(|known| known.uid == layer.layer_def_uid);
        let mut tiles = BTreeMap::from([(1, Tile::default())]);
        for value in definition.iter().flat_map(|known| &known.int_grid_values) {
            let name = value.identifier.clone().unwrap_or_default();
            tiles.insert(value.value, Tile { name, clue: None });
        }
        let is_for_walls = clues::of_name(&layer.identifier).is_some();
        for (&value, tile) in &mut tiles {
            let is_usual = is_for_walls && value == 1 && !clues::is_floor(&tile.name);
            tile.clue = (is_usual || clues::of_name(&tile.name).is_some()).then_some(Clue::Stated);
        }
        let first = self.add_set(Tileset { name: layer.identifier.clone(), tiles });
        let tile = |&value: &u32| if value == 0 { Ok(0) } else { numbered(first, value) };
        layer.int_grid_csv.iter().map(tile).collect()
    }

    fn tiles(&mut self, layer: &model::Layer) -> Result<Vec<u32>, String> {
        let mut tiles = vec![0; self.cells.add(layer.width, layer.height)?];
        let first = self.tileset(layer.tileset_uid);
        for tile in layer.auto_layer_tiles.iter().chain(&layer.grid_tiles) {
            let cell = |pixel: i64| usize::try_from(pixel.div_euclid(layer.grid_size.into()));
            if let [Ok(x), Ok(y)] = tile.px.map(cell)
                && x < layer.width
                && y < layer.height
            {
                tiles[y * layer.width + x] = numbered(first, tile.t)?;
            }
        }
        Ok(tiles)
    }

    fn tileset(&mut self, uid: Option<i64>) -> u32 {
        if let Some(&first) = self.sets.get(&uid) {
            return first;
        }
        let mut set = Tileset { name: "tiles".into(), ..Tileset::default() };
        if let Some(known) = self.defs.tilesets.iter().find(|known| Some(known.uid) == uid) {
            set.name.clone_from(&known.identifier);
            for tag in
                known.enum_tags.iter().filter(|tag| clues::of_name(&tag.enum_value_id).is_some())
            {
                let tile =
                    Tile { name: shorten(&tag.enum_value_id, 60), clue: Some(Clue::Implied) };
                set.tiles.extend(tag.tile_ids.iter().map(|&id| (id, tile.clone())));
            }
        }
        let first = self.add_set(set);
        self.sets.insert(uid, first);
        first
    }

    /// A layer adds at most one set, so the limit on layers keeps this from overflowing.
    fn add_set(&mut self, set: Tileset) -> u32 {
        let first = (self.level.sets.len() as u32 + 1) * SET_SIZE;
        self.level.sets.insert(first, set.into());
        first
    }
}

fn numbered(first: u32, id: u32) -> Result<u32, String> {
    if id < SET_SIZE { Ok(first + id) } else { Err(format!("has a value above {}", SET_SIZE - 1)) }
}
