//! What actors sense, plan and remember.

use glassmind::senses::{Eye, Sightlines};
use glassmind::world::{Entity, Role};
use glassmind_lang::map::Content;
use glassmind_studio::views;

use super::picture::Picture;
use super::{bodies, ground};
use crate::model::{Appearance, Pose};

/// With more actors than this in view, only the selected one's cone is drawn.
const MOST_CONES: usize = 1500;
/// With more than this, the others' cones are cast roughly, with a ray to every few pixels of rim.
const MOST_EXACT_CONES: usize = 60;
const RIM_PIXELS: f64 = 6.0;
/// With more actors than this in view, only the selected one's route and feelers are drawn.
const MOST_DETAILS: usize = 60;

/// The living in view, or only the selected one if they are more than `most`.
fn actors<'a>(picture: &'a Picture, most: usize) -> impl Iterator<Item = &'a (&'a Entity, Pose)> {
    let is_crowded = picture.figures.len() > most;
    picture.figures.iter().filter(move |(entity, _)| {
        entity.is_alive()
            && picture.can_see_into(entity.id)
            && (!is_crowded || picture.is_selected(entity.id))
    })
}

pub(super) fn paint_cones(picture: &Picture) {
    let (reader, pen) = (picture.scene.reader, picture.pen);
    let lines = Sightlines::new(reader, |_, _| {});
    // The user sees for the player, so its cone only shows when it is asked about.
    let is_shown = |entity: &Entity| {
        reader.kind(entity.id).has_sight
            && (entity.role != Role::Player || picture.is_selected(entity.id))
    };
    let viewers: Vec<_> =
        actors(picture, MOST_CONES).filter(|(entity, _)| is_shown(entity)).collect();
    // Many cones lie over each other, so each is fainter.
    let faint = (0.3 / (viewers.len() as f64).sqrt()).clamp(0.02, 0.12);
    let map_area = (reader.state.grid.width() * reader.state.grid.height()) as f64;
    let is_crowded = viewers.len() > MOST_EXACT_CONES;
    // With the map's edge as the limit, a cone in the open is a plain slice of a circle.
    pen.context.save();
    ground::outline(picture, reader.state.grid.area(), 0.0);
    pen.context.clip();
    let mut ink = None;
    for (entity, pose) in viewers {
        let mut eye = Eye::of(reader, entity);
        eye.gaze = pose.gaze;
        let is_selected = picture.is_selected(entity.id);
        if !picture.camera.shows(pose.at, eye.range) {
            continue;
        } else if lines.is_open(eye.bounds) {
            pen.shape().sector(pose.at, eye.range, eye.gaze, eye.half_width);
        } else if is_crowded && !is_selected {
            let rim = eye.range * 2.0 * eye.half_width.to_radians();
            let steps = (rim / picture.px(RIM_PIXELS)).min(48.0).max(eye.half_width / 15.0);
            pen.shape().line(views::rough_cone(&eye, pose.at, &lines, steps as u32 + 1));
        } else {
            pen.shape().polygon(views::cone(&eye, pose.at, &lines));
        }
        let colour = Appearance::of(reader, entity.id).colour;
        // One that takes in much of the map would dye it all.
        let share_of_map = eye.range * eye.range * eye.half_width.to_radians() / map_area;
        let strength = (0.2 / share_of_map).clamp(0.2, 1.0);
        let wanted = (colour, if is_selected { 0.22 * strength.sqrt() } else { faint * strength });
        // Handing the browser a colour costs more than the cone does.
        if ink.as_ref() != Some(&wanted) {
            pen.ink(&wanted.0, wanted.1);
        }
        pen.context.fill();
        if is_selected {
            pen.stroke(&wanted.0, 0.8, picture.px(1.25));
        }
        ink = (!is_selected).then_some(wanted);
    }
    pen.context.restore();
}

pub(super) fn paint_routes(picture: &Picture) {
    let (reader, pen) = (picture.scene.reader, picture.pen);
    for (entity, pose) in actors(picture, MOST_DETAILS) {
        let route = views::route(reader, entity.id);
        let Some(&end) = route.last() else { continue };
        let colour = &Appearance::of(reader, entity.id).colour;
        let (alpha, width) = if picture.is_selected(entity.id) { (1.0, 2.0) } else { (0.55, 1.5) };
        // Drawn from its end, so that the dashes stand still as the actor walks.
        pen.shape().line(route.into_iter().rev().chain([pose.at])).dashed(
            colour,
            alpha,
            picture.px(width),
        );
        pen.shape().circle(end, picture.px(4.0)).fill(&picture.palette.floor, 1.0).stroke(
            colour,
            alpha,
            picture.px(width),
        );
    }
}

/// A touch shows by the size and shape of the tip as well as by colour.
pub(super) fn paint_feelers(picture: &Picture) {
    let Picture { pen, palette, .. } = picture;
    for (entity, pose) in actors(picture, MOST_DETAILS) {
        for (tip, content) in views::feelers(picture.scene.reader, entity.id) {
            let tip = tip + (pose.at - entity.position);
            let (colour, size, corner) = match content {
                Content::Empty => (&palette.good, 6.0, 3.0),
                Content::Passable => (&palette.warn, 10.0, 5.0),
                Content::Solid => (&palette.bad, 10.0, 0.0),
            };
            pen.shape().line([pose.at, tip]).stroke(colour, 1.0, picture.px(2.0));
            let size = glassmind::Point::new(size, size) * picture.px(1.0);
            pen.shape().rounded(tip, size, picture.px(corner)).fill(colour, 1.0).stroke(
                &palette.floor,
                1.0,
                picture.px(1.0),
            );
        }
    }
}

/// Where the selected actor last sensed those that it does not see now.
pub(super) fn paint_ghosts(picture: &Picture) {
    let (reader, pen) = (picture.scene.reader, picture.pen);
    for track in picture.ghosts() {
        let (look, radius) =
            (Appearance::of(reader, track.who), bodies::radius(picture, track.who));
        pen.shape().circle(track.at, radius).fill(&picture.palette.floor, 0.6).dashed(
            &look.colour,
            0.9,
            picture.px(1.25),
        );
        pen.icon(look.icon, track.at, radius * 1.3, &look.colour, 0.65);
    }
}
