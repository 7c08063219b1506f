//! Writes and reads the JSON of what is stored, in far less code than `serde_json` alone.
//!
//! That copies its parser into every type, once for an object and once for an array, and has large
//! tables for numbers beside those of the standard library. The page would download them all.

use std::io::{self, Write};
use std::str::FromStr;

use serde::Serialize;
use serde::de::value::Error;
use serde::de::{
    DeserializeOwned, DeserializeSeed, Deserializer, EnumAccess, Error as _, MapAccess, SeqAccess,
    VariantAccess, Visitor,
};

type Result<T> = std::result::Result<T, Error>;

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

/// Of arrays and objects within each other, so that no text can overflow the stack.
const MOST_DEPTH: u8 = 127;

/// A refusal ends with the line and column.
pub fn from_json<T: DeserializeOwned>(text: &str) -> std::result::Result<T, String> {
    let mut json = Json { rest: text, depth: 0, is_first: false, is_key: false, is_bare: false };
    let value = T::deserialize(&mut json).and_then(|value| json.finish().map(|()| value));
    value.map_err(|error| placed(&error, &text[..text.len() - json.rest.len()]))
}

fn placed(error: &Error, before: &str) -> String {
    let (line, last) = (before.split('\n').count(), before.rsplit('\n').next().unwrap_or_default());
    format!("{error} at line {line} column {}", last.chars().count() + 1)
}

struct Json<'a> {
    rest: &'a str,
    depth: u8,
    /// Whether an array or object has just been opened, so that no comma is due.
    is_first: bool,
    /// Whether a key comes next, where even a number is in quotes.
    is_key: bool,
    /// Whether the variant that is being read is only a name.
    is_bare: bool,
}

impl Json<'_> {
    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start_matches([' ', '\n', '\r', '\t']);
        self.rest.chars().next()
    }

    fn expected(&self, what: &str) -> Error {
        let found = if self.rest.is_empty() { ", but the text ends" } else { "" };
        Error::custom(format_args!("expected {what}{found}"))
    }

    fn take(&mut self, mark: char) -> Result<()> {
        if self.peek() != Some(mark) {
            return Err(self.expected(&format!("`{mark}`")));
        }
        self.rest = &self.rest[1..];
        Ok(())
    }

    fn open(&mut self, mark: char) -> Result<()> {
        if self.depth == MOST_DEPTH {
            return Err(Error::custom("it is nested too deeply"));
        }
        (self.depth, self.is_first) = (self.depth + 1, true);
        self.take(mark)
    }

    fn close(&mut self, mark: char) -> Result<()> {
        (self.depth, self.is_first) = (self.depth - 1, false);
        self.take(mark)
    }

    fn has_more(&mut self, closer: char) -> Result<bool> {
        if self.peek() == Some(closer) {
            return Ok(false);
        } else if !std::mem::take(&mut self.is_first) {
            self.take(',')?;
        }
        Ok(true)
    }

    fn finish(&mut self) -> Result<()> {
        self.peek().map_or(Ok(()), |_| Err(self.expected("nothing more")))
    }

    fn takes(&mut self, word: &str) -> bool {
        self.peek();
        self.rest.strip_prefix(word).map(|rest| self.rest = rest).is_some()
    }

    fn null(&mut self) -> Result<()> {
        if self.takes("null") { Ok(()) } else { Err(self.expected("`null`")) }
    }

    fn truth(&mut self) -> Result<bool> {
        let holds = self.takes("true");
        if holds || self.takes("false") {
            Ok(holds)
        } else {
            Err(self.expected("`true` or `false`"))
        }
    }

    fn number<T: FromStr>(&mut self, what: &str) -> Result<T> {
        if self.is_key {
            return self.text()?.parse().map_err(|_| self.expected(what));
        }
        self.peek();
        let rest =
            self.rest.trim_start_matches(|c| matches!(c, '0'..='9' | '-' | '+' | '.' | 'e' | 'E'));
        let number =
            self.rest[..self.rest.len() - rest.len()].parse().map_err(|_| self.expected(what))?;
        self.rest = rest;
        Ok(number)
    }

    fn float(&mut self) -> Result<f64> {
        let number: f64 = self.number("a number")?;
        if number.is_finite() { Ok(number) } else { Err(self.expected("a smaller number")) }
    }

    fn text(&mut self) -> Result<String> {
        self.is_key = false;
        self.take('"')?;
        let mut text = String::new();
        loop {
            let plain = self.rest.bytes().take_while(|&it| it >= b' ' && it != b'"' && it != b'\\');
            let (plain, rest) = self.rest.split_at(plain.count());
            text.push_str(plain);
            self.rest = rest;
            match rest.as_bytes().first() {
                Some(b'\\') => text.push(self.escape().ok_or_else(|| self.expected("an escape"))?),
                Some(b'"') => return self.take('"').map(|()| text),
                _ => return Err(self.expected("`\"`")),
            }
        }
    }

    fn escape(&mut self) -> Option<char> {
        let letter = self.rest.as_bytes().get(1)?;
        if let Some(index) = br#""\/bfnrt"#.iter().position(|it| it == letter) {
            self.rest = &self.rest[2..];
            return Some(b"\"\\/\x08\x0c\n\r\t"[index].into());
        }
        let units = std::iter::from_fn(|| {
            let (digits, rest) = self.rest.strip_prefix("\\u")?.split_at_checked(4)?;
            self.rest = rest;
            u16::from_str_radix(digits, 16).ok()
        });
        char::decode_utf16(units).next()?.ok()
    }

    /// Passes over a value of any sort.
    fn skip(&mut self) -> Result<()> {
        let (opener, closer) = match self.peek() {
            Some('[') => ('[', ']'),
            Some('{') => ('{', '}'),
            Some('"') => return self.text().map(drop),
            Some('n') => return self.null(),
            Some('t' | 'f') => return self.truth().map(drop),
            _ => return self.number::<f64>("a value").map(drop),
        };
        self.open(opener)?;
        while self.has_more(closer)? {
            if opener == '{' {
                self.text()?;
                self.take(':')?;
            }
            self.skip()?;
        }
        self.close(closer)
    }
}

