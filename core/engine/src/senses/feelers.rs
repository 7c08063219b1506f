//! Points that turn with the body and read the cell under them.

use crate::eval::Reader;
use crate::world::Entity;
use glassmind_lang::base::geometry::direction;
use glassmind_lang::base::{EntityId, Point};
use glassmind_lang::map::{Cell, Content};

/// Where a feeler is. Its `x` is how far ahead, and its `y` how far to the left.
pub fn feeler_tip(owner: &Entity, feeler: Point) -> Point {
    let ahead = direction(owner.heading);
    owner.position + ahead * feeler.x + Point::new(ahead.y, -ahead.x) * feeler.y
}

/// Each feeler's tip, and what it touches.
pub fn feelers(reader: Reader<'_>, owner: EntityId) -> impl Iterator<Item = (Point, Content)> {
    reader.kind(owner).feelers.iter().map(move |&feeler| {
        let tip = feeler_tip(reader.entity(owner), feeler);
        (tip, reader.content(Cell::of(tip), Some(owner)).unwrap_or(Content::Solid))
    })
}
