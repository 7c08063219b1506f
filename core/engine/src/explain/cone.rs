//! The outline of a vision cone.

use glassmind_lang::base::geometry::normal;
use glassmind_lang::base::{Point, Sorting};
use glassmind_lang::map::{Cell, line};

use crate::senses::{Eye, Sightlines};

/// Degrees between the points of a cone's rim.
const RIM_STEP: f64 = 4.0;
/// Rays pass this many degrees to each side of a corner, to find both ends of its shadow's edge.
const GRAZE: f64 = 0.01;

/// The outline of all that an eye can see. It is cast with the rays that sight itself follows, so
/// what lies inside it is seen and what lies outside is not.
pub fn cone(eye: &Eye, from: Point, lines: &Sightlines) -> Vec<Point> {
    let own = Cell::of(from);
    if lines.is_opaque(own) {
        return corners(own).into();
    }
    let (first, width, range) =
        (eye.gaze - eye.half_width, 2.0 * eye.half_width, eye.range.min(1e4));
    let steps = (width / RIM_STEP).ceil().max(1.0);
    let mut angles: Vec<f64> =
        (0..=steps as u32).map(|step| width * f64::from(step) / steps).collect();
    for heading in lines.silhouette(eye.bounds).filter_map(|corner| from.heading_to(corner)) {
        let angle = normal(heading - first);
        angles.extend(
            [angle - GRAZE, angle + GRAZE]
                .into_iter()
                .filter(|angle| (0.0..=width).contains(angle)),
        );
    }
    angles.order_by(f64::total_cmp);
    let hit = |angle: f64| {
        line::cast(from, from.offset(first + angle, range), |cell| lines.is_opaque(cell))
    };
    // Where the rim runs into the face of a wall, the outline has a corner that no cell has.
    for index in 1..angles.len() {
        let (mut before, mut after) = (angles[index - 1], angles[index]);
        let was_clear = hit(before).is_none();
        if was_clear != hit(after).is_none() && after - before > 3.0 * GRAZE {
            while after - before > GRAZE {
                let middle = (before + after) / 2.0;
                *(if hit(middle).is_none() == was_clear { &mut before } else { &mut after }) =
                    middle;
            }
            angles.push(before);
        }
    }
    angles.order_by(f64::total_cmp);
    let ray = |angle: f64| {
        let far = from.offset(first + angle, range);
        hit(angle).map_or(far, |hit| from + (far - from) * hit.share)
    };
    (width < 360.0).then_some(from).into_iter().chain(angles.into_iter().map(ray)).collect()
}

fn corners(cell: Cell) -> [Point; 4] {
    [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
        .map(|(x, y)| cell.centre() + Point::new(x, y))
}
