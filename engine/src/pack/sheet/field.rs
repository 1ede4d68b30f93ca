//! What typed text means in a given field.

use super::number::{self, Notation, Number};
use crate::{
    diagnostic::Diagnostic,
    pack::path::Path,
    yaml::{Node, Value},
};

/// Words in the key of a number that is in percent, and of one where 1 is the whole.
const PERCENT_WORDS: [&str; 5] = ["percent", "pct", "chance", "accuracy", "critical"];
const FRACTION_WORDS: [&str; 10] =
    ["variance", "drain", "multiplier", "mult", "scale", "rate", "ratio", "share", "factor", "fraction"];
/// Keys that take a number or text.
const FORMULA_KEYS: [&str; 5] = ["formula", "accuracy", "chance", "critical", "max"];

/// A place for a value, and what it holds now.
pub struct Field<'a> {
    pub path: &'a Path,
    pub current: Option<&'a Node>,
}

impl Field<'_> {
    /// Whether it is a cell of a table of multipliers.
    pub fn is_multiplier(&self) -> bool {
        match (self.path.part(0), self.path.len()) {
            ("elements", 4) => matches!(self.path.part(1), "resistances" | "chart"),
            ("units" | "items", 4) => matches!(self.path.part(2), "resistances" | "effect_rates"),
            _ => false,
        }
    }

    /// The number that counts while it is unset, where that is the same for every such field.
    pub fn default(&self) -> Option<f64> {
        self.is_multiplier().then_some(1.0)
    }

    /// With `formulas`, text may take a number's place where the format allows it. In a sheet such text is more
    /// likely a number that was mistaken for a date.
    pub fn read(&self, text: &str, notation: Notation, formulas: bool) -> Result<Value, Diagnostic> {
        let current = self.current.map(|node| &node.value);
        if let Some(node) = self.current.filter(|node| !node.is_scalar()) {
            let error =
                Diagnostic::error("wrong-type", format!("`{}` is {}, not one value", self.path, node.describe()));
            return Err(error.suggest("", Path::children(node).iter().map(|(part, _)| format!("{}.{part}", self.path))));
        } else if self.current.and_then(Node::as_str) == Some(text) {
            return Ok(Value::Text(text.into()));
        } else if let Some(number) = number::parse(text, notation).filter(|_| !matches!(current, Some(Value::Bool(_))))
        {
            return self.number(text, &number).map(Value::number);
        }
        let truth = text.to_ascii_lowercase().parse::<bool>();
        let is_name = text.starts_with(char::is_alphabetic) && text.chars().all(|c| c.is_alphanumeric() || c == '_');
        let takes_formula = self.path.part(0) != "effects" && FORMULA_KEYS.contains(&self.path.part_from_end(0));
        let expected = match (current, truth) {
            (Some(Value::Bool(_) | Value::Null) | None, Ok(truth)) => return Ok(Value::Bool(truth)),
            (Some(Value::Bool(_)), _) => "`true` or `false`",
            _ if self.is_multiplier() && is_name => return Ok(Value::Text(text.into())),
            _ if self.is_multiplier() => "a number or an affinity",
            (Some(Value::Text(_)), _) => return Ok(Value::Text(text.into())),
            _ if formulas && (takes_formula || self.current.is_none_or(Node::is_null)) => {
                return Ok(Value::Text(text.into()));
            }
            _ => "a number",
        };
        Err(Diagnostic::error("bad-number", format!("expected {expected} for `{}`, but found `{text}`", self.path)))
    }

    fn number(&self, text: &str, number: &Number) -> Result<f64, Diagnostic> {
        let current = self.current.and_then(Node::as_f64);
        let ambiguous = |one: f64, other: f64| {
            Diagnostic::error("ambiguous-number", format!("`{text}` could mean {one} or {other} for `{}`", self.path))
                .help(format!("write {} or {}", unambiguous(one), unambiguous(other)))
        };
        let value = match number.or {
            Some(other) if current == Some(other) => other,
            Some(other) if current != Some(number.value) => return Err(ambiguous(number.value, other)),
            _ => number.value,
        };
        if !number.percent {
            return Ok(value);
        }
        let fraction = number::hundredths(value);
        let has_word = |words: &[&str]| self.path.part_from_end(0).split('_').any(|word| words.contains(&word));
        // A script gives its params their meaning, so the value has to agree with the name.
        let is_param = matches!(self.path.part_from_end(1), "params" | "state" | "inputs");
        let size = current.filter(|_| is_param).map(f64::abs);
        let in_table = self.is_multiplier() || self.path.part_from_end(1) == "affinities";
        let named_fraction = has_word(&FRACTION_WORDS) && !has_word(&["percent", "pct"]);
        if in_table || current == Some(fraction) || named_fraction && size.is_none_or(|size| size < 5.0) {
            Ok(fraction)
        } else if has_word(&PERCENT_WORDS) && size.is_none_or(|size| size == 0.0 || size >= 1.0) {
            Ok(value)
        } else {
            Err(ambiguous(fraction, value))
        }
    }
}

/// A number written so that its mark cannot be taken for a separator of thousands.
fn unambiguous(number: f64) -> String {
    let text = number.to_string();
    let is_ambiguous = number::parse(&text, Notation::Unknown).is_some_and(|number| number.or.is_some());
    if is_ambiguous { text + "0" } else { text }
}
