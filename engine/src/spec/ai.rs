//! Who plays a team that the host does not.

use std::{borrow::Cow, fmt, str::FromStr};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

/// How hard the searching AI thinks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Effort {
    /// A glance at each command.
    Quick,
    /// Enough to fit in a frame.
    #[default]
    Normal,
    /// About eight times that.
    Deep,
}

/// How a team's units choose. It is written as `pack`, `rules`, `random`, `search`, `search:quick` or `search:deep`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
pub enum Ai {
    /// Each as its `ai` says.
    #[default]
    Pack,
    /// By their scripts, rules and weights, even those whose `ai` says to search.
    Rules,
    /// Evenly among their usable skills, and then their options and targets.
    Random,
    /// By trying each command on copies of the battle.
    Search(Effort),
}

const NAMES: [(&str, Ai); 7] = [
    ("pack", Ai::Pack),
    ("rules", Ai::Rules),
    ("random", Ai::Random),
    ("search", Ai::Search(Effort::Normal)),
    ("search:quick", Ai::Search(Effort::Quick)),
    ("search:normal", Ai::Search(Effort::Normal)),
    ("search:deep", Ai::Search(Effort::Deep)),
];

impl FromStr for Ai {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (found, names) = (NAMES.iter().find(|(name, _)| *name == text), NAMES.map(|(name, _)| name));
        let refusal = || format!("`{text}` is not an AI; the choices are {}", names.join(", "));
        found.map(|&(_, ai)| ai).ok_or_else(refusal)
    }
}

impl TryFrom<String> for Ai {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for Ai {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(NAMES.iter().find(|(_, ai)| ai == self).map_or("", |(name, _)| name))
    }
}

impl From<Ai> for String {
    fn from(ai: Ai) -> Self {
        ai.to_string()
    }
}

impl JsonSchema for Ai {
    fn schema_name() -> Cow<'static, str> {
        "Ai".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "description": "How a team's units choose.", "type": "string", "enum": NAMES.map(|(name, _)| name) })
    }
}
