//! What designers write, as typed data that still holds names. The doc comments are the JSON Schemas' descriptions.

#![allow(dead_code, reason = "a formula is read from its node, which knows its place")]

mod ai;
mod effect;
mod measure;
mod rules;
mod sequence;
mod shorthand;
mod skill;
mod unit;

pub use ai::*;
pub use effect::*;
pub use measure::*;
pub use rules::*;
pub use sequence::*;
pub use shorthand::*;
pub use skill::*;
pub use unit::*;

/// A map from ids, in the order written.
pub type Map<T> = indexmap::IndexMap<String, T>;

/// A param, state or input value as written.
pub type Literal = serde_json::Value;
