//! What is kept only to spare work, and the stamps that say how long it holds.

use super::{
    super::{Hold, Runner, ShortList},
    Cached, Listener, SharedListener, Stamps, State, Units,
    cached::STAMP_STEP,
};
use crate::{hook::HookSet, ids::*, rules::Clock};

/// One stat of one unit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cell {
    pub base: f64,
    /// The value when no effect listens.
    pub plain: f64,
    pub cached: Cached<f64>,
}

/// A team's living units, in roster order.
#[derive(Clone, Debug, Default)]
pub struct Living {
    units: ShortList<UnitId, 8>,
    /// The first of them again. A team's size is close to random, and these are copied with no branch on it.
    first: [UnitId; 8],
}

impl Living {
    pub fn set(&mut self, unit: UnitId, is_living: bool) {
        self.units.retain(|other| *other != unit);
        if is_living {
            let place = self.units.partition_point(|&other| other < unit);
            self.units.insert(place, unit);
        }
        self.first.iter_mut().zip(self.units.iter()).for_each(|(copy, &unit)| *copy = unit);
    }

    #[inline(always)]
    pub fn copy_to(&self, list: &mut Units) {
        match self.units.spilled() {
            false => *list = Units::from_buf_and_len(self.first, self.units.len()),
            true => *list = Units::from_slice(&self.units),
        }
    }
}

impl std::ops::Deref for Living {
    type Target = [UnitId];
    fn deref(&self) -> &[UnitId] {
        &self.units
    }
}

/// What may be counting turns.
#[derive(Clone, Copy, Debug, Default)]
pub struct TurnClocks {
    pub pulses: bool,
    pub timers: bool,
}

#[derive(Clone, Debug, Default)]
pub struct UnitDerived {
    /// Oldest first.
    pub held: ShortList<Slot, 16>,
    /// Its effects' handlers for its own events.
    pub listeners: ShortList<Listener, 8>,
    pub hears: HookSet,
    /// Its row in a simulation's totals.
    pub tally_row: u32,
    /// Changes with its effects and equipment.
    pub(super) stamp: u32,
    /// As `stamp`, but a plain gain outlasts a change to an effect that has no say in it.
    pub(super) gain_stamp: u32,
    pub gain: Cached<i64>,
    /// Its gain came from its speed and its handlers' params alone.
    pub gain_is_plain: bool,
    pub denial: Cached<()>,
    pub settled: Cached<()>,
    /// A script has changed its `standing`: it is alive and not counted for its team, or fallen and counted.
    pub recounted: bool,
    /// It may need a second look after a change; see [`Derived::watching`].
    pub watched: bool,
    pub turn_clocks: TurnClocks,
}

#[derive(Clone, Debug, Default)]
pub struct Derived {
    /// For each slot, when its next pulse or expiry falls.
    pub due: Vec<i64>,
    /// No later than the earliest of `due`.
    pub next_due: i64,
    pub free_slots: Vec<Slot>,
    /// Instances held by positions, teams and the field, oldest first.
    pub shared_held: Vec<Slot>,
    pub shared_listeners: Vec<SharedListener>,
    pub shared_hears: HookSet,
    /// Every hook that anything has listened to in this battle.
    pub heard: HookSet,
    /// Changes with anything but the clock and the counters.
    pub(super) stamp: u32,
    /// Changes with anyone's effects or equipment, and with the line-up.
    pub(super) shared_stamp: u32,
    /// Changes with the effects or equipment of any holder but a unit that is not watched.
    pub(super) holder_stamp: u32,
    /// When a gauge's gain that read the clock must next be worked out, if there is one.
    pub gains_due: Option<i64>,
    /// Something has needed a second look after each change: a condition, a pool's maximum, suspension or standing.
    pub watching: bool,
    pub settled: Cached<()>,
    /// What has counted the turns of a unit that does not hold it.
    pub turn_clocks: TurnClocks,
    /// An effect has counted its source's turns.
    pub counts_source_turns: bool,
    /// No less than the items that scripts keep.
    pub kept_at_most: usize,
}

impl State {
    /// Changes with anything but the clock and the counters.
    #[inline]
    pub fn stamp(&self) -> u32 {
        self.derived.stamp
    }

    #[inline]
    fn stamps_from(&self, own: u32) -> Stamps {
        Stamps { own, shared: self.derived.shared_stamp, wide: self.derived.stamp }
    }

