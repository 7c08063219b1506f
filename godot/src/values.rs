//! What crosses in both directions. An entity is `{ "id": n }`, and a name a `StringName`.

use glassmind::{EntityId, Point, Terrain, Value};
use godot::prelude::*;

/// In the order of `GlassmindWorld.Terrain`.
pub const TERRAINS: [Terrain; 5] =
    [Terrain::Floor, Terrain::Water, Terrain::Bush, Terrain::Block, Terrain::Wall];

/// A number that is no id finds nobody.
pub fn entity(id: i64) -> EntityId {
    u32::try_from(id).unwrap_or(u32::MAX).into()
}

pub fn number(id: EntityId) -> i64 {
    u32::from(id).into()
}

pub fn point(at: Vector2) -> Point {
    Point::new(at.x.into(), at.y.into())
}

pub fn vector(at: Point) -> Vector2 {
    Vector2::new(at.x as real, at.y as real)
}

pub fn vectors(points: impl IntoIterator<Item = Point>) -> PackedVector2Array {
    points.into_iter().map(vector).collect()
}

pub fn text(text: impl AsRef<str>) -> GString {
    text.as_ref().into()
}

pub fn outward(value: &Value) -> Variant {
    match value {
        Value::Bool(holds) => holds.to_variant(),
        Value::Number(number) => number.to_variant(),
        Value::Text(words) => text(words).to_variant(),
        Value::Point(at) => vector(*at).to_variant(),
        Value::List(items) => items.iter().map(outward).collect::<VarArray>().to_variant(),
        Value::Entity(id) => vdict! { "id" => number(*id) }.to_variant(),
        Value::Name(name) => StringName::from(name.as_str()).to_variant(),
        _ => Variant::nil(),
    }
}

/// The scripts have bounded how deeply lists nest.
pub fn inward(given: &Variant) -> Result<Value, String> {
    Ok(match given.get_type() {
        VariantType::NIL => Value::None,
        VariantType::BOOL => Value::Bool(given.to()),
        VariantType::INT => Value::Number(given.to::<i64>() as f64),
        VariantType::FLOAT => Value::Number(given.to()),
        VariantType::STRING => Value::Text(given.to()),
        VariantType::STRING_NAME => Value::Name(given.to::<StringName>().to_string()),
        VariantType::VECTOR2 => Value::Point(point(given.to())),
        VariantType::VECTOR2I => Value::Point(point(given.to::<Vector2i>().to_vector2())),
        VariantType::ARRAY => Value::List(all_inward(&given.to())?),
        VariantType::DICTIONARY => Value::Entity(entity(given.to::<VarDictionary>().at("id").to())),
        other => {
            let name = godot::global::type_string(other.ord().into());
            return Err(format!("a scenario has no value like a {name}"));
        }
    })
}

pub fn all_inward(given: &VarArray) -> Result<Vec<Value>, String> {
    given.iter_shared().map(|item| inward(&item)).collect()
}
