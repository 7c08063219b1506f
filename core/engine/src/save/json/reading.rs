//! Hands JSON to serde.

use serde::de::value::Error;
use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error as _, MapAccess, SeqAccess, VariantAccess,
    Visitor,
};

use super::fields::{Fields, Name};
use super::tokens::{Json, Result};

/// Each line has methods, and how they all answer.
macro_rules! methods {
    ($json:ident, $visitor:ident; $($($method:ident($($unused:ty),*))|+ => $body:expr;)*) => {$($(
        fn $method<V: Visitor<'de>>(self, $(_: $unused,)* $visitor: V) -> Result<V::Value> {
            let $json = self;
            $body
        }
    )+)*};
}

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
        deserialize_seq() | deserialize_tuple(usize) | deserialize_tuple_struct(Name, usize) =>
            Items::visit(json, None, visitor);
        deserialize_map() => {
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

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: Name,
        names: &'static [Name],
        visitor: V,
    ) -> Result<V::Value> {
        Items::visit(self, Some(names), visitor)
    }
}

/// The items of an array, or the fields of a struct.
struct Items<'j, 'a> {
    json: &'j mut Json<'a>,
    fields: Option<Fields<'a>>,
}

impl<'j, 'a> Items<'j, 'a> {
    fn visit<'de, V: Visitor<'de>>(
        json: &'j mut Json<'a>,
        names: Option<&'static [Name]>,
        visitor: V,
    ) -> Result<V::Value> {
        let mut items = Self::open(json, names)?;
        let value = visitor.visit_seq(&mut items).map_err(|error| items.blame(error))?;
        items.close().map(|()| value)
    }

    fn open(json: &'j mut Json<'a>, names: Option<&'static [Name]>) -> Result<Self> {
        json.open(if names.is_some() { '{' } else { '[' })?;
        Ok(Self { json, fields: names.map(Fields::new) })
    }

    /// Where to read the next one from. A field that is left out is read from `blank`.
    fn next<'s>(&'s mut self, blank: &'s mut Json<'a>) -> Result<Option<&'s mut Json<'a>>> {
        Ok(match &mut self.fields {
            None => self.json.has_more(']')?.then_some(self.json),
            Some(fields) => Some(if fields.seek(self.json)? { self.json } else { blank }),
        })
    }

    fn missing(&self) -> Option<Name> {
        self.fields.as_ref()?.missing
    }

    fn blame(&self, error: Error) -> Error {
        self.missing().map_or(error, Error::missing_field)
    }

    fn close(self) -> Result<()> {
        match self.fields {
            None => self.json.close(']'),
            Some(fields) => fields.close(self.json),
        }
    }
}

impl<'de> SeqAccess<'de> for Items<'_, '_> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>> {
        let blank = &mut Json::new("null");
        let Some(json) = self.next(blank)? else { return Ok(None) };
        // What cannot be null gets its default, if it has one.
        seed.deserialize(json).map(Some).or_else(|error| self.missing().map(|_| None).ok_or(error))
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
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        names: &'static [Name],
        visitor: V,
    ) -> Result<V::Value> {
        Items::visit(self.contents()?, Some(names), visitor)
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
