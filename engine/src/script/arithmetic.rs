//! One rule for numbers: real division, rounding as on paper, and the same results on every platform.

use std::cmp::Ordering;

use rhai::{Dynamic, Engine, EvalAltResult};

use crate::number;

type Outcome<T = Dynamic> = Result<T, Box<EvalAltResult>>;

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

/// Each operator, and the orderings that make it true.
pub const COMPARISONS: [(&str, Holds); 6] = [
    ("==", Ordering::is_eq),
    ("!=", Ordering::is_ne),
    ("<", Ordering::is_lt),
    ("<=", Ordering::is_le),
    (">", Ordering::is_gt),
    (">=", Ordering::is_ge),
];
pub type Holds = fn(Ordering) -> bool;

const NOT_FINITE: &str = "the result is not a finite number";

/// Orders two numbers of which at least one is fractional.
#[inline]
pub fn compare(a: f64, b: f64) -> Result<Ordering, &'static str> {
    if (a + b).is_finite() { Ok(number::compare(a, b)) } else { Err(NOT_FINITE) }
}

/// A whole number when exact.
fn narrow(x: f64) -> Outcome {
    if !x.is_finite() {
        return Err(NOT_FINITE.into());
    }
    let whole = x as i64;
    Ok(if whole as f64 == x && whole.unsigned_abs() < 1 << 53 { whole.into() } else { x.into() })
}

fn widen(value: &Dynamic) -> Outcome<f64> {
    let number = value.as_int().map(|whole| whole as f64).or_else(|_| value.as_float());
    number.map_err(|kind| format!("expected a number, found {kind}").into())
}

fn divide(a: f64, b: f64) -> Outcome {
    if b == 0.0 { Err("division by zero".into()) } else { narrow(a / b) }
}

/// Registers `f` for whole and fractional numbers in both places.
fn binary(engine: &mut Engine, name: &str, f: impl Fn(f64, f64) -> Outcome + Copy + Send + Sync + 'static) {
    engine.register_fn(name, move |a: i64, b: i64| f(a as f64, b as f64));
    fractional(engine, name, f);
}

fn fractional(engine: &mut Engine, name: &str, f: impl Fn(f64, f64) -> Outcome + Copy + Send + Sync + 'static) {
    engine.register_fn(name, move |a: i64, b: f64| f(a as f64, b));
    engine.register_fn(name, move |a: f64, b: i64| f(a, b as f64));
    engine.register_fn(name, move |a: f64, b: f64| f(a, b));
}

fn unary(engine: &mut Engine, name: &str, f: fn(f64) -> f64) {
    let finite = move |x: f64| narrow(x).and_then(|_| narrow(f(x)));
    engine.register_fn(name, move |x: i64| finite(x as f64));
    engine.register_fn(name, finite);
}

pub fn register(engine: &mut Engine) {
    binary(engine, "/", divide);
    binary(engine, "**", |a, b| narrow(libm::pow(a, b)));
    binary(engine, "min", |a, b| narrow(a.min(b)));
    binary(engine, "max", |a, b| narrow(a.max(b)));
    for (name, holds) in COMPARISONS {
        fractional(engine, name, move |a, b| Ok(holds(compare(a, b)?).into()));
    }
    unary(engine, "floor", |x| number::floor(x) as f64);
    unary(engine, "ceil", |x| number::ceil(x) as f64);
    unary(engine, "round", |x| number::round(x) as f64);
    unary(engine, "to_int", |x| if x < 0.0 { number::ceil(x) } else { number::floor(x) } as f64);
    unary(engine, "to_float", |x| x);
    unary(engine, "sqrt", libm::sqrt);
    unary(engine, "exp", libm::exp);
    unary(engine, "ln", libm::log);
    unary(engine, "sin", libm::sin);
    unary(engine, "cos", libm::cos);
    engine.register_fn("clamp", |x: Dynamic, low: Dynamic, high: Dynamic| {
        narrow(widen(&x)?.max(widen(&low)?).min(widen(&high)?))
    });
    register_assignment(engine, "/=", divide);
    register_assignment(engine, "**=", |a, b| narrow(libm::pow(a, b)));
}

/// A typed `&mut i64` could not become a fraction, so these take the variable itself.
fn register_assignment(engine: &mut Engine, name: &str, f: fn(f64, f64) -> Outcome) {
    let types = [std::any::TypeId::of::<i64>(), std::any::TypeId::of::<f64>()];
    for left in types {
        for right in types {
            engine.register_raw_fn(name, [left, right], move |_, arguments| {
                *arguments[0] = f(widen(arguments[0])?, widen(arguments[1])?)?;
                Ok(())
            });
        }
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
