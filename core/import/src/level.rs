//! What all the formats are read into. Lengths are in the level's own pixels.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::clues::Clue;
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
    pub(super) bounds: Bounds,
    /// The size of a cell, unless the walls are drawn on another grid.
    pub(super) cell: Point,
    /// From the bottom up.
    pub(super) layers: Vec<Layer>,
    /// By the number of their first tile. Number 0 is no tile.
    pub(super) sets: BTreeMap<u32, Rc<Tileset>>,
}

#[derive(Debug, Default)]
pub struct Layer {
    /// Its groups and its own name, joined by `/`.
    pub path: String,
    pub clue: Option<Clue>,
    pub cell: Point,
    pub patches: Vec<Patch>,
    /// How often each tile occurs in the patches.
    pub counts: BTreeMap<u32, usize>,
    pub objects: Vec<Object>,
}

/// A rectangle of tiles, row by row.
#[derive(Debug)]
pub struct Patch {
    pub corner: Point,
    pub width: usize,
    pub tiles: Vec<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct Tileset {
    pub name: String,
    /// Those of which anything is known, counted from the set's first.
    pub tiles: BTreeMap<u32, Tile>,
}

#[derive(Clone, Debug, Default)]
pub struct Tile {
    pub name: String,
    pub clue: Option<Clue>,
}

#[derive(Debug)]
pub struct Object {
    pub name: String,
    pub class: String,
    /// More words that may tell what it is.
    pub tags: String,
    pub shape: Shape,
    pub points: Vec<Point>,
    /// What another object's `patrols` calls it.
    pub id: Option<String>,
    pub patrols: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// A point, or the outline of a sprite.
    Figure,
    /// The outline of a rectangle or ellipse.
    Region,
    Line,
    Polygon,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    pub fn new(corner: Point, size: Point) -> Self {
        Self { min: corner, max: corner + size }
    }

    pub fn around(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(|a, b| Self {
            min: Point::new(a.min.x.min(b.min.x), a.min.y.min(b.min.y)),
            max: Point::new(a.max.x.max(b.max.x), a.max.y.max(b.max.y)),
        })
    }

    pub fn corners(self) -> [Point; 4] {
        let Self { min, max } = self;
        [min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)]
    }

    pub fn centre(self) -> Point {
        (self.min + self.max) * 0.5
    }
}

/// `x` cells across and `y` down, in pixels.
pub fn scaled(x: f64, y: f64, cell: Point) -> Point {
    Point::new(x * cell.x, y * cell.y)
}

impl Object {
    pub fn new(shape: Shape, points: Vec<Point>) -> Self {
        let [name, class, tags] = Default::default();
        Self { name, class, tags, shape, points, id: None, patrols: None }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.points.iter().copied()).unwrap_or_default()
    }
}

impl Layer {
    pub fn add(&mut self, patch: Patch) -> Result<(), String> {
        for run in patch.tiles.chunk_by(u32::eq).filter(|run| run[0] != 0) {
            *self.counts.entry(run[0]).or_default() += run.len();
            if self.counts.len() > limits::LAYER_TILES {
                return Err(format!("has more than {} different tiles", limits::LAYER_TILES));
            }
        }
        self.patches.push(patch);
        Ok(())
    }

    /// Each tile that is drawn, and where.
    pub fn tiles(&self) -> impl Iterator<Item = (u32, Bounds)> {
        self.patches.iter().flat_map(move |patch| {
            let drawn = patch.tiles.iter().enumerate().filter(|(_, tile)| **tile != 0);
            drawn.map(move |(at, &tile)| {
                let (x, y) = ((at % patch.width) as f64, (at / patch.width) as f64);
                (tile, Bounds::new(patch.corner + scaled(x, y, self.cell), self.cell))
            })
        })
    }

    /// How many tiles and objects it holds.
    pub fn size(&self) -> usize {
        self.counts.values().sum::<usize>() + self.objects.len()
    }
}

impl Level {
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

    fn set_of(&self, tile: u32) -> Option<(&Tileset, u32)> {
        self.sets.range(..=tile).next_back().map(|(first, set)| (&**set, tile - first))
    }

    pub(super) fn tile(&self, tile: u32) -> Option<&Tile> {
        self.set_of(tile).and_then(|(set, id)| set.tiles.get(&id))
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
