//! One kind of number: real division, rounding as on paper, and the same results on every platform.
//! Rhai has two, so a number that is whole on paper is always held as an integer, wherever it came from.

use std::cmp::Ordering;

use Scalar::{Fraction, Truth, Whole};

use crate::number;

pub struct NumberFunction {
    pub signature: &'static str,
    pub doc: &'static str,
    pub example: &'static str,
    /// What the example comes to.
    pub value: &'static str,
}

const fn function(
    signature: &'static str,
    doc: &'static str,
    example: &'static str,
    value: &'static str,
) -> NumberFunction {
    NumberFunction { signature, doc, example, value }
}

/// For the reference page and editors.
pub const NUMBER_FUNCTIONS: &[NumberFunction] = &[
    function("floor(x)", "Rounds down, as on paper.", "floor(100 * 0.29)", "29"),
    function("ceil(x)", "Rounds up, as on paper.", "ceil(100 * 0.07)", "7"),
    function("round(x)", "Rounds to the nearest whole number.", "round(2.5)", "3"),
    function("min(a, b)", "The smaller.", "min(3, 1.5)", "1.5"),
    function("max(a, b)", "The larger.", "max(1, -4)", "1"),
    function("clamp(x, low, high)", "The nearest value from `low` to `high`.", "clamp(9, -6, 6)", "6"),
    function("abs(x)", "Drops the sign.", "abs(-2)", "2"),
    function("sign(x)", "-1, 0 or 1.", "sign(-7)", "-1"),
    function("to_int(x)", "Drops the fraction, towards zero.", "to_int(-90 * 0.7)", "-63"),
    function("to_float(x)", "The same number: whole and fractional ones mix freely.", "to_float(7) / 2", "3.5"),
    function("sqrt(x)", "The square root.", "sqrt(16)", "4"),
    function("exp(x)", "e to this power.", "exp(0)", "1"),
    function("ln(x)", "The natural logarithm.", "ln(1)", "0"),
    function("sin(x)", "The sine of an angle in radians.", "sin(0)", "0"),
    function("cos(x)", "The cosine of an angle in radians.", "cos(0)", "1"),
];

/// What an operation takes and gives. Only a comparison gives a truth, and nothing takes one.
#[derive(Clone, Copy)]
pub enum Scalar {
    Whole(i64),
    Fraction(f64),
    Truth(bool),
}

pub type Computed = Result<Scalar, Undefined>;

/// Why an operation has no result.
#[derive(Clone, Copy)]
pub enum Undefined {
    NotFinite,
    DivisionByZero,
    Inexact,
}

impl Undefined {
    pub fn message(self) -> &'static str {
        match self {
            Self::NotFinite => "the result is not a finite number",
            Self::DivisionByZero => "division by zero",
            Self::Inexact => "this number is too large to have an exact remainder",
        }
    }
}

/// Operands past an operation's arity mean nothing.
pub type Operands = [Scalar; 3];

/// An operator or function of numbers. Rhai and a replay both call it.
pub struct Operation {
    pub name: &'static str,
    pub arity: usize,
    pub apply: fn(&Operands) -> Computed,
}

const fn operation(name: &'static str, arity: usize, apply: fn(&Operands) -> Computed) -> Operation {
    Operation { name, arity, apply }
}

/// The operators that also assign, as `+=` does.
pub const ASSIGNING: [&str; 6] = ["+", "-", "*", "/", "%", "**"];

pub const OPERATIONS: &[Operation] = &[
    operation("+", 2, |&[a, b, _]| exact(a, b, i64::checked_add, sum)),
    operation("-", 2, |&[a, b, _]| exact(a, b, i64::checked_sub, |a, b| sum(a, -b))),
    operation("*", 2, |&[a, b, _]| exact(a, b, i64::checked_mul, |a, b| a * b)),
    operation("/", 2, |&[a, b, _]| narrow(a.real() / divisor(b)?.real())),
    operation("%", 2, |&[a, b, _]| remainder(a, divisor(b)?)),
    operation("**", 2, |&[a, b, _]| narrow(libm::pow(a.real(), b.real()))),
    operation("-", 1, |&[x, ..]| exact(x, x, |x, _| x.checked_neg(), |x, _| -x)),
    operation("==", 2, |&[a, b, _]| compare(a, b, Ordering::is_eq)),
    operation("!=", 2, |&[a, b, _]| compare(a, b, Ordering::is_ne)),
    operation("<", 2, |&[a, b, _]| compare(a, b, Ordering::is_lt)),
    operation("<=", 2, |&[a, b, _]| compare(a, b, Ordering::is_le)),
    operation(">", 2, |&[a, b, _]| compare(a, b, Ordering::is_gt)),
    operation(">=", 2, |&[a, b, _]| compare(a, b, Ordering::is_ge)),
    operation("floor", 1, |&[x, ..]| rounded(x, number::floor)),
    operation("ceil", 1, |&[x, ..]| rounded(x, number::ceil)),
    operation("round", 1, |&[x, ..]| rounded(x, number::round)),
    operation("min", 2, |&[a, b, _]| narrow(a.real().min(b.real()))),
    operation("max", 2, |&[a, b, _]| narrow(a.real().max(b.real()))),
    operation("clamp", 3, |&[x, low, high]| narrow(x.real().max(low.real()).min(high.real()))),
    operation("abs", 1, |&[x, ..]| exact(x, x, |x, _| x.checked_abs(), |x, _| x.abs())),
    operation("sign", 1, |&[x, ..]| Ok(Whole(number::compare(x.real(), 0.0) as i64))),
    operation("to_int", 1, |&[x, ..]| rounded(x, |x| if x < 0.0 { number::ceil(x) } else { number::floor(x) })),
    operation("to_float", 1, |&[x, ..]| Ok(x)),
    operation("sqrt", 1, |&[x, ..]| narrow(libm::sqrt(x.real()))),
    operation("exp", 1, |&[x, ..]| narrow(libm::exp(x.real()))),
    operation("ln", 1, |&[x, ..]| narrow(libm::log(x.real()))),
    operation("sin", 1, |&[x, ..]| narrow(libm::sin(x.real()))),
    operation("cos", 1, |&[x, ..]| narrow(libm::cos(x.real()))),
];

