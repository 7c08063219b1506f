//! What actors can see.

use glassmind::Point;
use glassmind::senses::{Eye, Sightlines};
use glassmind::world::{Entity, Role};
use glassmind_studio::views::{self, LightField};

use super::ground;
use super::picture::Picture;
use crate::model::Appearance;

/// With more actors than this in view, only the selected one's cone is drawn.
const MOST_CONES: usize = 1500;
/// With more than this, the others' cones are cast roughly, with a ray to every few pixels of rim.
const MOST_EXACT_CONES: usize = 60;
const RIM_PIXELS: f64 = 6.0;
/// With more than this in the dark, each of the others' rays ends at the last place that it lights.
const MOST_TRACED_CONES: usize = 16;

pub(super) fn paint(picture: &Picture) {
    // With the map's edge as the limit, a cone in the open is a plain slice of a circle.
    ground::outline(picture, picture.scene.reader.state.grid.area(), 0.0);
    picture.pen.inside(&|| paint_each(picture));
}

fn paint_each(picture: &Picture) {
    let (reader, pen) = (picture.scene.reader, picture.pen);
    let lines = Sightlines::new(reader, |_, _| {});
    // The user sees for the player, so its cone only shows when it is asked about.
    let is_shown = |entity: &Entity| {
        reader.kind(entity.id).has_sight
            && (entity.role != Role::Player || picture.is_selected(entity.id))
    };
    let viewers = Vec::from_iter(picture.actors(MOST_CONES).filter(|it| is_shown(it.0)));
    // Many cones lie over each other, so each is fainter.
    let faint = (0.3 / (viewers.len() as f64).sqrt()).clamp(0.02, 0.12);
    let map_area = (reader.state.grid.width() * reader.state.grid.height()) as f64;
    let mut ink = None;
    for (entity, pose) in &viewers {
        let mut eye = Eye::of(reader, entity);
        eye.gaze = pose.gaze;
        if !picture.camera.shows(pose.at, eye.range) {
            continue;
        }
        let (is_selected, colour) =
            (picture.is_selected(entity.id), Appearance::of(reader, entity.id).colour);
        let is_among = |most: usize| viewers.len() > most && !is_selected;
        let rough = || {
            let rim = eye.range * 2.0 * eye.half_width.to_radians();
            let steps = (rim / picture.px(RIM_PIXELS)).min(48.0).max(eye.half_width / 15.0);
            views::rough_cone(&eye, pose.at, &lines, steps as u32 + 1)
        };
        match picture.light.filter(|_| eye.night_vision < 1.0) {
            Some(light) if !is_among(MOST_TRACED_CONES) => {
                let outline = views::cone(&eye, pose.at, &lines);
                // A player's own view is no danger to it.
                let alpha = if entity.role == Role::Player { 0.1 } else { 0.38 };
                in_the_dark(picture, light, &eye, pose.at, &outline, (&colour, alpha));
                ink = None;
                continue;
            }
            Some(light) => {
                pen.shape().line(rough().map(|end| light.furthest_seen(&eye, pose.at, end)))
            }
            None if lines.is_open(eye.bounds) => {
                pen.shape().sector(pose.at, eye.range, eye.gaze, eye.half_width)
            }
            None if is_among(MOST_EXACT_CONES) => pen.shape().line(rough()),
            None => pen.shape().polygon(views::cone(&eye, pose.at, &lines)),
        };
        // One that takes in much of the map would dye it all.
        let share_of_map = eye.range * eye.range * eye.half_width.to_radians() / map_area;
        let strength = (0.2 / share_of_map).clamp(0.2, 1.0);
        let alpha = if is_selected { 0.22 * strength.sqrt() } else { faint * strength };
        let wanted = (colour, if picture.light.is_some() { 2.0 * alpha } else { alpha });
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
    if picture.light.is_some() && !viewers.is_empty() {
        picture.explain("Being watched", |picture, at| {
            let (pen, tip) = (picture.pen, at - Point::new(8.0, 0.0));
            pen.shape().sector(tip, 16.0, 0.0, 26.0).fill(&picture.palette.bad, 0.4);
            pen.stroke(&picture.palette.bad, 1.0, 1.25);
        });
    }
}

/// Fills and outlines the parts of a cone that are bright enough. The rest has a faint dotted line.
fn in_the_dark(
    picture: &Picture,
    light: &LightField,
    eye: &Eye,
    from: Point,
    outline: &[Point],
    (colour, alpha): (&str, f64),
) {
    let (pen, region) = (picture.pen, light.bright_enough(eye, from));
    let cone = || pen.shape().polygon(outline.iter().copied());
    cone().dashed(colour, 0.55, picture.px(1.0));
    pen.inside(&|| {
        pen.shape();
        region.border.iter().for_each(|&line| _ = pen.line(line));
        pen.stroke(colour, 1.0, picture.px(1.5)).shape();
        region.shapes.iter().for_each(|shape| _ = pen.polygon(shape.iter().copied()));
        // Filled by pieces, it would show their seams.
        pen.inside(&|| _ = cone().fill(colour, alpha).stroke(colour, 1.0, picture.px(3.0)));
    });
}
