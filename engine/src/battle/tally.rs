//! Running totals for simulations: the few events that statistics need, counted without building the log.
//! Everything is a whole number, so totals do not depend on the order in which battles are added.

use super::{Details, Instance, Origin, Runner, State};
use crate::{
    ids::*,
    rules::{Overrides, RuleTables},
};

/// HP taken from, and given to, anyone.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HealthTotals {
    pub damage: i64,
    pub healing: i64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct UnitTotals {
    pub dealt: HealthTotals,
    /// The part of `dealt` that harmed its source's own team, or healed another.
    pub astray: HealthTotals,
    pub taken: HealthTotals,
    pub turns: i64,
    pub falls: i64,
    /// Quanta for which it was alive.
    pub presence: i64,
    /// By effect, how many of those it spent under one instance or more. Zeros at the end may be missing.
    pub under: Vec<i64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SkillTotals {
    pub dealt: HealthTotals,
    pub astray: HealthTotals,
    pub uses: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct EffectTotals {
    pub dealt: HealthTotals,
    pub astray: HealthTotals,
    pub applications: i64,
    /// Damage reduced, absorbed or cancelled, in thousandths.
    pub prevented: i64,
    /// Turns skipped, and runs of turns denied.
    pub turns_denied: i64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    /// The encounter's units in roster order, then one row for each kind of unit, for summons.
    pub units: Vec<UnitTotals>,
    pub skills: Vec<SkillTotals>,
    pub effects: Vec<EffectTotals>,
    /// For each unit of the battle under way, the time up to which its `presence` and `under` are complete.
    counted: Vec<i64>,
}

impl Tally {
    pub fn new(rules: &RuleTables, encounter: EncounterId) -> Self {
        Self {
            units: vec![Default::default(); rules.encounters[encounter].units.len() + rules.templates.len()],
            skills: vec![Default::default(); rules.skills.len()],
            effects: vec![Default::default(); rules.effects.len()],
            counted: Vec::new(),
        }
    }

    #[cold]
    fn add_astray(&mut self, source: usize, origin: Origin, delta: i64) {
        self.units[source].astray.add(delta);
        match origin {
            Origin::Skill(skill) => self.skills[skill].astray.add(delta),
            Origin::Effect(effect) => self.effects[effect].astray.add(delta),
            _ => {}
        }
    }

    #[inline(always)]
    fn add_uptime(&mut self, state: &State, slot: Slot, unit: UnitId) {
        let Some(&counted) = self.counted.get(usize::from(unit.0)).filter(|_| state.alive(unit)) else { return };
        // A moment under several instances is counted by the last of them to leave.
        let (leaving, mut until) = (&state.instances[slot], state.time);
        each_over(state, unit, |other, instance| {
            if instance.effect == leaving.effect && other != slot {
                until = until.min(instance.began);
            }
        });
        let quanta = (until - leaving.began.max(counted)).max(0);
        self.units[state.units[unit].derived.tally_row as usize].add_under(leaving.effect, quanta);
    }

    pub fn merge(&mut self, other: Self) {
        if self.units.is_empty() {
            return *self = other;
        }
        for (own, other) in self.units.iter_mut().zip(other.units) {
            own.dealt.merge(other.dealt);
            own.astray.merge(other.astray);
            own.taken.merge(other.taken);
            own.presence += other.presence;
            other.under.into_iter().enumerate().for_each(|(effect, quanta)| own.add_under(effect.into(), quanta));
            (own.turns, own.falls) = (own.turns + other.turns, own.falls + other.falls);
        }
        for (own, other) in self.skills.iter_mut().zip(other.skills) {
            own.dealt.merge(other.dealt);
            own.astray.merge(other.astray);
            own.uses += other.uses;
        }
        for (own, other) in self.effects.iter_mut().zip(other.effects) {
            own.dealt.merge(other.dealt);
            own.astray.merge(other.astray);
            own.applications += other.applications;
            own.prevented = own.prevented.saturating_add(other.prevented);
            own.turns_denied += other.turns_denied;
        }
    }
}

impl UnitTotals {
    #[inline]
    fn add_under(&mut self, effect: EffectId, quanta: i64) {
        if self.under.len() <= effect.0 as usize {
            self.under.resize(effect.0 as usize + 1, 0);
        }
        self.under[effect] += quanta;
    }
}

impl HealthTotals {
    #[inline]
    fn add(&mut self, delta: i64) {
        let total = if delta < 0 { &mut self.damage } else { &mut self.healing };
        *total = total.saturating_add(delta.abs());
    }

    #[inline]
    fn merge(&mut self, other: Self) {
        self.damage = self.damage.saturating_add(other.damage);
        self.healing = self.healing.saturating_add(other.healing);
    }
}

/// Visits the status effects of a unit, and of its position, its team and the field.
#[inline(always)]
fn each_over(state: &State, unit: UnitId, mut visit: impl FnMut(Slot, &Instance)) {
    let shared = state.derived.shared_held.iter().filter(|&&slot| state.covers(state.instances[slot].holder, unit));
    let statuses =
        state.units[unit].derived.held.iter().chain(shared).filter(|&&slot| state.instances[slot].is_status());
    statuses.for_each(|&slot| visit(slot, &state.instances[slot]));
}

impl Runner<'_> {
    /// Which of a tally's `units` counts for a unit.
    pub(super) fn tally_row(&self, unit: UnitId) -> u32 {
        let (record, listed) =
            (&self.state.units[unit], self.rules.encounters[self.state.whole_encounter()].units.len());
        let row = match self.state.journey {
            _ if record.summoner.is_some() => None,
            Some(_) => self.row_in_sequence(unit),
            None => Some(usize::from(unit.0)).filter(|&row| row < listed),
        };
        row.map_or(listed as u32 + record.template.0, |row| row as u32)
    }

    /// Units are matched by team and kind, and travellers by their own names too, since their order can change.
    fn row_in_sequence(&self, unit: UnitId) -> Option<usize> {
        fn name(own: Option<&Overrides>) -> Option<&str> {
            own?.name.as_deref()
        }
        let (state, cast) = (&self.state, &self.rules.encounters[self.state.whole_encounter()]);
        let (record, team) = (&state.units[unit], state.teams[state.units[unit].team].id);
        let is_alike = |other_team, kind, own: Option<&Overrides>| {
            (other_team, kind) == (team, record.template)
                && (team != cast.teams[0] || name(own) == name(record.own.as_deref()))
        };
        let earlier = state.units[..usize::from(unit.0)].iter();
        let nth = earlier.filter(|other| is_alike(state.teams[other.team].id, other.template, other.own.as_deref()));
        let rows = cast.units.iter().enumerate();
        let mut rows = rows.filter(|(_, other)| is_alike(cast.teams[other.team], other.template, other.own.as_deref()));
        rows.nth(nth.count()).map(|(row, _)| row)
    }

    #[inline(always)]
    fn tally(&mut self, update: impl FnOnce(&mut Tally)) {
        if let Some(tally) = &mut self.scratch.session.tally {
            update(tally);
        }
    }

    #[inline]
    fn row(&self, unit: UnitId) -> usize {
        self.state.units[unit].derived.tally_row as usize
    }

    #[inline(always)]
    pub(super) fn tally_health(&mut self, source: Option<UnitId>, target: UnitId, delta: i64) {
        // Kept apart, so that the total to add to is known before the amount is. Loads wait for a store's address.
        if delta < 0 {
            self.tally_change(source, target, delta);
        } else if delta > 0 {
            self.tally_healing(source, target, delta);
        }
    }

    #[inline(never)]
    fn tally_healing(&mut self, source: Option<UnitId>, target: UnitId, delta: i64) {
        self.tally_change(source, target, delta);
    }

    #[inline(always)]
    fn tally_change(&mut self, source: Option<UnitId>, target: UnitId, delta: i64) {
        let Some(tally) = &mut self.scratch.session.tally else { return };
        let target = &self.state.units[target];
        tally.units[target.derived.tally_row as usize].taken.add(delta);
        if let Some(source) = source.map(|unit| &self.state.units[unit]) {
            tally.units[source.derived.tally_row as usize].dealt.add(delta);
            if (source.team == target.team) == (delta < 0) {
                tally.add_astray(source.derived.tally_row as usize, self.scratch.origin, delta);
            }
        }
        match self.scratch.origin {
            Origin::Skill(skill) => tally.skills[skill].dealt.add(delta),
            Origin::Effect(effect) => tally.effects[effect].dealt.add(delta),
            _ => {}
        }
    }

    #[inline]
    pub(super) fn tally_turn(&mut self, unit: UnitId) {
        let row = self.row(unit);
        self.tally(|tally| tally.units[row].turns += 1);
    }

    pub(super) fn tally_fall(&mut self, unit: UnitId) {
        let row = self.row(unit);
        self.tally(|tally| tally.units[row].falls += 1);
    }

    #[inline]
    pub(super) fn tally_use(&mut self, skill: SkillId) {
        self.tally(|tally| tally.skills[skill].uses += 1);
    }

    #[inline]
    pub(super) fn tally_applied(&mut self, effect: EffectId) {
        self.tally(|tally| tally.effects[effect].applications += 1);
    }

    /// Counts time from now on, for a battle that starts here.
    pub fn tally_start(&mut self) {
        self.tally(|tally| tally.counted.clear());
        self.tally_arrivals();
    }

    /// Counts time from now on for the units that are new.
    pub(super) fn tally_arrivals(&mut self) {
        let (units, now) = (self.state.units.len(), self.state.time);
        self.tally(|tally| tally.counted.resize(units, now));
    }

    /// Counts the time of an instance that is leaving its holder.
    #[inline(always)]
    pub(super) fn tally_uptime(&mut self, slot: Slot) {
        let Some(tally) = &mut self.scratch.session.tally else { return };
        let state = &self.state;
        match state.instances[slot].holder {
            Holder::Unit(unit) => tally.add_uptime(state, slot, unit),
            holder => state
                .unit_ids()
                .filter(|&unit| state.covers(holder, unit))
                .for_each(|unit| tally.add_uptime(state, slot, unit)),
        }
    }

    /// Brings a unit's time up to now. Call it before the unit falls, rises, leaves or moves.
    pub(super) fn tally_time(&mut self, unit: UnitId) {
        let Some(tally) = &mut self.scratch.session.tally else { return };
        let Some(counted) = tally.counted.get_mut(usize::from(unit.0)) else { return };
        let (state, now) = (&self.state, self.state.time);
        let counted = std::mem::replace(counted, now);
        if !state.alive(unit) {
            return;
        }
        let totals = &mut tally.units[state.units[unit].derived.tally_row as usize];
        totals.presence += now - counted;
        each_over(state, unit, |slot, instance| {
            let mut is_oldest = true;
            each_over(state, unit, |other, rival| {
                is_oldest &= rival.effect != instance.effect || (instance.began, slot.0) <= (rival.began, other.0);
            });
            if is_oldest {
                totals.add_under(instance.effect, now - instance.began.max(counted));
            }
        });
    }

    /// Closes the accounts of the units still alive.
    pub fn tally_unfinished(&mut self) {
        self.state.unit_ids().for_each(|unit| self.tally_time(unit));
    }

    #[inline]
    pub(super) fn tally_prevented(&mut self, effect: EffectId, amount: f64) {
        self.tally(|tally| {
            let prevented = &mut tally.effects[effect].prevented;
            *prevented = prevented.saturating_add(crate::number::round(amount.max(0.0) * 1000.0));
        });
    }

    pub(super) fn tally_cancelled(&mut self, by: Origin, frame: FrameId) {
        if let (Origin::Effect(effect), Details::Damage(dealt)) = (by, self[frame].details) {
            self.tally_prevented(effect, dealt.amount);
        }
    }

    pub(super) fn tally_denial(&mut self, by: Origin) {
        if let Origin::Effect(effect) = by {
            self.tally(|tally| tally.effects[effect].turns_denied += 1);
        }
    }
}
