//! LDtk's entities, and their fields.

use serde_json::Value;

use super::model::Entity;
use crate::clues::{self, Clue};
use crate::level::Object;
use crate::properties::{self, Datum, Properties};
use crate::shapes::{Bounds, Outline, Shape, scaled};
use glassmind_lang::base::Point;
use glassmind_lang::base::words::shorten;

/// The object, and whether it is a wall (`Extra`) or may be one (`Slight`).
pub fn read(entity: &Entity, corner: Point, cell: Point) -> (Object, Option<Clue>) {
    let [across, down] = entity.pivot;
    let size = Point::new(entity.width, entity.height);
    let pivot = corner + Point::new(entity.px[0], entity.px[1]);
    let bounds = Bounds::new(pivot - scaled(across, down, size), size);
    let (class, tags) = (shorten(&entity.identifier, 100), shorten(&entity.tags.join(" "), 200));
    let (mut name, mut properties) = (String::new(), Properties::new());
    for field in &entity.field_instances {
        if field.identifier.eq_ignore_ascii_case("name") {
            name = shorten(field.value.as_str().unwrap_or_default().trim(), 100);
        } else {
            let value = datum(&field.value, corner, cell);
            properties.insert(shorten(&field.identifier, 100).into(), value);
        }
    }
    let is_region = clues::REGION.ends(&class) || clues::REGION.is_in(&tags);
    let is_region = is_region || clues::REGION.is_in(&class) && clues::role(&class).is_none();
    let object = Object {
        id: entity.iid.as_ref().map(|iid| shorten(iid, 100)),
        name: if is_region && name.is_empty() { class.clone() } else { name },
        outline: Outline {
            shape: if is_region { Shape::Region } else { Shape::Figure },
            points: bounds.corners().into(),
        },
        stands_at: match entity.grid {
            Some([x, y]) => corner + scaled(x + 0.5, y + 0.5, cell),
            None => pivot + scaled(0.5 - across, 0.5 - down, cell),
        },
        sprite: None,
        class,
        tags,
        properties,
    };
    let named = || [&object.class, &object.tags].into_iter().find_map(|it| clues::of_name(it));
    let clue = match properties::clue(&object.properties).or_else(named) {
        _ if object.is_lively() => None,
        Some(Clue::Stated) => Some(Clue::Extra),
        // A `SecretWall` is an entity because something happens to it.
        Some(Clue::Named) if clues::words(&object.class).len() > 1 => Some(Clue::Slight),
        Some(Clue::Named) => Some(Clue::Extra),
        _ => None,
    };
    (object, clue)
}

fn datum(value: &Value, corner: Point, cell: Point) -> Datum {
    match value {
        Value::Null => Datum::None,
        Value::Bool(is_on) => Datum::Switch(*is_on),
        Value::Number(number) => number.as_f64().map_or(Datum::None, Datum::Number),
        Value::String(text) => Datum::Text((**text).into()),
        Value::Array(all) => Datum::List(all.iter().map(|it| datum(it, corner, cell)).collect()),
        Value::Object(_) => {
            match (value["entityIid"].as_str(), value["cx"].as_f64(), value["cy"].as_f64()) {
                (Some(iid), ..) => Datum::Reference(iid.into()),
                (_, Some(x), Some(y)) => Datum::Place(corner + scaled(x + 0.5, y + 0.5, cell)),
                // A tile is only a picture.
                _ => Datum::None,
            }
        }
    }
}
