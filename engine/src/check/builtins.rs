//! Which of the language's own functions suit a value.

use std::ops::RangeInclusive;

use super::shape::Shapes;
use crate::{
    script::{
        builtins::{FUNCTIONS, Signature, signatures},
        intrinsics, sandbox,
    },
    types::Type,
};

pub fn fits(parameter: Option<Type>, argument: &Shapes) -> bool {
    parameter.is_some_and(|kind| argument.may_be(kind))
}

/// The functions whose first parameter suits `first`.
pub fn names_for(first: &Shapes) -> impl Iterator<Item = &'static str> {
    let suits = |signature: &Signature| signature.first().is_some_and(|&parameter| fits(parameter, first));
    let is_word = |name: &str| name.chars().all(|c| c.is_alphabetic() || c == '_') && !sandbox::is_keyword(name);
    FUNCTIONS.iter().filter(move |(name, all)| is_word(name) && all.iter().any(suits)).map(|(name, _)| name.as_str())
}

/// The methods that the language gives a list, a map or text.
pub fn language_methods(kind: Type) -> Vec<&'static str> {
    let has = |name: &&str| signatures(name).iter().any(|signature| signature.first() == Some(&Some(kind)));
    names_for(&kind.into()).filter(has).filter(|name| !["for_each", "zip"].contains(name)).collect()
}

/// What a property such as a list's `len` is, if `on` has it.
pub fn property<'a>(name: &str, on: &Shapes<'a>) -> Option<Shapes<'a>> {
    let getters = signatures(&format!("get${name}"));
    getters.iter().any(|getter| fits(getter[0], on)).then(|| result(name, on, None))
}

/// Rhai does not record what its functions return. `closure` is what the closure, if one was passed, returns.
pub fn result<'a>(name: &str, receiver: &Shapes<'a>, closure: Option<Shapes<'a>>) -> Shapes<'a> {
    match name {
        "len" | "index_of" | "abs" | "sign" | "floor" | "ceil" | "round" | "to_int" | "to_float" | "sqrt" | "exp"
        | "ln" | "sin" | "cos" | "clamp" => Type::Number.into(),
        "min" | "max" if !receiver.is_unknown() => receiver.0[0].kind().into(),
        "is_empty" | "contains" | "some" | "all" | "starts_with" | "ends_with" => Type::Bool.into(),
        "type_of" => Type::OneOf(intrinsics::TYPE_NAMES).into(),
        "to_string" | "to_upper" | "to_lower" => Type::Text.into(),
        "filter" | "drain" | "retain" | "extract" | "order" | "order_by" | "order_desc" => receiver.clone(),
        "find" | "get" | "pop" | "shift" | "remove" => receiver.items(),
        "values" => Shapes::list(receiver.items()),
        "map" if !receiver.may_be(Type::Map) => Shapes::list(closure.unwrap_or_default()),
        "find_map" => closure.unwrap_or_default().or_any(),
        "keys" => Shapes::list(receiver.keys()),
        "range" => Shapes::list(Type::Number.into()),
        "push" | "append" | "insert" | "clear" | "reverse" | "sort" | "sort_by" | "sort_desc" => Type::Nothing.into(),
        _ => Shapes::any(),
    }
}

/// What a closure's parameters are, in order, when it is passed to `name` on a list of `items`.
pub fn closure_parameters<'a>(name: &str, items: Shapes<'a>) -> Vec<Shapes<'a>> {
    match name {
        "sort" | "sort_by" | "order" | "order_by" | "dedup" => vec![items.clone(), items],
        "reduce" | "reduce_rev" => vec![Shapes::any(), items, Type::Number.into()],
        _ => vec![items, Shapes::any()],
    }
}

pub fn is_sorting(name: &str) -> bool {
    ["sort", "sort_by", "order", "order_by"].contains(&name)
}

/// How many parameters a closure may have when it is passed to `name` on a list.
pub fn closure_arities(name: &str) -> RangeInclusive<usize> {
    match name {
        "reduce" | "reduce_rev" | "zip" => 2..=3,
        _ if is_sorting(name) || name == "dedup" => 2..=2,
        _ => 0..=2,
    }
}
