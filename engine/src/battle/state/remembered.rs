//! Results that depend on nothing in the battle. Haste makes the same of one speed for any unit in any battle, so a
//! thread works that out once.

use hashbrown::HashMap;

use super::{super::Runner, Extent, Reach};
use crate::ids::{HookId, UnitId};

/// The most results that a thread keeps for one set of rules.
const MOST: usize = 20_000;

/// The bits of the number asked about; then the hook, a 1, and up to three handlers in the order that they run.
type Question = (u64, u128);

#[derive(Default)]
pub struct Remembered(HashMap<Question, (f64, Extent)>);

impl Runner<'_> {
    /// `None` unless a few of the unit's own handlers hear it, each as its script declares it.
    #[inline(always)]
    fn question(&self, unit: UnitId, hook: HookId, input: f64) -> Option<Question> {
        if self.state.derived.shared_hears.has(hook)
            || !self.takes_shortcuts()
            || self.scratch.session.coverage.is_some()
        {
            return None;
        }
        let mut handlers = 1_u128;
        for listener in self.state.units[unit].derived.listeners.iter().filter(|listener| listener.hook == hook) {
            let instance = &self.state.instances[listener.slot];
            if instance.params.is_some() || !instance.listens() || !instance.is_status() || handlers >> 96 != 0 {
                return None;
            }
            handlers = handlers << 32 | u128::from(listener.program.0);
        }
        Some((input.to_bits(), u128::from(hook.0) << 112 | handlers))
    }

    /// What `ask` gives. It is kept if the handlers only read their params and `input`, and shaped their event.
    #[inline(always)]
    pub fn remembering(&mut self, unit: UnitId, hook: HookId, input: f64, ask: impl FnOnce(&mut Self) -> f64) -> f64 {
        let question = self.question(unit, hook, input);
        if let Some(&(result, extent)) = question.as_ref().and_then(|question| self.scratch.remembered.0.get(question))
            && self.pay_for(extent)
        {
            return result;
        }
        let outer = std::mem::replace(&mut self.scratch.depends_on_battle, false);
        let (result, extent) = self.measure(ask);
        if let Some(question) = question
            && !self.scratch.depends_on_battle
            && extent.reach == Reach::Own
            && self.scratch.remembered.0.len() < MOST
        {
            self.scratch.remembered.0.insert(question, (result, extent));
        }
        self.scratch.depends_on_battle |= outer;
        result
    }
}
