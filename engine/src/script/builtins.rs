//! The functions that the language itself has, read from the sandbox's engine.

use std::{any::TypeId, collections::BTreeMap, ops::RangeInclusive, sync::LazyLock};

use rhai::{Array, Dynamic, FnPtr, ImmutableString, Map};

use super::{intrinsics, sandbox};
use crate::types::Type;

const LIST: Type = Type::List(&Type::Any);
const RANGES: [TypeId; 2] = [TypeId::of::<std::ops::Range<i64>>(), TypeId::of::<RangeInclusive<i64>>()];

/// The parameters' types, the receiver's first. `None` is a closure.
pub type Signature = Vec<Option<Type>>;

fn parameter(id: TypeId) -> Option<Option<Type>> {
    let known = [
        (TypeId::of::<i64>(), Some(Type::Number)),
        (TypeId::of::<f64>(), Some(Type::Number)),
        (TypeId::of::<bool>(), Some(Type::Bool)),
        (TypeId::of::<()>(), Some(Type::Nothing)),
        (TypeId::of::<char>(), Some(Type::Text)),
        (TypeId::of::<ImmutableString>(), Some(Type::Text)),
        (TypeId::of::<Array>(), Some(LIST)),
        (RANGES[0], Some(LIST)),
        (RANGES[1], Some(LIST)),
        (TypeId::of::<Map>(), Some(Type::Map)),
        (TypeId::of::<Dynamic>(), Some(Type::Any)),
        (TypeId::of::<FnPtr>(), None),
    ];
    known.into_iter().find(|(known, _)| *known == id).map(|(_, kind)| kind)
}

pub static FUNCTIONS: LazyLock<BTreeMap<String, Vec<Signature>>> = LazyLock::new(|| {
    let read = |function: rhai::FuncInfo| {
        (!function.metadata.name.starts_with(intrinsics::PREFIX)).then_some(())?;
        // A range is taken for a list, so it needs no methods of its own.
        function.metadata.param_types.first().is_none_or(|first| !RANGES.contains(first)).then_some(())?;
        let signature = function.metadata.param_types.iter().map(|&id| parameter(id)).collect::<Option<Signature>>()?;
        // These call a function by its name, out of the checker's sight.
        (!signature.starts_with(&[Some(LIST), Some(Type::Text)]))
            .then(|| (function.metadata.name.to_string(), signature))
    };
    let mut functions = BTreeMap::from([("type_of".to_owned(), vec![vec![Some(Type::Any)]])]);
    for (name, signature) in sandbox::PARSER.with(|engine| engine.collect_fn_metadata(None, read, true)) {
        functions.entry(name).or_default().push(signature);
    }
    functions
});

pub fn signatures(name: &str) -> &'static [Signature] {
    FUNCTIONS.get(name).map_or(&[], Vec::as_slice)
}

#[cfg(test)]
pub fn built_in_names() -> impl Iterator<Item = &'static str> {
    FUNCTIONS.keys().map(String::as_str)
}