    #[inline]
    pub fn stamps(&self, unit: UnitId) -> Stamps {
        self.stamps_from(self.units[unit].derived.stamp)
    }

    #[inline]
    pub fn gain_stamps(&self, unit: UnitId) -> Stamps {
        self.stamps_from(self.units[unit].derived.gain_stamp)
    }

    #[inline]
    pub fn settling_stamps(&self) -> Stamps {
        self.stamps_from(self.derived.holder_stamp)
    }

    #[inline]
    pub fn derived_mut(&mut self, unit: UnitId) -> &mut UnitDerived {
        &mut self.units.0[unit].derived
    }

    #[inline]
    pub fn keep_stat(&mut self, cell: usize, cached: Cached<f64>) {
        self.cells.0[cell].cached = cached;
    }

    /// Notes a change to pools, turns or the like.
    #[inline]
    pub(super) fn touch(&mut self) {
        self.derived.stamp = self.derived.stamp.wrapping_add(STAMP_STEP);
    }

    /// Notes a change to a holder or its effects, which anyone's stats may depend on.
    #[inline]
    pub(super) fn touch_holder(&mut self, holder: Holder, bears_on_gain: bool) {
        self.touch();
        let battle = &mut self.derived;
        battle.shared_stamp = battle.stamp;
        let watched = holder.unit().is_none_or(|unit| {
            let unit = &mut self.units.0[unit].derived;
            unit.stamp = battle.stamp;
            unit.gain_stamp = if bears_on_gain | !unit.gain_is_plain { battle.stamp } else { unit.gain_stamp };
            unit.watched
        });
        battle.holder_stamp = battle.holder_stamp.wrapping_add(STAMP_STEP * u32::from(watched));
    }

    pub(super) fn touch_everyone(&mut self) {
        self.touch_holder(Holder::Field, true);
        let stamp = self.derived.stamp;
        self.units.0.iter_mut().for_each(|unit| (unit.derived.stamp, unit.derived.gain_stamp) = (stamp, stamp));
    }

    /// From now on the holder, and every unit that it may cover, is looked at again after each change.
    #[cold]
    pub fn watch(&mut self, holder: Holder) {
        self.derived.watching = true;
        self.derived.holder_stamp = self.derived.holder_stamp.wrapping_add(STAMP_STEP);
        match holder {
            Holder::Unit(unit) => self.derived_mut(unit).watched = true,
            _ => self.units.0.iter_mut().for_each(|unit| unit.derived.watched = true),
        }
    }

    /// Turns off the flags that spare the battle from looking for listeners, timers and things to settle.
    pub fn drop_filters(&mut self) {
        let derived = &mut self.derived;
        (derived.heard, derived.watching, derived.counts_source_turns) = (HookSet::ALL, true, true);
        derived.turn_clocks = TurnClocks { pulses: true, timers: true };
    }
}

impl Runner<'_> {
    /// Brings everything that is derived from an instance's conditions and pulse up to date.
    pub fn index_conditions(&mut self, slot: Slot) {
        let State { instances, units, derived, .. } = &mut self.state;
        let instance = &mut instances.0[slot];
        let Some(newest) = instance.conditions.last() else { return };
        instance.params.clone_from(&newest.params);
        let (holder, mut due, mut tested) = (instance.holder, i64::MAX, false);
        let mut note = |clock, deadline: i64, is_pulse: bool| {
            let clocks = match (clock, holder) {
                (Clock::Turns, Holder::Unit(unit)) => &mut units.0[unit].derived.turn_clocks,
                (Clock::Turns | Clock::SourceTurns, _) => &mut derived.turn_clocks,
                _ => return due = due.min(deadline),
            };
            (clocks.pulses, clocks.timers) = (clocks.pulses | is_pulse, clocks.timers | !is_pulse);
            derived.counts_source_turns |= clock == Clock::SourceTurns;
        };
        if let Some(span) = self.rules.effects[instance.effect].pulse {
            note(span.clock, instance.pulse_at, true);
        }
        for condition in instance.conditions.iter() {
            match condition.hold {
                Hold::Timer { clock, until, .. } => note(clock, until, false),
                Hold::While(_) | Hold::Test => tested = true,
                _ => {}
            }
        }
        derived.due[slot] = if instance.frozen_at.is_some() { i64::MAX } else { due };
        derived.next_due = derived.next_due.min(derived.due[slot]);
        if tested {
            self.state.watch(holder);
        }
    }
}
