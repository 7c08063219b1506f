//! What all the formats are read into. Lengths are in the level's own pixels.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::clues::{self, Clue, Role};
use crate::problem::Problem;
use crate::properties::Properties;
use crate::shapes::{Bounds, FLIP_DIAGONAL, Frame, Outline, scaled, unflipped};
use glassmind_lang::base::{Point, limits};

#[derive(Debug, Default)]
pub struct Level {
    pub(super) file: String,
    pub title: String,
    /// Every level of an LDtk project, and which of them this is.
    pub siblings: Vec<String>,
    pub index: usize,
    /// Tilesets, templates and levels that could not be opened.
    pub missing: Vec<String>,
    /// What else may have made the reading wrong.
    pub cautions: Vec<String>,
    pub(super) bounds: Bounds,
    /// The size of a cell, unless the walls are drawn on another grid.
    pub(super) cell: Point,
    /// From the bottom up.
    pub(super) layers: Vec<Layer>,
    /// By the number of their first tile. Number 0 is no tile.
    pub(super) sets: BTreeMap<u32, Rc<Tileset>>,
    /// The colour behind everything, as `#rrggbb`.
    pub(super) background: Option<String>,
    pub(super) backdrops: Vec<Backdrop>,
}

#[derive(Debug, Default)]
pub struct Layer {
    /// Its groups and its own name, joined by `/`.
    pub path: String,
    pub clue: Option<Clue>,
    pub cell: Point,
    /// 0 if it is hidden.
    pub opacity: f64,
    pub patches: Vec<Patch>,
    /// Tiles that are off the grid, or may lie on each other.
    pub loose: Vec<Stamp>,
    /// How often each tile occurs.
    pub counts: BTreeMap<u32, usize>,
    pub objects: Vec<Object>,
}

/// A rectangle of tiles, row by row, with the bits that flip them.
#[derive(Debug)]
pub struct Patch {
    pub corner: Point,
    pub width: usize,
    pub tiles: Vec<u32>,
}

/// A tile where it is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Stamp {
    pub tile: u32,
    pub frame: Frame,
    pub opacity: f64,
}

