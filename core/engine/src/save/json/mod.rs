//! Writes and reads the JSON of what is stored, in far less code than `serde_json` alone.
//!
//! That copies its parser into every type, once for an object and once for an array, and has large
//! tables for numbers beside those of the standard library. The page would download them all.

mod fields;
mod reading;
mod tokens;

use std::io::{self, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde::de::value::Error;

use tokens::Json;

pub fn to_json(value: &impl Serialize) -> String {
    let mut writer = serde_json::Serializer::with_formatter(Vec::new(), StandardNumbers);
    value.serialize(&mut writer).expect("plain data serialises");
    String::from_utf8(writer.into_inner()).expect("JSON is text")
}

struct StandardNumbers;

impl serde_json::ser::Formatter for StandardNumbers {
    fn write_f64<W: Write + ?Sized>(&mut self, writer: &mut W, value: f64) -> io::Result<()> {
        write!(writer, "{value:?}")
    }
}

/// A refusal ends with the line and column.
pub fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    let mut json = Json::new(text);
    let value = T::deserialize(&mut json).and_then(|value| json.finish().map(|()| value));
    value.map_err(|error| placed(&error, &text[..text.len() - json.rest.len()]))
}

fn placed(error: &Error, before: &str) -> String {
    let (line, last) = (before.split('\n').count(), before.rsplit('\n').next().unwrap_or_default());
    format!("{error} at line {line} column {}", last.chars().count() + 1)
}
