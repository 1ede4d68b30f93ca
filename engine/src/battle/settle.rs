//! What must be looked at again after a change: suspension, conditions that test something, pools' maximums, skills
//! that have been learnt, and standing.

use smallvec::SmallVec;

use super::{
    Cached, Details, Hold, HookEvent, Life, Reach, Runner, Stamps, State, hook_event::StatusQuery, rarely,
    removal::Slots,
};
use crate::{
    hook::{Hook, HookSet},
    ids::*,
    log::{EndReason, Happening},
    number,
    rules::Comparison,
};

/// Settling one thing can unsettle another. What is still moving after this many passes waits for the next time.
const PASSES: usize = 8;

impl Runner<'_> {
    /// Runs once a whole change is done, so that no in-between state leaves a mark.
    #[inline]
    pub fn settle(&mut self) {
        if !self.is_settled() {
            self.settle_everything();
        }
    }

    /// The state once it has been looked over, if that changed nothing. A restored battle takes it, so that its next
    /// chain is not charged for a look that the saved one had no need of.
    pub fn settled_copy(&mut self) -> Option<State> {
        let stamp = self.state.stamp();
        self.settle();
        (self.state.stamp() == stamp && !self.scratch.faulted).then(|| std::mem::take(&mut self.state))
    }

    #[inline]
    pub(super) fn is_settled(&self) -> bool {
        !rarely(self.state.derived.watching)
            || (self.state.derived.settled.holds(self.state.settling_stamps()) && self.takes_shortcuts())
    }

    /// Looks again if what was last looked at has changed, and only then is the chain charged. Without shortcuts it looks
    /// in any case. Returns what now stands for that look.
    #[inline(always)]
    fn look_again(&mut self, last: Cached<()>, stamps: Stamps, look: impl FnOnce(&mut Self)) -> Cached<()> {
        if !last.holds(stamps) {
            let ((), extent) = self.measure(look);
            return Cached::new((), extent, stamps);
        }
        self.looked_at(last.extent().reach);
        if !self.takes_shortcuts() {
            let steps = std::mem::take(&mut self.scratch.steps);
            look(self);
            self.scratch.steps = steps;
        }
        last
    }

    #[inline(never)]
    fn settle_everything(&mut self) {
        // What is muted for one hit must lower no maximum for good.
        if !self.scratch.ignored.is_empty() {
            return;
        }
        for _ in 0..PASSES {
            let stamps = self.state.settling_stamps();
            self.state.derived.settled = self.look_again(self.state.derived.settled, stamps, |runner| {
                runner.state.unit_ids().for_each(|unit| runner.settle_unit(unit));
                runner.settle_instances(|state| &state.derived.shared_held, runner.may_suspend(None));
            });
            if self.state.stamp() == stamps.wide {
                break;
            }
        }
    }

    #[inline]
    fn settle_unit(&mut self, unit: UnitId) {
        let record = &self.state.units[unit];
        if (record.derived.watched || !self.takes_shortcuts()) && record.life != Life::Gone {
            self.state.derived_mut(unit).settled =
                self.look_again(record.derived.settled, self.state.stamps(unit), |runner| runner.resettle_unit(unit));
        }
    }

    #[inline(never)]
    fn resettle_unit(&mut self, unit: UnitId) {
        let (own, suspends) = (self.state.stamps(unit).own, self.may_suspend(Some(unit)));
        let in_question = self.settle_instances(|state| &state.units[unit].derived.held, suspends);
        self.clamp_pools(unit);
        self.give_scripts_of_known_skills(unit);
        let recounted = (self.stat(unit, StatId::STANDING) != 0.0) != self.state.alive(unit);
        self.state.casualties |= std::mem::replace(&mut self.state.derived_mut(unit).recounted, recounted) != recounted;
        let changed = self.state.stamps(unit).own != own;
        self.state.derived_mut(unit).watched = suspends
            || in_question
            || changed
            || self.may_learn_script(unit)
            || self.hears_any(unit, self.rules.watched);
    }

    #[inline]
    fn may_suspend(&self, unit: Option<UnitId>) -> bool {
        self.hears_about(unit, Hook::ModifyEffect) || unit.is_some_and(|unit| self.state.units[unit].inactive)
    }

    /// Where nothing `suspends`, only instances that are still suspended or are held by a test need a look.
    /// Returns whether any did.
    #[inline(always)]
    fn settle_instances(&mut self, held: impl Fn(&State) -> &[Slot], suspends: bool) -> bool {
        let in_question = |slot: &Slot| {
            let instance = &self.state.instances[*slot];
            let tested = || instance.conditions.iter().any(|held| matches!(held.hold, Hold::While(_) | Hold::Test));
            suspends || instance.muted || instance.frozen_at.is_some() || tested()
        };
        let any = held(&self.state).iter().any(in_question);
        if any {
            let slots = SmallVec::<[Slot; 32]>::from_slice(held(&self.state));
            self.resuspend_slots(&slots);
            slots.into_iter().for_each(|slot| self.test_conditions(slot));
        }
        any
    }

    fn test_conditions(&mut self, slot: Slot) {
        let mut index = 0;
        while let Some(condition) = self.state.instances[slot].conditions.get(index) {
            let holds = match &condition.hold {
                Hold::While(comparison) => self.comparison_holds(slot, &comparison.clone()),
                Hold::Test => self.test_holds(slot),
                _ => true,
            };
            if holds {
                index += 1;
            } else {
                if index < self.state.instances[slot].conditions.len() {
                    self.instance_mut(slot).conditions.remove(index);
                    self.after_release(slot, EndReason::Expired, None);
                }
            }
        }
    }

    /// Of a position, team or field: whether it is true of any living unit covered.
    fn comparison_holds(&mut self, slot: Slot, comparison: &Comparison) -> bool {
        let holder = self.state.instances[slot].holder;
        self.looked_at(if holder.unit().is_some() { Reach::Own } else { Reach::Shared });
        let units = holder.unit().map_or_else(|| self.covered(holder), |unit| [unit].into_iter().collect());
        units.into_iter().any(|unit| {
            let value = self.quantity(unit, comparison.quantity);
            let scale = comparison.percent_of.map_or(1.0, |whole| self.quantity(unit, whole) / 100.0);
            let against = |bound: f64| number::compare(value, bound * scale);
            comparison.spec.below.is_none_or(|bound| against(bound).is_lt())
                && comparison.spec.at_least.is_none_or(|bound| against(bound).is_ge())
        })
    }

    fn test_holds(&mut self, slot: Slot) -> bool {
        let instance = &self.state.instances[slot];
        let Some(program) = self.rules.effects[instance.effect].lasts_while else { return false };
        let unit = self.state.occupant(instance.holder);
        self.looked_at(if instance.holder.unit().is_some() { Reach::Own } else { Reach::Shared });
        let result = self.run_own(slot, Some(program), || HookEvent::about(unit, Details::Clock));
        self.truth(program, result).unwrap_or(true)
    }

    /// An instance has come or gone: it may be suspended, or have suspended others.
    #[inline(always)]
    pub(super) fn resuspend_after(&mut self, slot: Slot) {
        if !self.state.derived.watching {
            return;
        }
        let instance = &self.state.instances[slot];
        if self.rules.effects[instance.effect].hooks.meets(HookSet::of(Hook::ModifyEffect)) {
            let holders: SmallVec<[Holder; 8]> = self.state.unit_ids().map(Holder::Unit).collect();
            holders.into_iter().for_each(|holder| self.resuspend(holder));
        } else if self.may_suspend(instance.holder.unit()) {
            self.resuspend_slots(&[slot]);
        }
    }

    pub fn resuspend(&mut self, holder: Holder) {
        let held: Slots = self.state.held_by(holder).collect();
        self.resuspend_slots(&held);
    }

    fn resuspend_slots(&mut self, slots: &[Slot]) {
        for _ in 0..PASSES {
            let mut changed = false;
            slots.iter().for_each(|&slot| changed |= self.ask_suspension(slot));
            if !changed {
                break;
            }
        }
    }

    /// Returns whether the answer has changed.
    #[inline]
    fn ask_suspension(&mut self, slot: Slot) -> bool {
        let instance = &self.state.instances[slot];
        let (holder, effect, was) = (instance.holder, instance.effect, (instance.muted, instance.frozen_at.is_some()));
        let (mut muted, mut frozen) =
            (false, holder.unit().is_some_and(|unit| self.state.units[unit].inactive) || self.rests(effect, holder));
        if !instance.live {
            return false;
        }
        if instance.is_status() && self.hears_about(holder.unit(), Hook::ModifyEffect) {
            let query = StatusQuery { instance: Some(self.state.instance_id(slot)), muted, frozen };
            let frame = self.announce(Hook::ModifyEffect, HookEvent::about(holder.unit(), Details::Status(query)));
            StatusQuery { muted, frozen, .. } = *self[frame].get();
        }

        if (muted, frozen) == was {
            return false;
        }
        self.instance_mut(slot).muted = muted;
        self.set_frozen(slot, frozen);
        if muted != was.0 {
            self.reopen_decisions(slot);
        }
        if self.state.instances[slot].is_status() && self.state.course.verdict.is_none() {
            self.report_about(slot, |runner| Happening::EffectSuspended {
                holder: runner.holder_key(holder),
                effect: runner.effect_key(effect),
                muted,
                frozen,
            });
        }
        true
    }
}
