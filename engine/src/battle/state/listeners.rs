//! Who listens to what. Each list is kept by hook and then in the order of running, so that no event has to sort it.

use std::cmp::Reverse;

use super::super::{Role, Runner};
use crate::{
    hook::{Audience, Hook, HookSet},
    ids::*,
};

#[derive(Clone, Copy, Debug)]
pub struct Listener {
    pub hook: HookId,
    pub slot: Slot,
    pub program: ProgramId,
}

/// A handler that hears more than one unit.
#[derive(Clone, Copy, Debug)]
pub struct SharedListener {
    pub listener: Listener,
    pub holder: Holder,
    pub audience: Audience,
    /// The holder's team, kept here to spare a lookup on every event. The field has none.
    pub team: Option<TeamId>,
}

/// Priority, then holder, then age.
pub type Precedence = (Reverse<i16>, Holder, u32);

/// Where one hook's handlers start in a list.
#[inline(always)]
pub fn first_of<T>(listeners: &[T], hook: HookId, hook_of: impl Fn(&T) -> HookId) -> usize {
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
    #[inline]
    pub fn heard(&self, hooks: HookSet) -> bool {
        self.state.derived.heard.meets(hooks)
    }

    #[inline(always)]
    pub fn hears_any(&self, unit: UnitId, hooks: HookSet) -> bool {
        self.heard(hooks) && (self.state.units[unit].derived.hears | self.state.derived.shared_hears).meets(hooks)
    }

    #[inline(always)]
    pub fn hears(&self, unit: UnitId, hook: impl Into<HookId>) -> bool {
        let (state, hook) = (&self.state, hook.into());
        state.derived.heard.has(hook)
            && (state.units[unit].derived.hears.has(hook) || state.derived.shared_hears.has(hook))
    }

    /// As [`Self::hears`], for an event that may concern no unit.
    #[inline]
    pub fn hears_about(&self, unit: Option<UnitId>, hook: Hook) -> bool {
        unit.map_or(self.state.derived.shared_hears.has(hook.id()), |unit| self.hears(unit, hook))
    }

    #[inline]
    pub fn precedence(&self, slot: Slot) -> Precedence {
        let instance = &self.state.instances[slot];
        (Reverse(self.rules.effects[instance.effect].priority), instance.holder, instance.serial)
    }

    /// Whether `listener` stands before `other` in a list.
    #[inline]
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
                let held = &mut state.units.0[unit].derived.held;
                held.push(slot);
                // Only a transferred instance is not the newest.
                if !held[..held.len() - 1].last().is_none_or(older) {
                    held.sort_unstable_by_key(|&slot| state.instances[slot].serial);
                }
            }
            _ => state.derived.shared_held.insert(state.derived.shared_held.partition_point(older), slot),
        }
        let shared = effect.listens_widely(holder);
        for &(hook, program) in &effect.handlers {
            let hook = if role == Role::Ai && hook == Hook::Decision.id() { Hook::AiDecision.id() } else { hook };
            let listener = Listener { hook, slot, program };
            self.state.derived.heard = self.state.derived.heard | HookSet::of(hook);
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
        let earlier =
            self.state.units[unit].derived.listeners.iter().rposition(|&other| self.precedes(other, listener));
        let unit = self.state.derived_mut(unit);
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
        let index =
            self.state.derived.shared_listeners.partition_point(|other| self.precedes(other.listener, listener));
        self.state.derived.shared_listeners.insert(index, SharedListener { listener, holder, audience, team });
        self.state.derived.shared_hears = self.state.derived.shared_hears | HookSet::of(listener.hook);
    }

    pub fn delist(&mut self, slot: Slot) {
        let state = &mut self.state;
        match state.instances[slot].holder {
            Holder::Unit(unit) => {
                let unit = state.derived_mut(unit);
                drop_where(&mut unit.held, |held| held == slot);
                let mut hears = HookSet::default();
                drop_where(&mut unit.listeners, |listener| {
                    hears = if listener.slot == slot { hears } else { hears | HookSet::of(listener.hook) };
                    listener.slot == slot
                });
                unit.hears = hears;
            }
            _ => state.derived.shared_held.retain(|&held| held != slot),
        }
        let instance = &state.instances[slot];
        let shared = self.rules.effects[instance.effect].listens_widely(instance.holder);
        if shared {
            state.derived.shared_listeners.retain(|shared| shared.listener.slot != slot);
            state.derived.shared_hears =
                state.derived.shared_listeners.iter().map(|shared| shared.listener.hook).collect();
        }
        self.listeners_changed(slot, shared);
    }

    #[inline(always)]
    fn listeners_changed(&mut self, slot: Slot, shared: bool) {
        let instance = &self.state.instances[slot];
        let (holder, effect) = (instance.holder, &self.rules.effects[instance.effect]);
        if shared {
            self.state.touch_everyone();
        } else {
            self.state.touch_holder(holder, effect.bears_on_gain);
        }
        if effect.hooks.has(Hook::Decision.id()) {
            self.reopen_decisions(slot);
        }
    }

    /// An effect that has a say in who chooses has come or gone, so the question is put again.
    pub fn reopen_decisions(&mut self, slot: Slot) {
        let instance = &self.state.instances[slot];
        let mut handlers = self.rules.effects[instance.effect].handlers.iter();
        if let Some(&(_, program)) = handlers.find(|(hook, _)| *hook == Hook::Decision.id()) {
            let holder =
                if self.rules.programs[program].audience == Audience::Own { instance.holder } else { Holder::Field };
            self.covered(holder).into_iter().for_each(|unit| self.state.orders_mut(unit).control = None);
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
