//! Counting steps: each chain has a limit, and an advance an allowance for all its chains.

use super::Play;
use crate::limits;

/// What any chain takes from the allowance, besides a step for each unit.
const CHAIN_PRICE: u64 = 10;

/// The steps that a call may still take before it returns to the host.
pub struct Allowance(u64);

impl Default for Allowance {
    fn default() -> Self {
        Self(u64::MAX)
    }
}

impl Allowance {
    pub fn spend(&mut self, steps: u64) {
        self.0 = self.0.saturating_sub(steps);
    }
}

impl Play<'_> {
    /// Call it when the number of units has changed.
    pub fn fit_step_limit(&mut self) {
        self.work.step_limit = limits::CHAIN_STEPS + limits::CHAIN_STEPS_A_UNIT * self.state.units.len() as u64;
        self.work.event_price = self.work.step_limit / limits::CHAIN_EVENTS;
    }

    /// Each chain has a limit of its own. No handler is running as one begins, so the slots of ended instances can be
    /// reused.
    #[inline(always)]
    pub fn begin_chain(&mut self) {
        let work = &mut self.work;
        work.allowance.spend(work.steps.min(work.step_limit) + CHAIN_PRICE + self.state.units.len() as u64);
        (work.steps, work.items_written) = (0, 0);
        work.fault_places.clear();
        while let Some(slot) = work.retired.pop() {
            self.state.free_slots.push(slot);
        }
    }

    /// From now on the call hands control back once it has taken as many steps as an advance may.
    pub fn limit_call(&mut self) {
        self.work.allowance = Allowance(limits::ADVANCE_STEPS);
    }

    #[inline(always)]
    pub fn is_overdue(&self) -> bool {
        self.work.steps.min(self.work.step_limit) >= self.work.allowance.0
    }

    #[inline(always)]
    pub fn is_past_step_limit(&self) -> bool {
        self.work.steps > self.work.step_limit
    }

    /// Charges the chain for events, or for that many events' worth of data, so that a flood of them ends. Past the
    /// limit, the running script is stopped.
    pub fn charge_for_events(&mut self, events: usize) {
        self.work.steps = self.work.steps.saturating_add(self.work.event_price * events as u64);
        if self.work.depth > 0 && self.is_past_step_limit() {
            let message = format!("a chain of events took more than {} script steps", self.work.step_limit);
            self.work.refusal = Some(message.into());
        }
    }
}
