//! Counting steps: each chain has a limit, and an advance an allowance for all its chains.

use super::Play;
use crate::limits;

/// What a turn or a move of the clock takes from the allowance, besides a step for each unit.
const MOVE_STEPS: u64 = 20;
/// What an event that runs no script counts as.
const EVENT_STEPS: u64 = 5;
/// One unit's gain may take this many even shares of a chain's limit.
const GAIN_SHARES: u64 = 4;

/// The steps that a call may still take before it returns to the host.
pub struct Allowance(i64);

impl Default for Allowance {
    fn default() -> Self {
        Self(i64::MAX)
    }
}

impl Allowance {
    #[inline(always)]
    pub fn spend(&mut self, steps: u64) {
        self.0 -= i64::from(u32::try_from(steps).unwrap_or(u32::MAX));
    }
}

impl Play<'_> {
    /// Call it when the number of units has changed.
    pub fn fit_step_limit(&mut self) {
        self.work.step_limit = limits::CHAIN_STEPS + limits::CHAIN_STEPS_A_UNIT * self.state.units.len() as u64;
        self.work.verb_weight = self.work.step_limit.div_ceil(limits::CHAIN_VERB_STEPS);
    }

    /// Each chain has a limit of its own. No handler is running as one begins, so the slots of ended instances can be
    /// reused.
    #[inline(always)]
    pub fn begin_chain(&mut self) {
        if self.work.steps > 0 || !self.work.retired.is_empty() {
            self.close_chain();
        }
    }

    #[inline]
    pub(super) fn close_chain(&mut self) {
        let work = &mut self.work;
        work.allowance.spend(std::mem::take(&mut work.steps));
        work.items_written = 0;
        work.fault_places.clear();
        while let Some(slot) = work.retired.pop() {
            self.state.free_slots.push(slot);
        }
    }

    /// As [`Self::begin_chain`], for a turn or a move of the clock, which take time even if no script runs.
    #[inline(always)]
    pub(super) fn begin_move(&mut self) {
        self.work.allowance.spend(MOVE_STEPS + self.state.units.len() as u64);
        self.begin_chain();
    }

    /// Runs `job` apart from the chain, within one unit's share of its limit. A gain that is kept then costs nothing,
    /// and still no limit can tell.
    #[inline(always)]
    pub(super) fn within_share<T>(&mut self, job: impl FnOnce(&mut Self) -> T) -> T {
        let (steps, limit) = (std::mem::take(&mut self.work.steps), self.work.step_limit);
        self.work.step_limit = limit.min(GAIN_SHARES * limit / self.state.units.len() as u64);
        let result = job(self);
        self.work.allowance.spend(self.work.steps);
        (self.work.steps, self.work.step_limit) = (steps, limit);
        result
    }

    /// From now on the call hands control back once it has taken as many steps as an advance may.
    pub fn limit_call(&mut self) {
        self.work.allowance = Allowance(limits::ADVANCE_STEPS as i64);
    }

    #[inline(always)]
    pub fn is_overdue(&self) -> bool {
        self.work.steps as i64 >= self.work.allowance.0
    }

    #[inline(always)]
    pub fn is_past_step_limit(&self) -> bool {
        self.work.steps > self.work.step_limit
    }

    /// Charges the chain for events that run no script, so that a flood of them ends too. Past the limit, the running
    /// script is stopped.
    pub(super) fn charge_for_events(&mut self, events: usize) {
        self.work.steps = self.work.steps.saturating_add(EVENT_STEPS * self.work.verb_weight * events as u64);
        if self.work.depth > 0 && self.is_past_step_limit() {
            let message = format!("a chain of events took more than {} script steps", self.work.step_limit);
            self.work.refusal = Some(message.into());
        }
    }
}
