//! The tilesets and templates of a map, each read once.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::classes::Classes;
use super::model::{self, Keyed};
use super::tmx::{self, parse};
use crate::clues::{self, Clue};
use crate::files::{Files, resolve, stem};
use crate::level::{Image, Tile, Tileset};
use crate::problem::Problem;
use crate::properties;
use crate::shapes::{Bounds, Outline, Shape};
use glassmind_lang::base::words::shorten;
use glassmind_lang::base::{Point, limits};

pub struct LoadedTileset {
    pub set: Rc<Tileset>,
    /// Where in a tile object's rectangle its position lies, from 0 to 1.
    pub anchor: Point,
}

/// A tileset, and a tile's number in it with the bits that flip it.
pub type ShownTile = (Rc<LoadedTileset>, u32);

#[derive(Default)]
pub struct LoadedTemplate {
    pub object: model::Object,
    pub tile: Option<ShownTile>,
}

pub struct Library<'a, 'b> {
    pub classes: Classes,
    files: &'a mut Files<'b>,
    tilesets: BTreeMap<String, Rc<LoadedTileset>>,
    templates: BTreeMap<String, Rc<LoadedTemplate>>,
    /// The templates of collision shapes, which need no tileset of their own.
    shapes: BTreeMap<String, model::Object>,
    /// In all collision shapes so far.
    points: usize,
}

const BOTTOM_LEFT: Point = Point::new(0.0, 1.0);

impl Default for LoadedTileset {
    fn default() -> Self {
        Self { set: Rc::default(), anchor: BOTTOM_LEFT }
    }
}

/// The image that the file at `from` names, if it names one.
pub fn image(from: &str, source: &str, transparent: &str) -> Option<Image> {
    let transparent = u32::from_str_radix(transparent.trim_start_matches('#'), 16).ok();
    (!source.is_empty()).then(|| Image { path: resolve(from, source), transparent })
}

impl<'a, 'b> Library<'a, 'b> {
    pub fn new(classes: Classes, files: &'a mut Files<'b>) -> Self {
        let (tilesets, templates, shapes, points) = Default::default();
        Self { classes, files, tilesets, templates, shapes, points }
    }

    /// The tileset that the file at `from` embeds or refers to. One that is missing is empty.
    pub fn tileset(
        &mut self,
        from: &str,
        given: model::Tileset,
    ) -> Result<Rc<LoadedTileset>, Problem> {
        let Some(source) = &given.source else { return self.load(from, given) };
        let path = resolve(from, source);
        if !self.tilesets.contains_key(&path) {
            // `:/` names one of the editor's own, which hold no walls.
            let file = if path.starts_with(":/") { None } else { self.files.open(&path)? };
            let read = match file {
                Some(file) => parse(&file, tmx::tileset)?,
                None => model::Tileset { name: stem(&path).into(), ..Default::default() },
            };
            let loaded = self.load(&path, read)?;
            self.tilesets.insert(path.clone(), loaded);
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
                    let tile = gid.saturating_sub(tileset.firstgid);
                    template.tile = Some((self.tileset(&path, tileset)?, tile));
                }
                template.object = object;
            }
            self.templates.insert(path.clone(), Rc::new(template));
        }
        Ok(self.templates[&path].clone())
    }

    fn load(&mut self, path: &str, from: model::Tileset) -> Result<Rc<LoadedTileset>, Problem> {
        let mut tiles: BTreeMap<u32, model::Tile> = match from.tiles {
            Keyed::List(tiles) => tiles.into_iter().map(|tile| (tile.id, tile)).collect(),
            Keyed::Object(tiles) => {
                tiles.into_iter().filter_map(|(id, tile)| Some((id.parse().ok()?, tile))).collect()
            }
        };
        for (id, properties) in from.tileproperties {
            tiles.entry(id).or_default().properties = properties;
        }
        let along = |start, end| match &from.objectalignment {
            alignment if alignment.contains(start) => 0.0,
            alignment if alignment.contains(end) => 1.0,
            _ => 0.5,
        };
        let anchor = match &*from.objectalignment {
            "" | "unspecified" => BOTTOM_LEFT,
            _ => Point::new(along("left", "right"), along("top", "bottom")),
        };
        let own = self.classes.with_defaults(&from.class, &from.properties)?;
        let tiles = tiles.into_iter().map(|(id, tile)| Ok((id, self.tile(path, &tile)?)));
        let set = Tileset {
            name: shorten(&from.name, 100),
            clue: properties::clue(&own).filter(|&clue| clue == Clue::Stated),
            tiles: tiles.collect::<Result<_, Problem>>()?,
            tile_size: Some(Point::new(from.tilewidth, from.tileheight))
                .filter(|size| size.x > 0.0 && size.y > 0.0),
            fits_grid: from.tilerendersize == "grid",
            offset: from.tileoffset,
            sheet: image(path, &from.image, &from.transparentcolor),
            margin: from.margin,
            spacing: from.spacing,
        };
        Ok(Rc::new(LoadedTileset { set: Rc::new(set), anchor }))
    }

    fn tile(&mut self, path: &str, from: &model::Tile) -> Result<Tile, Problem> {
        let class = if from.sort.is_empty() { &from.class } else { &from.sort };
        let (name, properties) =
            (shorten(class, 100), self.classes.with_defaults(class, &from.properties)?);
        let (mut shapes, mut has_shape) = (Vec::new(), false);
        for shape in from.objectgroup.iter().flat_map(|group| &group.objects) {
            let outline = self.collision_shape(path, shape)?;
            has_shape |= outline.is_some() || shape.template.is_some();
            shapes.extend(outline);
        }
        let clue = match properties::clue(&properties) {
            stated @ Some(Clue::Stated | Clue::Denied) => stated,
            _ if clues::of_name(&name) == Some(Clue::Denied) => Some(Clue::Denied),
            stated => {
                let of_shape = if clues::PICKUP.ends(&name) { Clue::Slight } else { Clue::Implied };
                let all = [stated, has_shape.then_some(of_shape), clues::of_name(&name)];
                all.into_iter().flatten().min()
            }
        };
        let size = Point::new(
            from.width.unwrap_or(from.imagewidth),
            from.height.unwrap_or(from.imageheight),
        );
        let image = image(path, &from.image, "")
            .map(|it| (it, Bounds::new(Point::new(from.x, from.y), size)));
        Ok(Tile { name, clue, is_presumed: false, shapes, image, properties })
    }

    /// None for a point or a caption, and where its template is missing.
    fn collision_shape(
        &mut self,
        from: &str,
        shape: &model::Object,
    ) -> Result<Option<Outline>, Problem> {
        let path = shape.template.as_ref().map(|it| resolve(from, it)).unwrap_or_default();
        if !self.shapes.contains_key(&path) {
            let file = if path.is_empty() { None } else { self.files.open_if_there(&path)? };
            let template = file.map(|file| parse(&file, tmx::template)).transpose()?;
            self.shapes.insert(path.clone(), template.map(|it| it.object).unwrap_or_default());
        }
        let outline = shape.outline(&self.shapes[&path], Point::default());
        self.points += outline.as_ref().map_or(0, |it| it.points.len());
        if self.points > limits::MAP_PARTS {
            let message =
                format!("collision shapes may have at most {} corners", limits::MAP_PARTS);
            return Err(Problem::new(from, message));
        }
        Ok(outline.filter(|it| it.shape != Shape::Figure))
    }
}
