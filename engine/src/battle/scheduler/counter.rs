//! The counter: each tick, the units whose counters are full act, fullest first.

use crate::{
    battle::{Horizon, Progress, Runner, Unit},
    hook::Hook,
    ids::UnitId,
};

/// Ticks without a turn, after which working out a jump is cheaper than ticking on.
const TICKS_BEFORE_JUMP: i64 = 10;

impl Runner<'_> {
    pub(super) fn next_by_counter(&mut self, horizon: Horizon) -> Progress {
        let threshold = self.rules.scheduler.threshold;
        loop {
            while let Some(id) = self.state.ready.pop() {
                let unit = &self.state.units[id];
                if unit.alive() && !unit.inactive && self.passes_check(id, unit.counter() >= threshold) {
                    self.begin_turn(id, false);
                    return Progress::Moved;
                }
                if self.interrupted() || self.is_overdue() {
                    return Progress::Moved;
                }
            }
            let limit = match self.time_allowed(horizon) {
                Ok(limit) => limit,
                Err(progress) => return progress,
            };
            let idle = self.state.time - self.state.idle_since;
            self.pass_time(if idle < TICKS_BEFORE_JUMP { 1 } else { self.quiet_span(limit) });
            self.list_ready();
            self.draw_ties(Unit::counter);
            if self.interrupted() || self.is_overdue() {
                return Progress::Moved;
            }
        }
    }

    /// Sorted once a tick, so each unit has at most one turn in it.
    #[inline(always)]
    fn list_ready(&mut self) {
        let threshold = self.rules.scheduler.threshold;
        if self.state.units.len() > u64::BITS as usize || self.state.derived.heard.has(Hook::EarlyTurnCheck.id()) {
            return self.list_ready_or_early(threshold);
        }
        // Who is full is close to random, so it is gathered as bits, without a branch for each unit.
        let units = self.state.units.iter().rev();
        let mut full = units.fold(0_u64, |bits, unit| 2 * bits + u64::from(unit.counter() >= threshold));
        while full != 0 {
            self.queue_up(UnitId(full.trailing_zeros() as u16));
            full &= full - 1;
        }
    }

    #[inline(never)]
    fn list_ready_or_early(&mut self, threshold: i64) {
        for id in self.state.unit_ids() {
            if self.state.units[id].counter() >= threshold || self.hears(id, Hook::EarlyTurnCheck) {
                self.queue_up(id);
            }
        }
    }

    /// The fullest goes last in the list, to be taken first; of equals, the first to queue.
    #[inline(always)]
    fn queue_up(&mut self, id: UnitId) {
        let (units, ready) = (&self.state.units, &mut self.state.ready);
        if units[id].alive() {
            let mut place = ready.len();
            ready.push(id);
            while place > 0 && units[ready[place - 1]].counter() >= units[id].counter() {
                ready.swap(place - 1, place);
                place -= 1;
            }
        }
    }
}
