//! Rounding that treats decimal fractions as on paper: 90 x 0.7 is 63, although the nearest double is just below.

use crate::spec::{Rounding, StatRounding};

/// The largest amount, stat or pool. Sums of such numbers stay exact in a double.
pub const LARGEST: i64 = 1_000_000_000_000;

/// Whether a script may give the battle this number.
#[inline]
pub fn is_allowed(x: f64) -> bool {
    x.abs() <= LARGEST as f64
}

/// More than the error of a few operations on `x`, and less than any fraction that a designer means.
#[inline]
fn slack(x: f64) -> f64 {
    1e-9 + x.abs() * 1e-15
}

/// The greatest whole number not above `x`.
#[inline]
pub fn floor(x: f64) -> i64 {
    // Without SSE 4.1, `f64::floor` is a function call.
    let nudged = x + slack(x);
    let truncated = nudged as i64;
    truncated.saturating_sub(i64::from(truncated as f64 > nudged))
}

/// The least whole number not below `x`.
#[inline]
pub fn ceil(x: f64) -> i64 {
    floor(-x).saturating_neg()
}

/// The nearest whole number; halves go away from zero.
#[inline]
pub fn round(x: f64) -> i64 {
    if x < 0.0 { ceil(x - 0.5) } else { floor(x + 0.5) }
}

/// Past this a double cannot hold every whole number.
pub const EXACT: f64 = (1_u64 << 53) as f64;

/// The whole number that `x` is on paper, if any. A tiny number is not 0: it may yet be multiplied by a large one.
#[inline]
pub fn as_whole(x: f64) -> Option<i64> {
    let whole = if x as i64 as f64 == x { x as i64 } else { (x + 0.5_f64.copysign(x)) as i64 };
    ((whole as f64 - x).abs() <= slack(x) && x.abs() < EXACT && (whole != 0 || x == 0.0)).then_some(whole)
}

/// Orders two numbers, counting those that are equal on paper as equal.
pub fn compare(a: f64, b: f64) -> std::cmp::Ordering {
    if (a - b).abs() <= slack(a) { std::cmp::Ordering::Equal } else { a.total_cmp(&b) }
}

/// A number for people: no exponent, no trailing zeros, at most four decimals.
pub fn show(x: f64) -> String {
    show_to(x, 4)
}

/// As [`show`], with every decimal that [`compare`] looks at.
pub fn show_fully(x: f64) -> String {
    show_to(x, 9)
}

fn show_to(x: f64, decimals: usize) -> String {
    let text = format!("{x:.decimals$}");
    match text.trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".to_owned(),
        trimmed => trimmed.to_owned(),
    }
}

impl StatRounding {
    #[inline]
    pub fn apply(self, x: f64) -> f64 {
        match self {
            Self::Down => floor(x) as f64,
            Self::Nearest => round(x) as f64,
            Self::Up => ceil(x) as f64,
            Self::None => x,
        }
    }
}

impl Rounding {
    /// Rounds an amount, which is never negative.
    #[inline]
    pub fn apply(self, x: f64) -> i64 {
        match self {
            Self::Down => (x + slack(x)) as i64,
            Self::Nearest => round(x),
            Self::Up => ceil(x),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_percentage_rounds_as_integer_arithmetic_does() {
        for base in (-300..1000_i64).chain([123_456_789_000, LARGEST]) {
            for percent in 0..=200 {
                let (product, exact) = (base as f64 * (percent as f64 / 100.0), base * percent);
                assert_eq!(floor(product), exact.div_euclid(100), "{base} x {percent}%");
                assert_eq!(ceil(product), (exact + 99).div_euclid(100), "{base} x {percent}%");
                assert_eq!(round(product), exact.signum() * ((exact.abs() + 50) / 100), "{base} x {percent}%");
            }
        }
    }
}
