//! Ending and moving effects. Every way out passes through [`Runner::end`].

use smallvec::SmallVec;

use super::{
    Attempt, Details, Hold, HookEvent, Instance, Role, Runner, State, container::ApplicationTerms, hook_event::Removal,
};
use crate::{
    hook::Hook,
    ids::*,
    log::{EndReason, Happening},
    rules::{RuleTables, Selector},
    spec::Stacking,
};

pub type Slots = SmallVec<[Slot; 8]>;

impl State {
    /// The statuses on `holder` that `selector` picks, oldest first.
    #[inline(always)]
    pub fn select(&self, rules: &RuleTables, holder: Holder, selector: Selector) -> impl Iterator<Item = Slot> {
        // One filter: chained on `statuses`, the loop is not inlined.
        self.near(holder).iter().copied().filter(
            #[inline(always)]
            move |&slot| {
                let instance @ &Instance { effect, .. } = &self.instances[slot];
                let picked = match selector {
                    Selector::Effect(wanted) => effect == wanted,
                    Selector::Tag(tag) => rules.effects[effect].tags.contains(&tag),
                    Selector::All => true,
                };
                picked && instance.holder == holder && matches!(instance.role, Role::Status | Role::Remnant)
            },
        )
    }
}

impl Runner<'_> {
    /// Cures what `selector` picks. Returns how many instances ended.
    pub fn cure_all(&mut self, holder: Holder, selector: Selector, by: Option<UnitId>) -> u32 {
        let slots: Slots = self.state.select(self.rules, holder, selector).collect();
        slots.into_iter().map(|slot| u32::from(self.cure(slot, by))).sum()
    }

    /// Takes away the conditions that a cure can. Returns whether the instance ended.
    pub fn cure(&mut self, slot: Slot, by: Option<UnitId>) -> bool {
        let instance = &self.state.instances[slot];
        let curable = instance.live
            && instance.role != Role::Remnant
            && instance.conditions.iter().any(|condition| !condition.hold.is_bound());
        curable
            && self.may_lose(slot, EndReason::Removed, by)
            && self.release(slot, EndReason::Removed, by, |hold| !hold.is_bound())
    }

    fn removal(&self, slot: Slot, reason: EndReason, by: Option<UnitId>) -> HookEvent {
        let instance = &self.state.instances[slot];
        let details = Removal { effect: instance.effect, instance: Some(self.state.instance_id(slot)), reason };
        HookEvent { source: by, ..HookEvent::about(instance.holder.unit(), Details::Removal(details)) }
    }

    fn may_lose(&mut self, slot: Slot, reason: EndReason, by: Option<UnitId>) -> bool {
        let holder = self.state.instances[slot].holder;
        if !self.hears_about(holder.unit(), Hook::WillLoseEffect) {
            return true;
        }
        let frame = self.announce(Hook::WillLoseEffect, self.removal(slot, reason, by));
        self[frame].cancelled_by.is_none()
            && self.state.instances[slot].live
            && self.state.instances[slot].holder == holder
    }

    /// Drops the conditions that `over` picks, and ends the instance with its last. Returns whether it ended.
    #[inline(always)]
    pub(super) fn release(
        &mut self,
        slot: Slot,
        reason: EndReason,
        by: Option<UnitId>,
        over: impl Fn(&Hold) -> bool,
    ) -> bool {
        let instance = &self.state.instances[slot];
        if !instance.live || !instance.conditions.iter().any(|condition| over(&condition.hold)) {
            return false;
        }
        self.instance_mut(slot).conditions.retain(|condition| !over(&condition.hold));

        self.after_release(slot, reason, by)
    }

    /// An instance has lost a condition. Returns whether that was its last.
    #[inline]
    pub(super) fn after_release(&mut self, slot: Slot, reason: EndReason, by: Option<UnitId>) -> bool {
        let instance = &self.state.instances[slot];
        if instance.conditions.is_empty() {
            self.end(slot, reason, by);
            return true;
        }
        let effect = &self.rules.effects[instance.effect];
        if effect.stacking == Stacking::Stacks && instance.conditions.iter().all(|condition| condition.hold.is_bound())
        {
            self.set_stacks(slot, instance.conditions[0].stacks);
        }
        self.index_conditions(slot);
        false
    }

    /// Ends an instance whatever holds it. Ending it again does nothing.
    pub fn end(&mut self, slot: Slot, reason: EndReason, by: Option<UnitId>) {
        if !self.state.instances[slot].live {
            return;
        }
        let instance = self.instance_mut(slot);
        instance.live = false;
        instance.conditions.clear();
        let Instance { role, holder, serial, .. } = *instance;
        self.state.derived.due[slot] = i64::MAX;
        self.scratch.retired.push(slot);
        self.delist(slot);
        if role == Role::Status {
            self.tally_uptime(slot);
        }
        if role != Role::Remnant {
            self.announce_end(slot, reason, by, role == Role::Status);
        }
        if let Some(unit) = holder.unit().filter(|&unit| self.state.units[unit].orders.charge.is_some()) {
            self.end_charge(unit, serial, reason);
        }
    }

    #[inline(always)]
    pub(super) fn announce_end(&mut self, slot: Slot, reason: EndReason, by: Option<UnitId>, is_status: bool) {
        let Instance { effect, holder, .. } = self.state.instances[slot];
        if is_status {
            self.report_about(slot, |runner| Happening::EffectRemoved {
                holder: runner.holder_key(holder),
                effect: runner.effect_key(effect),
                reason,
            });
        }
        self.resuspend_after(slot);
        let on_remove = self.rules.effects[effect].on_remove;
        if on_remove.is_some() {
            let event = HookEvent { unit: self.state.occupant(holder), ..self.removal(slot, reason, by) };
            self.run_own(slot, on_remove, || event);
        }
        if is_status && reason != EndReason::BattleEnded && self.hears_about(holder.unit(), Hook::DidLoseEffect) {
            self.announce(Hook::DidLoseEffect, self.removal(slot, reason, by));
        }
    }

    /// Moves an instance, with its state and timers, to another holder. Returns whether it moved.
    pub fn transfer(&mut self, slot: Slot, to: Holder, by: Option<UnitId>) -> bool {
        let instance = &self.state.instances[slot];
        let (effect, from, attempt) = (instance.effect, instance.holder, Attempt::on(to, instance.source));
        let terms = ApplicationTerms { duration: self.time_left(slot), stacks: instance.stacks };
        if !instance.live || !instance.is_status() || instance.is_bound() || from == to {
            return false;
        }
        if !self.may_lose(slot, EndReason::Transferred, by) || self.admit(effect, terms, &attempt).is_none() {
            return false;
        }
        let mut inherited = Vec::new();
        if let Some(rival) = self.same_effect(effect, &attempt) {
            inherited.extend(self.state.instances[rival].conditions.iter().filter(|old| old.hold.is_bound()).cloned());
            self.end(rival, EndReason::Replaced, by);
        }
        let has_room = self.make_room(effect, &attempt).is_some();
        let can_hold = to.unit().is_none_or(|unit| self.state.lives(unit) || self.rules.effects[effect].stays);
        if !has_room || !can_hold || !self.state.instances[slot].live || self.state.instances[slot].holder != from {
            return false;
        }
        let (id, removal) = (self.state.instance_id(slot), self.removal(slot, EndReason::Transferred, by));
        self.tally_uptime(slot);
        self.delist(slot);
        let (now, instance) = (self.state.time, self.instance_mut(slot));
        (instance.holder, instance.began) = (to, now);
        instance.conditions.insert_many(0, inherited);
        self.enlist(slot);
        self.index_conditions(slot);
        self.follow_reserve(slot, self.rests(effect, from));
        self.mark_landing(slot);
        self.report_about(slot, |runner| Happening::EffectTransferred {
            effect: runner.effect_key(effect),
            from: runner.holder_key(from),
            to: runner.holder_key(to),
        });
        self.resuspend(from);
        self.resuspend(to);
        self.announce(Hook::DidLoseEffect, removal);
        self.announce_gain(id, effect, terms, &attempt);
        true
    }
}
