//! Counting steps: each chain has a limit, and an advance an allowance for all its chains.

use super::Runner;
use crate::limits;

/// What a turn or a move of the clock takes from the allowance, besides a step for each unit.
const MOVE_STEPS: u64 = 20;
/// What an event that runs no script counts as.
const EVENT_STEPS: u64 = 5;
/// One unit's gain may take this many even shares of a chain's limit.
const GAIN_SHARES: u64 = 4;

/// The steps that a call may still take before it returns to the host.
#[derive(Clone, Copy)]
pub struct Allowance(i64);

impl Default for Allowance {
    fn default() -> Self {
        Self(i64::MAX)
    }
}

impl Allowance {
    #[inline]
    pub fn spend(&mut self, steps: u64) {
        self.0 -= i64::from(u32::try_from(steps).unwrap_or(u32::MAX));
    }
}

impl Runner<'_> {
    /// Call it when the number of units has changed.
    pub fn fit_step_limit(&mut self) {
        self.scratch.step_limit = limits::CHAIN_STEPS + limits::CHAIN_STEPS_A_UNIT * self.state.units.len() as u64;
        self.scratch.verb_weight = self.scratch.step_limit.div_ceil(limits::CHAIN_VERB_STEPS);
    }

    /// Each chain has a limit of its own. No handler is running as one begins, so the slots of ended instances can be
    /// reused.
    #[inline]
    pub fn begin_chain(&mut self) {
        if self.scratch.steps > 0 || !self.scratch.retired.is_empty() {
            self.close_chain();
        }
    }

    #[inline]
    pub(super) fn close_chain(&mut self) {
        let scratch = &mut self.scratch;
        scratch.allowance.spend(std::mem::take(&mut scratch.steps));
        scratch.items_written = 0;
        scratch.fault_places.clear();
        while let Some(slot) = scratch.retired.pop() {
            self.state.derived.free_slots.push(slot);
        }
    }

    /// As [`Self::begin_chain`], for a turn or a move of the clock, which take time even if no script runs.
    #[inline]
    pub(super) fn begin_move(&mut self) {
        self.scratch.allowance.spend(MOVE_STEPS + self.state.units.len() as u64);
        self.begin_chain();
    }

    /// Runs `job` apart from the chain, within one unit's share of its limit. A gain that is kept then costs nothing,
    /// and still no limit can tell.
    #[inline(always)]
    pub(super) fn within_share<T>(&mut self, job: impl FnOnce(&mut Self) -> T) -> T {
        let (steps, limit) = (std::mem::take(&mut self.scratch.steps), self.scratch.step_limit);
        self.scratch.step_limit = limit.min(GAIN_SHARES * limit / self.state.units.len() as u64);
        let result = job(self);
        self.scratch.allowance.spend(self.scratch.steps);
        (self.scratch.steps, self.scratch.step_limit) = (steps, limit);
        result
    }

    /// From now on the call hands control back once it has taken as many steps as an advance may.
    pub fn limit_call(&mut self) {
        self.limit_steps(limits::ADVANCE_STEPS);
    }

    pub(super) fn limit_steps(&mut self, steps: u64) {
        self.scratch.allowance = Allowance(steps as i64);
    }

    /// Of the `allowed` that were last set.
    pub(super) fn steps_taken(&self, allowed: u64) -> u64 {
        allowed.saturating_add_signed(-self.scratch.allowance.0)
    }

    #[inline]
    pub fn is_overdue(&self) -> bool {
        self.scratch.steps as i64 >= self.scratch.allowance.0
    }

    #[inline]
    pub fn is_past_step_limit(&self) -> bool {
        self.scratch.steps > self.scratch.step_limit
    }

    /// Charges the chain for events that run no script, so that a flood of them ends too. Past the limit, the running
    /// script is stopped.
    pub(super) fn charge_for_events(&mut self, events: usize) {
        self.scratch.steps = self.scratch.steps.saturating_add(EVENT_STEPS * self.scratch.verb_weight * events as u64);
        if self.scratch.depth > 0 && self.is_past_step_limit() {
            let message = format!("a chain of events took more than {} script steps", self.scratch.step_limit);
            self.scratch.refusal = Some(message.into());
        }
    }
}
