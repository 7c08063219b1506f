//! The watched expression of a place, as a heat map.

use glassmind_lang::base::words::abridge;

use super::heat::{self, Heat};
use super::picture::Picture;

/// From this many pixels to a tile, each has its number.
const NUMBERED: f64 = 36.0;

pub(super) fn paint_cells(picture: &Picture) {
    let Some((text, map)) = picture.scene.watched else { return };
    let (text, (low, high)) = (abridge(text, 32), map.range());
    let share = |value| if high > low { (value - low) / (high - low) } else { 0.5 };
    let tiles = &Vec::from_iter(map.tiles.iter().map(|&(at, value)| (at, share(value))));
    let heat = Heat { tiles, side: map.side.into(), colour: &picture.palette.accent };
    heat.paint(picture);
    if !tiles.is_empty() {
        heat.explain(picture, format!("{text}: {}", map.tell(low)), map.tell(high));
    }
    if let Some(why) = map.error.as_deref().or(tiles.is_empty().then_some("no value in view")) {
        picture.explain(&format!("{text}: {}", abridge(why, 80)), |picture, at| {
            picture.pen.icon("warning", at, 14.0, &picture.palette.bad, 1.0);
        });
    }
}

/// In screen pixels.
pub(super) fn paint_numbers(picture: &Picture) {
    let Some((_, map)) = picture.scene.watched.filter(|it| !it.1.is_condition) else { return };
    if picture.camera.zoom * f64::from(map.side) >= NUMBERED {
        heat::use_font(picture);
        map.tiles.iter().for_each(|&(at, value)| heat::print(picture, &[at], value));
    }
}
