//! Why a value does not fit its type, in a designer's words.

use std::fmt;

use serde::de::{Error, Expected, Unexpected};

use super::{Node, Value};
use crate::diagnostic::Diagnostic;

#[derive(Debug, thiserror::Error)]
#[error("{self:?}")]
pub enum Misfit {
    Expected(String),
    UnknownKey(&'static [&'static str]),
    UnknownChoice(String, &'static [&'static str]),
    Missing(&'static str),
    Other(String),
    /// The value cannot be read, because of a mistake inside it that has been reported.
    Spoiled,
    /// A value further in has been set aside, and reading must start again.
    Retry,
}

impl Error for Misfit {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::Other(message.to_string())
    }
    fn invalid_type(_: Unexpected, expected: &dyn Expected) -> Self {
        Self::Expected(expected.to_string())
    }
    fn invalid_value(_: Unexpected, expected: &dyn Expected) -> Self {
        Self::Expected(expected.to_string())
    }
    fn unknown_field(_: &str, known: &'static [&'static str]) -> Self {
        Self::UnknownKey(known)
    }
    fn unknown_variant(choice: &str, known: &'static [&'static str]) -> Self {
        Self::UnknownChoice(choice.to_owned(), known)
    }
    fn missing_field(key: &'static str) -> Self {
        Self::Missing(key)
    }
}

impl Misfit {
    /// The error to show for `node`, which stands under `key`.
    pub fn report(self, node: &Node, key: Option<&str>) -> Option<Diagnostic> {
        // An empty value has no text of its own to point at.
        let whole = || key.map_or_else(|| node.span(), |key| node.place.key_span(key));
        Some(match self {
            Self::Expected(expected) => {
                let message = format!("expected {}, but found {}", plain(&expected), node.describe());
                let error = Diagnostic::error("wrong-type", message);
                let error = error.at(if node.is_scalar() && !node.is_null() { node.span() } else { whole() });
                match advice(&expected, node) {
                    Some(advice) => error.help(advice),
                    None => error,
                }
            }
            Self::UnknownKey(known) => unknown_key(node, key.unwrap_or_default(), known),
            Self::UnknownChoice(choice, known) => {
                let error = Diagnostic::error("unknown-choice", format!("`{choice}` is not one of the choices here"));
                error.at(node.span()).suggest(&choice, known)
            }
            Self::Missing(missing) => Diagnostic::error("missing-key", format!("`{missing}` is missing")).at(whole()),
            Self::Other(message) => Diagnostic::error("bad-value", message).at(node.span()),
            Self::Spoiled | Self::Retry => return None,
        })
    }
}

fn unknown_key(node: &Node, key: &str, known: &[&str]) -> Diagnostic {
    let error = Diagnostic::error("unknown-key", format!("unknown key `{key}`")).at(node.place.key_span(key));
    match key.split_once(':') {
        Some((name, value)) if node.is_null() => error.help(format!("put a space after the colon: `{name}: {value}`")),
        None if node.is_null() && key.contains([' ', '.', '(', ')']) => {
            error.help("inside `{ }` a comma ends the value: quote the formula or text before this")
        }
        _ => error.suggest(key, known),
    }
}

/// Serde names Rust's types.
fn plain(expected: &str) -> &str {
    match expected {
        "u8" => "a whole number from 0 to 255",
        "u16" => "a whole number from 0 to 65535",
        "u32" => "a whole number from 0 to 4294967295",
        "u64" | "usize" => "a whole number, 0 or more",
        "i8" => "a whole number from -128 to 127",
        "i16" => "a whole number from -32768 to 32767",
        "i32" => "a whole number from -2147483648 to 2147483647",
        "i64" | "isize" => "a whole number",
        "f32" | "f64" => "a number",
        "a boolean" => "`true` or `false`",
        "a string" => "text",
        "a sequence" => "a list",
        other if other.starts_with("struct ") => "a map",
        other => other,
    }
}

fn advice(expected: &str, node: &Node) -> Option<String> {
    match (plain(expected), &node.value) {
        ("a list", Value::Text(text)) => Some(format!("a list goes in brackets: `[{text}]`")),
        ("a list", Value::Map(_)) => Some("start each item with `- `".to_owned()),
        ("text", Value::Float(_)) => Some("put quotes around it".to_owned()),
        ("text", Value::Map(_)) => Some("put quotes around text that holds `: ` or starts with `{`".to_owned()),
        (wanted, Value::Text(text)) if wanted.contains("number") && text.contains(|c: char| c.is_ascii_digit()) => {
            Some("write a number as in `1200` or `0.25`: no quotes, commas, `%` or leading zeros".to_owned())
        }
        _ => None,
    }
}
