//! Which layers and tiles are walls.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::clues::Clue;
use super::problem::{listed, quoted};
use super::{Level, Problem};
use glassmind_lang::base::words::{did_you_mean, fold};

/// How many layers or tiles a message lists.
const LISTED: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum WallSource {
    /// Everything on a layer.
    Layer(u32),
    /// A tile, on whichever layer.
    Tile(u32),
}

pub type Walls = BTreeSet<WallSource>;

impl Level {
    /// Empty if nothing marks walls.
    pub fn guess(&self) -> Walls {
        let layers = (0..).zip(&self.layers).filter(|(_, layer)| layer.size() > 0);
        let layers =
            layers.filter_map(|(index, layer)| Some((layer.clue?, WallSource::Layer(index))));
        let tiles = self.tile_counts().into_keys();
        let tiles = tiles.filter_map(|tile| Some((self.tile(tile)?.clue?, WallSource::Tile(tile))));
        let clues: Vec<_> = layers.chain(tiles).collect();
        let best = clues.iter().map(|(clue, _)| *clue).min();
        let taken =
            clues.into_iter().filter(|&(clue, _)| Some(clue) == best || clue == Clue::Extra);
        let mut walls: Walls = taken.map(|(_, source)| source).collect();
        // A tile that lies only on layers that are taken whole adds nothing.
        let others =
            (0..).zip(&self.layers).filter(|(at, _)| !walls.contains(&WallSource::Layer(*at)));
        let loose: BTreeSet<_> = others.flat_map(|(_, layer)| layer.counts.keys()).collect();
        walls.retain(|source| !matches!(source, WallSource::Tile(tile) if !loose.contains(tile)));
        walls
    }

    /// The layer of that name, or all those in the group of that name.
    pub fn layers_named(&self, name: &str) -> Result<Walls, Problem> {
        let find = |spell: fn(&str) -> String| -> Walls {
            let wanted = format!("/{}/", spell(name));
            let layers = (0..).zip(&self.layers);
            layers
                .filter(|(_, layer)| format!("/{}/", spell(&layer.path)).contains(&wanted))
                .map(|(index, _)| WallSource::Layer(index))
                .collect()
        };
        let loosely = |path: &str| fold(&path.split_whitespace().collect::<String>());
        let found = [str::to_owned, loosely].into_iter().map(find).find(|found| !found.is_empty());
        found.ok_or_else(|| {
            let names = self.layers.iter().flat_map(|layer| layer.path.split('/'));
            let hint = did_you_mean(name, names).map_or(String::new(), |hint| format!(" ({hint})"));
            let message = format!("there is no layer {}{hint}", quoted(name));
            Problem::new(&self.file, format!("{message}; the layers are {}", self.layer_list()))
        })
    }

    /// The tiles with that address, such as `dungeon:12`, or that name.
    pub fn tiles_named(&self, name: &str) -> Result<Walls, Problem> {
        let (counts, wanted) = (self.tile_counts(), fold(name.trim()));
        let is_wanted = |&tile: &u32| {
            fold(&self.tile_address(tile)) == wanted
                || self.tile(tile).is_some_and(|known| fold(&known.name) == wanted)
        };
        let found: Walls = counts.keys().copied().filter(is_wanted).map(WallSource::Tile).collect();
        if found.is_empty() {
            let tiles = listed(counts.keys().map(|&tile| self.tile_label(tile)), LISTED);
            let message = format!("the map uses no tile {}; its tiles are {tiles}", quoted(name));
            return Err(Problem::new(&self.file, message));
        }
        Ok(found)
    }

    pub(super) fn layer_list(&self) -> String {
        listed(self.layers.iter().map(|layer| &layer.path), LISTED)
    }

    pub(super) fn label(&self, source: WallSource) -> String {
        match source {
            WallSource::Layer(index) => {
                self.layers.get(index as usize).map(|layer| layer.path.clone()).unwrap_or_default()
            }
            WallSource::Tile(tile) => self.tile_label(tile),
        }
    }

    /// The layer `a` and the tiles `b:1` and `b:2`.
    pub(super) fn describe(&self, walls: &Walls) -> String {
        let (layers, tiles): (Vec<WallSource>, Vec<WallSource>) =
            walls.iter().partition(|source| matches!(source, WallSource::Layer(_)));
        let phrase = |(noun, sources): (&str, Vec<WallSource>)| {
            let plural = if sources.len() == 1 { "" } else { "s" };
            let names = listed(sources.iter().map(|&source| self.label(source)), 6);
            (!sources.is_empty()).then(|| format!("the {noun}{plural} {names}"))
        };
        let phrases = [("layer", layers), ("tile", tiles)].into_iter().filter_map(phrase);
        phrases.collect::<Vec<_>>().join(" and ")
    }
}
