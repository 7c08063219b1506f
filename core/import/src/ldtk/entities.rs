//! LDtk's entities, and the routes in their fields.

use serde_json::Value;

use super::model::{Entity, Layer};
use crate::clues;
use crate::level::{Bounds, Object, Shape, scaled};
use glassmind_lang::base::Point;
use glassmind_lang::base::words::shorten;

pub fn read(layer: &Layer, corner: Point, cell: Point) -> Vec<Object> {
    let mut objects = Vec::new();
    for (index, entity) in layer.entity_instances.iter().enumerate() {
        let mut object = figure(entity, corner);
        let owner = if object.name.is_empty() { &object.class } else { &object.name };
        let (owner, start) = (shorten(owner, 40), object.bounds().centre());
        for field in &entity.field_instances {
            let is_patrol = clues::is_route(&field.identifier);
            let stops = match &field.value {
                Value::Array(stops) => stops,
                stop if is_patrol => std::slice::from_ref(stop),
                _ => continue,
            };
            let centre = |stop: &Value| {
                Some(corner + scaled(stop["cx"].as_f64()? + 0.5, stop["cy"].as_f64()? + 0.5, cell))
            };
            let mut points: Vec<_> = stops.iter().filter_map(centre).collect();
            if points.is_empty() {
                continue;
            }
            let id = is_patrol.then(|| format!("{}/{index}", layer.layer_def_uid));
            if is_patrol {
                // The editor draws a patrol from the entity itself.
                points.insert(0, start);
                object.patrols.clone_from(&id);
            }
            let name = format!("{owner} {}", field.identifier);
            objects.push(Object { name, id, ..Object::new(Shape::Line, points) });
        }
        objects.push(object);
    }
    objects
}

fn figure(entity: &Entity, corner: Point) -> Object {
    let size = Point::new(entity.width, entity.height);
    let pivot = corner + Point::new(entity.px[0], entity.px[1]);
    let outline = Bounds::new(pivot - scaled(entity.pivot[0], entity.pivot[1], size), size);
    let (class, tags) = (entity.identifier.clone(), entity.tags.join(" "));
    let name = (entity.field_instances.iter())
        .filter(|field| field.identifier.eq_ignore_ascii_case("name"))
        .find_map(|field| field.value.as_str().filter(|name| !name.trim().is_empty()));
    let (shape, name) = if clues::is_region(&class) || clues::is_region(&tags) {
        (Shape::Region, name.unwrap_or(&class))
    } else {
        (Shape::Figure, name.unwrap_or_default())
    };
    Object { name: name.into(), class, tags, ..Object::new(shape, outline.corners().into()) }
}
