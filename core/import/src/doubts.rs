//! Where the guess could well be wrong.

use std::collections::{BTreeMap, BTreeSet};

use crate::clues::{self, Clue, Role};
use crate::legend::{Legend, Material, meaning};
use crate::level::Level;
use crate::raster::Raster;
use glassmind_lang::map::Terrain;

#[derive(Clone, Debug, PartialEq)]
pub struct Doubt {
    pub material: Material,
    /// Such as `Collisions:3 (stone)`, and the name by which it can be picked.
    pub label: String,
    pub address: String,
    pub guessed: Terrain,
    /// What it may be instead.
    pub rival: Terrain,
    /// It goes on from the label.
    pub reason: &'static str,
}

impl Level {
    /// Leaves out what would change no cell.
    pub fn doubts(&self) -> Vec<Doubt> {
        let guess = self.guess();
        let Ok(raster) = Raster::painted(self, &guess) else { return Vec::new() };
        let (clues, in_the_open) =
            (BTreeMap::from_iter(self.clues()), self.in_the_open(&guess, &raster));
        let layers = (0..self.layers.len() as u32).map(Material::Layer);
        let doubt = |material| {
            let (name, address, is_presumed) = match material {
                Material::Layer(_) => (self.label(material), self.label(material), false),
                Material::Tile(tile) => {
                    let known = self.tile(tile);
                    let name = known.map(|it| it.name.clone()).unwrap_or_default();
                    (name, self.tile_address(tile), known.is_some_and(|it| it.is_presumed))
                }
            };
            let (entry, other) = (guess.get(&material).copied(), clues::terrain(&name));
            let (rival, reason) = match (entry, clues.get(&material)) {
                (Some(Terrain::Wall), _) if is_presumed => {
                    (other.unwrap_or(Terrain::Floor), "is taken for walls only by its layer's name")
                }
                _ if entry == Some(Terrain::Wall) || !in_the_open.contains(&material) => {
                    return None;
                }
                (Some(_), _) => (Terrain::Wall, "is kept open, though what it lies with is solid"),
                (_, None) if other.is_none() && clues::OBSTRUCTION.ends(&name) => {
                    (Terrain::Wall, "is left open, as it only hints at walls")
                }
                (_, Some(Clue::Denied) | None) => {
                    (other?, "is left as floor, though its name suggests more")
                }
                _ if other.is_some() => (other?, "is left as floor, though its name suggests more"),
                _ if is_presumed => {
                    (Terrain::Wall, "is left open, as nothing says that it is solid")
                }
                (_, Some(Clue::Slight)) => {
                    (Terrain::Wall, "is left open, as it only hints at walls")
                }
                _ => {
                    (Terrain::Wall, "is left open, as something else marks the walls more plainly")
                }
            };
            let guessed = entry.unwrap_or(Terrain::Floor);
            Some(Doubt { material, label: self.label(material), address, guessed, rival, reason })
        };
        layers.chain(self.tile_counts().into_keys().map(Material::Tile)).filter_map(doubt).collect()
    }

    /// The layers and tiles that lie on some open cell.
    fn in_the_open(&self, guess: &Legend, raster: &Raster) -> BTreeSet<Material> {
        let mut found = BTreeSet::new();
        for (at, layer) in (0..).zip(&self.layers) {
            let is_open = |pixel| raster.is_open(raster.cell_of(pixel));
            let mut stamps =
                self.stamps(layer).filter(|it| meaning(guess, at, Some(it.tile)).is_none());
            let mut objects = layer.objects.iter().filter(|it| it.role() != Some(Role::Door));
            let mut tiles = BTreeSet::new();
            // Most tiles soon turn up in the open, and the rest of the layer can then be skipped.
            while let Some(stamp) = stamps.next().filter(|_| tiles.len() < layer.counts.len()) {
                tiles.extend(
                    is_open(stamp.frame.bounds().centre()).then_some(Material::Tile(stamp.tile)),
                );
            }
            if !tiles.is_empty() || objects.any(|object| is_open(object.stands_at)) {
                found.insert(Material::Layer(at));
            }
            // On a layer that is said to be open, it is the layer that is in question.
            found.extend(tiles.into_iter().filter(|_| layer.clue != Some(Clue::Denied)));
        }
        found
    }
}
