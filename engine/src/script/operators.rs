//! Gives Rhai the operations of [`super::arithmetic`], in place of its own.

use std::any::TypeId;

use rhai::{Dynamic, Engine, FuncRegistration, Module, NativeCallContext, RhaiFunc, Shared, Token};

use super::{
    RhaiResult,
    arithmetic::{ASSIGNING, OPERATIONS, Scalar},
};
use crate::number;

/// Carries out the operation at an index of [`OPERATIONS`].
type Apply = fn(&NativeCallContext, usize, &[&mut Dynamic]) -> RhaiResult<Dynamic>;

const NUMBERS: [TypeId; 2] = [TypeId::of::<i64>(), TypeId::of::<f64>()];

/// The number that a script holds, if it is one.
#[inline]
pub fn as_scalar(value: &Dynamic) -> Option<Scalar> {
    value.as_int().map(Scalar::Whole).or_else(|_| value.as_float().map(Scalar::Fraction)).ok()
}

impl From<Scalar> for Dynamic {
    #[inline]
    fn from(scalar: Scalar) -> Self {
        match scalar {
            Scalar::Whole(whole) => whole.into(),
            Scalar::Fraction(number) => number.into(),
            Scalar::Truth(flag) => flag.into(),
        }
    }
}

pub fn register(engine: &mut Engine) {
    register_mixes(engine, None, |_, operation, arguments| {
        let mut operands = [Scalar::Whole(0); _];
        for (operand, argument) in operands.iter_mut().zip(arguments) {
            *operand = as_scalar(argument).expect("it is registered only for numbers");
        }
        Ok((OPERATIONS[operation].apply)(&operands).map_err(|undefined| undefined.message())?.into())
    });
    NUMBERS.into_iter().for_each(|number| refuse_odd_comparisons(engine, number));
    refuse_odd_comparisons(engine, TypeId::of::<()>());
    engine.register_fn("to_string", number::show_fully).register_fn("to_debug", number::show_fully);
    #[allow(deprecated, reason = "Rhai marks this API as volatile, not as going away")]
    engine.on_parse_token(|token, _, _| match &token {
        Token::FloatConstant(written) if !written.0.is_finite() => {
            Token::LexError(rhai::LexError::MalformedNumber(written.1.to_string()).into())
        }
        Token::FloatConstant(written) => number::as_whole(*written.0).map_or(token, Token::IntegerConstant),
        _ => token,
    });
}

/// Rhai would have `() < 3` and `"2" < 3` be false, and `() >= 3` too.
pub fn refuse_odd_comparisons(engine: &mut Engine, of: TypeId) {
    let any = TypeId::of::<Dynamic>();
    for (name, types) in ["<", "<=", ">", ">="].into_iter().flat_map(|name| [(name, [of, any]), (name, [any, of])]) {
        engine.register_raw_fn(name, types, move |_, sides| -> RhaiResult<Dynamic> {
            Err(match sides.iter().any(|side| side.is_unit()) {
                true => format!(
                    "`{name}` needs numbers, but one side is nothing, `()`: test it with `!= ()`, or write `(x ?? 0)`"
                ),
                false => format!("`{name}` cannot compare a number with what is no number"),
            }
            .into())
        });
    }
}

/// Registers each operation for every mix of whole and fractional numbers, with at least one `other` if there is one.
pub fn register_mixes(engine: &mut Engine, other: Option<TypeId>, apply: Apply) {
    let (mut module, types) = (Module::new(), [&NUMBERS, other.as_slice()].concat());
    for (index, operation) in OPERATIONS.iter().enumerate() {
        let call = move |context: Option<NativeCallContext>, arguments: &mut [&mut Dynamic]| {
            apply(&context.expect("it is registered as having one"), index, arguments)
        };
        // By value, so that Rhai does not write `a.hp` back after `a.hp.max(1)`.
        let plain = RhaiFunc::Pure { func: Shared::new(call), has_context: true, is_pure: true, is_volatile: true };
        let assigning = (operation.arity == 2 && ASSIGNING.contains(&operation.name)).then(|| {
            let assign = move |context: Option<NativeCallContext>, arguments: &mut [&mut Dynamic]| {
                *arguments[0] = call(context, arguments)?;
                Ok(Dynamic::UNIT)
            };
            RhaiFunc::Method { func: Shared::new(assign), has_context: true, is_pure: false, is_volatile: true }
        });
        for mix in mixes(&types, operation.arity).filter(|mix| other.is_none_or(|other| mix.contains(&other))) {
            FuncRegistration::new(operation.name).set_into_module_raw(&mut module, &mix, plain.clone());
            if let Some(assigning) = assigning.clone() {
                FuncRegistration::new(format!("{}=", operation.name)).set_into_module_raw(&mut module, &mix, assigning);
            }
        }
    }
    engine.register_global_module(module.into());
}

/// Every list of `length` of the `types`.
fn mixes(types: &[TypeId], length: usize) -> impl Iterator<Item = Vec<TypeId>> {
    let (base, places) = (types.len(), 0..length as u32);
    (0..base.pow(places.end)).map(move |mix| places.clone().map(|place| types[mix / base.pow(place) % base]).collect())
}
