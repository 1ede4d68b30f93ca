//! Charged actions: paid for now, held by an effect, and landed when that expires.

use super::{Attempt, Charge, Deferred, Manner, Offer, Origin, Plan, Runner};
use crate::{
    ids::*,
    log::{EndReason, Happening},
};

impl Runner<'_> {
    /// The instance that holds the action which a unit is charging, and that action.
    pub fn charging(&self, unit: UnitId) -> Option<(Slot, &Plan)> {
        let charge = self.state.units[unit].orders.charge.as_ref()?;
        let slot =
            self.state.held_by(Holder::Unit(unit)).find(|&slot| self.state.instances[slot].serial == charge.held_by)?;
        Some((slot, &charge.plan))
    }

    #[inline(never)]
    pub(super) fn begin_charge(&mut self, user: UnitId, offer: &Offer, manner: Manner) {
        let skill = &*self.rules.skills[offer.skill];
        let Some(holding) = &skill.charge else { return };
        if manner == Manner::Own {
            self.count_action(user, offer.skill, skill);
        }
        self.report(|runner| {
            let (targets, option) = runner.shown_aim(offer);
            Happening::ChargeBegan { unit: runner.key(user), skill: runner.skill_key(offer.skill), targets, option }
        });
        self.pay(user, offer, manner);
        let first = offer.targets.first().copied();
        let plan = Plan {
            skill: Some(offer.skill),
            target: first.filter(|_| offer.scope.is_chosen()),
            targets: offer.is_named.then(|| offer.targets.to_vec()),
            option: self.scratch.option.clone(),
            ..Default::default()
        };
        let attempt = Attempt::on(Holder::Unit(user), Some(user));
        let held = self.because(Origin::Skill(offer.skill), |runner| {
            runner.apply_computed(holding, user, first.unwrap_or(user), &attempt)
        });
        match held.filter(|&instance| self.state.is_live(instance)) {
            Some(instance) => {
                self.state.orders_mut(user).charge = Some(Box::new(Charge { held_by: instance.serial, plan }))
            }
            None => self.land_later(user, plan),
        }
    }

    fn land_later(&mut self, user: UnitId, plan: Plan) {
        self.because(Origin::Rules, |runner| runner.defer(Deferred::Action { user, plan, manner: Manner::Charged }));
    }

    /// An instance on a charging unit has ended.
    #[cold]
    pub(super) fn end_charge(&mut self, user: UnitId, serial: u32, reason: EndReason) {
        let Some(charge) = self.state.orders_mut(user).charge.take_if(|charge| charge.held_by == serial) else {
            return;
        };
        match (reason, charge.plan.skill) {
            (EndReason::Expired, _) => self.land_later(user, charge.plan),
            (EndReason::BattleEnded, _) | (_, None) => {}
            (_, Some(skill)) => {
                self.report(|runner| Happening::Interrupted { unit: runner.key(user), skill: runner.skill_key(skill) })
            }
        }
    }

    /// Returns whether it was charging.
    pub fn interrupt_charge(&mut self, unit: UnitId) -> bool {
        self.finish_charge(unit, EndReason::Removed)
    }

    /// For a preview: lands a unit's charge now, if it has one.
    pub fn land_early(&mut self, unit: UnitId) {
        self.scratch.lands_early = self.charging(unit).and_then(|(_, plan)| Some((unit, plan.skill?)));
        if self.finish_charge(unit, EndReason::Expired) {
            self.conclude();
        }
        self.scratch.lands_early = None;
    }

    /// Ends the effect that holds a unit's charge. Returns whether there was one.
    fn finish_charge(&mut self, unit: UnitId, reason: EndReason) -> bool {
        let slot = self.charging(unit).map(|(slot, _)| slot);
        slot.map(|slot| self.end(slot, reason, self.scratch.running.source)).is_some()
    }
}
