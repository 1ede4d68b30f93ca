//! 95% confidence intervals.

use schemars::JsonSchema;
use serde::Serialize;

const Z: f64 = 1.959_963_984_540_054;

/// A figure with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Estimate {
    /// What was measured.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

/// Four decimals are more than any number of battles can support.
pub fn tidy(figure: f64) -> f64 {
    (figure * 1e4).round() / 1e4 + 0.0
}

/// 0 when there is nothing to divide by.
pub fn ratio(part: f64, whole: f64) -> f64 {
    if whole == 0.0 { 0.0 } else { tidy(part / whole) }
}

impl Estimate {
    fn new(value: f64, centre: f64, margin: f64) -> Self {
        Self { value: tidy(value), low: tidy(centre - margin), high: tidy(centre + margin) }
    }

    /// A share in percent, with Wilson's interval, which stays honest near 0 and 100.
    pub(super) fn percent(hits: u64, trials: u64) -> Option<Self> {
        let (share, n) = (hits as f64 / trials as f64, trials as f64);
        let shrink = 100.0 / (1.0 + Z * Z / n);
        let margin = Z * (share * (1.0 - share) / n + Z * Z / (4.0 * n * n)).sqrt();
        (trials > 0).then(|| Self::new(100.0 * share, (share + Z * Z / (2.0 * n)) * shrink, margin * shrink))
    }

    /// The change in a share over paired trials, in points, with Agresti and Min's interval.
    pub(super) fn paired_points(gained: u64, lost: u64, pairs: u64) -> Option<Self> {
        let (up, down, n) = (gained as f64 + 0.5, lost as f64 + 0.5, pairs as f64 + 2.0);
        let margin = Z * (up + down - (up - down).powi(2) / n).sqrt() / n;
        let found = Self::new(100.0 * (up - down) / pairs as f64, 100.0 * (up - down) / n, 100.0 * margin);
        (pairs > 0).then_some(Self { low: found.low.max(-100.0), high: found.high.min(100.0), ..found })
    }

    /// A mean, from the sum of some whole numbers and of their squares.
    pub(super) fn mean(sum: i128, squares: i128, count: u64) -> Self {
        let (n, scatter) = (count.max(1) as f64, i128::from(count) * squares - sum * sum);
        let variance = scatter as f64 / (n * (n - 1.0).max(1.0));
        Self::new(sum as f64 / n, sum as f64 / n, Z * (variance / n).sqrt())
    }

    /// As [`Self::mean`], for numbers that need not be whole.
    pub(super) fn real_mean(sum: f64, squares: f64, count: u64) -> Option<Self> {
        let (n, mean) = (count as f64, sum / count as f64);
        let variance = (squares - sum * mean).max(0.0) / (n - 1.0).max(1.0);
        (count > 0).then(|| Self::new(mean, mean, Z * (variance / n).sqrt()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded(estimate: Estimate) -> [f64; 3] {
        [estimate.value, estimate.low, estimate.high].map(|figure| (figure * 100.0).round() / 100.0)
    }

    #[test]
    fn intervals_match_values_worked_from_their_formulas() {
        assert_eq!(rounded(Estimate::percent(50, 100).unwrap()), [50.0, 40.38, 59.62]);
        // With no hits the upper end is z² / (n + z²).
        assert_eq!(rounded(Estimate::percent(0, 10).unwrap()), [0.0, 0.0, 27.75]);
        assert_eq!(Estimate::percent(0, 0), None);
        // (20 ± 1.96 x sqrt(41 - 400 / 100)) / 100.
        assert_eq!(rounded(Estimate::paired_points(30, 10, 98).unwrap()), [20.41, 8.08, 31.92]);
        // 1, 2, 3, 4, 5: variance 2.5.
        assert_eq!(rounded(Estimate::mean(15, 55, 5)), [3.0, 1.61, 4.39]);
    }
}
