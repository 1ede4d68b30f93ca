//! Seeds that survive languages whose only number is a float.

use std::{borrow::Cow, fmt};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{
    Deserialize, Deserializer,
    de::{Error, Unexpected, Visitor},
};

/// Past this a float stands for several whole numbers, so the sender may already have lost the one it meant.
pub const MAX_EXACT: u64 = (1 << 53) - 1;

#[derive(Clone, Copy, Debug, Default)]
pub struct Seed(pub u64);

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(SeedVisitor).map(Self)
    }
}

struct SeedVisitor;

impl Visitor<'_> for SeedVisitor {
    type Value = u64;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a whole number from 0 to {MAX_EXACT}, or any 64-bit seed as a string of digits")
    }

    fn visit_u64<E: Error>(self, seed: u64) -> Result<u64, E> {
        if seed <= MAX_EXACT { Ok(seed) } else { Err(E::invalid_value(Unexpected::Unsigned(seed), &self)) }
    }

    fn visit_str<E: Error>(self, seed: &str) -> Result<u64, E> {
        seed.parse().map_err(|_| E::invalid_value(Unexpected::Str(seed), &self))
    }
}

impl JsonSchema for Seed {
    fn schema_name() -> Cow<'static, str> {
        "Seed".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A seed. One of 2^53 or more must be a string of digits.",
            "anyOf": [
                { "type": "integer", "minimum": 0, "maximum": MAX_EXACT },
                { "type": "string", "pattern": "^[0-9]{1,20}$" },
            ],
        })
    }
}
