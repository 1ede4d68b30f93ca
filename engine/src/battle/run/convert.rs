//! Values on their way into and out of Rhai.

use rhai::{Array, Dynamic, Map};

use super::{
    answers::{ARGUMENTS, Answers, Base},
    atom::{Atom, Tag},
    call::Operand,
    veil::Veiled,
};
use crate::{
    limits,
    number::{LARGEST, is_allowed},
    rules::RuleTables,
    script::arithmetic::Scalar,
    value::{Refusal, Value},
};

/// A unit, instance, event or the like, as a script holds it: the number of the answer that gave it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Handle(pub u32);

impl Handle {
    /// A hook's arguments are its instance, its unit and its event.
    pub const THIS: Self = Self(0);
    pub const EVENT: Self = Self(2);
    pub const BATTLE: Self = Self(ARGUMENTS - 1);
}

/// The answer at `next`, which moves past it and the handles that follow a container.
pub fn to_dynamic(rules: &RuleTables, answers: &Answers, base: Base, next: &mut u32) -> Dynamic {
    let answer = answers.get(base, *next);
    if answer.is(Tag::Handles) {
        let items = *next + 1..*next + 1 + answer.count();
        *next = items.end;
        return items.map(|index| Dynamic::from(Handle(index))).collect::<Array>().into();
    }
    let answer = answers.value(answer);
    *next += u32::from(!answer.is_handle());
    convert(rules, &answer, next)
}

pub fn convert(rules: &RuleTables, value: &Value, next: &mut u32) -> Dynamic {
    match value {
        Value::Nothing => Dynamic::UNIT,
        Value::Bool(flag) => (*flag).into(),
        Value::Int(whole) => (*whole).into(),
        Value::Float(number) => Scalar::of(*number).into(),
        Value::Word(_) | Value::Text(_) => rules.words.as_text(value).unwrap_or_default().into(),
        Value::List(items) => items.iter().map(|item| convert(rules, item, next)).collect::<Array>().into(),
        Value::Map(entries) => {
            entries.iter().map(|(key, item)| (key.as_str().into(), convert(rules, item, next))).collect::<Map>().into()
        }
        _ => {
            *next += 1;
            Dynamic::from(Handle(*next - 1))
        }
    }
}

pub fn to_operand(rules: &RuleTables, value: &Dynamic) -> Result<Operand, Refusal> {
    nested(rules, value, 0)
}

fn nested(rules: &RuleTables, value: &Dynamic, depth: usize) -> Result<Operand, Refusal> {
    let checked = |number: f64, value: Value| match is_allowed(number) {
        true => Ok(Operand::constant(value)),
        false if number.is_nan() => Err("this is not a number (NaN)".into()),
        false => Err(format!("{number:e} is past the limit of {LARGEST}").into()),
    };
    if depth > limits::VALUE_DEPTH {
        return Err(format!("lists and maps are nested more than {} deep", limits::VALUE_DEPTH).into());
    }
    if let Ok(whole) = value.as_int() {
        checked(whole as f64, Value::Int(whole))
    } else if let Ok(number) = value.as_float() {
        checked(number, Value::Float(number))
    } else if let Ok(flag) = value.as_bool() {
        Ok(Operand::Atom(flag.into()))
    } else if value.is_unit() {
        Ok(Operand::Atom(Atom::NOTHING))
    } else if let Some(handle) = value.read_lock::<Handle>() {
        Ok(if *handle == Handle::BATTLE { Operand::Atom(Atom::FIELD) } else { Operand::Answer(handle.0) })
    } else if let Some(veiled) = value.read_lock::<Veiled>() {
        Ok(Operand::Answer(veiled.0.0))
    } else if value.is_string() || value.is_char() {
        Ok(Operand::constant(rules.words.value(&value.to_string())))
    } else if let Ok(items) = value.as_array_ref() {
        let items = items.iter().map(|item| nested(rules, item, depth + 1)).collect::<Result<Box<_>, _>>()?;
        let constants = items.iter().map(Operand::as_constant).collect::<Option<Vec<_>>>();
        Ok(constants.map_or(Operand::List(items), |items| Operand::Constant(Value::list(items))))
    } else if let Ok(entries) = value.as_map_ref() {
        let entries = entries.iter().map(|(key, item)| Ok((key.to_string(), nested(rules, item, depth + 1)?)));
        let entries = entries.collect::<Result<Box<_>, Refusal>>()?;
        let constants = entries.iter().map(|(key, item)| Some((key.clone(), item.as_constant()?)));
        let constants = constants.collect::<Option<Vec<_>>>();
        Ok(constants.map_or(Operand::Map(entries), |entries| Operand::Constant(Value::map(entries))))
    } else {
        Err(format!("the battle cannot take a value of type {}", value.type_name()).into())
    }
}
