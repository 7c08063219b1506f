//! Where the user has overruled or confirmed the guess.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::legend::{Legend, Material};
use crate::level::Level;
use glassmind_lang::map::Terrain;

/// They go by names, so that they hold for another version of the map, whose guess may differ.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Picks {
    /// Whether nothing of the guess is used.
    pub alone: bool,
    /// By path, with `#2` after the second of that path. With no terrain, it is left out of the legend.
    layers: BTreeMap<String, Option<Terrain>>,
    /// By address, such as `dungeon:12`.
    tiles: BTreeMap<String, Option<Terrain>>,
}

impl Picks {
    pub fn set(&mut self, level: &Level, material: Material, terrain: Option<Terrain>) {
        let all =
            if let Material::Layer(_) = material { &mut self.layers } else { &mut self.tiles };
        all.insert(key(level, material), terrain);
    }

    /// Whether they say what it is, so that there is no need to ask.
    pub fn settle(&self, level: &Level, material: Material) -> bool {
        self.alone || self.get(level, material).is_some()
    }

    fn get(&self, level: &Level, material: Material) -> Option<Option<Terrain>> {
        let all = if let Material::Layer(_) = material { &self.layers } else { &self.tiles };
        all.get(&key(level, material)).copied()
    }

    pub fn legend(&self, level: &Level) -> Legend {
        let mut legend = if self.alone { Legend::new() } else { level.guess() };
        for material in materials(level) {
            match self.get(level, material) {
                Some(Some(terrain)) => _ = legend.insert(material, terrain),
                Some(None) => _ = legend.remove(&material),
                None => {}
            }
        }
        legend
    }

    /// What was picked as some terrain, and is not in this version of the map.
    pub(super) fn strays(&self, level: &Level) -> Vec<String> {
        let mut strays: BTreeMap<_, _> = self.layers.iter().chain(&self.tiles).collect();
        materials(level).for_each(|material| _ = strays.remove(&key(level, material)));
        strays.retain(|_, terrain| terrain.is_some_and(|it| it != Terrain::Floor));
        strays.into_keys().cloned().collect()
    }
}

fn materials(level: &Level) -> impl Iterator<Item = Material> {
    let layers = (0..level.layers.len() as u32).map(Material::Layer);
    layers.chain(level.tile_counts().into_keys().map(Material::Tile))
}

fn key(level: &Level, material: Material) -> String {
    let index = match material {
        Material::Layer(index) => index as usize,
        Material::Tile(tile) => return level.tile_address(tile),
    };
    let path = level.label(material);
    match level.layers.iter().take(index).filter(|below| below.path == path).count() {
        0 => path,
        below => format!("{path}#{}", below + 1),
    }
}
