//! From Godot's values to the protocol's.

use engine::protocol::Failure;
use godot::prelude::*;
use serde_json::{Map, Number, Value as Json};

use crate::errors::bad_argument;

/// As in the protocol. It also stops an array that holds itself.
const MAX_DEPTH: usize = 128;
/// Arrays that share their items can stand for any number of values.
const MAX_VALUES: usize = 1_000_000;

/// A param's name, and its value unless it was left out.
pub type Argument = (&'static str, Option<Variant>);

/// An optional argument, unless it has the value that stands for none.
pub fn unless(value: &impl ToGodot, none: &Variant) -> Option<Variant> {
    Some(value.to_variant()).filter(|value| value != none)
}

/// A dictionary from `key=value` texts.
pub fn pairs(texts: &PackedStringArray) -> Variant {
    let pair =
        |text: &GString| (text.get_slice("=", 0).unwrap_or(text.clone()), text.get_slice("=", 1).unwrap_or_default());
    texts
        .as_slice()
        .iter()
        .map(pair)
        .map(|(key, value)| (key.to_variant(), value.to_variant()))
        .collect::<VarDictionary>()
        .to_variant()
}

pub fn params(arguments: &[Argument]) -> Result<Map<String, Json>, Failure> {
    let given = arguments.iter().filter_map(|(name, value)| Some((*name, value.as_ref()?)));
    let read = |(name, value): (&str, _)| match Reader::default().read(value, 0) {
        Ok(value) => Ok((name.to_owned(), value)),
        Err(cause) => Err(bad_argument(format!("`{name}` {cause}"))),
    };
    given.map(read).collect()
}

#[derive(Default)]
struct Reader {
    values: usize,
}

impl Reader {
    fn read(&mut self, value: &Variant, depth: usize) -> Result<Json, String> {
        use VariantType as Type;
        self.values += 1;
        if depth > MAX_DEPTH || self.values > MAX_VALUES {
            return Err(format!("is nested more than {MAX_DEPTH} deep, or holds more than {MAX_VALUES} values"));
        }
        let items: Vec<Variant> = match value.get_type() {
            Type::NIL => return Ok(Json::Null),
            Type::BOOL => return Ok(value.to::<bool>().into()),
            Type::INT => return Ok(value.to::<i64>().into()),
            Type::FLOAT => return Number::from_f64(value.to()).map(Json::Number).ok_or(format!("holds {value}")),
            Type::STRING | Type::STRING_NAME => return Ok(value.to_string().into()),
            Type::DICTIONARY => return self.read_entries(&value.to(), depth),
            Type::ARRAY => value.to::<AnyArray>().iter_shared().collect(),
            Type::PACKED_STRING_ARRAY => variants(value.to::<PackedStringArray>().as_slice()),
            Type::PACKED_INT32_ARRAY => variants(value.to::<PackedInt32Array>().as_slice()),
            Type::PACKED_INT64_ARRAY => variants(value.to::<PackedInt64Array>().as_slice()),
            Type::VECTOR2I => variants(&value.to::<Vector2i>().to_array()),
            Type::VECTOR3I => variants(&value.to::<Vector3i>().to_array()),
            other => {
                return Err(format!(
                    "holds a value of type {}, which the rules cannot read",
                    godot::global::type_string(other.ord().into())
                ));
            }
        };
        items.iter().map(|item| self.read(item, depth + 1)).collect()
    }

    fn read_entries(&mut self, entries: &AnyDictionary, depth: usize) -> Result<Json, String> {
        let entry = |(key, item): (Variant, Variant)| match key.get_type() {
            VariantType::STRING | VariantType::STRING_NAME => Ok((key.to_string(), self.read(&item, depth + 1)?)),
            _ => Err(format!("has the key {key}, which is not a string")),
        };
        entries.iter_shared().map(entry).collect()
    }
}

fn variants(items: &[impl ToGodot]) -> Vec<Variant> {
    items.iter().map(ToGodot::to_variant).collect()
}
