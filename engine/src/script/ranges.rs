//! Ranges with a fraction in them. Rhai's own take whole numbers only.

use std::ops::{Range, RangeInclusive};

use rhai::{Dynamic, Engine, EvalAltResult};

use super::arithmetic::Scalar;
use crate::number;

/// What `a..b`, `a..=b` and `range` give. A loop over it counts from its start for as long as that is within it.
#[derive(Clone, Copy)]
struct Interval {
    start: f64,
    end: f64,
    has_end: bool,
    step: f64,
}

impl Interval {
    fn new(start: f64, end: f64, has_end: bool) -> Self {
        Self { start, end, has_end, step: 1.0 }
    }

    fn stepped(start: f64, end: f64, step: f64) -> Result<Self, Box<EvalAltResult>> {
        if step == 0.0 {
            Err("a range's step cannot be 0".into())
        } else {
            Ok(Self { start, end, has_end: false, step })
        }
    }

    fn contains(self, x: f64) -> bool {
        let forwards = |a: f64, b: f64| number::compare(a * self.step.signum(), b * self.step.signum());
        forwards(self.start, x).is_le()
            && (forwards(x, self.end).is_lt() || self.has_end && forwards(x, self.end).is_eq())
    }
}

impl IntoIterator for Interval {
    type Item = Dynamic;
    type IntoIter = Box<dyn Iterator<Item = Dynamic>>;

    fn into_iter(self) -> Self::IntoIter {
        let values = (0_i64..).map(move |count| self.start + count as f64 * self.step);
        let values = values.take_while(move |&x| self.contains(x));
        Box::new(values.map(|x| Scalar::of(if number::compare(x, 0.0).is_eq() { 0.0 } else { x }).into()))
    }
}

pub fn register(engine: &mut Engine) {
    engine.register_type_with_name::<Interval>("range").register_iterator::<Interval>();
    macro_rules! for_bounds {
        ($($start:ty, $end:ty;)*) => {$(
            engine.register_fn("..", |start: $start, end: $end| Interval::new(start as f64, end as f64, false));
            engine.register_fn("..=", |start: $start, end: $end| Interval::new(start as f64, end as f64, true));
            engine.register_fn("range", |start: $start, end: $end| Interval::new(start as f64, end as f64, false));
            for_steps!($start, $end, i64);
            for_steps!($start, $end, f64);
        )*};
    }
    macro_rules! for_steps {
        ($start:ty, $end:ty, $step:ty) => {
            engine.register_fn("range", |start: $start, end: $end, step: $step| {
                Interval::stepped(start as f64, end as f64, step as f64)
            })
        };
    }
    for_bounds!(i64, f64; f64, i64; f64, f64;);
    for_steps!(i64, i64, f64);
    engine
        .register_fn("range", |of: Range<i64>, step: f64| Interval::stepped(of.start as f64, of.end as f64, step))
        .register_fn("contains", |interval: Interval, x: f64| interval.contains(x))
        .register_fn("contains", |interval: Interval, x: i64| interval.contains(x as f64))
        .register_fn("contains", |of: Range<i64>, x: f64| {
            Interval::new(of.start as f64, of.end as f64, false).contains(x)
        })
        .register_fn("contains", |of: RangeInclusive<i64>, x: f64| {
            Interval::new(*of.start() as f64, *of.end() as f64, true).contains(x)
        });
}
