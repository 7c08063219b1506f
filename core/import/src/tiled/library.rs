//! The tilesets and templates of a map, each read once.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::data::unflipped;
use super::model::{self, Keyed};
use super::tmx::{self, parse};
use crate::clues::{self, Clue};
use crate::files::{Files, resolve};
use crate::level::{Tile, Tileset};
use crate::{Problem, base_name};
use glassmind_lang::base::Point;
use glassmind_lang::base::words::shorten;

pub struct LoadedTileset {
    pub set: Rc<Tileset>,
    /// Where in a tile object's rectangle its position lies, from 0 to 1.
    anchor: Point,
}

/// What an object takes from the tile that it shows.
#[derive(Clone)]
pub struct Sprite {
    pub tile: Tile,
    pub anchor: Point,
}

#[derive(Default)]
pub struct LoadedTemplate {
    pub object: model::Object,
    pub sprite: Option<Sprite>,
    pub solidity: Option<bool>,
}

pub struct Library<'a, 'b> {
    files: &'a mut Files<'b>,
    tilesets: BTreeMap<String, Rc<LoadedTileset>>,
    templates: BTreeMap<String, Rc<LoadedTemplate>>,
}

const BOTTOM_LEFT: Point = Point::new(0.0, 1.0);

impl<'a, 'b> Library<'a, 'b> {
    pub fn new(files: &'a mut Files<'b>) -> Self {
        Self { files, tilesets: BTreeMap::new(), templates: BTreeMap::new() }
    }

    /// The tileset that the file at `from` embeds or refers to. One that is missing is empty.
    pub fn tileset(
        &mut self,
        from: &str,
        given: model::Tileset,
    ) -> Result<Rc<LoadedTileset>, Problem> {
        let Some(source) = &given.source else { return Ok(Rc::new(LoadedTileset::new(given))) };
        let path = resolve(from, source);
        if !self.tilesets.contains_key(&path) {
            // `:/` names one of the editor's own, which hold no walls.
            let file = if path.starts_with(":/") { None } else { self.files.open(&path)? };
            let read = match file {
                Some(file) => parse(&file, tmx::tileset)?,
                None => model::Tileset { name: base_name(&path).into(), ..Default::default() },
            };
            self.tilesets.insert(path.clone(), Rc::new(LoadedTileset::new(read)));
        }
        Ok(self.tilesets[&path].clone())
    }

    pub fn template(&mut self, reference: &str) -> Result<Rc<LoadedTemplate>, Problem> {
        let path = resolve("", reference);
        if !self.templates.contains_key(&path) {
            let mut template = LoadedTemplate::default();
            if let Some(file) = self.files.open(&path)? {
                let model::Template { tileset, object } = parse(&file, tmx::template)?;
                if let (Some(tileset), Some(gid)) = (tileset, object.gid) {
                    let id = unflipped(gid).saturating_sub(tileset.firstgid);
                    template.sprite = Some(self.tileset(&path, tileset)?.sprite(id));
                }
                template.solidity = object.properties.solidity();
                template.object = object;
            }
            self.templates.insert(path.clone(), Rc::new(template));
        }
        Ok(self.templates[&path].clone())
    }
}

impl Default for Sprite {
    fn default() -> Self {
        Self { tile: Tile::default(), anchor: BOTTOM_LEFT }
    }
}

impl LoadedTileset {
    fn new(from: model::Tileset) -> Self {
        let mut tiles: BTreeMap<u32, model::Tile> = match from.tiles {
            Keyed::List(tiles) => tiles.into_iter().map(|tile| (tile.id, tile)).collect(),
            Keyed::Object(tiles) => {
                tiles.into_iter().filter_map(|(id, tile)| Some((id.parse().ok()?, tile))).collect()
            }
        };
        for (id, properties) in from.tileproperties {
            tiles.entry(id).or_default().properties = properties;
        }
        let tiles = tiles.into_iter().map(|(id, from)| (id, tile(from))).collect();
        let along = |start, end| match &from.objectalignment {
            alignment if alignment.contains(start) => 0.0,
            alignment if alignment.contains(end) => 1.0,
            _ => 0.5,
        };
        let anchor = match &*from.objectalignment {
            "" | "unspecified" => BOTTOM_LEFT,
            _ => Point::new(along("left", "right"), along("top", "bottom")),
        };
        Self { set: Rc::new(Tileset { name: shorten(&from.name, 100), tiles }), anchor }
    }

    pub fn sprite(&self, id: u32) -> Sprite {
        Sprite { tile: self.set.tiles.get(&id).cloned().unwrap_or_default(), anchor: self.anchor }
    }
}

fn tile(from: model::Tile) -> Tile {
    let name = shorten(if from.sort.is_empty() { &from.class } else { &from.sort }, 100);
    let mut shapes = from.objectgroup.iter().flat_map(|group| &group.objects);
    let clue = match from.properties.solidity() {
        Some(is_solid) => is_solid.then_some(Clue::Stated),
        None if shapes.any(|shape| !shape.point) => Some(Clue::Implied),
        None => clues::of_name(&name),
    };
    Tile { name, clue }
}
