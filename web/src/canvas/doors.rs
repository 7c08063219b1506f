//! Doors, as a floor plan shows them.

use glassmind::Point;
use glassmind::eval::Door;
use glassmind_lang::map::Cell;

use super::picture::Picture;

/// In cells.
const THICKNESS: f64 = 0.36;

/// A closed door is a bar from post to post, and an open one has swung aside. A lock shows a key.
pub(super) fn paint(picture: &Picture, door: Door, at: Point, colour: &str) {
    let (reader, pen) = (picture.scene.reader, picture.pen);
    let is_post = |dx, dy| {
        let cell = Cell::of(at).step(dx, dy);
        u8::from(!reader.state.grid.is_walkable(cell) || reader.is_doorway(cell))
    };
    let along =
        if is_post(0, -1) + is_post(0, 1) > is_post(-1, 0) + is_post(1, 0) { 90.0 } else { 0.0 };
    let (hinge, latch) = (at.offset(along, -0.5), at.offset(along, 0.5));
    if door.is_open() {
        pen.shape().sector(hinge, 1.0, along - 45.0, 45.0).fill(colour, 0.1).dashed(
            colour,
            0.7,
            picture.px(1.0),
        );
        let leaf = [hinge, hinge.offset(along - 90.0, 1.0)];
        pen.shape().line(leaf).stroke(colour, 1.0, f64::max(0.14, picture.px(1.5)));
    } else {
        let sides = [(hinge, 1.0), (latch, 1.0), (latch, -1.0), (hinge, -1.0)];
        let corners = sides.map(|(end, side)| end.offset(along + 90.0, side * THICKNESS / 2.0));
        pen.shape().polygon(corners).fill(colour, 1.0);
    }
    if door.needs().is_some() && picture.px(5.0) < 0.3 {
        let spot = if door.is_open() { hinge.offset(along - 90.0, 0.5) } else { at };
        pen.shape().circle(spot, 0.3).fill(&picture.palette.surface, 1.0).stroke(
            colour,
            1.0,
            picture.px(1.5),
        );
        pen.icon("key", spot, 0.46, colour, 1.0);
    }
}
