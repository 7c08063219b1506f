//! A lesson's A*: the cells that it has expanded, its frontier, and the way back to the start.

use glassmind::Point;

use super::picture::Picture;

/// In pixels to a cell. Below it there is no room for a number.
pub(super) const LEGIBLE_ZOOM: f64 = 20.0;

pub(super) fn paint_cells(picture: &Picture) {
    let (pen, palette, Some(search)) = (picture.pen, picture.palette, picture.scene.search) else {
        return;
    };
    let next = search.next();
    for (&cell, mark) in &search.marks {
        pen.shape().rounded(cell.centre(), Point::new(0.86, 0.86), 0.15);
        // Ripples would run through the number.
        pen.fill(&palette.floor, 0.55);
        match mark.is_frontier {
            true if next == Some(cell) => {
                pen.fill(&palette.warn, 0.3).stroke(&palette.warn, 1.0, picture.px(3.0))
            }
            true => pen.stroke(&palette.warn, 0.9, picture.px(1.5)),
            false => pen.fill(&palette.accent, 0.2),
        };
    }
    let (width, alpha) = if search.cost().is_some() { (0.5, 0.45) } else { (0.2, 0.35) };
    pen.shape().line(search.trail().map(|cell| cell.centre())).stroke(
        &palette.violet,
        alpha,
        width,
    );
}

/// In screen pixels.
pub(super) fn paint_totals(picture: &Picture) {
    let (zoom, palette) = (picture.camera.zoom, picture.palette);
    let Some(search) = picture.scene.search.filter(|_| zoom >= LEGIBLE_ZOOM) else { return };
    picture.use_font(&format!("{:.0}px", (zoom * 0.27).clamp(9.0, 14.0)));
    for (&cell, mark) in &search.marks {
        let (at, total) = (picture.camera.to_screen(cell.centre()), format!("{:.1}", mark.total()));
        // They are what the lesson is about, so they stand shoulder to shoulder if they must.
        if picture.lettering.place(&[at], Point::new(zoom - 2.0, 10.0)).is_some() {
            picture.pen.text(&total, at, &palette.text, 0.9);
        }
    }
}
