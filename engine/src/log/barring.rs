//! Why a skill cannot be used.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The kinds of reason. The words for one may change, but its code stays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BarCode {
    /// The unit cannot act.
    CannotAct,
    /// It does not know the skill.
    Unknown,
    /// The effect that is the `subject` bars it.
    Script,
    /// The pool that is the `subject` holds less than the `amount`.
    Cost,
    /// Paying the `amount` would take all its HP.
    LastHp,
    /// It is not usable from the unit's rank.
    Rank,
    /// Its `requires` is false.
    Requirement,
    /// It can reach nobody.
    NoTarget,
    /// It cannot reach the unit that is the `subject`.
    BadTarget,
    /// It has no option.
    NoOption,
    /// The `subject` is none of its options.
    BadOption,
    /// It is a charged skill, and the unit is charging already.
    Charging,
}

/// Why a skill cannot be used. It displays in English.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Barring {
    /// The kind of reason.
    pub code: BarCode,
    /// The id of what it is about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    /// A cost.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub amount: Option<i64>,
    /// A script's own words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remark: Option<String>,
}

// Stored replays hold checksums of these words.
impl fmt::Display for Barring {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (subject, amount) = (self.subject.as_deref().unwrap_or("a script"), self.amount.unwrap_or(0));
        match self.code {
            BarCode::CannotAct => f.write_str("cannot act"),
            BarCode::Unknown => f.write_str("does not know it"),
            BarCode::Script if let Some(remark) = &self.remark => write!(f, "barred by {subject}: {remark}"),
            BarCode::Script => write!(f, "barred by {subject}"),
            BarCode::Cost => write!(f, "needs {amount} {subject}"),
            BarCode::LastHp => write!(f, "needs more than {amount} {subject}"),
            BarCode::Rank => f.write_str("not usable from this rank"),
            BarCode::Requirement => f.write_str("its requirement is not met"),
            BarCode::NoTarget => f.write_str("no target"),
            BarCode::BadTarget => write!(f, "{subject} is not a legal target"),
            BarCode::NoOption => f.write_str("nothing to choose from"),
            BarCode::BadOption => write!(f, "{subject} is not one of its options"),
            BarCode::Charging => f.write_str("is charging already"),
        }
    }
}
