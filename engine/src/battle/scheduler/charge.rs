//! Filling counters and gauges, and jumping over time in which nothing can happen.

use crate::{
    battle::{Cached, Extent, Reach, Runner, Why, hook_event::Change, pools::Write},
    hook::{Hook, HookSet},
    ids::{PoolId, UnitId},
    number::LARGEST,
    rules::{QUANTA_PER_SECOND, TimeSpan},
    spec::Expire,
};

/// Small enough that the longest jump of the clock cannot overflow a counter.
const MOST_GAIN: i64 = LARGEST / 10;

impl Runner<'_> {
    /// Moves the clock by `span` quanta, of which only the last may hold a pulse, an expiry or a full counter.
    #[inline(always)]
    pub(super) fn pass_time(&mut self, span: i64) {
        self.begin_move();
        self.state.move_clock(span);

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
        self.rules.scheduler.full_counter().unwrap_or(LARGEST)
    }

    #[inline(always)]
    fn charge(&mut self, span: i64) {
        let (ceiling, mut next) = (self.ceiling(), 0);
        loop {
            for (counter, gain) in self.state.counters_with_gains(next) {
                *counter = (*counter + gain * span).min(ceiling);

                next += 1;
            }

            if next == self.state.units.len() {
                return;
            }
            self.charge_afresh(next.into(), span);
            next += 1;
        }
    }

    #[inline(never)]
    fn charge_afresh(&mut self, id: UnitId, span: i64) {
        let (unit, stamps) = (&self.state.units[id], self.state.gain_stamps(id));
        let mut gain = unit.derived.gain;
        if !unit.alive() || unit.inactive {
            gain = Cached::new(0, Extent::NONE, stamps);
        } else if unit.counter() >= self.ceiling() {
            return;
        } else if !gain.holds(stamps) {
            self.scratch.sampling = self.rules.scheduler.is_real_time();
            self.scratch.depends_on_battle = self.hears_any(id, self.rules.stats[self.rules.scheduler.speed].shaped_by);
            let (value, extent) = self.within_share(|runner| runner.measure(|runner| runner.gain(id)));
            (self.scratch.sampling, self.state.derived_mut(id).gain_is_plain) =
                (false, !self.scratch.depends_on_battle);
            let reach = match extent.reach {
                _ if self.hears(id, PoolId::CTR.did_change()) || !self.takes_shortcuts() => Reach::Fleeting,
                // It holds until `gains_due`, which changes the stamp.
                Reach::Timed => Reach::Wide,
                // A loss comes this way each time, where the counter's floor is kept.
                reach if value < 0 => reach.max(Reach::Shared),
                reach => reach,
            };
            gain = Cached::new(value, Extent { reach, ..Extent::NONE }, stamps);
        }
        self.state.derived_mut(id).gain = gain;
        self.set_counter(id, self.state.units[id].counter() + gain.value * span);
    }

    /// The time as a script reads it, in ticks. A gauge's gain reads it in whole seconds, or it would have to be worked
    /// out again each millisecond.
    pub fn read_clock(&mut self) -> f64 {
        let tick = self.state.tick(self.rules);
        if self.sample(QUANTA_PER_SECOND - self.state.time % QUANTA_PER_SECOND) { tick.floor() } else { tick }
    }

    /// As [`Self::read_clock`], for what is left of a timer.
    pub fn read_timer(&mut self, left: TimeSpan) -> f64 {
        let changes_in = (self.rules.scheduler.quanta(left) - 1).rem_euclid(QUANTA_PER_SECOND) + 1;
        if left.clock.counts_turns() {
            self.looked_at(if self.scratch.sampling { Reach::Timed } else { Reach::Fleeting });
            left.amount
        } else if self.sample(changes_in) {
            left.amount.ceil()
        } else {
            left.amount
        }
    }

    /// Whether the clock is being read in whole seconds. If so, that reading holds for so many quanta.
    fn sample(&mut self, quanta: i64) -> bool {
        self.looked_at(if self.scratch.sampling { Reach::Timed } else { Reach::Fleeting });
        if self.scratch.sampling {
            let due = self.state.time + quanta;
            self.state.derived.gains_due = Some(self.state.derived.gains_due.map_or(due, |sooner| sooner.min(due)));
        }
        self.scratch.sampling
    }

    /// One quantum's gain. Will-change is asked about a tick's, which the gauge spreads over the quanta of a second.
    #[inline(always)]
    fn gain(&mut self, unit: UnitId) -> i64 {
        let (scheduler, hook) = (&self.rules.scheduler, PoolId::CTR.will_change());
        let speed = self.stat(unit, scheduler.speed);
        let per_quantum = |per_tick: i64| {
            let gain = if scheduler.is_real_time() { per_tick / QUANTA_PER_SECOND } else { per_tick };
            gain.clamp(-MOST_GAIN, MOST_GAIN)
        };
        if !self.hears(unit, hook) || speed == 0.0 {
            return per_quantum(crate::number::floor(speed * scheduler.counter_scale() as f64));
        }
        self.remembering(unit, hook, speed, |runner| {
            let (old, mut event) = (runner.state.units[unit].counter(), runner.change(unit, PoolId::CTR, 0.0, None));
            let change = event.edit::<Change>();
            (change.to, change.is_gain) = (change.from + speed, true);
            per_quantum(runner.will_change(event, &mut Why(None)).map_or(0, |new| new - old)) as f64
        }) as i64
    }

    /// The scheduler's own write: direct and unlogged.
    #[inline(always)]
    pub(super) fn set_counter(&mut self, unit: UnitId, counter: i64) {
        if self.hears(unit, PoolId::CTR.did_change()) {
            self.store_counter(unit, counter);
        } else {
            self.state.write_pool(unit, PoolId::CTR, counter.max(-LARGEST).min(self.ceiling()));
        }
    }

    #[inline(never)]
    fn store_counter(&mut self, unit: UnitId, counter: i64) {
        self.store(unit, PoolId::CTR, counter, None, Write::Unlogged, Why(None));
    }

    /// The quanta, from 1 to `limit`, until the next one in which something can happen.
    #[inline(never)]
    pub(super) fn quiet_span(&self, limit: i64) -> i64 {
        let (state, threshold) = (&self.state, self.rules.scheduler.threshold);
        if !self.is_settled() {
            return 1;
        }
        let mut span = limit
            .min(state.derived.next_due - state.time)
            .min(state.derived.gains_due.map_or(limit, |due| due - 1 - state.time));

        for (id, unit) in state.unit_ids().zip(state.units.iter()).filter(|(_, unit)| unit.alive() && !unit.inactive) {
            let missing = threshold - unit.counter();
            let held = unit.awaits_host() || (self.still_denied(id) && !self.must_ask_first(id));
            if (missing <= 0 && !held) || self.hears_any(id, HookSet::of(Hook::EarlyTurnCheck)) {
                return 1;
            }
            if unit.counter() < self.ceiling() {
                if !unit.derived.gain.holds(state.gain_stamps(id)) {
                    return 1;
                } else if unit.derived.gain.value > 0 && missing > 0 {
                    span = span.min((missing - 1) / unit.derived.gain.value + 1);
                }
            }
        }

        // Where timers run out before the charge, the gain of that quantum is not yet known.
        if self.rules.scheduler.expire == Expire::BeforeCharge && state.time + span >= state.derived.next_due {
            span -= 1;
        }
        span.max(1)
    }
}
