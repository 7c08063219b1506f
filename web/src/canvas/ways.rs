//! The ways that a playtest has found, and the heat maps of its attempts.

use glassmind::Point;
use glassmind_lang::base::words::counted;

use super::heat::Heat;
use super::palette::Palette;
use super::picture::Picture;
use crate::model::{Shading, Trail};

/// An arrowhead stands at every so many points of a trail.
const ARROW_SPACING: usize = 14;

/// As in `static/styles/playtest.css`.
fn hue(palette: &Palette, way: usize) -> &str {
    [&palette.accent, &palette.violet, &palette.good][way % 3]
}

pub(super) fn paint_heat(picture: &Picture) {
    let Some(drawing) = picture.scene.ways.filter(|it| !it.tiles.is_empty()) else { return };
    let (colour, what) = match drawing.shading {
        Shading::Seen => (&picture.palette.warn, "Seen: 1"),
        Shading::Lost => (&picture.palette.bad, "Lost: 1"),
        _ => (&picture.palette.violet, ""),
    };
    let heat = Heat { tiles: &drawing.tiles, side: 1.0, colour };
    heat.paint(picture);
    if drawing.shading != Shading::Unreached {
        return heat.explain(picture, what.into(), counted(drawing.hottest as usize, "attempt"));
    }
    picture.explain("Never reached", |picture, at| {
        picture
            .pen
            .shape()
            .rounded(at, Point::new(11.0, 11.0), 2.0)
            .fill(&picture.palette.violet, 0.6);
    });
}

/// The chosen way is whole and on top, and the others are dashed.
pub(super) fn paint_trails(picture: &Picture) {
    let (pen, palette, Some(drawing)) = (picture.pen, picture.palette, picture.scene.ways) else {
        return;
    };
    for is_chosen in [false, true] {
        for Trail { way, points, .. } in
            drawing.trails.iter().filter(|it| (it.way == drawing.chosen) == is_chosen)
        {
            let colour = hue(palette, *way);
            pen.shape().line(points.iter().copied());
            if !is_chosen {
                pen.dashed(colour, 0.85, picture.px(2.0));
                continue;
            }
            pen.stroke(&palette.floor, 0.8, picture.px(6.0));
            for pair in points.windows(2).skip(ARROW_SPACING / 2).step_by(ARROW_SPACING) {
                let back = pair[1].heading_to(pair[0]).unwrap_or(0.0);
                let barb = |turn| pair[1].offset(back + turn, picture.px(7.0));
                pen.line([barb(38.0), pair[1], barb(-38.0)]);
            }
            pen.stroke(colour, 1.0, picture.px(2.5));
        }
    }
}

/// In screen pixels: a letter on each way, and the number of each line of the chosen one.
pub(super) fn paint_marks(picture: &Picture) {
    let (pen, palette, Some(drawing)) = (picture.pen, picture.palette, picture.scene.ways) else {
        return;
    };
    picture.use_font("600 11px");
    let mark = |at: Point, text: &str, way, corner| {
        let (at, size) = (picture.camera.to_screen(at), Point::new(18.0, 18.0));
        let beside = [0.0, 180.0, 90.0, 270.0, 45.0, 135.0].map(|heading| at.offset(heading, 27.0));
        let Some(at) = picture.lettering.place(&[&[at], &beside[..]].concat(), size) else {
            return;
        };
        pen.shape().rounded(at, size, corner).fill(hue(palette, way), 1.0);
        pen.stroke(&palette.floor, 1.0, 1.5).text(
            text,
            at + Point::new(0.0, 0.5),
            &palette.surface,
            1.0,
        );
    };
    for (index, &at) in drawing.stops.iter().enumerate() {
        mark(at, &(index + 1).to_string(), drawing.chosen, 9.0);
    }
    drawing.trails.iter().for_each(|it| mark(it.label, Trail::letter(it.way), it.way, 4.0));
}
