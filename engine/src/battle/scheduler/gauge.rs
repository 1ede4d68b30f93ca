//! The real-time gauge. A host's unit holds at a full gauge until its command comes, and only then has its turn,
//! so time runs on while several commands are pending and only one turn is ever open.

use crate::{
    battle::{Control, Horizon, Progress, Runner},
    hook::{Hook, HookSet},
    ids::UnitId,
    rules::QUANTA_PER_SECOND,
};

/// One quantum, in nanoseconds times millionths of time scale.
const QUANTUM: u128 = (1_000_000_000 / QUANTA_PER_SECOND as u128) * 1_000_000;

impl Runner<'_> {
    #[inline(never)]
    pub(super) fn next_by_gauge(&mut self, horizon: Horizon) -> Progress {
        loop {
            // Everyone who is checked is checked once a quantum, however the host slices time.
            while let Some(unit) = self.state.ready.pop() {
                if self.takes_turn_now(unit) {
                    self.begin_turn(unit, false);
                    return Progress::Moved;
                }
                if self.interrupted() || self.is_overdue() {
                    return Progress::Moved;
                }
            }
            if self.recheck_the_asked() {
                continue;
            }
            let choosing = self.state.units.iter().any(|unit| unit.awaits_host());
            let mut limit = match self.time_allowed(horizon) {
                Ok(limit) => limit,
                Err(progress) => return progress,
            };
            let scale = self.time_scale(choosing);
            match horizon {
                Horizon::Open if choosing => return Progress::Waiting,
                Horizon::Open if self.state.real_time.paused => return Progress::OutOfTime,
                Horizon::RealTime => limit = limit.min(self.affordable_quanta(scale)),
                _ => {}
            }
            if limit == 0 {
                let real = &mut self.state.real_time;
                real.progress += std::mem::take(&mut real.unspent).saturating_mul(scale);
                return Progress::OutOfTime;
            }
            if self.state.course.verdict.is_none() {
                let span = self.quiet_span(limit);
                if horizon == Horizon::RealTime {
                    self.spend_real_time(span, scale);
                }
                self.pass_time(span);
                if choosing {
                    // A player who takes long to choose is no stalemate.
                    self.state.idle_since = self.state.time;
                }
                self.list_full_gauges();
                self.draw_ties(|_| 0);
            }
            if self.interrupted() || self.is_overdue() {
                return Progress::Moved;
            }
        }
    }

    fn list_full_gauges(&mut self) {
        for index in (0..self.state.units.len()).rev() {
            let (id, unit) = (UnitId::from(index), &self.state.units[index]);
            let full = unit.counter() >= self.rules.scheduler.threshold;
            if unit.alive()
                && !unit.inactive
                && (full || self.hears_any(id, HookSet::of(Hook::EarlyTurnCheck)))
                && !unit.awaits_host()
            {
                self.state.ready.push(id);
            }
        }
    }

    /// Lists the units that were waiting for the host and no longer are. Returns whether there are any.
    fn recheck_the_asked(&mut self) -> bool {
        for id in (0..self.state.units.len()).rev().map(UnitId::from) {
            let unit = &self.state.units[id];
            if unit.orders.control != Some(Control::Host) {
                continue;
            }
            if unit.inactive || unit.counter() < self.rules.scheduler.threshold {
                self.state.orders_mut(id).control = None;
            } else if unit.orders.plan.is_some() || !self.can_act(id) {
                self.state.orders_mut(id).control = None;
                self.state.ready.push(id);
            }
        }
        !self.state.ready.is_empty()
    }

    fn takes_turn_now(&mut self, id: UnitId) -> bool {
        let unit = &self.state.units[id];
        let full = unit.counter() >= self.rules.scheduler.threshold;
        if !unit.alive() || unit.inactive {
            return false;
        }
        self.begin_chain();
        if full && self.must_ask_first(id) && self.can_act(id) {
            self.ask_who_chooses(id);
            self.conclude();
            if self.state.units[id].awaits_host() || !self.state.alive(id) || self.state.course.verdict.is_some() {
                return false;
            }
        }
        self.passes_check(id, full)
    }

    /// Whether the host may have to be asked, which is done before the turn. Others choose within it, as under every
    /// scheduler.
    pub(super) fn must_ask_first(&self, id: UnitId) -> bool {
        let (teams, unit) = (&self.state.teams, &self.state.units[id]);
        let may_ask =
            teams[unit.team].hosted || (self.hears(id, Hook::Decision) && teams.iter().any(|team| team.hosted));
        may_ask && unit.orders.plan.is_none() && !self.scratch.session.manual && self.rules.scheduler.is_real_time()
    }

    /// In millionths.
    fn time_scale(&self, choosing: bool) -> u64 {
        let real = &self.state.real_time;
        let slowed = if choosing { self.rules.scheduler.choosing_time_scale } else { 1.0 };
        if real.paused { 0 } else { crate::number::round(real.scale as f64 * slowed) as u64 }
    }

    fn affordable_quanta(&self, scale: u64) -> i64 {
        let real = &self.state.real_time;
        let earned = u128::from(real.progress) + u128::from(real.unspent) * u128::from(scale);
        i64::try_from(earned / QUANTUM).unwrap_or(i64::MAX)
    }

    /// Spends whole nanoseconds, so that the time left when the scale changes is the same for any slicing.
    fn spend_real_time(&mut self, span: i64, scale: u64) {
        let real = &mut self.state.real_time;
        let (price, scale) = (span as u128 * QUANTUM, u128::from(scale));
        let nanoseconds = price.saturating_sub(real.progress.into()).div_ceil(scale.max(1));
        real.unspent -= nanoseconds as u64;
        real.progress = (u128::from(real.progress) + nanoseconds * scale - price) as u64;
    }
}
