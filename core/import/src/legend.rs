//! Which layers and tiles are which terrain.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::clues::Clue;
use crate::level::{Layer, Level};
use crate::problem::{Problem, listed, quoted};
use glassmind_lang::base::words::{did_you_mean, fold};
use glassmind_lang::map::Terrain;

/// How many layers or tiles a message lists.
const LISTED: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Material {
    /// Everything on a layer.
    Layer(u32),
    /// A tile, on whichever layer.
    Tile(u32),
}

/// A tile's entry beats that of the layer which it is on, but floor beats any other: it keeps a tile
/// on a layer of walls open, or a layer of solid tiles.
pub type Legend = BTreeMap<Material, Terrain>;

/// What a tile makes on a layer, if anything, and which of the two says so.
pub(crate) fn meaning(
    legend: &Legend,
    layer: u32,
    tile: Option<u32>,
) -> Option<(Material, Terrain)> {
    let entry = |material| Some((material, *legend.get(&material)?));
    let entries = [tile.map(Material::Tile).and_then(entry), entry(Material::Layer(layer))];
    let is_open = entries.iter().flatten().any(|entry| entry.1 == Terrain::Floor);
    entries[0].or(entries[1]).filter(|_| !is_open)
}

impl Level {
    /// Each layer and tile in use that has a clue.
    pub(super) fn clues(&self) -> Vec<(Material, Clue)> {
        let layers = (0..).zip(&self.layers).filter(|(_, layer)| layer.size() > 0);
        let layers = layers.filter_map(|(at, layer)| Some((Material::Layer(at), layer.clue?)));
        let tiles = self.tile_counts().into_keys();
        layers
            .chain(tiles.filter_map(|it| Some((Material::Tile(it), self.tile_clue(it)?))))
            .collect()
    }

    /// Empty if nothing marks walls.
    pub fn guess(&self) -> Legend {
        let tiles_on = |is_wanted: &dyn Fn(u32, &Layer) -> bool| -> BTreeSet<u32> {
            let layers = (0..).zip(&self.layers).filter(|&(at, layer)| is_wanted(at, layer));
            layers.flat_map(|(_, layer)| layer.counts.keys().copied()).collect()
        };
        let is_among = |tiles: &BTreeSet<u32>, material: &Material| match material {
            Material::Tile(tile) => tiles.contains(tile),
            Material::Layer(_) => true,
        };
        let (mut clues, heeded) = (self.clues(), tiles_on(&|_, it| it.clue != Some(Clue::Denied)));
        let best = clues.iter().filter(|it| is_among(&heeded, &it.0)).map(|it| it.1).min();
        let best = best.min(Some(Clue::Named));
        clues.retain(|&(_, clue)| Some(clue) == best || clue == Clue::Extra);
        let mut legend: Legend = clues.iter().map(|it| (it.0, Terrain::Wall)).collect();

        let is_denied = |tile: &u32| self.tile_clue(*tile) == Some(Clue::Denied);
        let mut open = Vec::new();
        for (at, layer) in (0..).zip(&self.layers) {
            let mut tiles = layer.counts.keys();
            if legend.contains_key(&Material::Layer(at)) {
                // A collision layer may be marked out with any tile, whatever that says elsewhere.
                if layer.clue != Some(Clue::Stated) || !tiles.clone().all(is_denied) {
                    open.extend(tiles.filter(|it| is_denied(it)).map(|&it| Material::Tile(it)));
                }
            } else if layer.clue == Some(Clue::Denied)
                && tiles.any(|&tile| self.tile_clue(tile).is_some_and(|it| it <= Clue::Named))
            {
                open.push(Material::Layer(at));
            }
        }
        // A tile that lies only on layers that are taken whole adds nothing.
        let loose = tiles_on(&|at, _| !legend.contains_key(&Material::Layer(at)));
        legend.retain(|material, _| is_among(&loose, material));
        legend.extend(open.into_iter().map(|material| (material, Terrain::Floor)));
        legend
    }

    /// The layers of that name or, if there are none, the tiles.
    pub fn materials_named(&self, name: &str) -> Result<Vec<Material>, Problem> {
        self.layers_named(name).or_else(|no_layer| {
            self.tiles_named(name).map_err(|no_tile| {
                Problem::new(&self.file, format!("{}; and {}", no_layer.message, no_tile.message))
            })
        })
    }

    /// The layer of that name, or all those in the group of that name.
    pub fn layers_named(&self, name: &str) -> Result<Vec<Material>, Problem> {
        let find = |spell: fn(&str) -> String| -> Vec<Material> {
            let wanted = format!("/{}/", spell(name));
            let layers = (0..).zip(&self.layers);
            layers
                .filter(|(_, layer)| format!("/{}/", spell(&layer.path)).contains(&wanted))
                .map(|(index, _)| Material::Layer(index))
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
    pub fn tiles_named(&self, name: &str) -> Result<Vec<Material>, Problem> {
        let (counts, wanted) = (self.tile_counts(), fold(name.trim()));
        let is_wanted = |&tile: &u32| {
            fold(&self.tile_address(tile)) == wanted
                || self.tile(tile).is_some_and(|known| fold(&known.name) == wanted)
        };
        let found: Vec<_> = counts.keys().copied().filter(is_wanted).map(Material::Tile).collect();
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

    pub(super) fn label(&self, material: Material) -> String {
        match material {
            Material::Layer(index) => {
                self.layers.get(index as usize).map(|layer| layer.path.clone()).unwrap_or_default()
            }
            Material::Tile(tile) => self.tile_label(tile),
        }
    }

    /// The layer `a` and the tiles `b:1` and `b:2`.
    pub(super) fn describe(&self, materials: impl Iterator<Item = Material>) -> String {
        let (layers, tiles): (Vec<_>, Vec<_>) =
            materials.partition(|material| matches!(material, Material::Layer(_)));
        let phrase = |(noun, materials): (&str, Vec<Material>)| {
            let plural = if materials.len() == 1 { "" } else { "s" };
            let names = listed(materials.iter().map(|&material| self.label(material)), 6);
            (!materials.is_empty()).then(|| format!("the {noun}{plural} {names}"))
        };
        let phrases = [("layer", layers), ("tile", tiles)].into_iter().filter_map(phrase);
        phrases.collect::<Vec<_>>().join(" and ")
    }
}
