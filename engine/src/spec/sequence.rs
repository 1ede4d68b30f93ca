//! The battles of a sequence.

use schemars::JsonSchema;
use serde::Deserialize;

/// A battle whose encounter is drawn.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DrawSpec {
    /// The encounters, drawn evenly. List one twice to double its chance.
    pub one_of: Vec<String>,
}
