//! The counter: each tick, the units whose counters are full act, fullest first.

use crate::{
    battle::{Horizon, Play, Progress},
    hook::{Hook, HookSet},
    ids::UnitId,
};

/// Ticks without a turn, after which working out a jump is cheaper than ticking on.
const TICKS_BEFORE_JUMP: i64 = 2;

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
                if self.interrupted() {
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
            if self.interrupted() {
                return Progress::Moved;
            }
        }
    }

    /// Sorted once a tick, so each unit has at most one turn in it.
    #[inline]
    fn list_ready(&mut self) {
        let (state, early) = (&mut self.state, HookSet::of(Hook::EarlyTurnCheck));
        let (any_early, threshold) = (state.heard.meets(early), self.rules.scheduler.threshold);
        for (index, unit) in state.units.iter().enumerate() {
            if unit.alive()
                & (unit.counter() >= threshold || (any_early && (unit.hears | state.shared_hears).meets(early)))
            {
                state.ready.push(UnitId::from(index));
            }
        }
        if state.ready.len() > 1 {
            state.ready.sort_unstable_by_key(|&unit| (state.units[unit].counter(), std::cmp::Reverse(unit)));
        }
    }
}
