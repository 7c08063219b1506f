//! What the `colour` and `show` lines of a body come to.

use crate::eval::{Eval, Glance, Reader, Scope};
use crate::world::{Expected, Fault};
use glassmind_lang::base::{EntityId, Text, is_colour, limits};
use glassmind_lang::program::{Expr, ShowLine, Type, Value};

/// What one `show` line gives just now.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Readout {
    /// The name of the field that it shows, or else its value as that is written.
    pub name: String,
    /// Its value, as it would be printed.
    pub text: String,
    /// For a bar, how full it is from 0 to 1.
    pub share: Option<f64>,
}

fn read(reader: Reader, id: EntityId, expr: &Expr) -> Eval<Value> {
    match expr.constant() {
        Some(value) => Ok(value.clone()),
        None => Glance::new(reader, limits::STEPS_PER_LOOK).eval(expr, &Scope::of(id)),
    }
}

/// None if it has no `colour` line, or that gives `none`.
pub fn colour(reader: Reader, id: EntityId) -> Eval<Option<Text>> {
    let Some(expr) = &reader.kind(id).looks.colour else { return Ok(None) };
    match read(reader, id, expr)? {
        Value::None => Ok(None),
        Value::Text(text) if is_colour(&text) => Ok(Some(text)),
        other => Err(reader.wrong_type(expr, Expected::Colour, &other)),
    }
}

/// The dead show nothing, and nor does a line that gives `none` or empty text.
pub fn readouts(reader: Reader<'_>, id: EntityId) -> impl Iterator<Item = Eval<Readout>> {
    let lines = reader.kind(id).looks.shows.iter().filter(move |_| reader.entity(id).is_alive());
    lines.filter_map(move |line| readout(reader, id, line).transpose())
}

fn readout(reader: Reader, id: EntityId, line: &ShowLine) -> Eval<Option<Readout>> {
    let value = read(reader, id, &line.value)?;
    let share = match (&value, &line.full) {
        (Value::None, _) => return Ok(None),
        (Value::Number(amount), Some(full)) => Some(match read(reader, id, full)? {
            Value::Number(full) if full > 0.0 => (amount / full).clamp(0.0, 1.0),
            Value::Number(_) => 0.0,
            other => return Err(reader.wrong_type(full, Type::Number, &other)),
        }),
        _ => None,
    };
    let (name, text) = (line.name.to_string(), reader.describe().plain(&value));
    Ok((!text.is_empty()).then_some(Readout { name, text, share }))
}

/// Each of those lines that cannot be worked out. None of them harms the run.
pub fn look_faults(reader: Reader<'_>, id: EntityId) -> impl Iterator<Item = Box<Fault>> {
    colour(reader, id).err().into_iter().chain(readouts(reader, id).filter_map(Result::err))
}
