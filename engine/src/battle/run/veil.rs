//! A number that takes many values, such as `hp`, would give a trace an edge for each. So it is veiled: the script
//! gets a handle, and each operation on that is a call. One path then serves every value.

use super::{
    atom::{Atom, Tag},
    call::Operand,
    convert::Handle,
};
use crate::{
    battle::{
        Runner,
        api::{Answer, Arguments, Run},
    },
    number,
    script::arithmetic::{OPERATIONS, Scalar},
    value::Value,
};

/// A number as such a script holds it.
#[derive(Clone, Copy)]
pub struct Veiled(pub Handle);

/// A number that the battle would refuse is never veiled, so it is refused just where it would have been.
#[inline]
pub fn can_hide(answer: Atom) -> bool {
    answer.as_number().is_some_and(number::is_allowed)
}

/// An operation with a veiled operand, as a call on the first such.
pub struct Computation {
    pub operation: usize,
    pub receiver: Handle,
    /// The receiver's place among the operands, then the others.
    pub operands: Vec<Operand>,
}

impl Computation {
    pub fn new(operation: usize, arguments: &[&mut rhai::Dynamic]) -> Self {
        let veiled = |argument: &rhai::Dynamic| argument.read_lock::<Veiled>().map(|veiled| veiled.0);
        let first = arguments.iter().enumerate().find_map(|(place, argument)| Some((place, veiled(argument)?)));
        let (place, receiver) = first.expect("it is registered only with a veiled operand");
        let mut operands = vec![Operand::Atom((place as i64).into())];
        operands.extend(arguments.iter().map(|argument| match (argument.as_int(), argument.as_float()) {
            (Ok(whole), _) => Operand::constant(Value::Int(whole)),
            (_, Ok(number)) => Operand::constant(Value::Float(number)),
            _ => Operand::Answer(veiled(argument).unwrap_or(receiver).0),
        }));
        operands.remove(1 + place);
        Self { operation, receiver, operands }
    }
}

macro_rules! computing {
    ($($index:literal)*) => { [$(compute::<$index>),*] };
}

/// A copy of [`compute`] for each operation, so that its numbers stay in registers.
pub const COMPUTE: [Run; OPERATIONS.len()] =
    computing!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27);

/// The arguments are a [`Computation`]'s operands.
fn compute<const OPERATION: usize>(
    runner: &mut Runner,
    receiver: Atom,
    &[place, first, second, ..]: &Arguments,
) -> Answer {
    let [a, b, c] = match place.whole() {
        0 => [receiver, first, second],
        1 => [first, receiver, second],
        _ => [first, second, receiver],
    };
    let answers = &mut runner.scratch.scripts.answers;
    let scalar = |atom: Atom| match atom {
        _ if atom.is(Tag::Whole) => Scalar::Whole(atom.whole()),
        _ if let Some(&Value::Int(whole)) = answers.in_box(atom) => Scalar::Whole(whole),
        _ => Scalar::Fraction(atom.number()),
    };
    let apply = const { OPERATIONS[OPERATION].apply };
    Ok(match apply(&[scalar(a), scalar(b), scalar(c)]).map_err(|undefined| undefined.message())? {
        Scalar::Whole(whole) => answers.atom(&Value::Int(whole)),
        Scalar::Fraction(number) => Atom::float(number),
        Scalar::Truth(flag) => flag.into(),
    })
}

#[cfg(test)]
mod tests;
