//! What must be looked at again after a change: suspension, conditions that test something, pools' maximums and standing.

use smallvec::SmallVec;

use super::{Cached, Hold, Life, Notice, Play, Reach, State, removal::Slots};
use crate::{
    hook::{EventKind, Hook, HookSet},
    ids::*,
    log::{EndReason, Happening},
    number,
    rules::Comparison,
};

/// Settling one thing can unsettle another. What is still moving after this many passes waits for the next time.
const PASSES: usize = 8;

impl Play<'_> {
    /// Runs once a whole change is done, so that no in-between state leaves a mark.
    #[inline(always)]
    pub fn settle(&mut self) {
        if !self.is_settled() {
            self.settle_everything();
        }
    }

    #[inline(always)]
    pub(super) fn is_settled(&self) -> bool {
        !self.state.watching || self.state.settled.get(self.state.holder_stamp, self.state.stamp).is_some()
    }

    #[inline(never)]
    fn settle_everything(&mut self) {
        for _ in 0..PASSES {
            let (own, stamp) = (self.state.holder_stamp, self.state.stamp);
            let ((), reach) = self.measure(|play| {
                play.state.unit_ids().for_each(|unit| play.settle_unit(unit));
                play.settle_instances(|state| &state.shared_held, play.may_suspend(None));
            });
            self.state.settled = Cached::new((), reach, own, stamp);
            if self.state.stamp == stamp {
                break;
            }
        }
    }

    #[inline]
    fn settle_unit(&mut self, unit: UnitId) {
        let (record, wide) = (&self.state.units[unit], self.state.stamp);
        if record.watched && record.life != Life::Gone {
            match record.settled.get(record.stamp, wide) {
                Some(()) => self.looked_at(record.settled.reach()),
                None => self.resettle_unit(unit, record.stamp, wide),
            }
        }
    }

    #[inline(never)]
    fn resettle_unit(&mut self, unit: UnitId, own: u32, wide: u32) {
        let ((), reach) = self.measure(|play| {
            let suspends = play.may_suspend(Some(unit));
            let in_question = play.settle_instances(|state| &state.units[unit].held, suspends);
            play.clamp_pools(unit);
            let recounted = (play.stat(unit, StatId::STANDING) != 0.0) != play.state.alive(unit);
            play.state.casualties |= std::mem::replace(&mut play.state.units[unit].recounted, recounted) != recounted;
            let changed = play.state.units[unit].stamp != own;
            play.state.units[unit].watched =
                suspends || in_question || changed || play.hears_any(unit, play.rules.watched);
        });
        self.state.units[unit].settled = Cached::new((), reach, own, wide);
    }

    #[inline(always)]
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
                let mut positions = 0..;
                self.release(slot, EndReason::Expired, None, |_| positions.next() == Some(index));
            }
        }
    }

    /// Of a position, team or field: whether it is true of any living unit covered.
    fn comparison_holds(&mut self, slot: Slot, comparison: &Comparison) -> bool {
        let holder = self.state.instances[slot].holder;
        self.looked_at(if holder.unit().is_some() { Reach::Own } else { Reach::Wide });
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
        self.looked_at(if instance.holder.unit().is_some() { Reach::Own } else { Reach::Wide });
        let result = self.run_own(slot, Some(program), || Notice::about(EventKind::Clock, unit));
        self.truth(program, result).unwrap_or(true)
    }

    /// An instance has come or gone: it may be suspended, or have suspended others.
    #[inline(always)]
    pub(super) fn resuspend_after(&mut self, slot: Slot) {
        if !self.state.watching {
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
        let (mut muted, mut frozen) = (false, holder.unit().is_some_and(|unit| self.state.units[unit].inactive));
        if !instance.live {
            return false;
        }
        if instance.is_status() && self.hears_about(holder.unit(), Hook::ModifyEffect) {
            let about = Notice::about(EventKind::Status, holder.unit());
            let frame =
                self.announce(Hook::ModifyEffect, Notice { instance: Some(self.state.instance_id(slot)), ..about });
            (muted, frozen) = (self[frame].muted, frozen || self[frame].granted);
        }
        if (muted, frozen) == was {
            return false;
        }
        self.state.instances[slot].muted = muted;
        self.set_frozen(slot, frozen);
        self.state.touch_holder(holder);
        if muted != was.0 {
            self.reopen_decisions(slot);
        }
        if self.state.instances[slot].is_status() && self.state.verdict.is_none() {
            self.report(|play| Happening::EffectSuspended {
                holder: play.holder_key(holder),
                effect: play.effect_key(effect),
                muted,
                frozen,
            });
        }
        true
    }
}
