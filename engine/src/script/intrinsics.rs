//! The functions that [`super::adapt`] puts calls of in a script.

use rhai::{Array, Dynamic, Engine, EvalAltResult, FuncRegistration, ImmutableString, Map, NativeCallContext};

use super::arithmetic::Scalar;
use crate::number;

/// How each of their names starts, and no documented function's does.
pub const PREFIX: &str = "__";
/// A `switch`'s subject, as a label would spell it.
pub const LABEL: &str = "__label";
/// A key, index or property that may be missing.
pub const LOOK_UP: &str = "__look_up";
/// `type_of`, with one kind of number.
pub const TYPE_OF: &str = "__type_of";

/// All that `type_of` gives.
pub const TYPE_NAMES: &[&str] = &["number", "bool", "string", "char", "array", "map", "range", "blob", "handle", "()"];

/// A fraction as it would be written, to the last decimal that `==` looks at.
fn label(subject: Dynamic) -> Dynamic {
    let written = subject.as_float().ok().and_then(|number| number::show_fully(number).parse().ok());
    written.map_or(subject, |number| Scalar::of(number).into())
}

fn look_up(context: NativeCallContext, mut on: Dynamic, mut key: Dynamic) -> Result<Dynamic, Box<EvalAltResult>> {
    let (expected, found) = (if on.is_map() { "string" } else { "i64" }, key.type_name());
    match key.clone().into_string() {
        Ok(name) => context.call_native_fn_raw(format!("get${name}"), false, &mut [&mut on]),
        Err(_) if key.is_int() && !on.is_map() => context.call_native_fn_raw("get", false, &mut [&mut on, &mut key]),
        Err(_) => {
            Err(EvalAltResult::ErrorMismatchDataType(expected.into(), found.into(), context.call_position()).into())
        }
    }
}

fn type_of(context: NativeCallContext, value: Dynamic) -> ImmutableString {
    match context.engine().map_type_name(value.type_name()) {
        "i64" | "f64" => "number".into(),
        name => name.trim_end_matches('=').into(),
    }
}

pub fn register(engine: &mut Engine) {
    engine.register_fn(LABEL, label).register_fn(LOOK_UP, look_up).register_fn(TYPE_OF, type_of);
    // The usual cases, without a copy of the list or map.
    let borrowing = || FuncRegistration::new(LOOK_UP).with_purity(true);
    borrowing().register_into_engine(engine, |map: &mut Map, key: &str| map.get(key).cloned().unwrap_or_default());
    borrowing().register_into_engine(engine, |items: &mut Array, index: i64| {
        let place = usize::try_from(if index < 0 { index + items.len() as i64 } else { index }).ok();
        place.and_then(|place| items.get(place)).cloned().unwrap_or_default()
    });
}