/// Each line has methods, and how they all answer.
macro_rules! methods {
    ($json:ident, $visitor:ident; $($($method:ident($($unused:ty),*))|+ => $body:expr;)*) => {$($(
        fn $method<V: Visitor<'de>>(self, $(_: $unused,)* $visitor: V) -> Result<V::Value> {
            let $json = self;
            $body
        }
    )+)*};
}

type Name = &'static str;

impl<'de> Deserializer<'de> for &mut Json<'_> {
    type Error = Error;

    methods! { json, visitor;
        deserialize_bool() => visitor.visit_bool(json.truth()?);
        deserialize_u8() | deserialize_u16() | deserialize_u32() | deserialize_u64() =>
            visitor.visit_u64(json.number("a whole number")?);
        deserialize_i8() | deserialize_i16() | deserialize_i32() | deserialize_i64() =>
            visitor.visit_i64(json.number("a whole number")?);
        deserialize_f32() | deserialize_f64() => visitor.visit_f64(json.float()?);
        deserialize_char() | deserialize_str() | deserialize_identifier() =>
            visitor.visit_str(&json.text()?);
        deserialize_string() => visitor.visit_string(json.text()?);
        deserialize_unit() | deserialize_unit_struct(Name) =>
            json.null().and_then(|()| visitor.visit_unit());
        deserialize_ignored_any() => json.skip().and_then(|()| visitor.visit_unit());
        deserialize_newtype_struct(Name) => visitor.visit_newtype_struct(json);
        deserialize_option() => match json.peek() {
            Some('n') => json.null().and_then(|()| visitor.visit_none()),
            _ => visitor.visit_some(json),
        };
        deserialize_seq() | deserialize_tuple(usize) | deserialize_tuple_struct(Name, usize) => {
            json.open('[')?;
            let value = visitor.visit_seq(&mut *json)?;
            json.close(']').map(|()| value)
        };
        deserialize_map() | deserialize_struct(Name, &'static [Name]) => {
            json.open('{')?;
            let value = visitor.visit_map(&mut *json)?;
            json.close('}').map(|()| value)
        };
        deserialize_enum(Name, &'static [Name]) => {
            let is_bare = json.peek() == Some('"');
            json.is_bare = is_bare;
            if !is_bare {
                json.open('{')?;
            }
            let value = visitor.visit_enum(&mut *json)?;
            if is_bare { Ok(value) } else { json.close('}').map(|()| value) }
        };
        // Each sort more would add code to the page, and no stored type needs another.
        deserialize_any() | deserialize_bytes() | deserialize_byte_buf() => match json.peek() {
            Some('"') => json.deserialize_str(visitor),
            _ => json.deserialize_seq(visitor),
        };
    }
}

impl<'de> SeqAccess<'de> for Json<'_> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>> {
        if self.has_more(']')? { seed.deserialize(self).map(Some) } else { Ok(None) }
    }
}

impl<'de> MapAccess<'de> for Json<'_> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        self.is_key = self.has_more('}')?;
        if self.is_key { seed.deserialize(self).map(Some) } else { Ok(None) }
    }

    fn next_value_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<T::Value> {
        self.take(':')?;
        seed.deserialize(self)
    }
}

impl<'de> EnumAccess<'de> for &mut Json<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<(T::Value, Self)> {
        Ok((seed.deserialize(&mut *self)?, self))
    }
}

impl<'de> VariantAccess<'de> for &mut Json<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<()> {
        if self.is_bare { Ok(()) } else { self.contents()?.null() }
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value> {
        seed.deserialize(self.contents()?)
    }

    methods! { json, visitor;
        tuple_variant(usize) => json.contents()?.deserialize_seq(visitor);
        struct_variant(&'static [Name]) => json.contents()?.deserialize_map(visitor);
    }
}

impl Json<'_> {
    /// Goes from a variant's name to what it holds.
    fn contents(&mut self) -> Result<&mut Self> {
        if self.is_bare {
            return Err(self.expected("more than a name"));
        }
        self.take(':').map(|()| self)
    }
}
