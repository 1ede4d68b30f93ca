//! Running totals for simulations: the few events that statistics need, counted without building the log.
//! Everything is a whole number, so totals do not depend on the order in which battles are added.

use super::{Origin, Play};
use crate::{hook::EventKind, ids::*, rules::Book};

/// HP taken from, and given to, anyone.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HealthTotals {
    pub damage: i64,
    pub healing: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct UnitTotals {
    pub dealt: HealthTotals,
    pub taken: HealthTotals,
    pub turns: i64,
    pub falls: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SkillTotals {
    pub dealt: HealthTotals,
    pub uses: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct EffectTotals {
    pub dealt: HealthTotals,
    pub applications: i64,
    /// Quanta for which an instance was held, summed over instances.
    pub held: i64,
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
    /// Quanta for which a unit was alive, summed over units.
    pub presence: i64,
}

impl Tally {
    pub fn new(rules: &Book, encounter: EncounterId) -> Self {
        Self {
            units: vec![Default::default(); rules.encounters[encounter].units.len() + rules.templates.len()],
            skills: vec![Default::default(); rules.skills.len()],
            effects: vec![Default::default(); rules.effects.len()],
            presence: 0,
        }
    }

    /// Which of `units` counts for a unit.
    pub fn row(rules: &Book, encounter: EncounterId, unit: UnitId, kind: TemplateId) -> u32 {
        let listed = rules.encounters[encounter].units.len() as u32;
        if u32::from(unit.0) < listed { unit.0.into() } else { listed + kind.0 }
    }

    pub fn merge(&mut self, other: Self) {
        if self.units.is_empty() {
            return *self = other;
        }
        self.presence += other.presence;
        for (own, other) in self.units.iter_mut().zip(other.units) {
            own.dealt.merge(other.dealt);
            own.taken.merge(other.taken);
            (own.turns, own.falls) = (own.turns + other.turns, own.falls + other.falls);
        }
        for (own, other) in self.skills.iter_mut().zip(other.skills) {
            own.dealt.merge(other.dealt);
            own.uses += other.uses;
        }
        for (own, other) in self.effects.iter_mut().zip(other.effects) {
            own.dealt.merge(other.dealt);
            (own.applications, own.held) = (own.applications + other.applications, own.held + other.held);
            own.prevented = own.prevented.saturating_add(other.prevented);
            own.turns_denied += other.turns_denied;
        }
    }
}

impl HealthTotals {
    #[inline(always)]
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

impl Play<'_> {
    #[inline(always)]
    fn count(&mut self, update: impl FnOnce(&mut Tally)) {
        if let Some(tally) = &mut self.work.session.tally {
            update(tally);
        }
    }

    #[inline(always)]
    fn row(&self, unit: UnitId) -> usize {
        self.state.units[unit].tally_row as usize
    }

    #[inline(always)]
    pub(super) fn tally_health(&mut self, source: Option<UnitId>, target: UnitId, delta: i64) {
        let (source, target) = (source.map(|unit| self.row(unit)), self.row(target));
        let Some(tally) = &mut self.work.session.tally else { return };
        tally.units[target].taken.add(delta);
        if let Some(source) = source {
            tally.units[source].dealt.add(delta);
        }
        match self.work.origin {
            Origin::Skill(skill) => tally.skills[skill].dealt.add(delta),
            Origin::Effect(effect) => tally.effects[effect].dealt.add(delta),
            _ => {}
        }
    }

    #[inline(always)]
    pub(super) fn tally_turn(&mut self, unit: UnitId) {
        let row = self.row(unit);
        self.count(|tally| tally.units[row].turns += 1);
    }

    pub(super) fn tally_fall(&mut self, unit: UnitId) {
        let row = self.row(unit);
        self.count(|tally| tally.units[row].falls += 1);
    }

    #[inline(always)]
    pub(super) fn tally_use(&mut self, skill: SkillId) {
        self.count(|tally| tally.skills[skill].uses += 1);
    }

    #[inline]
    pub(super) fn tally_applied(&mut self, effect: EffectId) {
        self.count(|tally| tally.effects[effect].applications += 1);
    }

    #[inline]
    pub(super) fn tally_uptime(&mut self, slot: Slot) {
        let instance = &self.state.instances[slot];
        let (effect, held) = (instance.effect, self.state.time - instance.began);
        self.count(|tally| tally.effects[effect].held += held);
    }

    /// `leaving` units stop being alive now; a negative number start.
    pub(super) fn tally_presence(&mut self, leaving: i64) {
        let time = self.state.time;
        self.count(|tally| tally.presence += leaving * time);
    }

    /// Closes the accounts of the units still alive and the instances still held.
    pub fn tally_unfinished(&mut self) {
        self.tally_presence(self.state.teams.iter().map(|team| team.living.len() as i64).sum());
        for slot in (0..self.state.instances.len()).map(Slot::from) {
            if self.state.instances[slot].live && self.state.instances[slot].is_status() {
                self.tally_uptime(slot);
            }
        }
    }

    #[inline]
    pub(super) fn tally_prevented(&mut self, effect: EffectId, amount: f64) {
        self.count(|tally| {
            let prevented = &mut tally.effects[effect].prevented;
            *prevented = prevented.saturating_add(crate::number::round(amount.max(0.0) * 1000.0));
        });
    }

    pub(super) fn tally_cancelled(&mut self, by: Origin, frame: FrameId) {
        if let (Origin::Effect(effect), EventKind::Damage) = (by, self[frame].kind) {
            self.tally_prevented(effect, self[frame].amount);
        }
    }

    pub(super) fn tally_denial(&mut self, by: Origin) {
        if let Origin::Effect(effect) = by {
            self.count(|tally| tally.effects[effect].turns_denied += 1);
        }
    }
}
