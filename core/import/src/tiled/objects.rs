//! Tiled's objects, as outlines in the map's pixels.

use std::f64::consts::TAU;

use super::library::{LoadedTemplate, Sprite};
use super::model;
use crate::clues::{self, Clue};
use crate::level::{Bounds, Object, Shape, scaled};
use glassmind_lang::base::Point;
use glassmind_lang::base::words::shorten;

const ELLIPSE_CORNERS: u32 = 24;

/// The object and whether it is solid, unless it is only a caption.
pub fn read(
    own: &model::Object,
    template: &LoadedTemplate,
    sprite: Option<Sprite>,
    offset: Point,
) -> Option<(Object, bool)> {
    let (base, sprite) = (&template.object, sprite.or_else(|| template.sprite.clone()));
    if own.text.is_some() || base.text.is_some() {
        return None;
    }
    let (shape, outline) = outline(own, base, sprite.as_ref());
    let position = offset + Point::new(own.x, own.y);
    let turn = turn(own.rotation.or(base.rotation).unwrap_or(0.0));
    let points = outline.into_iter().map(|point| position + turn(point)).collect();

    let tile = sprite.unwrap_or_default().tile;
    let classes = [&own.sort, &own.class, &base.sort, &base.class].into_iter().flatten();
    let class = shorten(classes.chain([&tile.name]).find(|c| !c.is_empty()).map_or("", |c| c), 100);
    let is_solid = (own.properties.solidity().or(template.solidity))
        .unwrap_or_else(|| tile.clue == Some(Clue::Stated) || clues::of_name(&class).is_some());
    let object = Object {
        name: shorten(own.name.as_ref().or(base.name.as_ref()).map_or("", |name| name), 100),
        class,
        id: own.id.map(|id| id.to_string()),
        patrols: own.properties.route(),
        ..Object::new(shape, points)
    };
    Some((object, is_solid))
}

/// Relative to the object's position, before it is turned.
fn outline(
    own: &model::Object,
    base: &model::Object,
    sprite: Option<&Sprite>,
) -> (Shape, Vec<Point>) {
    let side = |own: Option<f64>, base| own.or(base).unwrap_or(0.0);
    let size = Point::new(side(own.width, base.width), side(own.height, base.height));
    let rectangle = |corner| Bounds::new(corner, size).corners().into();
    if let Some(points) = own.polyline.as_ref().or(base.polyline.as_ref()) {
        (Shape::Line, points.clone())
    } else if let Some(points) = own.polygon.as_ref().or(base.polygon.as_ref()) {
        (Shape::Polygon, points.clone())
    } else if let Some(Sprite { anchor, .. }) = sprite {
        // Old maps give a sprite no size, and its position is then on the edge of its cell.
        let size = Point::new(size.x.max(1.0), size.y.max(1.0));
        (Shape::Figure, Bounds::new(scaled(-anchor.x, -anchor.y, size), size).corners().into())
    } else if own.point || base.point || size == Point::default() {
        (Shape::Figure, vec![Point::default()])
    } else if own.ellipse || base.ellipse {
        let corner = |index| {
            let (sin, cos) = libm::sincos(TAU * f64::from(index) / f64::from(ELLIPSE_CORNERS));
            scaled(1.0 + cos, 1.0 + sin, size * 0.5)
        };
        (Shape::Region, (0..ELLIPSE_CORNERS).map(corner).collect())
    } else {
        (Shape::Region, rectangle(Point::default()))
    }
}

/// Turns clockwise. The rounding keeps a rectangle upright after a quarter turn.
fn turn(degrees: f64) -> impl Fn(Point) -> Point {
    let exact = |value: f64| (value * 1e9).round() / 1e9;
    let (sin, cos) = libm::sincos(degrees.to_radians());
    let (sin, cos) = (exact(sin), exact(cos));
    move |point| Point::new(point.x * cos - point.y * sin, point.x * sin + point.y * cos)
}
