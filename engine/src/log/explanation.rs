//! The steps of a calculation, recorded as it runs.

use std::fmt::Write;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{diagnostic::printable, number::show};

/// What a step did to the running value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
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
    /// A script cancelled what was happening, so nothing is left of the value.
    Cancel,
    /// An AI took this command. The value is its weight, its rule's number, or its gain in a search.
    Choose,
    /// An AI weighed this command and left it. The value is as for `Choose`.
    Weigh,
}

/// One step of a calculation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Step {
    /// What was done.
    pub operation: Operation,
    /// With what.
    pub operand: f64,
    /// The running value afterwards.
    pub value: f64,
    /// The formula, rule, item or effect that did it.
    pub by: String,
    /// `by` is the text of a formula.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub formula: bool,
    /// The script's `file:line`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<String>,
    /// The numbers that went into the operand.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reads: Vec<Reading>,
}

/// A stat, pool or param as a calculation found it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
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
    pub(crate) fn new(operation: Operation, operand: f64, value: f64, by: String) -> Self {
        Self { operation, operand, value, by, formula: false, at: None, reads: Vec::new() }
    }

    fn short(&self) -> String {
        let operand = show(self.operand);
        match self.operation {
            Operation::Start if self.formula => "formula".to_owned(),
            Operation::Start if self.at.is_some() => "script".to_owned(),
            Operation::Start => "start".to_owned(),
            Operation::Add if self.operand < 0.0 => operand,
            Operation::Add => format!("+{operand}"),
            Operation::Multiply => format!("x{operand}"),
            Operation::AtLeast => format!("at least {operand}"),
            Operation::AtMost => format!("at most {operand}"),
            Operation::Set => format!("= {operand}"),
            Operation::Round => "round".to_owned(),
            Operation::Roll => "roll".to_owned(),
            Operation::Cancel => "cancelled".to_owned(),
            Operation::Choose => "chose".to_owned(),
            Operation::Weigh => "not".to_owned(),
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
    const LABEL_WIDTHS: (usize, usize) = (32, 64);
    let label = |step: &Step| {
        let by = match step.operation {
            Operation::Roll => format!("{}: rolled {} against {}", step.by, show(step.operand), show(step.value)),
            _ => step.by.clone(),
        };
        printable(&step.at.as_ref().map_or(by.clone(), |at| format!("{by}, {at}")))
    };
    // A cancellation with no steps before it had no number.
    let has_value = |step: &Step| step.operation != Operation::Roll && steps[0].operation != Operation::Cancel;
    let value = |step: &Step| if has_value(step) { show(step.value) } else { String::new() };
    let widest =
        |text: &dyn Fn(&Step) -> String| steps.iter().map(|step| text(step).chars().count()).max().unwrap_or(0);
    let (first_width, label_width) =
        (widest(&Step::short).max(8), widest(&label).clamp(LABEL_WIDTHS.0, LABEL_WIDTHS.1));
    // Whole parts line up on the right, so that decimal points do.
    let whole_part = |step: &Step| value(step).split('.').next().unwrap_or_default().to_owned();
    let (mut table, whole_width) = (String::new(), widest(&whole_part));
    for step in steps {
        let (short, label, pad) = (step.short(), label(step), whole_width - whole_part(step).len());
        let row = format!("  {short:first_width$}  {label:label_width$}  {:pad$}{}", "", value(step));
        let _ = writeln!(table, "{}", row.trim_end());
        for reading in &step.reads {
            let _ = writeln!(table, "  {:first_width$}  {}", "", printable(&reading.to_string()));
        }
    }
    table
}
