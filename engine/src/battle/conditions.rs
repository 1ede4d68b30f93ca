//! Timers and pulses. Timers on the battle's clock are deadlines, so time can jump to the next one.

use super::{Details, Hold, HookEvent, Runner, TurnClocks, hook_event::Pulse, removal::Slots};
use crate::{
    ids::*,
    log::EndReason,
    number::LARGEST,
    rules::{Clock, TimeSpan},
    spec::Stacking,
};

impl Runner<'_> {
    /// The time that an instance's timers have reached.
    #[inline]
    fn reached(&self, slot: Slot) -> i64 {
        self.state.instances[slot].frozen_at.unwrap_or(self.state.aged)
    }

    /// A new timer for this instance.
    #[inline(always)]
    pub(super) fn timer(&self, slot: Slot, mut span: TimeSpan) -> Hold {
        let instance = &self.state.instances[slot];
        let effect = &self.rules.effects[instance.effect];
        if let (Stacking::Extend, Some(cap)) = (effect.stacking, effect.cap) {
            span.amount = span.amount.min(cap);
        }
        let start = if span.clock.counts_turns() { 0 } else { instance.frozen_at.unwrap_or(self.state.time) };
        Hold::Timer {
            clock: span.clock,
            until: start + self.rules.scheduler.quanta(span),
            since_turn: self.state.course.turns,
        }
    }

    /// What is left of one condition, if it is a timer.
    pub fn timer_left(&self, slot: Slot, hold: &Hold) -> Option<TimeSpan> {
        let &Hold::Timer { clock, until, .. } = hold else { return None };
        Some(self.rules.scheduler.span(clock, if clock.counts_turns() { until } else { until - self.reached(slot) }))
    }

    /// The longest timer, if only timers hold the instance.
    pub fn time_left(&self, slot: Slot) -> Option<TimeSpan> {
        let mut longest: Option<TimeSpan> = None;
        for condition in self.state.instances[slot].conditions.iter() {
            let left = self.timer_left(slot, &condition.hold)?;
            longest = longest.filter(|longest| longest.amount > left.amount).or(Some(left));
        }
        longest
    }

    /// Removes the timers on `span`'s clock, and returns `span` lengthened by the longest of them.
    pub(super) fn take_timer_into(&mut self, slot: Slot, span: TimeSpan) -> TimeSpan {
        let timers =
            self.state.instances[slot].conditions.iter().filter_map(|condition| self.timer_left(slot, &condition.hold));
        let longest =
            timers.filter(|left| left.clock == span.clock).fold(0.0, |longest, left| left.amount.max(longest));
        self.instance_mut(slot)
            .conditions
            .retain(|old| !matches!(old.hold, Hold::Timer { clock, .. } if clock == span.clock));
        TimeSpan { amount: span.amount + longest, ..span }
    }

    /// Sets every timer to `amount` of its own clock. Returns whether there was one.
    pub fn set_time_left(&mut self, slot: Slot, amount: f64) -> bool {
        let (reached, mut any, scheduler) = (self.reached(slot), false, &self.rules.scheduler);
        for condition in self.instance_mut(slot).conditions.iter_mut() {
            if let Hold::Timer { clock, until, .. } = &mut condition.hold {
                let quanta = scheduler.quanta(TimeSpan { amount, clock: *clock }).max(0);
                (*until, any) = (if clock.counts_turns() { quanta } else { reached + quanta }, true);
            }
        }

        self.expire(slot, reached);
        any
    }

    /// Drops the timers that have run out by `time`.
    fn expire(&mut self, slot: Slot, time: i64) {
        let end = |clock: Clock| if clock.counts_turns() { 0 } else { time };
        let over = |hold: &Hold| matches!(*hold, Hold::Timer { clock, until, .. } if until <= end(clock));
        if !self.release(slot, EndReason::Expired, None, over) {
            self.index_conditions(slot);
        }
    }

    pub(super) fn set_frozen(&mut self, slot: Slot, frozen: bool) {
        let (aged, instance) = (self.state.aged, self.instance_mut(slot));
        if frozen {
            instance.frozen_at = instance.frozen_at.or(Some(aged));
        } else if let (Some(since), effect) = (instance.frozen_at.take(), instance.effect) {
            let postpone = |deadline: &mut i64| *deadline = (*deadline + aged - since).min(4 * LARGEST);
            self.state.timers_mut(slot).filter(|timer| !timer.0.counts_turns()).for_each(|timer| postpone(timer.1));
            if self.rules.effects[effect].pulse.is_some_and(|span| !span.clock.counts_turns()) {
                postpone(self.state.pulse_at_mut(slot));
            }
        }

        self.index_conditions(slot);
    }

    #[inline]
    fn sort_by_precedence(&self, slots: &mut [Slot]) {
        if slots.len() > 1 {
            slots.sort_unstable_by_key(|&slot| self.precedence(slot));
        }
    }

    /// Lists what is due, and leaves `next_due` to the rest. Each listed instance notes its own once it is dealt with.
    #[inline(always)]
    fn list_due(&mut self, slots: &mut Slots) {
        slots.clear();
        let (time, mut soonest) = (self.state.time, i64::MAX);
        // What is due is close to random, so it is gathered as bits, without a branch for each slot.
        for (group, deadlines) in self.state.derived.due.chunks(64).enumerate() {
            let mut bits = 0_u64;
            for &due in deadlines.iter().rev() {
                bits = 2 * bits + u64::from(due <= time);
                soonest = soonest.min(std::hint::select_unpredictable(due <= time, i64::MAX, due));
            }
            while bits != 0 {
                slots.push((64 * group + bits.trailing_zeros() as usize).into());
                bits &= bits - 1;
            }
        }

        self.state.derived.next_due = soonest;
        self.sort_by_precedence(slots);
    }

    /// Fires the pulses, then drops the timers, that fall at the current time.
    #[inline]
    pub(super) fn run_timers(&mut self) {
        if self.state.time >= self.state.derived.next_due || !self.takes_shortcuts() {
            self.run_due_timers();
        }
        self.state.aged = self.state.time;
    }

    #[inline(never)]
    fn run_due_timers(&mut self) {
        let (time, mut due, mut pulsed) = (self.state.time, Slots::new(), false);
        self.list_due(&mut due);
        for &slot in &due {
            let instance = &self.state.instances[slot];
            if let Some(span) = self.rules.effects[instance.effect].pulse
                && !span.clock.counts_turns()
                && instance.pulse_at <= time
                && instance.frozen_at.is_none()
            {
                *self.state.pulse_at_mut(slot) = time + self.rules.scheduler.quanta(span).max(1);
                self.beat(slot, None);
                pulsed = true;
            }
        }
        if pulsed {
            self.list_due(&mut due);
        }
        self.state.aged = time;
        for &slot in &due {
            self.expire(slot, self.reached(slot));
        }
    }

    /// Whether `unit`'s turn moves this clock of this instance. With the source gone, the holder's turns do.
    fn counts_turn(&self, slot: Slot, clock: Clock, unit: UnitId) -> bool {
        let instance = &self.state.instances[slot];
        let running = instance.live && instance.frozen_at.is_none();
        running
            && match (clock, instance.source) {
                (Clock::SourceTurns, Some(source)) if source == unit || self.state.alive(source) => source == unit,
                _ => clock.counts_turns() && self.state.covers(instance.holder, unit),
            }
    }

    /// What may be counting `unit`'s turns.
    #[inline]
    pub(super) fn turn_clocks(&self, unit: UnitId) -> TurnClocks {
        let (own, others) = (self.state.units[unit].derived.turn_clocks, self.state.derived.turn_clocks);

        TurnClocks { pulses: own.pulses | others.pulses, timers: own.timers | others.timers }
    }

    /// The instances for which `counts` is true, among those that may be counting `unit`'s turns.
    #[inline(always)]
    fn turn_counters(&self, unit: UnitId, counts: impl Fn(Slot) -> bool) -> Slots {
        let mut slots = Slots::new();
        let consider = |slot| {
            if counts(slot) {
                slots.push(slot)
            }
        };
        if self.state.derived.counts_source_turns {
            (0..self.state.instances.len()).map(Slot::from).for_each(consider);
        } else {
            self.state.units[unit]
                .derived
                .held
                .iter()
                .chain(&self.state.derived.shared_held)
                .copied()
                .for_each(consider);
        }
        self.sort_by_precedence(&mut slots);
        slots
    }

    #[inline(never)]
    pub(super) fn pulse_on_turn(&mut self, unit: UnitId) {
        let pulse = |runner: &Self, slot: Slot| {
            runner.rules.effects[runner.state.instances[slot].effect]
                .pulse
                .filter(|span| runner.counts_turn(slot, span.clock, unit))
        };
        let slots = self.turn_counters(unit, |slot| pulse(self, slot).is_some());
        self.state.derived_mut(unit).turn_clocks.pulses = !slots.is_empty();
        for &slot in &slots {
            let Some(span) = pulse(self, slot) else { continue };
            let turns_left = self.state.pulse_at_mut(slot);
            *turns_left -= 1;
            if *turns_left <= 0 {
                *turns_left = self.rules.scheduler.quanta(span);
                self.beat(slot, Some(unit).filter(|_| span.clock == Clock::Turns));
            }
        }
    }

    /// What lands during a turn and takes that turn's action away counts it, or a one-turn stun would cost two.
    #[cold]
    pub(super) fn count_lost_turn(&mut self, unit: UnitId) {
        let (rules, state) = (self.rules, &mut self.state);
        if state.course.turn.is_none_or(|turn| turn.skipped || turn.acted) {
            return;
        }
        let last_turn = state.course.turns - 1;
        for slot in Slots::from_slice(&state.units[unit].derived.held) {
            if rules.effects[state.instances[slot].effect].hooks.meets(rules.stats[StatId::CAN_ACT].shaped_by) {
                state.timers_mut(slot).for_each(|(.., since_turn)| *since_turn = last_turn.min(*since_turn));
            }
        }
    }

    /// Drops the turn timers that were there when this turn began.
    #[inline(never)]
    pub(super) fn age_on_turn(&mut self, unit: UnitId) {
        let has_timer = |slot: Slot| {
            let counts =
                |hold: &Hold| matches!(*hold, Hold::Timer { clock, .. } if self.counts_turn(slot, clock, unit));
            self.state.instances[slot].conditions.iter().any(|held| counts(&held.hold))
        };
        let (mut slots, turn) = (self.turn_counters(unit, has_timer), self.state.course.turns);
        self.state.derived_mut(unit).turn_clocks.timers = !slots.is_empty();
        slots.retain(|&mut slot| {
            let counted =
                [Clock::Turns, Clock::SourceTurns].map(|clock| self.counts_turn(slot, clock, unit).then_some(clock));
            let due = self
                .state
                .timers_mut(slot)
                .filter(|(clock, _, since)| counted.contains(&Some(*clock)) && **since < turn);
            due.map(|(_, until, _)| *until -= 1).count() > 0
        });

        for &slot in &slots {
            self.expire(slot, self.reached(slot));
        }
    }

    /// An instance's declared beat: its pulse, then a step of its state machine.
    fn beat(&mut self, slot: Slot, only: Option<UnitId>) {
        self.pulse(slot, 1.0, only);
        if !self.rules.effects[self.state.instances[slot].effect].machine.is_empty() {
            self.step_machine(slot);
        }
    }

    /// Runs `on_pulse` for the holder, or for each living unit that it covers, or for `only`.
    pub fn pulse(&mut self, slot: Slot, scale: f64, only: Option<UnitId>) {
        let instance = &self.state.instances[slot];
        let (program, source) = (self.rules.effects[instance.effect].on_pulse, instance.source);
        let units = match instance.holder.unit().or(only) {
            _ if program.is_none() => return,
            Some(unit) => [unit].into_iter().collect(),
            None => self.covered(instance.holder),
        };
        for unit in units {
            if self.state.instances[slot].listens() {
                self.run_own(slot, program, || HookEvent {
                    source,
                    ..HookEvent::about(unit, Details::Pulse(Pulse { scale }))
                });
            }
        }
    }
}
