//! Why and where a program stopped.

use rhai::{EvalAltResult, Position};

use super::sandbox;
use crate::value::Refusal;

pub struct Failure {
    pub at: (u16, u16),
    pub message: String,
}

impl Failure {
    #[cold]
    pub fn new(at: (u16, u16), refusal: Refusal) -> Box<Self> {
        Box::new(Self { at, message: refusal.into_message() })
    }
}

/// A line and a column.
pub fn place(position: Position) -> (u16, u16) {
    (position.line().unwrap_or(0) as u16, position.position().unwrap_or(0) as u16)
}

/// Rhai's error in a designer's words.
#[expect(clippy::boxed_local, reason = "Rhai's errors come boxed")]
pub fn explain(error: Box<EvalAltResult>) -> Box<Failure> {
    let inner = error.unwrap_inner();
    let message = match inner {
        EvalAltResult::ErrorTerminated(why, _) if why.is_string() => why.to_string(),
        EvalAltResult::ErrorTerminated(..) | EvalAltResult::ErrorTooManyOperations(_) => {
            format!("this took more than {} steps; is there an endless loop?", sandbox::MAX_OPERATIONS)
        }
        EvalAltResult::ErrorStackOverflow(_) => {
            "functions call each other too deeply; is there an endless recursion?".to_owned()
        }
        EvalAltResult::ErrorDataTooLarge(what, _) => {
            format!("{what} is past the limit: {} items, or {} bytes of text", sandbox::MAX_ITEMS, sandbox::MAX_TEXT)
        }
        EvalAltResult::ErrorRuntime(value, _) => value.to_string(),
        other => {
            let text = other.to_string();
            let text = text.rsplit_once(" (line ").map_or(text.as_str(), |(cause, _)| cause);
            // Whether a number is whole, a fraction or veiled is nothing to the script's author.
            let text = match (other, text.split_once(" (")) {
                (EvalAltResult::ErrorFunctionNotFound(..), Some((name, types))) => {
                    format!("{name} ({}", types.replace("i64", "number").replace("f64", "number"))
                }
                _ => text.to_owned(),
            };
            let on_nothing = text.contains("(()") || text.contains(", ())") || text.contains("'()'");
            format!(
                "{text}{}",
                if on_nothing { "; a value here is nothing, `()`: test it with `!= ()`, or write `?.`" } else { "" }
            )
        }
    };
    let position = Some(inner.position()).filter(|position| !position.is_none()).unwrap_or(error.position());
    Box::new(Failure { at: place(position), message })
}