impl Scalar {
    /// Whole if it is so on paper.
    #[inline]
    pub fn of(x: f64) -> Self {
        number::as_whole(x).map_or(Fraction(x), Whole)
    }

    #[inline(always)]
    pub fn real(self) -> f64 {
        match self {
            Whole(whole) => whole as f64,
            Fraction(number) => number,
            Truth(flag) => flag.into(),
        }
    }
}

/// Whole numbers are exact for as long as they fit.
#[inline]
fn exact(a: Scalar, b: Scalar, wholes: fn(i64, i64) -> Option<i64>, fractions: fn(f64, f64) -> f64) -> Computed {
    match (a, b) {
        (Whole(a), Whole(b)) if let Some(result) = wholes(a, b) => Ok(Whole(result)),
        _ => narrow(fractions(a.real(), b.real())),
    }
}

/// What is left of two terms that cancel on paper is only their rounding.
#[inline]
fn sum(a: f64, b: f64) -> f64 {
    if (a + b).abs() <= 1e-9 * a.abs().min(1.0) { 0.0 } else { a + b }
}

/// It has the sign of `a`.
#[inline(always)]
fn remainder(a: Scalar, b: Scalar) -> Computed {
    match (a, b) {
        (Whole(a), Whole(b)) => Ok(Whole(a.wrapping_rem(b))),
        _ if a.real().abs() >= number::EXACT => Err(Undefined::Inexact),
        _ => {
            let (rest, divisor) = (a.real() % b.real(), b.real().abs());
            let divides = [0.0, divisor].into_iter().any(|edge| number::compare(rest.abs(), edge).is_eq());
            narrow(if divides { 0.0 } else { rest })
        }
    }
}

#[inline]
fn compare(a: Scalar, b: Scalar, holds: fn(Ordering) -> bool) -> Computed {
    Ok(Truth(holds(order(a, b))))
}

/// The one order of numbers, for operators, `switch`, ranges and sorting.
#[inline]
pub fn order(a: Scalar, b: Scalar) -> Ordering {
    match (a, b) {
        (Whole(a), Whole(b)) => a.cmp(&b),
        _ => number::compare(a.real(), b.real()),
    }
}

#[inline]
fn narrow(x: f64) -> Computed {
    if x.is_finite() { Ok(Scalar::of(x)) } else { Err(Undefined::NotFinite) }
}

#[inline]
fn divisor(x: Scalar) -> Computed {
    if x.real() == 0.0 { Err(Undefined::DivisionByZero) } else { Ok(x) }
}

#[inline]
fn rounded(x: Scalar, round: fn(f64) -> i64) -> Computed {
    match x {
        Fraction(x) if x.abs() < number::EXACT => Ok(Whole(round(x))),
        _ => Ok(x),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_behave_as_on_paper() {
        let engine = crate::script::sandbox::engine();
        let documented = super::NUMBER_FUNCTIONS.iter().map(|function| (function.example, function.value));
        for (source, expected) in documented.chain([
            ("7 / 2", "3.5"),
            ("8 / 2", "4"),
            ("let x = 7; x /= 2; x", "3.5"),
            ("let x = 7; x *= 0.5; x", "3.5"),
            ("let x = 1; x += 0.5; x", "1.5"),
            ("floor(90 * 0.7)", "63"),
            ("floor(5)", "5"),
            ("90 * 0.7 >= 63", "true"),
            ("2 ** -1", "0.5"),
            ("max(1, 0.5)", "1"),
        ]) {
            assert_eq!(engine.eval::<rhai::Dynamic>(source).unwrap().to_string(), expected, "{source}");
        }
    }
}
