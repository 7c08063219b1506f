//! The places that the selected actor last chose among.

use glassmind::Point;
use glassmind_studio::views::{self, ScoredPlace};

use super::heat::{self, Heat};
use super::picture::Picture;
use super::search::LEGIBLE_ZOOM;

fn places(picture: &Picture) -> impl Iterator<Item = ScoredPlace> {
    let actor = picture.scene.selected.filter(|&id| picture.can_see_into(id));
    let all = actor.into_iter().flat_map(|id| views::scored_places(picture.scene.reader, id));
    all.filter(|place| picture.camera.shows(place.at, 1.0))
}

pub(super) fn paint_cells(picture: &Picture) {
    let (Picture { pen, palette, .. }, mut tiles) = (picture, Vec::new());
    for ScoredPlace { at, score, is_chosen } in places(picture) {
        tiles.extend(score.map(|(_, share)| (at, share)));
        if is_chosen {
            pen.shape().rounded(at, Point::new(0.94, 0.94), 0.15);
            pen.stroke(&palette.good, 1.0, picture.px(2.5));
        } else if score.is_none() {
            let arm = |x, y| [at - Point::new(x, y), at + Point::new(x, y)];
            pen.shape().line(arm(0.07, 0.07)).line(arm(0.07, -0.07));
            pen.stroke(&palette.muted, 0.55, picture.px(1.0));
        }
    }
    if !tiles.is_empty() {
        let heat = Heat { tiles: &tiles, side: 1.0, colour: &palette.good };
        heat.paint(picture);
        heat.explain(picture, "Its last choice: worst".into(), "best".into());
    }
}

/// In screen pixels. Under a body there is no room, so its number stands at its side.
pub(super) fn paint_numbers(picture: &Picture) {
    heat::use_font(picture);
    let is_under = |at: Point| picture.figures.iter().any(|(_, pose)| pose.at.distance(at) < 0.6);
    for is_aside in [false, true].into_iter().filter(|_| picture.camera.zoom >= LEGIBLE_ZOOM) {
        for ScoredPlace { at, score, .. } in
            places(picture).filter(|it| is_under(it.at) == is_aside)
        {
            let at = at + Point::new(u8::from(is_aside).into(), 0.0);
            score.inspect(|score| heat::print(picture, &[at], score.0));
        }
    }
}
