//! Creatures and things.

use glassmind::world::{Entity, Role};
use glassmind::{EntityId, Point};
use glassmind_lang::base::Sorting;
use glassmind_lang::program::{Root, Stat};

use super::picture::Picture;
use crate::model::{Appearance, Pose};

/// Below these radii in pixels, a creature is a square dot, and a body has no icon.
const DOT_RADIUS: f64 = 2.5;
pub(super) const ICON_RADIUS: f64 = 6.0;
const WHITE: &str = "#fff";

/// How large it is drawn, in cells. A creature follows its `radius`, but stays large enough to read.
pub(super) fn radius(picture: &Picture, id: EntityId) -> f64 {
    let is_sparse = picture.figures.len() < 100;
    let reader = picture.scene.reader;
    let body = (reader.stat(reader.entity(id), Stat::Radius) + 0.06).clamp(0.3, 0.5);
    let (cells, least_pixels) = match reader.kind(id).root {
        Root::Creature if is_sparse => (body, 7.0),
        Root::Creature => (body, 1.5),
        Root::Item if is_sparse => (0.3, 5.5),
        Root::Item => (0.3, 2.0),
        Root::Furniture => (0.46, 2.0),
    };
    f64::max(cells, picture.px(least_pixels))
}

pub(super) fn paint(picture: &Picture) {
    let reader = picture.scene.reader;
    let height = |entity: &Entity| match reader.kind(entity.id).root {
        Root::Furniture => 0,
        Root::Creature if !entity.is_alive() => 1,
        Root::Item => 2,
        Root::Creature => {
            3 + u8::from(entity.role == Role::Player || picture.is_selected(entity.id))
        }
    };
    let mut figures: Vec<_> =
        picture.figures.iter().filter(|(_, pose)| picture.camera.shows(pose.at, 1.0)).collect();
    figures.order_by_key(|(entity, _)| height(entity));
    let mut ink = None;
    for &(entity, pose) in figures {
        let (look, radius) = (Appearance::of(reader, entity.id), radius(picture, entity.id));
        if picture.is_selected(entity.id) {
            let ring = picture.pen.shape().circle(pose.at, radius * 1.15 + picture.px(4.0));
            ring.fill(&picture.palette.surface, 0.7).stroke(
                &picture.palette.text,
                1.0,
                picture.px(1.5),
            );
        }
        // A crowd is thousands of dots in a few colours, so each costs a single call.
        let last_ink = ink.take().filter(|_| !picture.is_selected(entity.id));
        match reader.kind(entity.id).root {
            Root::Creature if radius < picture.px(DOT_RADIUS) => {
                if last_ink.as_ref() != Some(&look.colour) {
                    picture.pen.ink(&look.colour, 1.0);
                }
                let (corner, side) = (pose.at - Point::new(radius, radius), 2.0 * radius);
                picture.pen.context.fill_rect(corner.x, corner.y, side, side);
                ink = Some(look.colour);
            }
            Root::Creature => creature(picture, entity, pose, look, radius),
            Root::Item => badge(picture, pose.at, look, radius),
            Root::Furniture => furniture(picture, entity, pose.at, look, radius),
        }
        if radius >= picture.px(ICON_RADIUS) {
            carried(picture, entity, pose.at, radius);
            statuses(picture, entity, pose.at, radius);
        }
    }
}

/// A disc with a point on the side that it faces.
fn creature(picture: &Picture, entity: &Entity, pose: Pose, look: Appearance, radius: f64) {
    let pen = picture.pen;
    pen.shape().circle(pose.at, radius);
    if entity.is_alive() {
        let corner = |turn: f64, reach: f64| pose.at.offset(pose.heading + turn, radius * reach);
        pen.polygon([corner(46.0, 1.0), corner(0.0, 1.5), corner(-46.0, 1.0)]);
    }
    if radius < picture.px(ICON_RADIUS) {
        pen.fill(&look.colour, 1.0);
        return;
    }
    let rim =
        if entity.role == Role::Player { &picture.palette.text } else { &picture.palette.floor };
    pen.stroke(rim, 1.0, picture.px(3.0)).fill(&look.colour, 1.0);
    pen.icon(look.icon, pose.at, radius * 1.4, WHITE, 1.0);
}

fn badge(picture: &Picture, at: Point, look: Appearance, radius: f64) {
    let pen = picture.pen.shape().circle(at, radius);
    if radius < picture.px(4.0) {
        pen.fill(&look.colour, 1.0);
    } else {
        pen.fill(&picture.palette.surface, 1.0).stroke(&look.colour, 0.6, picture.px(1.0));
        pen.icon(look.icon, at, radius * 1.6, &look.colour, 1.0);
    }
}

/// A thing that bars the way fills its cell. Otherwise it is an outline.
fn furniture(picture: &Picture, entity: &Entity, at: Point, look: Appearance, radius: f64) {
    let (reader, pen) = (picture.scene.reader, picture.pen);
    if let Some(door) = reader.door(entity.id) {
        return super::doors::paint(picture, door, at, &look.colour);
    }
    let is_shut = match reader.kind(entity.id).blocks_sight {
        Some(_) => reader.blocks_sight(entity.id),
        None => reader.blocks_walking(entity.id, None),
    };
    if is_shut.unwrap_or(true) {
        pen.shape().rounded(at, Point::new(1.0, 1.0), 0.08).fill(&look.colour, 1.0);
        pen.icon(look.icon, at, radius * 1.6, WHITE, 1.0);
    } else {
        pen.shape().rounded(at, Point::new(radius, radius) * 2.0, 0.16).fill(&look.colour, 0.16);
        pen.icon(look.icon, at, radius * 1.6, &look.colour, 1.0);
    }
}

fn carried(picture: &Picture, entity: &Entity, at: Point, radius: f64) {
    for (index, &item) in entity.carried.iter().rev().take(3).enumerate() {
        let spot = at.offset(-35.0 + 42.0 * index as f64, radius * 1.15);
        badge(picture, spot, Appearance::of(picture.scene.reader, item), radius * 0.52);
    }
}

/// A tag with the initial of each status. The inspector has the whole name.
fn statuses(picture: &Picture, entity: &Entity, at: Point, radius: f64) {
    for (index, held) in entity.statuses.iter().filter(|_| entity.is_alive()).take(3).enumerate() {
        let name = &picture.scene.reader.program.statuses[held.status].name;
        let last_word = name.rsplit('_').next().unwrap_or(name);
        // A status such as `on_fire` takes the icon of that name, if there is one.
        let initial: String = last_word.chars().take(1).flat_map(char::to_uppercase).collect();
        let icon = if crate::icons::path(last_word).is_some() { last_word } else { &initial };
        let spot = at.offset(215.0 - 48.0 * index as f64, radius * 1.2);
        badge(
            picture,
            spot,
            Appearance { icon, colour: (&picture.palette.warn).into() },
            radius * 0.58,
        );
    }
}
