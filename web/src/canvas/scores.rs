//! The places that the selected actor last chose among. A higher score shows by size and by strength.

use glassmind::Point;
use glassmind_lang::base::words::number;
use glassmind_studio::views::{self, ScoredPlace};

use super::picture::Picture;
use super::search::LEGIBLE_ZOOM;

fn places(picture: &Picture) -> impl Iterator<Item = ScoredPlace> {
    let actor = picture.scene.selected.filter(|&id| picture.can_see_into(id));
    let all = actor.into_iter().flat_map(|id| views::scored_places(picture.scene.reader, id));
    all.filter(|place| picture.camera.shows(place.at, 1.0))
}

pub(super) fn paint_cells(picture: &Picture) {
    let Picture { pen, palette, .. } = picture;
    for ScoredPlace { at, score, is_chosen } in places(picture) {
        let Some((_, share)) = score else {
            let arm = |x, y| [at - Point::new(x, y), at + Point::new(x, y)];
            pen.shape().line(arm(0.07, 0.07)).line(arm(0.07, -0.07));
            pen.stroke(&palette.muted, 0.55, picture.px(1.0));
            continue;
        };
        let side = 0.62 + 0.3 * share;
        pen.shape().rounded(at, Point::new(side, side), 0.15);
        pen.fill(&palette.floor, 0.6).fill(&palette.good, 0.1 + 0.35 * share);
        if is_chosen {
            pen.stroke(&palette.good, 1.0, picture.px(2.5));
        }
    }
}

/// In screen pixels.
pub(super) fn paint_numbers(picture: &Picture) {
    let (zoom, pen, palette) = (picture.camera.zoom, picture.pen, picture.palette);
    let scored = Vec::from_iter(places(picture).filter(|it| it.score.is_some()));
    for place in scored.iter().filter(|_| zoom >= LEGIBLE_ZOOM) {
        let Some((score, _)) = place.score else { continue };
        let digits = if score.abs() >= 10.0 {
            1.0
        } else if score.abs() >= 1.0 {
            10.0
        } else {
            100.0
        };
        // Under a body there is no room, so its number stands at its side, unless another does.
        let is_taken = picture.figures.iter().any(|(_, pose)| pose.at.distance(place.at) < 0.6);
        let beside = place.at + Point::new(1.0, 0.0);
        if is_taken && scored.iter().any(|other| other.at.distance(beside) < 0.8) {
            continue;
        }
        let at = place.at + Point::new(if is_taken { 0.5 } else { 0.0 }, 0.0);
        let font = format!("{:.0}px {}", (zoom * 0.33).clamp(9.0, 14.0), palette.font);
        pen.font(&font, if is_taken { "left" } else { "center" });
        let (text, at) = (number((score * digits).round() / digits), picture.camera.to_screen(at));
        match is_taken {
            true => pen.outlined_text(&text, at, &palette.text, &palette.floor),
            false => pen.text(&text, at, &palette.text, 0.9),
        }
    }
}
