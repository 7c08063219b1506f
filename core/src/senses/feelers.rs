//! Points that turn with the body and read the cell under them.

use crate::base::Point;
use crate::base::geometry::direction;
use crate::world::Entity;

/// Where a feeler is. Its `x` is how far ahead, and its `y` how far to the left.
pub fn feeler_tip(owner: &Entity, feeler: Point) -> Point {
    let ahead = direction(owner.heading);
    owner.position + ahead * feeler.x + Point::new(ahead.y, -ahead.x) * feeler.y
}
