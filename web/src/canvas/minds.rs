//! What actors feel, plan and remember.

use glassmind_lang::map::Content;
use glassmind_studio::views;

use super::bodies;
use super::picture::Picture;
use crate::model::Appearance;

/// With more actors than this in view, only the selected one's route and feelers are drawn.
pub(super) const MOST_DETAILS: usize = 60;

pub(super) fn paint_routes(picture: &Picture) {
    let (reader, pen) = (picture.scene.reader, picture.pen);
    for (entity, pose) in picture.actors(MOST_DETAILS) {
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
    for (entity, pose) in picture.actors(MOST_DETAILS) {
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
