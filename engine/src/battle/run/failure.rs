//! Why and where a program stopped.

use rhai::EvalAltResult;

use crate::{
    battle::api,
    script::{arithmetic::OPERATIONS, sandbox, syntax_error::place},
    value::Refusal,
};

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
        EvalAltResult::ErrorPropertyNotFound(key, _) => {
            format!("this map has no key `{key}`; where it may be missing, write `(map[key] ?? 0)`")
        }
        EvalAltResult::ErrorMismatchDataType(expected, found, _) if expected == "i64" && found == "f64" => {
            "an index is a whole number, but this has a fraction; round it with `floor`".to_owned()
        }
        EvalAltResult::ErrorMismatchDataType(expected, found, _) if expected == "string" && found.ends_with("64") => {
            "a map's key is text, but this is a number; write `to_string(...)`".to_owned()
        }
        other => {
            let text = other.to_string();
            let text = text.rsplit_once(" (line ").map_or(text.as_str(), |(cause, _)| cause);
            // Whether a number is whole, a fraction or veiled is nothing to the script's author.
            let text = match (other, text.split_once(" (")) {
                (EvalAltResult::ErrorFunctionNotFound(..), Some((name, types))) => {
                    let takes_fractions =
                        OPERATIONS.iter().any(|operation| name.trim_end_matches('=').ends_with(operation.name))
                            || api::members().any(|member| name.ends_with(member.name));
                    let advice =
                        if types.contains("f64") && !takes_fractions { "; it may need a whole number" } else { "" };
                    format!("{name} ({}{advice}", types.replace("i64", "number").replace("f64", "number"))
                }
                _ => text.to_owned(),
            };
            let on_nothing = text.contains("(()") || text.contains(", ())") || text.contains("'()'");
            format!(
                "{text}{}",
                if on_nothing {
                    "; a value here is nothing, `()`: test it with `!= ()`, or write `?.` or `(x ?? 0)`"
                } else {
                    ""
                }
            )
        }
    };
    let position = Some(inner.position()).filter(|position| !position.is_none()).unwrap_or(error.position());
    Box::new(Failure { at: place(position), message })
}
