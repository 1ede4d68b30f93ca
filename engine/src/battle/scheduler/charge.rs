//! Filling counters and gauges, and jumping over time in which nothing can happen.

use crate::{
    battle::{Cached, Notice, Play, Reach, Why, pools::Write},
    hook::{Hook, HookSet},
    ids::{PoolId, UnitId},
    number::LARGEST,
    rules::{Clock, SchedulerKind},
    spec::Expire,
};

const COUNTER: usize = PoolId::CTR.0 as usize;

impl Play<'_> {
    /// Moves the clock by `span` quanta, of which only the last may hold a pulse, an expiry or a full counter.
    #[inline]
    pub(super) fn pass_time(&mut self, span: i64) {
        self.begin_chain();
        self.state.time += span;
        self.state.aged = self.state.time - 1;
        if self.rules.scheduler.expire == Expire::BeforeCharge {
            self.run_timers();
            self.charge(span);
        } else {
            self.charge(span);
            self.run_timers();
        }
        self.conclude();
    }

    /// The most that a counter holds.
    #[inline]
    fn ceiling(&self) -> i64 {
        if self.rules.scheduler.kind == SchedulerKind::Gauge { self.rules.scheduler.threshold } else { LARGEST }
    }

    #[inline]
    fn charge(&mut self, span: i64) {
        let (ceiling, mut next) = (self.ceiling(), 0);
        loop {
            let wide = self.state.stamp;
            let mut stale = None;
            for (index, unit) in self.state.units.iter_mut().enumerate().skip(next) {
                if unit.alive() && !unit.inactive && unit.pools[COUNTER] < ceiling {
                    let Some(gain) = unit.gain.get(unit.stamp, wide) else {
                        stale = Some(index);
                        break;
                    };
                    unit.pools[COUNTER] =
                        unit.pools[COUNTER].saturating_add(gain.saturating_mul(span)).clamp(-LARGEST, ceiling);
                }
            }
            let Some(index) = stale else { return };
            self.charge_afresh(index.into(), span);
            next = index + 1;
        }
    }

    /// Asks will-change about one tick's gain, which the gauge spreads over the quanta of a second.
    fn charge_afresh(&mut self, unit: UnitId, span: i64) {
        let (scheduler, pool) = (&self.rules.scheduler, &self.rules.pools[PoolId::CTR]);
        let (own, wide) = (self.state.units[unit].stamp, self.state.stamp);
        let (per_tick, mut reach) = self.measure(|play| {
            let speed = play.stat(unit, scheduler.speed);
            if speed == 0.0 || !play.hears(unit, pool.will_change) {
                return (speed as i64).saturating_mul(scheduler.counter_scale());
            }
            let (old, notice) = (play.state.units[unit].counter(), play.change(unit, PoolId::CTR, 0.0, None));
            let notice = Notice { amount: notice.before + speed, quiet: true, ..notice };
            play.will_change(notice, &mut Why(None)).map_or(0, |new| new.saturating_sub(old))
        });
        let gain = if scheduler.kind == SchedulerKind::Gauge {
            per_tick / scheduler.quanta_in(Clock::Ticks)
        } else {
            per_tick
        };
        if self.hears(unit, pool.did_change) {
            reach = Reach::Fleeting;
        }
        self.state.units[unit].gain = Cached::new(gain, reach, own, wide);
        let counter = self.state.units[unit].counter().saturating_add(gain.saturating_mul(span));
        self.store(unit, PoolId::CTR, counter, None, Write::Unlogged, Why(None));
    }

    /// The quanta, from 1 to `limit`, until the next one in which something can happen.
    pub(super) fn quiet_span(&self, limit: i64) -> i64 {
        let (state, threshold) = (&self.state, self.rules.scheduler.threshold);
        if !self.is_settled() {
            return 1;
        }
        let mut span = limit.min(state.next_due - state.time);
        for (id, unit) in state.unit_ids().zip(&state.units).filter(|(_, unit)| unit.alive() && !unit.inactive) {
            let missing = threshold - unit.counter();
            let held = unit.awaits_host() || self.still_denied(id);
            if (missing <= 0 && !held) || self.hears_any(id, HookSet::of(Hook::EarlyTurnCheck)) {
                return 1;
            }
            if unit.counter() < self.ceiling() {
                match unit.gain.get(unit.stamp, state.stamp) {
                    None => return 1,
                    Some(gain) if gain > 0 && missing > 0 => span = span.min((missing - 1) / gain + 1),
                    Some(_) => {}
                }
            }
        }
        // Where timers run out before the charge, the gain of that quantum is not yet known.
        if self.rules.scheduler.expire == Expire::BeforeCharge && state.time + span >= state.next_due {
            span -= 1;
        }
        span.max(1)
    }
}
