//! Named dice. Ranges are sampled here from the generator's raw output, so no library update can change a replay.

mod trial;

use rand_pcg::rand_core::Rng;
use serde_json::Value as Json;
pub use trial::{Die, Loading, Mark, Trial};

use super::{Dice, Runner, Why};
use crate::log::Operation;

/// The largest fraction that the real dice give.
const HIGHEST: f64 = u32::MAX as f64 / (u32::MAX as f64 + 1.0);

/// Stands in for the dice: neutral results, except where a roll is forced by name or a trial decides them all.
#[derive(Clone, Debug, Default)]
pub struct Luck {
    /// Results to use, oldest first. Each is taken out when used.
    pub forced: Vec<(String, Json)>,
    pub trial: Option<Box<Trial>>,
}

impl Luck {
    /// Takes the oldest forced result of this name, if `read` accepts it.
    #[cold]
    fn take<T>(&mut self, name: &str, read: impl FnOnce(&Json) -> Option<T>) -> Option<T> {
        let index = self.forced.iter().position(|(forced, _)| forced == name)?;
        let result = read(&self.forced[index].1)?;
        self.forced.remove(index);
        Some(result)
    }
}

impl Dice {
    /// In `0.0..1.0`.
    #[inline]
    fn fraction(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / (f64::from(u32::MAX) + 1.0)
    }
}

impl Runner<'_> {
    /// Whether a chance in percent comes up. Certainties roll nothing. `neutral` is the result under neutral luck.
    #[inline(always)]
    pub fn chance(&mut self, name: &str, percent: f64, neutral: bool, why: &mut Why) -> bool {
        if percent >= 100.0 || percent <= 0.0 {
            return percent > 0.0;
        }
        self.roll_chance(name, percent, neutral, why)
    }

    fn roll_chance(&mut self, name: &str, percent: f64, neutral: bool, why: &mut Why) -> bool {
        let typical = |success| if success { 0.0 } else { 99.999 };
        let rolled = match &mut self.scratch.session.luck {
            None => self.state.dice.fraction() * 100.0,
            Some(luck) if luck.trial.is_some() => {
                let comes_up = self.throw(name, Die::Chance(percent / 100.0)) < percent / 100.0;
                if comes_up { typical(true) } else { percent.max(typical(false)) }
            }
            Some(luck) => {
                let read = |forced: &Json| forced.as_bool().map(typical).or_else(|| Some(forced.as_f64()? - 1.0));
                luck.take(name, read).unwrap_or(typical(neutral))
            }
        };
        why.step(Operation::Roll, rolled.floor() + 1.0, percent, || name.to_owned());
        rolled < percent
    }

    /// A factor within `spread` of 1.
    #[inline]
    pub fn variance(&mut self, spread: f64) -> f64 {
        match &mut self.scratch.session.luck {
            None => 1.0 - spread + 2.0 * spread * self.state.dice.fraction(),
            Some(_) => self.unrolled_variance(spread),
        }
    }

    #[cold]
    fn unrolled_variance(&mut self, spread: f64) -> f64 {
        match self.scratch.session.luck.as_mut().filter(|luck| luck.trial.is_none()) {
            Some(luck) => luck.take("variance", Json::as_f64).unwrap_or(1.0),
            None => 1.0 + spread * (2.0 * self.throw("variance", Die::Variance).min(HIGHEST) - 1.0),
        }
    }

    /// A whole number in `low..=high`; the middle one under neutral luck.
    pub fn roll(&mut self, name: &str, low: i64, high: i64) -> i64 {
        match &mut self.scratch.session.luck {
            None => low + ((u128::from(self.state.dice.0.next_u64()) * (high - low + 1) as u128) >> 64) as i64,
            Some(luck) if luck.trial.is_some() => {
                low + self.throw_face(name, Die::Roll((high - low + 1) as u64)) as i64
            }
            Some(luck) => {
                let read = |forced: &Json| forced.as_i64().filter(|result| (low..=high).contains(result));
                luck.take(name, read).unwrap_or((low + high).div_euclid(2))
            }
        }
    }

    /// The sum of some dice. Under neutral luck it is the middle total, and a scenario forces the total.
    pub fn throw_dice(&mut self, name: &str, count: i64, sides: i64) -> i64 {
        if self.scratch.session.luck.as_ref().is_some_and(|luck| luck.trial.is_none()) {
            return self.roll(name, count, count * sides);
        }
        (0..count).map(|_| self.roll(name, 1, sides)).sum()
    }

    /// An index below `count`, which is at least 1. A forced result names its choice by `label`.
    #[inline(always)]
    pub fn pick(&mut self, name: &str, count: usize, label: impl Fn(&Self, usize) -> Json) -> usize {
        if self.scratch.session.luck.is_some() {
            return self.unrolled_pick(name, count, &label);
        }
        ((u64::from(self.state.dice.0.next_u32()) * count as u64) >> 32) as usize
    }

    /// An index into `weights`, whose sum is `total`; the heaviest under neutral luck.
    #[inline(always)]
    pub fn pick_weighted<T>(
        &mut self,
        name: &str,
        weights: &[(T, f64)],
        total: f64,
        label: impl Fn(&Self, usize) -> Json,
    ) -> usize {
        if self.scratch.session.luck.is_some() {
            let heaviest = (0..weights.len()).min_by(|&a, &b| weights[b].1.total_cmp(&weights[a].1));
            return self.forced_pick(name, weights.len(), &label).or(heaviest).unwrap_or(0);
        }
        let mut rolled = self.state.dice.fraction() * total;
        let reached = |(_, weight): &(T, f64)| {
            rolled -= weight;
            rolled < 0.0
        };
        weights.iter().position(reached).unwrap_or(weights.len() - 1)
    }

    #[cold]
    fn unrolled_pick(&mut self, name: &str, count: usize, label: &dyn Fn(&Self, usize) -> Json) -> usize {
        match self.trial() {
            Some(_) => self.throw_face(name, Die::Pick(count as u64)) as usize,
            None => self.forced_pick(name, count, label).unwrap_or(0),
        }
    }

    #[cold]
    pub(super) fn forced_pick(
        &mut self,
        name: &str,
        count: usize,
        label: &dyn Fn(&Self, usize) -> Json,
    ) -> Option<usize> {
        self.scratch.session.luck.as_ref()?;
        let labels: Vec<Json> = (0..count).map(|index| label(self, index)).collect();
        self.scratch.session.luck.as_mut()?.take(name, |forced| labels.iter().position(|label| label == forced))
    }
}
