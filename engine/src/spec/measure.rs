//! The figures that a pack asks of simulations.

use schemars::JsonSchema;
use serde::Deserialize;

/// A figure for each team, worked out from its units when a simulated battle ends.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MeasureSpec {
    /// A formula on `a`.
    pub formula: String,
    /// A formula on `a` that is true of the units that count. Default: all but summons.
    pub when: Option<String>,
    /// How the units' values become the team's.
    #[serde(default)]
    pub team: Pooling,
}

/// How several values become one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Pooling {
    /// Their mean.
    #[default]
    Mean,
    /// Their sum.
    Sum,
    /// The least.
    Min,
    /// The greatest.
    Max,
}
