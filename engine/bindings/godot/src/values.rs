//! From the engine's values to Godot's, in the shapes that the protocol gives them.

use std::collections::HashMap;

use godot::prelude::*;
use serde::{Serialize, Serializer, ser};
use serde_json::Error;

/// Past this a float is not known to be a whole number.
const MAX_EXACT: f64 = (1_u64 << 53) as f64;
const MAX_STRINGS: usize = 4096;
const MAX_STRING_BYTES: usize = 40;

/// Makes events into dictionaries with nothing in between. It keeps the keys and ids that it has made.
#[derive(Default)]
pub struct Converter {
    strings: HashMap<String, Variant>,
}

pub fn to_variant(value: &impl Serialize) -> Variant {
    Converter::default().convert(value)
}

impl Converter {
    /// Whole numbers become `int`, whatever their type is in the engine.
    pub fn convert(&mut self, value: &(impl Serialize + ?Sized)) -> Variant {
        value.serialize(self).unwrap_or_default()
    }

    fn string(&mut self, text: &str) -> Variant {
        self.strings.get(text).cloned().unwrap_or_else(|| {
            let made = text.to_variant();
            if self.strings.len() < MAX_STRINGS && text.len() <= MAX_STRING_BYTES {
                self.strings.insert(text.to_owned(), made.clone());
            }
            made
        })
    }

    /// `value`, under the name of its enum's variant if it has one.
    fn tagged(&mut self, tag: Option<&str>, value: Variant) -> Result<Variant, Error> {
        let Some(tag) = tag else { return Ok(value) };
        let mut dictionary = VarDictionary::new();
        dictionary.set(&self.string(tag), &value);
        Ok(dictionary.to_variant())
    }

    fn open<T: Default>(&mut self, tag: Option<&'static str>) -> Result<Open<'_, T>, Error> {
        Ok(Open { converter: self, tag, items: T::default(), key: Variant::nil() })
    }
}

/// An array or a dictionary that is being filled.
pub struct Open<'a, T> {
    converter: &'a mut Converter,
    tag: Option<&'static str>,
    items: T,
    key: Variant,
}

type Made = Result<Variant, Error>;
type Name = &'static str;

macro_rules! scalars {
    ($($method:ident($value:ident: $kind:ty) => $made:expr,)*) => {
        $(fn $method(self, $value: $kind) -> Made { Ok($made.to_variant()) })*
    };
}

impl<'a> Serializer for &'a mut Converter {
    type Ok = Variant;
    type Error = Error;
    type SerializeSeq = Open<'a, VarArray>;
    type SerializeTuple = Self::SerializeSeq;
    type SerializeTupleStruct = Self::SerializeSeq;
    type SerializeTupleVariant = Self::SerializeSeq;
    type SerializeMap = Open<'a, VarDictionary>;
    type SerializeStruct = Self::SerializeMap;
    type SerializeStructVariant = Self::SerializeMap;

    scalars! {
        serialize_bool(value: bool) => value,
        serialize_i8(value: i8) => value,
        serialize_i16(value: i16) => value,
        serialize_i32(value: i32) => value,
        serialize_i64(value: i64) => value,
        serialize_u8(value: u8) => value,
        serialize_u16(value: u16) => value,
        serialize_u32(value: u32) => value,
        serialize_u64(value: u64) => value as i64,
        serialize_f32(value: f32) => value,
        serialize_char(value: char) => value.to_string(),
        serialize_bytes(value: &[u8]) => PackedByteArray::from(value),
    }

    fn serialize_f64(self, value: f64) -> Made {
        Ok(if value.fract() == 0.0 && value.abs() < MAX_EXACT {
            (value as i64).to_variant()
        } else {
            value.to_variant()
        })
    }
    fn serialize_str(self, value: &str) -> Made {
        Ok(self.string(value))
    }
    fn serialize_none(self) -> Made {
        Ok(Variant::nil())
    }
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Made {
        value.serialize(self)
    }
    fn serialize_unit(self) -> Made {
        Ok(Variant::nil())
    }
    fn serialize_unit_struct(self, _: Name) -> Made {
        Ok(Variant::nil())
    }
    fn serialize_unit_variant(self, _: Name, _: u32, tag: Name) -> Made {
        Ok(self.string(tag))
    }
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Made {
        value.serialize(self)
    }
    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: Name, _: u32, tag: Name, value: &T) -> Made {
        let value = self.convert(value);
        self.tagged(Some(tag), value)
    }
    fn serialize_seq(self, _: Option<usize>) -> Result<Self::SerializeSeq, Error> {
        self.open(None)
    }
    fn serialize_tuple(self, _: usize) -> Result<Self::SerializeSeq, Error> {
        self.open(None)
    }
    fn serialize_tuple_struct(self, _: Name, _: usize) -> Result<Self::SerializeSeq, Error> {
        self.open(None)
    }
    fn serialize_tuple_variant(self, _: Name, _: u32, tag: Name, _: usize) -> Result<Self::SerializeSeq, Error> {
        self.open(Some(tag))
    }
    fn serialize_map(self, _: Option<usize>) -> Result<Self::SerializeMap, Error> {
        self.open(None)
    }
    fn serialize_struct(self, _: Name, _: usize) -> Result<Self::SerializeMap, Error> {
        self.open(None)
    }
    fn serialize_struct_variant(self, _: Name, _: u32, tag: Name, _: usize) -> Result<Self::SerializeMap, Error> {
        self.open(Some(tag))
    }
}

/// Each of serde's ways to fill a collection, with its methods that take an item.
macro_rules! collections {
    ($($way:ident for $items:ty { $($method:ident($open:ident, $($key:ident: $kind:ty,)? &$value:ident) $body:block)* })*) => {$(
        impl ser::$way for Open<'_, $items> {
            type Ok = Variant;
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($key: $kind,)? value: &T) -> Result<(), Error> {
                let ($value, $open) = (self.converter.convert(value), self);
                $body;
                Ok(())
            })*

            fn end(self) -> Made {
                self.converter.tagged(self.tag, self.items.to_variant())
            }
        }
    )*};
}

collections! {
    SerializeSeq for VarArray { serialize_element(open, &item) { open.items.push(&item) } }
    SerializeTuple for VarArray { serialize_element(open, &item) { open.items.push(&item) } }
    SerializeTupleStruct for VarArray { serialize_field(open, &item) { open.items.push(&item) } }
    SerializeTupleVariant for VarArray { serialize_field(open, &item) { open.items.push(&item) } }
    SerializeMap for VarDictionary {
        serialize_key(open, &key) { open.key = key }
        serialize_value(open, &item) { open.items.set(&open.key, &item) }
    }
    SerializeStruct for VarDictionary {
        serialize_field(open, key: Name, &item) { open.items.set(&open.converter.string(key), &item) }
    }
    SerializeStructVariant for VarDictionary {
        serialize_field(open, key: Name, &item) { open.items.set(&open.converter.string(key), &item) }
    }
}
