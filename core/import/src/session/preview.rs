//! All that the dialog shows.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::changes::Changes;
use crate::doubts::Doubt;
use crate::legend::{Legend, Material};
use crate::level::Level;
use crate::picks::Picks;
use crate::raster::Raster;
use crate::scenario::Import;
use glassmind_lang::base::Project;
use glassmind_lang::map::{Cell, Terrain};

/// How many tiles are offered besides those in the guess, the commonest first.
const OFFERED_TILES: usize = 2000;
/// How many rooms, routes and entities the picture shows, of each, and how many changed cells.
pub const SHOWN: usize = 2000;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    pub title: String,
    pub project: Project,
    /// With only the first of its cells, which the summary counts in full.
    pub changes: Changes,
    pub summary: Vec<String>,
    pub is_update: bool,
    pub levels: Vec<String>,
    pub level: usize,
    /// Tilesets, templates and levels.
    pub missing: Vec<String>,
    pub cautions: Vec<String>,
    /// Whether the legend is the guessed one.
    pub is_guess: bool,
    pub walls: String,
    pub notes: Vec<String>,
    /// The paths of the files that have kinds to offer, and whether each is included.
    pub includes: Vec<(String, bool)>,
    /// The keys of the artwork and of the files that came with the map.
    pub art: Option<String>,
    pub sources: Option<String>,
    pub plot: Plot,
}

/// The map as it would be imported.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plot {
    /// Layers from the top down, then tiles.
    pub choices: Vec<Choice>,
    pub width: u32,
    /// For each cell, the choice that gives it a terrain, or else that of its top tile.
    pub cells: Vec<Option<u32>>,
    pub terrain: Vec<Terrain>,
    /// Two opposite corners of each.
    pub rooms: Vec<[(i32, i32); 2]>,
    pub routes: Vec<Vec<(i32, i32)>>,
    pub entities: Vec<(String, (i32, i32))>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub material: Material,
    pub label: String,
    /// Of tiles and objects.
    pub count: usize,
    pub terrain: Option<Terrain>,
    /// What ticking it makes of it.
    likely: Terrain,
    /// Why the guess is unsure of it, and whether the user has yet to say.
    pub doubt: Option<(String, bool)>,
}

impl Choice {
    /// What ticking or unticking it picks.
    pub fn flip(&self) -> Option<Terrain> {
        self.terrain.is_none().then_some(self.likely)
    }

    pub fn is_unsettled(&self) -> bool {
        self.doubt.as_ref().is_some_and(|doubt| doubt.1)
    }
}

impl Plot {
    pub fn has_walls(&self) -> bool {
        self.choices.iter().any(|choice| choice.terrain == Some(Terrain::Wall))
    }

    pub(super) fn of(
        level: &Level,
        import: &Import,
        picks: &Picks,
        doubts: &[Doubt],
    ) -> Result<Self, String> {
        let Import { legend, plan, raster, .. } = import;
        let choices = choices(level, legend, picks, doubts);
        let mut tops = Raster::new(level, legend)?;
        // What an author marked out counts for more than the artwork that follows from it.
        let mut layers: Vec<_> = level.layers.iter().collect();
        layers.sort_by_key(|layer| layer.loose.is_empty());
        for layer in layers {
            tops.paint_tiles(level, layer, |tile| Some((Material::Tile(tile), Terrain::Floor)))?;
        }
        let indices: BTreeMap<_, _> =
            choices.iter().map(|choice| choice.material).zip(0..).collect();
        let cells = raster.cells.iter().zip(tops.cells);
        let pair = |cell: &Cell| (cell.x, cell.y);
        let (rooms, routes) = (plan.rooms.iter().take(SHOWN), plan.routes.iter().take(SHOWN));
        Ok(Self {
            width: raster.area.width() as u32,
            cells: cells.map(|(ink, top)| indices.get(&ink.or(top)?.0).copied()).collect(),
            terrain: raster.cells.iter().map(|ink| ink.map_or(Terrain::Floor, |it| it.1)).collect(),
            choices,
            rooms: rooms.map(|(_, area)| [pair(&area.min), pair(&area.max)]).collect(),
            routes: routes.map(|(_, stops)| stops.iter().map(pair).collect()).collect(),
            entities: plan
                .entities
                .iter()
                .take(SHOWN)
                .map(|it| (it.name.text.clone(), pair(&it.at)))
                .collect(),
        })
    }
}

/// In an order that stays the same while the user picks.
fn choices(level: &Level, legend: &Legend, picks: &Picks, doubts: &[Doubt]) -> Vec<Choice> {
    let (guess, doubts) =
        (level.guess(), BTreeMap::from_iter(doubts.iter().map(|it| (it.material, it))));
    let layers = level.layers.iter().enumerate().rev();
    let layers = layers.map(|(index, layer)| (Material::Layer(index as u32), layer.size()));
    let tiles = level.tile_counts().into_iter().map(|(tile, count)| (Material::Tile(tile), count));
    let mut tiles: Vec<_> = tiles.collect();
    tiles.sort_by_key(|(it, count)| {
        (!guess.contains_key(it), !doubts.contains_key(it), Reverse(*count))
    });
    tiles.truncate(guess.len() + doubts.len() + OFFERED_TILES);
    let choice = |(material, count)| {
        let doubt = doubts.get(&material);
        Choice {
            material,
            label: level.label(material),
            count,
            terrain: legend.get(&material).copied(),
            likely: doubt
                .filter(|it| it.guessed == Terrain::Floor)
                .map_or(Terrain::Wall, |it| it.rival),
            doubt: doubt.map(|it| (it.reason.into(), !picks.settle(level, material))),
        }
    };
    layers.chain(tiles).map(choice).collect()
}
