//! The counter: each tick, the units whose counters are full act, fullest first.

use crate::{
    battle::{Horizon, Play, Progress, Unit},
    hook::Hook,
    ids::UnitId,
};

/// Ticks without a turn, after which working out a jump is cheaper than ticking on.
const TICKS_BEFORE_JUMP: i64 = 10;

impl Play<'_> {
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
        let (state, early) = (&mut self.state, Hook::EarlyTurnCheck.id());
        let threshold = self.rules.scheduler.threshold;
        let least = if state.heard.has(early) { i64::MIN } else { threshold };
        let (units, mut first) = (&state.units[..], 0);
        while first < units.len() {
            // Who is full is close to random, so it is gathered as bits, without a branch for each unit.
            let group = &units[first..units.len().min(first + 64)];
            let mut full = group.iter().rev().fold(0_u64, |bits, unit| 2 * bits + u64::from(unit.counter() >= least));
            while full != 0 {
                let index = first + full.trailing_zeros() as usize;
                let unit = &units[index];
                full &= full - 1;
                if unit.alive() && (unit.counter() >= threshold || (unit.hears | state.shared_hears).has(early)) {
                    let mut place = state.ready.len();
                    state.ready.push(UnitId::from(index));
                    while place > 0 && units[usize::from(state.ready[place - 1].0)].counter() >= unit.counter() {
                        state.ready.swap(place - 1, place);
                        place -= 1;
                    }
                }
            }
            first += 64;
        }
    }
}
