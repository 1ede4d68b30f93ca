//! The argument of `--sweep`.

use std::str::FromStr;

use anyhow::Context;
use serde_json::Value as Json;

pub const MOST_VALUES: usize = 1_000;
/// The steps of a range that names no step.
const STEPS: f64 = 10.0;

#[derive(Clone, Debug)]
pub struct Sweep {
    pub path: String,
    /// Numbers in order, or else words as they were given.
    pub values: Vec<Json>,
}

impl Sweep {
    pub fn numbers(&self) -> anyhow::Result<Vec<f64>> {
        self.values.iter().map(|value| value.as_f64().with_context(|| format!("{value} is not a number"))).collect()
    }
}

/// As `--set` takes it.
pub fn shown(value: &Json) -> String {
    value.as_str().map_or_else(|| value.as_f64().unwrap_or_default().to_string(), str::to_owned)
}

pub fn number(text: &str) -> Result<f64, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .ok_or_else(|| format!("`{text}` is not a number"))
}

fn range(from: f64, to: f64, step: Option<f64>) -> Result<Vec<f64>, String> {
    // Most tunable numbers are whole, so whole ends give whole steps.
    let whole = from.fract() == 0.0 && to.fract() == 0.0 && to - from > 1.0;
    let step = step.unwrap_or(if whole { ((to - from) / STEPS).ceil() } else { (to - from) / STEPS });
    if to <= from || step <= 0.0 {
        return Err("the range must rise, by a step above 0".to_owned());
    }
    let steps = ((to - from) / step + 1e-9).min(MOST_VALUES as f64) as usize;
    let along = (0..=steps).map(|index| ((from + index as f64 * step) * 1e9).round() / 1e9);
    Ok(along.chain([to]).collect())
}

impl FromStr for Sweep {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (path, values) = text.rsplit_once('=').ok_or("write PATH=FROM..TO, PATH=FROM..TO:STEP or PATH=A,B,C")?;
        let words: Vec<_> = values.split(',').map(str::trim).collect();
        if words.iter().all(|word| word.starts_with(char::is_alphabetic) && word.parse::<f64>().is_err()) {
            return Ok(Self { path: path.to_owned(), values: words.into_iter().map(Json::from).collect() });
        }
        let mut values = match values.split_once("..") {
            None => values.split(',').map(number).collect::<Result<_, _>>()?,
            Some((from, rest)) => {
                let (to, step) = rest.split_once(':').map_or((rest, None), |(to, step)| (to, Some(step)));
                range(number(from)?, number(to)?, step.map(number).transpose()?)?
            }
        };
        values.sort_by(f64::total_cmp);
        values.dedup();
        if values.len() > MOST_VALUES {
            return Err(format!("a sweep has at most {MOST_VALUES} values"));
        }
        Ok(Self { path: path.to_owned(), values: values.into_iter().map(Json::from).collect() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_include_both_ends_and_keep_decimals_exact() {
        let values = |text: &str| text.parse::<Sweep>().map(|sweep| sweep.numbers().unwrap());
        assert_eq!(values("x=0.1..0.3:0.1"), Ok(vec![0.1, 0.2, 0.3]));
        assert_eq!(values("x=-2..2"), Ok(vec![-2.0, -1.0, 0.0, 1.0, 2.0]));
        assert_eq!(values("x=0..5:2"), Ok(vec![0.0, 2.0, 4.0, 5.0]));
        assert_eq!(values("x=3,1,2"), Ok(vec![1.0, 2.0, 3.0]));
        for bad in ["x", "x=2..1", "x=1..2:0", "x=0..1:0.00001", "x=nan"] {
            assert!(values(bad).is_err(), "{bad}");
        }
    }
}
