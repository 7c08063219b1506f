//! Tiled's objects, with all that they borrow from a template, a tile and a class.

use super::classes::Classes;
use super::library::{LoadedTemplate, ShownTile};
use super::model;
use crate::clues::{self, Clue};
use crate::level::{Object, Sprite, Stamp};
use crate::problem::Problem;
use crate::properties;
use crate::shapes::{FLIP_DIAGONAL, Frame, Outline, Shape, scaled, unflipped};
use glassmind_lang::base::Point;
use glassmind_lang::base::words::shorten;

/// The object and what speaks for its being solid, unless it is only a caption.
pub fn read(
    own: &model::Object,
    template: &LoadedTemplate,
    tile: Option<ShownTile>,
    offset: Point,
    classes: &Classes,
) -> Result<Option<(Object, Option<Clue>)>, Problem> {
    let base = &template.object;
    let tile = tile.or_else(|| template.tile.clone().filter(|_| !own.has_shape()));
    let sprite = tile.map(|tile| sprite(own, base, &tile, offset));
    let outline = match &sprite {
        Some(it) => Some(Outline { shape: Shape::Figure, points: it.stamp.frame.corners().into() }),
        None => own.outline(base, offset),
    };
    let Some(outline) = outline else { return Ok(None) };

    let tile = sprite.as_ref().and_then(|it| it.set.tiles.get(&it.stamp.tile));
    let class = ([&own.sort, &own.class, &base.sort, &base.class].into_iter().flatten())
        .chain(tile.map(|tile| &tile.name))
        .find(|class| !class.is_empty())
        .map_or("", |class| class);
    let mut all = classes.with_defaults(class, &Default::default())?;
    tile.map_or(Ok(()), |tile| classes.add_borrowed(&mut all, &tile.properties))?;
    classes.add_own(&mut all, &base.properties)?;
    let borrowed = properties::clue(&all);
    classes.add_own(&mut all, &own.properties)?;

    let class = shorten(class, 100);
    let of_tile = sprite.as_ref().and_then(|it| it.set.clue_of(it.stamp.tile));
    let clue = match properties::clue(&all) {
        // What it says for itself holds even on a layer that says otherwise.
        Some(Clue::Stated) if borrowed != Some(Clue::Stated) => Some(Clue::Extra),
        stated @ Some(Clue::Stated | Clue::Denied) => stated,
        stated => [stated, clues::of_name(&class), of_tile].into_iter().flatten().min(),
    };
    let object = Object {
        id: own.id.map(|id| id.to_string()),
        name: shorten(own.name.as_ref().or(base.name.as_ref()).map_or("", |name| name.trim()), 100),
        class,
        tags: String::new(),
        stands_at: outline.bounds().centre(),
        outline,
        sprite,
        properties: all,
    };
    Ok(Some((object, clue)))
}

fn sprite(
    own: &model::Object,
    base: &model::Object,
    (tileset, flipped): &ShownTile,
    offset: Point,
) -> Sprite {
    let (set, tile) = (tileset.set.clone(), unflipped(*flipped));
    // Old maps give a sprite no size. With none at all, its position is on the edge of its cell.
    let given = Some(own.size(base)).filter(|size| size.x > 0.0 && size.y > 0.0);
    let size = given.or(set.size_of(tile)).unwrap_or(Point::new(1.0, 1.0));
    let natural = set.size_of(tile).unwrap_or(size);
    let shift = scaled(size.x / natural.x, size.y / natural.y, set.offset);
    let corner = shift - scaled(tileset.anchor.x, tileset.anchor.y, size);
    let Frame { corner, across, down } =
        Frame::upright(corner, size).flipped(flipped & !FLIP_DIAGONAL);
    let (position, turn) = (offset + Point::new(own.x, own.y), own.turn(base));
    let frame = Frame { corner: position + turn(corner), across: turn(across), down: turn(down) };
    let opacity = if own.visible.or(base.visible) == Some(false) { 0.0 } else { 1.0 };
    Sprite { set, stamp: Stamp { tile, frame, opacity } }
}
