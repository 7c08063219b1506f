//! The names of bodies and rooms. They are drawn in pixels, and so stay the same size at any zoom.

use glassmind::Point;
use glassmind::world::Role;
use glassmind_lang::base::time::duration;
use glassmind_lang::base::words::abridge;
use glassmind_studio::views;

use super::bodies;
use super::overhead::Head;
use super::picture::Picture;

/// Below this many pixels to a cell, only the selected actor and the players are labelled.
const LABEL_ZOOM: f64 = 14.0;
const MOST_LABELS: usize = 40;
/// With no more bodies than this, there is room to name the things too.
const FEW_BODIES: usize = 8;

/// Each stands in the first corner of its room that is free.
pub(super) fn paint_room_names(picture: &Picture) {
    let (camera, half) = (picture.camera, Point::new(0.42, 0.42));
    picture.use_font("600 10px");
    for room in picture.scene.reader.program.rooms.iter() {
        let name = room.name.replace('_', " ").to_uppercase();
        let inset = Point::new(picture.pen.width_of(&name) / 2.0 + 4.0, 8.0);
        let first = camera.to_screen(room.area.min.centre() - half) + inset;
        let last = camera.to_screen(room.area.max.centre() + half) - inset;
        if first.x <= last.x {
            let corners = [first, Point::new(last.x, first.y), Point::new(first.x, last.y), last];
            picture.label(&name, &corners, &picture.palette.muted);
        }
    }
}

/// The names of creatures have the first pick, then those of things, and last what each is doing.
pub(super) fn paint_names(picture: &Picture, heads: &[Head]) {
    let (reader, palette) = (picture.scene.reader, picture.palette);
    let (is_roomy, is_sparse) = (picture.camera.zoom >= LABEL_ZOOM, heads.len() <= FEW_BODIES);
    let mut labelled: Vec<&Head> = Vec::new();
    for is_creature in [true, false] {
        labelled.extend(heads.iter().filter(|head| {
            reader.kind(head.id).is_creature() == is_creature
                && (picture.is_selected(head.id)
                    || reader.entity(head.id).role == Role::Player
                    || (is_roomy && (is_sparse || is_creature)))
        }));
    }
    if labelled.len() > MOST_LABELS {
        labelled
            .retain(|it| reader.entity(it.id).role != Role::Extra || picture.is_selected(it.id));
    }
    let mut goals = Vec::new();
    picture.use_font("600 11px");
    for head in labelled.into_iter().take(MOST_LABELS) {
        let entity = reader.entity(head.id);
        let name = abridge(&entity.name, 32);
        let aside = Point::new(head.radius + 5.0 + picture.pen.width_of(&name) / 2.0, 0.0);
        let below = head.at + Point::new(0.0, head.radius + 9.0);
        let spots = [below, head.at + aside, head.at - aside, head.top(7.0)];
        let goal = views::caption(reader, head.id)
            .filter(|_| picture.can_see_into(head.id) && entity.role != Role::Player);
        goals.extend(picture.label(&name, &spots, &palette.text).zip(goal));
    }
    picture.use_font("11px");
    for (name, goal) in goals {
        picture.label(&abridge(&goal, 32), &[name + Point::new(0.0, 12.5)], &palette.muted);
    }
}

pub(super) fn paint_ghost_names(picture: &Picture) {
    let (reader, camera) = (picture.scene.reader, picture.camera);
    picture.use_font("italic 10px");
    for track in picture.ghosts().filter(|_| camera.zoom >= LABEL_ZOOM) {
        let age = duration(reader.state.age(track.when) / 10 * 10);
        let text = format!("{}, {age} ago", reader.entity(track.who).name);
        let gap = Point::new(0.0, bodies::radius(picture, track.who) * camera.zoom + 8.0);
        let at = camera.to_screen(track.at);
        picture.label(&text, &[at + gap, at - gap], &picture.palette.muted);
    }
}
