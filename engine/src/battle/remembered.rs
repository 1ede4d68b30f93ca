//! Results that depend on nothing in the battle. Haste makes the same of one speed for any unit in any battle, so a
//! thread works that out once.

use hashbrown::HashMap;

use super::{Play, Reach};
use crate::ids::{HookId, ProgramId, UnitId};

/// The most results that a thread keeps for one set of rules.
const MOST: usize = 20_000;

/// A hook, the bits of the number that it is asked about, and its handlers, oldest first.
type Question = (HookId, u64, [Option<ProgramId>; 3]);

#[derive(Default)]
pub struct Remembered(HashMap<Question, f64>);

impl Play<'_> {
    /// `None` unless a few of the unit's own handlers hear it, each as its script declares it.
    #[inline(always)]
    fn question(&self, unit: UnitId, hook: HookId, input: f64) -> Option<Question> {
        if self.state.shared_hears.has(hook) || self.work.session.interpret_only {
            return None;
        }
        let (mut handlers, mut count, mut oldest) = ([None; 3], 0, 0);
        for listener in self.state.units[unit].listeners.iter().filter(|listener| listener.hook == hook) {
            let instance = &self.state.instances[listener.slot];
            if instance.params.is_some() || !instance.listens() || !instance.is_status() || instance.serial < oldest {
                return None;
            }
            *handlers.get_mut(count)? = Some(listener.program);
            (count, oldest) = (count + 1, instance.serial);
        }
        Some((hook, input.to_bits(), handlers))
    }

    /// What `ask` gives. It is kept if the handlers only read their params and `input`, and shaped their event.
    #[inline(always)]
    pub(super) fn remembering(
        &mut self,
        unit: UnitId,
        hook: HookId,
        input: f64,
        ask: impl FnOnce(&mut Self) -> f64,
    ) -> f64 {
        let question = self.question(unit, hook, input);
        if let Some(&result) = question.as_ref().and_then(|question| self.work.remembered.0.get(question)) {
            return result;
        }
        let outer = std::mem::replace(&mut self.work.particular, false);
        let (result, reach) = self.measure(ask);
        if let Some(question) = question
            && !self.work.particular
            && reach == Reach::Own
            && self.work.remembered.0.len() < MOST
        {
            self.work.remembered.0.insert(question, result);
        }
        self.work.particular |= outer;
        result
    }
}
