//! Where a seeker thinks that its quarry may be, and where each will look next.

use glassmind::{EntityId, Point, search};
use glassmind_lang::base::words::abridge;

use super::heat::Heat;
use super::minds::MOST_DETAILS;
use super::picture::Picture;
use crate::model::Appearance;

/// Of the mark on a spot, in pixels.
const RADIUS: f64 = 9.0;

/// Each who is searching, with its quarry and the spot that it is making for.
fn seekers(picture: &Picture) -> impl Iterator<Item = (EntityId, (EntityId, Point))> {
    let ids = picture.actors(MOST_DETAILS).map(|(entity, _)| entity.id);
    ids.filter_map(|id| Some((id, search::under_way(picture.scene.reader, id)?)))
}

/// The belief is the selected actor's, or else that of the first who is searching.
pub(super) fn paint_belief(picture: &Picture) {
    let reader = picture.scene.reader;
    let selected = picture.scene.selected.and_then(|id| Some((id, search::sought(reader, id)?)));
    let first = || seekers(picture).next().map(|(id, (quarry, _))| (id, quarry));
    let Some((seeker, quarry)) = selected.or_else(first) else { return };
    let cells = search::heat(reader, seeker, quarry).into_iter();
    let tiles = &Vec::from_iter(cells.map(|(cell, heat)| (cell.centre(), heat)));
    if !tiles.is_empty() {
        let heat = Heat { tiles, side: 0.8, colour: &picture.palette.belief };
        let name = |id| abridge(&reader.entity(id).name, 16);
        let thinks = reader.describe().person(seeker).agreeing("thinks");
        heat.paint(picture);
        let words = format!("Where {} {thinks} {} may be", name(seeker), name(quarry));
        heat.explain(picture, words, "likeliest".into());
    }
}

/// In screen pixels.
pub(super) fn paint_spots(picture: &Picture) {
    let (reader, camera, mut spots) = (picture.scene.reader, picture.camera, Vec::new());
    for (id, (_, spot)) in seekers(picture) {
        let (from, to) = (camera.to_screen(picture.place_of(id)), camera.to_screen(spot));
        let colour = &Appearance::of(reader, id).colour;
        // Close by, it would hide the seeker, who is looking there already.
        if from.distance(to) > 2.0 * RADIUS {
            mark(picture, to, colour);
            picture.lettering.reserve_body(to, RADIUS);
            spots.push((id, to));
        }
    }
    picture.use_font("600 10px");
    for (id, at) in spots {
        let seeker = reader.describe().person(id);
        let (words, gap) = (seeker.does("looks here next"), Point::new(0.0, RADIUS + 9.0));
        let aside = Point::new(RADIUS + 5.0 + picture.pen.width_of(&words) / 2.0, 0.0);
        picture.label(&words, &[at - gap, at + gap, at + aside, at - aside], &picture.palette.text);
    }
}

fn mark(Picture { pen, palette, .. }: &Picture, at: Point, colour: &str) {
    pen.shape().circle(at, RADIUS).fill(&palette.surface, 1.0).stroke(colour, 1.0, 2.0);
    pen.icon("find", at, 1.4 * RADIUS, &palette.text, 1.0);
}
