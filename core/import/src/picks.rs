//! Where the user has overruled the guess of a level's walls.

use std::collections::BTreeMap;

use crate::level::Level;
use crate::walls::{WallSource, Walls};

/// A file that comes later may change the guess and add layers, so only the differences are kept.
#[derive(Clone, Default)]
pub struct Picks(BTreeMap<Picked, bool>);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Picked {
    /// By its path, and how many below it have the same.
    Layer(String, usize),
    Tile(u32),
}

impl Picks {
    /// Makes a wall of what is not one, or the other way round.
    pub fn toggle(&mut self, level: &Level, source: WallSource) {
        let Some(picked) = Picked::of(level, source) else { return };
        let is_wall = !self.walls(level).contains(&source);
        if is_wall == level.guess().contains(&source) {
            self.0.remove(&picked);
        } else {
            self.0.insert(picked, is_wall);
        }
    }

    pub fn walls(&self, level: &Level) -> Walls {
        let (mut walls, tiles) = (level.guess(), level.tile_counts());
        for (picked, &is_wall) in &self.0 {
            let source = match picked {
                Picked::Layer(path, below) => {
                    let mut alike = (0..).zip(&level.layers).filter(|it| it.1.path == *path);
                    alike.nth(*below).map(|(index, _)| WallSource::Layer(index))
                }
                Picked::Tile(tile) => tiles.contains_key(tile).then_some(WallSource::Tile(*tile)),
            };
            if is_wall {
                walls.extend(source);
            } else {
                walls.retain(|&wall| Some(wall) != source);
            }
        }
        walls
    }
}

impl Picked {
    fn of(level: &Level, source: WallSource) -> Option<Self> {
        Some(match source {
            WallSource::Layer(index) => {
                let (layer, below) = level.layers.get(..=index as usize)?.split_last()?;
                let alike = below.iter().filter(|other| other.path == layer.path);
                Self::Layer(layer.path.clone(), alike.count())
            }
            WallSource::Tile(tile) => Self::Tile(tile),
        })
    }
}