/// An image that is drawn whole.
#[derive(Debug)]
pub struct Backdrop {
    /// How many layers lie below it.
    pub depth: usize,
    pub image: Image,
    pub corner: Point,
    /// The part of it that is drawn, and how large, unless that is all of it at its own size.
    pub cropped: Option<(Bounds, Point)>,
    /// Across, and down.
    pub repeats: [bool; 2],
    pub opacity: f64,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Image {
    pub path: String,
    /// The colour that is not drawn, as `0xrrggbb`.
    pub transparent: Option<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct Tileset {
    pub name: String,
    /// For those of its tiles that have none.
    pub clue: Option<Clue>,
    /// Those of which anything is known, counted from the set's first.
    pub tiles: BTreeMap<u32, Tile>,
    pub tile_size: Option<Point>,
    /// Whether its tiles are scaled to the cells that they are put in.
    pub fits_grid: bool,
    /// How far from their places its tiles are drawn.
    pub offset: Point,
    /// The image that its tiles are cut from, with the space round them all and between them.
    pub sheet: Option<Image>,
    pub margin: f64,
    pub spacing: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Tile {
    pub name: String,
    pub clue: Option<Clue>,
    /// Whether it has its clue only from the layer that it belongs to.
    pub is_presumed: bool,
    /// Where it collides, in its own pixels.
    pub shapes: Vec<Outline>,
    /// An image of its own, and the part of that which it shows.
    pub image: Option<(Image, Bounds)>,
    pub properties: Properties,
}

#[derive(Debug)]
pub struct Object {
    /// It stays the same from one version of the map to the next.
    pub id: Option<String>,
    pub name: String,
    pub class: String,
    /// More words that may tell what it is.
    pub tags: String,
    pub outline: Outline,
    pub stands_at: Point,
    pub sprite: Option<Sprite>,
    pub properties: Properties,
}

/// The tile that an object shows.
#[derive(Debug)]
pub struct Sprite {
    pub set: Rc<Tileset>,
    /// Its tile is counted from the set's first.
    pub stamp: Stamp,
}

impl Object {
    /// What its own words say that it is.
    pub fn role(&self) -> Option<Role> {
        let with_name = || clues::role(&format!("{} {}", self.class, self.name));
        match clues::role(&self.class) {
            // A character may be named as the player, and a spawn point for what it spawns.
            Some(Role::Creature) => with_name().min(Some(Role::Creature)).or(Some(Role::Creature)),
            Some(Role::Player) => with_name(),
            None => clues::role(&self.name).or_else(|| clues::role(&self.tags)),
            role => role,
        }
    }

    /// Whether it comes and goes, so that it is neither a wall nor part of the artwork.
    pub fn is_lively(&self) -> bool {
        self.role().is_some_and(|role| role != Role::Furniture)
    }
}

impl Tileset {
    pub fn size_of(&self, id: u32) -> Option<Point> {
        let own = self.tiles.get(&id).and_then(|tile| Some(tile.image.as_ref()?.1.size()));
        own.filter(|size| size.x > 0.0 && size.y > 0.0).or(self.tile_size)
    }

    pub fn clue_of(&self, id: u32) -> Option<Clue> {
        self.tiles.get(&id).and_then(|tile| tile.clue).or(self.clue)
    }

    /// A tile's collision shapes, once it is in a frame.
    pub fn shapes_of(&self, id: u32, frame: Frame) -> Vec<Outline> {
        let (Some(tile), Some(size)) = (self.tiles.get(&id), self.size_of(id)) else {
            return Vec::new();
        };
        tile.shapes.iter().map(|shape| shape.framed(size, frame)).collect()
    }
}

impl Layer {
    pub fn add(&mut self, patch: Patch) -> Result<(), String> {
        for run in patch.tiles.chunk_by(u32::eq) {
            self.count(unflipped(run[0]), run.len())?;
        }
        self.patches.push(patch);
        Ok(())
    }

    pub fn add_loose(&mut self, stamp: Stamp) -> Result<(), String> {
        self.loose.push(stamp);
        self.count(stamp.tile, 1)
    }

    fn count(&mut self, tile: u32, more: usize) -> Result<(), String> {
        if tile != 0 {
            *self.counts.entry(tile).or_default() += more;
        }
        if self.counts.len() > limits::LAYER_TILES {
            return Err(format!("has more than {} different tiles", limits::LAYER_TILES));
        }
        Ok(())
    }

    /// How many tiles and objects it holds.
    pub fn size(&self) -> usize {
        self.counts.values().sum::<usize>() + self.objects.len()
    }
}

impl Level {
    /// Its name among the levels of its project, if it is in one.
    pub fn name(&self) -> Option<&str> {
        self.siblings.get(self.index).map(|name| &**name)
    }

    pub fn problem(&self, message: impl Into<String>) -> Problem {
        Problem::new(&self.file, message)
    }

    pub fn has_layers(&self) -> bool {
        !self.layers.is_empty()
    }

    /// How often each tile occurs, on all layers.
    pub(super) fn tile_counts(&self) -> BTreeMap<u32, usize> {
        let mut counts = BTreeMap::new();
        for (&tile, count) in self.layers.iter().flat_map(|layer| &layer.counts) {
            *counts.entry(tile).or_default() += count;
        }
        counts
    }

    pub(super) fn set_of(&self, tile: u32) -> Option<(&Tileset, u32)> {
        self.sets.range(..=tile).next_back().map(|(first, set)| (&**set, tile - first))
    }

    pub(super) fn tile(&self, tile: u32) -> Option<&Tile> {
        self.set_of(tile).and_then(|(set, id)| set.tiles.get(&id))
    }

    pub(super) fn tile_clue(&self, tile: u32) -> Option<Clue> {
        self.set_of(tile).and_then(|(set, id)| set.clue_of(id))
    }

    /// Each tile of a layer. One that is larger than its cell reaches up and to the right.
    pub(super) fn stamps<'a>(&'a self, layer: &'a Layer) -> impl Iterator<Item = Stamp> {
        let stamp = move |patch: &Patch, at: usize, flipped: u32| {
            let (tile, cell) = (unflipped(flipped), layer.cell);
            let set = self.set_of(tile);
            let own = set.filter(|it| !it.0.fits_grid).and_then(|(set, id)| set.size_of(id));
            let size = match own {
                Some(size) if flipped & FLIP_DIAGONAL != 0 => Point::new(size.y, size.x),
                size => size.unwrap_or(cell),
            };
            let foot = scaled((at % patch.width) as f64, (at / patch.width + 1) as f64, cell);
            let offset = set.map(|it| it.0.offset).unwrap_or_default();
            let corner = patch.corner + foot + offset - Point::new(0.0, size.y);
            Stamp { tile, frame: Frame::upright(corner, size).flipped(flipped), opacity: 1.0 }
        };
        let on_grid = layer.patches.iter().flat_map(move |patch| {
            let drawn = patch.tiles.iter().enumerate().filter(|(_, tile)| unflipped(**tile) != 0);
            drawn.map(move |(at, &tile)| stamp(patch, at, tile))
        });
        on_grid.chain(layer.loose.iter().copied())
    }

    /// Its set, and the number that the map's editor shows for it there: `dungeon:12`.
    pub(super) fn tile_address(&self, tile: u32) -> String {
        self.set_of(tile).map_or_else(|| tile.to_string(), |(set, id)| format!("{}:{id}", set.name))
    }

    pub(super) fn tile_label(&self, tile: u32) -> String {
        match self.tile(tile).filter(|known| !known.name.is_empty()) {
            Some(known) => format!("{} ({})", self.tile_address(tile), known.name),
            None => self.tile_address(tile),
        }
    }
}

/// Refuses a size before any memory is spent on it.
pub fn check_size(width: f64, height: f64) -> Result<(), String> {
    let most = limits::MAP_SIDE as f64;
    if width >= 1.0 && height >= 1.0 && width <= most && height <= most {
        return Ok(());
    }
    let [width, height] = [width, height].map(|side| side as i64);
    Err(format!(
        "this map is {width} by {height} cells; it must be from 1 by 1 to {most} by {most}"
    ))
}

/// Counts the cells of all layers, which a small compressed file could make any number of.
#[derive(Default)]
pub struct CellCount(usize);

impl CellCount {
    pub fn add(&mut self, width: usize, height: usize) -> Result<usize, String> {
        let cells = width.saturating_mul(height);
        self.0 = self.0.saturating_add(cells);
        if self.0 > limits::LAYER_CELLS {
            return Err(format!("takes the layers past {} cells in all", limits::LAYER_CELLS));
        }
        Ok(cells)
    }
}
