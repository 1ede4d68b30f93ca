//! The steps of a calculation, recorded as it runs.

use std::fmt::Write;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{diagnostic::printable, number::show};

/// What a step did to the running value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Operation {
    /// The value is the operand.
    Start,
    /// Added the operand.
    Add,
    /// Multiplied by the operand.
    Multiply,
    /// Raised it to the operand, if below.
    AtLeast,
    /// Lowered it to the operand, if above.
    AtMost,
    /// Replaced it with the operand.
    Set,
    /// Made it whole.
    Round,
    /// Rolled the operand, from 1 to 100, against the value.
    Roll,
}

/// One step of a calculation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Step {
    /// What was done.
    pub operation: Operation,
    /// With what.
    pub operand: f64,
    /// The running value afterwards.
    pub value: f64,
    /// The formula, rule, item or effect that did it.
    pub by: String,
    /// The script's `file:line`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<String>,
    /// The numbers that went into the operand.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reads: Vec<Reading>,
}

/// A stat, pool or param as a calculation found it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Reading {
    /// Whose, and which: `knight.atk`.
    pub name: String,
    /// Its value.
    pub value: f64,
    /// How a stat came to that value.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Step>,
}

impl Step {
    fn short(&self) -> String {
        let operand = show(self.operand);
        match self.operation {
            Operation::Start => "start".to_owned(),
            Operation::Add if self.operand < 0.0 => operand,
            Operation::Add => format!("+{operand}"),
            Operation::Multiply => format!("x{operand}"),
            Operation::AtLeast => format!(">= {operand}"),
            Operation::AtMost => format!("<= {operand}"),
            Operation::Set => format!("= {operand}"),
            Operation::Round => "round".to_owned(),
            Operation::Roll => "roll".to_owned(),
        }
    }
}

impl std::fmt::Display for Reading {
    /// One line: `knight.atk 30 = base 24, +6 war_cry`.
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} {}", self.name, show(self.value))?;
        if let [first, rest @ ..] = &self.steps[..]
            && !rest.is_empty()
        {
            write!(f, " = {} {}", first.by, show(first.value))?;
            for step in rest {
                match step.operation {
                    Operation::Round => write!(f, ", rounded {}", step.by)?,
                    _ => write!(f, ", {} {}", step.short(), step.by)?,
                }
            }
        }
        Ok(())
    }
}

/// Steps as a table: what was done, by what, and the running value.
pub fn explain_steps(steps: &[Step]) -> String {
    let label = |step: &Step| {
        let by = match step.operation {
            Operation::Roll => format!("{}: rolled {} against {}", step.by, show(step.operand), show(step.value)),
            _ => step.by.clone(),
        };
        printable(&step.at.as_ref().map_or(by.clone(), |at| format!("{by}, {at}")))
    };
    let first_width = steps.iter().map(|step| step.short().len()).max().unwrap_or(0).max(7);
    let label_width = steps.iter().map(|step| label(step).chars().count()).max().unwrap_or(0).min(56);
    let mut table = String::new();
    for step in steps {
        let value = if step.operation == Operation::Roll { String::new() } else { show(step.value) };
        let row = format!("  {:first_width$}  {:label_width$}  {value}", step.short(), label(step));
        let _ = writeln!(table, "{}", row.trim_end());
        for reading in &step.reads {
            let _ = writeln!(table, "  {:first_width$}    {}", "", printable(&reading.to_string()));
        }
    }
    table
}
