//! A deserializer that makes values up, and writes down the shape of each type that asks for one.
//!
//! `serde-reflection` cannot do this here: it offers one byte to every type, and no byte is both
//! a seat and a point.

use std::collections::{BTreeMap, BTreeSet};

use serde::de::{
    DeserializeOwned, DeserializeSeed, Deserializer, EnumAccess, Error as _, IntoDeserializer,
    MapAccess, SeqAccess, VariantAccess, Visitor, value::Error,
};

type Names = &'static [&'static str];

#[derive(Default)]
pub struct Tracer {
    /// A line for each struct and each variant.
    pub lines: BTreeSet<String>,
    /// How often each enum was asked for. Its variants take turns.
    turns: BTreeMap<(&'static str, Names), usize>,
    /// The shape of the value that was made last.
    shape: String,
    field: &'static str,
}

impl Tracer {
    /// Notes `T` and every type within it.
    pub fn trace<T: DeserializeOwned>(&mut self) {
        for _ in 0..10_000 {
            if let Err(why) = T::deserialize(&mut *self) {
                panic!("no value could be made up for `{}`: {why}", self.field);
            }
            if self.turns.iter().all(|((_, variants), turns)| *turns >= variants.len()) {
                return;
            }
        }
        panic!("some variants were never reached: {:?}", self.turns);
    }

    /// Makes `left` values, for the fields `names` if there are any, and lists their shapes.
    fn items<'de, V: Visitor<'de>>(
        &mut self,
        left: usize,
        names: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        let mut items = Items { tracer: self, left, names, shapes: Vec::new() };
        let value = visitor.visit_seq(&mut items)?;
        self.shape = items.shapes.join(", ");
        Ok(value)
    }

    fn wrap<T>(&mut self, before: &str, after: &str, value: T) -> T {
        self.shape = format!("{before}{}{after}", self.shape);
        value
    }

    /// Gives the last shape a line of its own, and lets `name` stand for it.
    fn define<T>(&mut self, name: &str, value: T) -> T {
        self.lines.insert(format!("{name}{}", self.shape));
        self.shape = name.into();
        value
    }
}

macro_rules! leaves {
    ($($method:ident $visit:ident $shape:literal $value:expr;)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            self.shape = $shape.into();
            visitor.$visit($value)
        }
    )*};
}

/// The id of a match and of a table, which ask for a `str`.
const LONG: &str = "abcdefghijklmnop";
/// A name, a line of chat and the id of a tournament, which ask for a `String`.
const SHORT: &str = "abcdef";

impl<'de> Deserializer<'de> for &mut Tracer {
    type Error = Error;

    leaves! {
        deserialize_bool visit_bool "bool" true;
        deserialize_u16 visit_u16 "u16" 1;
        deserialize_u32 visit_u32 "u32" 1;
        deserialize_u64 visit_u64 "u64" 1;
        deserialize_u128 visit_u128 "u128" 1;
        deserialize_i8 visit_i8 "i8" 1;
        deserialize_i16 visit_i16 "i16" 1;
        deserialize_i32 visit_i32 "i32" 1;
        deserialize_i64 visit_i64 "i64" 1;
        deserialize_str visit_str "str" LONG;
        deserialize_string visit_str "str" SHORT;
    }

    serde::forward_to_deserialize_any! {
        f32 f64 char bytes byte_buf unit unit_struct identifier ignored_any
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
        Err(Error::custom("the tracer does not know this kind of type"))
    }

    fn deserialize_u8<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.shape = "u8".into();
        visitor.visit_u8(if self.field.contains("point") { 4 } else { 1 })
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(&mut *self).map(|value| self.wrap("Option<", ">", value))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.items(1, &[], visitor).map(|value| self.wrap("[", "]", value))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let mut entry = Items { tracer: &mut *self, left: 2, names: &[], shapes: Vec::new() };
        let value = visitor.visit_map(&mut entry)?;
        self.shape = format!("{{{}}}", entry.shapes.join(": "));
        Ok(value)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Error> {
        self.items(len, &[], visitor).map(|value| self.wrap("(", ")", value))
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_tuple_struct(name, 1, visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        len: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.tuple_variant(len, visitor).map(|value| self.define(name, value))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.struct_variant(fields, visitor).map(|value| self.define(name, value))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        let turns = self.turns.entry((name, variants)).or_default();
        let number = *turns % variants.len();
        *turns += 1;
        let value = visitor.visit_enum(Variant { tracer: self, number })?;
        self.define(&format!("{name} {number:02} {}", variants[number]), ());
        self.shape = name.into();
        Ok(value)
    }
}

struct Items<'a> {
    tracer: &'a mut Tracer,
    left: usize,
    names: Names,
    shapes: Vec<String>,
}

impl<'de> SeqAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        self.left = left;
        let mut label = String::new();
        if let Some(name) = self.names.get(self.shapes.len()) {
            (self.tracer.field, label) = (name, format!("{name}: "));
        }
        let value = seed.deserialize(&mut *self.tracer)?;
        self.shapes.push(label + &self.tracer.shape);
        Ok(Some(value))
    }
}

impl<'de> MapAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        self.next_element_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        self.next_element_seed(seed)?.ok_or_else(|| Error::custom("a key has no value"))
    }
}

struct Variant<'a> {
    tracer: &'a mut Tracer,
    number: usize,
}

impl<'de, 'a> EnumAccess<'de> for Variant<'a> {
    type Error = Error;
    type Variant = &'a mut Tracer;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self::Variant), Error> {
        Ok((seed.deserialize(self.number.into_deserializer())?, self.tracer))
    }
}

impl<'de> VariantAccess<'de> for &mut Tracer {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        self.shape.clear();
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(&mut *self).map(|value| self.wrap("(", ")", value))
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_tuple(len, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: Names, visitor: V) -> Result<V::Value, Error> {
        self.items(fields.len(), fields, visitor).map(|value| self.wrap(" { ", " }", value))
    }
}
