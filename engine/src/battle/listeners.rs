//! Who listens to what. Each list is kept by hook and then in the order of running, so that no event has to sort it.

use std::cmp::Reverse;

use super::{Cached, Extent, Listener, Role, Runner, SharedListener};
use crate::{
    hook::{Audience, Hook, HookSet},
    ids::*,
};

/// Priority, then holder, then age.
pub type Precedence = (Reverse<i16>, Holder, u32);

/// Where one hook's handlers start in a list.
#[inline(always)]
pub(super) fn first_of<T>(listeners: &[T], hook: HookId, hook_of: impl Fn(&T) -> HookId) -> usize {
    /// Up to here a scan, whose branches are predicted, beats a search, whose loads wait for each other.
    const SHORT: usize = 48;
    let earlier = |listener: &T| hook_of(listener) < hook;
    if listeners.len() > SHORT {
        listeners.partition_point(earlier)
    } else {
        listeners.iter().take_while(|listener| earlier(listener)).count()
    }
}

impl Runner<'_> {
    /// Whether anything in this battle has ever listened to one of `hooks`.
    #[inline(always)]
    pub fn heard(&self, hooks: HookSet) -> bool {
        self.state.heard.meets(hooks)
    }

    #[inline(always)]
    pub fn hears_any(&self, unit: UnitId, hooks: HookSet) -> bool {
        self.heard(hooks) && (self.state.units[unit].hears | self.state.shared_hears).meets(hooks)
    }

    #[inline(always)]
    pub fn hears(&self, unit: UnitId, hook: impl Into<HookId>) -> bool {
        let (state, hook) = (&self.state, hook.into());
        state.heard.has(hook) && (state.units[unit].hears.has(hook) || state.shared_hears.has(hook))
    }

    /// As [`Self::hears`], for an event that may concern no unit.
    #[inline(always)]
    pub fn hears_about(&self, unit: Option<UnitId>, hook: Hook) -> bool {
        unit.map_or(self.state.shared_hears.has(hook.id()), |unit| self.hears(unit, hook))
    }

    #[inline(always)]
    pub fn precedence(&self, slot: Slot) -> Precedence {
        let instance = &self.state.instances[slot];
        (Reverse(self.rules.effects[instance.effect].priority), instance.holder, instance.serial)
    }

    /// Whether `listener` stands before `other` in a list.
    #[inline(always)]
    fn precedes(&self, listener: Listener, other: Listener) -> bool {
        let order = |listener: Listener| (self.precedence(listener.slot), listener.program);
        if listener.hook == other.hook { order(listener) < order(other) } else { listener.hook < other.hook }
    }

    /// Starts an instance's handlers listening.
    pub fn enlist(&mut self, slot: Slot) {
        let (rules, state) = (self.rules, &mut self.state);
        let instance = &state.instances[slot];
        let (effect, holder, role, serial) =
            (&rules.effects[instance.effect], instance.holder, instance.role, instance.serial);
        let older = |other: &Slot| state.instances[*other].serial < serial;
        match holder {
            Holder::Unit(unit) => {
                let held = &mut state.units[unit].held;
                held.push(slot);
                // Only a transferred instance is not the newest.
                if !held[..held.len() - 1].last().is_none_or(older) {
                    held.sort_unstable_by_key(|&slot| state.instances[slot].serial);
                }
            }
            _ => state.shared_held.insert(state.shared_held.partition_point(older), slot),
        }
        let shared = effect.listens_widely(holder);
        for &(hook, program) in &effect.handlers {
            let hook = if role == Role::Ai && hook == Hook::Decision.id() { Hook::AiDecision.id() } else { hook };
            let listener = Listener { hook, slot, program };
            self.state.heard = self.state.heard | HookSet::of(hook);
            match (holder, rules.programs[program].audience) {
                (Holder::Unit(unit), Audience::Own) => self.add_own(unit, listener),
                (_, audience) => self.add_shared(listener, holder, audience),
            }
        }
        if effect.hooks.meets(rules.watched) {
            self.state.watch(if shared { Holder::Field } else { holder });
        }
        self.listeners_changed(slot, shared);
    }

    #[inline(always)]
    fn add_own(&mut self, unit: UnitId, listener: Listener) {
        let earlier = self.state.units[unit].listeners.iter().rposition(|&other| self.precedes(other, listener));
        let unit = &mut self.state.units[unit];
        unit.listeners.insert(earlier.map_or(0, |index| index + 1), listener);
        unit.hears = unit.hears | HookSet::of(listener.hook);
    }

    #[inline(never)]
    fn add_shared(&mut self, listener: Listener, holder: Holder, audience: Audience) {
        let team = match holder {
            Holder::Unit(unit) => Some(self.state.units[unit].team),
            Holder::Team(team) | Holder::Position(team, _) => Some(team),
            Holder::Field => None,
        };
        let index = self.state.shared_listeners.partition_point(|other| self.precedes(other.listener, listener));
        self.state.shared_listeners.insert(index, SharedListener { listener, holder, audience, team });
        self.state.shared_hears = self.state.shared_hears | HookSet::of(listener.hook);
    }

    pub fn delist(&mut self, slot: Slot) {
        let state = &mut self.state;
        match state.instances[slot].holder {
            Holder::Unit(unit) => {
                let unit = &mut state.units[unit];
                drop_where(&mut unit.held, |held| held == slot);
                let mut hears = HookSet::default();
                drop_where(&mut unit.listeners, |listener| {
                    hears = if listener.slot == slot { hears } else { hears | HookSet::of(listener.hook) };
                    listener.slot == slot
                });
                unit.hears = hears;
            }
            _ => state.shared_held.retain(|&held| held != slot),
        }
        let instance = &state.instances[slot];
        let shared = self.rules.effects[instance.effect].listens_widely(instance.holder);
        if shared {
            state.shared_listeners.retain(|shared| shared.listener.slot != slot);
            state.shared_hears = state.shared_listeners.iter().map(|shared| shared.listener.hook).collect();
        }
        self.listeners_changed(slot, shared);
    }

    /// Notes a change to an effect with these hooks. A plain gain outlasts one that has no say in it.
    #[inline(always)]
    pub(super) fn touch_effect(&mut self, holder: Holder, hooks: HookSet) {
        let Holder::Unit(id) = holder else { return self.state.touch_holder(holder) };
        let unit = &self.state.units[id];
        let unmoved = unit.gain_is_plain && !hooks.meets(self.rules.scheduler.charging);
        let gain = (unmoved && unit.gain.holds_alone(unit.stamp)).then_some(unit.gain.value);
        self.state.touch_holder(holder);
        if let Some(gain) = gain {
            self.state.units[id].gain = Cached::new(gain, Extent::NONE, self.state.stamps(id));
        }
    }

    #[inline(always)]
    fn listeners_changed(&mut self, slot: Slot, shared: bool) {
        let instance = &self.state.instances[slot];
        let (holder, hooks) = (instance.holder, self.rules.effects[instance.effect].hooks);
        if shared {
            self.state.touch_everyone();
        } else {
            self.touch_effect(holder, hooks);
        }
        if hooks.meets(HookSet::of(Hook::Decision)) {
            self.reopen_decisions(slot);
        }
    }

    /// An effect that has a say in who chooses has come or gone, so the question is put again.
    pub(super) fn reopen_decisions(&mut self, slot: Slot) {
        let instance = &self.state.instances[slot];
        let mut handlers = self.rules.effects[instance.effect].handlers.iter();
        if let Some(&(_, program)) = handlers.find(|(hook, _)| *hook == Hook::Decision.id()) {
            let holder =
                if self.rules.programs[program].audience == Audience::Own { instance.holder } else { Holder::Field };
            self.covered(holder).into_iter().for_each(|unit| self.state.units[unit].control = None);
        }
    }
}

/// `retain` in one pass with no branch on the items, whose places are close to random.
#[inline(always)]
fn drop_where<A: smallvec::Array<Item: Copy>>(
    list: &mut smallvec::SmallVec<A>,
    mut dropped: impl FnMut(A::Item) -> bool,
) {
    let (items, mut kept) = (list.as_mut_slice(), 0);
    for index in 0..items.len() {
        let item = items[index];
        items[kept] = item;
        kept += usize::from(!dropped(item));
    }
    list.truncate(kept);
}
