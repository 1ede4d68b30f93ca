//! Sending an event to those who hear it.

use std::sync::Arc;

use super::{Details, HookEvent, Instance, Listener, Precedence, Reach, Role, Runner, SharedListener, first_of};
use crate::{
    hook::{Audience, Hook, HookSet},
    ids::*,
    rules::StatKind,
};

#[derive(Clone, Copy)]
pub struct Delivery {
    listener: Listener,
    holder: Holder,
    /// The handler's first argument.
    unit: Option<UnitId>,
}

impl Runner<'_> {
    /// Sends the open `frame` to the handlers of `unit`'s `hook`.
    #[inline(always)]
    pub fn tell(&mut self, unit: UnitId, hook: impl Into<HookId>, frame: FrameId) {
        let hook = hook.into();
        if self.hears(unit, hook) {
            self[frame].unit = Some(unit);
            self.dispatch(hook, frame);
        }
    }

    /// Opens, dispatches and closes an event. The result is the frame as its handlers left it.
    #[inline]
    pub fn announce(&mut self, hook: impl Into<HookId>, event: HookEvent) -> FrameId {
        let frame = self.open(event);
        self.dispatch(hook.into(), frame);
        self.close(frame);
        frame
    }

    /// The handlers are listed before any runs, so an effect added meanwhile misses this event.
    #[inline(never)]
    pub fn dispatch(&mut self, hook: HookId, frame: FrameId) {
        let (first, subject) = (self.scratch.deliveries.len(), self[frame].unit);
        if self.state.derived.shared_hears.has(hook) {
            self.enqueue_shared(hook, subject);
        }
        if let Some(unit) = subject.filter(|&unit| self.state.units[unit].derived.hears.has(hook)) {
            let shared = self.scratch.deliveries.len();
            self.enqueue_own(unit, hook);
            if shared > first {
                self.merge_deliveries(first, shared);
            }
        }
        self.deliver(hook, frame, first);
    }

    #[inline(always)]
    fn enqueue_own(&mut self, unit: UnitId, hook: HookId) {
        let listeners = &self.state.units[unit].derived.listeners[..];
        for &listener in
            listeners[first_of(listeners, hook, |own| own.hook)..].iter().take_while(|own| own.hook == hook)
        {
            self.scratch.deliveries.push(Delivery { listener, holder: Holder::Unit(unit), unit: Some(unit) });
        }
    }

    /// Visits the handlers of `hook` that hear more than one unit.
    #[inline(always)]
    fn for_each_shared(&mut self, hook: HookId, mut visit: impl FnMut(&mut Self, SharedListener)) {
        let mut index = first_of(&self.state.derived.shared_listeners, hook, |shared| shared.listener.hook);
        while let Some(&shared) =
            self.state.derived.shared_listeners.get(index).filter(|shared| shared.listener.hook == hook)
        {
            visit(self, shared);
            index += 1;
        }
    }

    #[inline(always)]
    fn enqueue_shared(&mut self, hook: HookId, subject: Option<UnitId>) {
        self.looked_at(Reach::Shared);
        if subject.is_some_and(|unit| self.state.units[unit].reserve) {
            return;
        }
        let subject_team = subject.map(|unit| self.state.units[unit].team);
        self.for_each_shared(
            hook,
            #[inline(always)]
            |runner, SharedListener { listener, holder, audience, mut team }| {
                let unit = if audience == Audience::Own { subject } else { runner.state.occupant(holder) };
                let hears = match audience {
                    Audience::Any => true,
                    Audience::Own => subject.is_some_and(|subject| runner.state.covers(holder, subject)),
                    Audience::Ally | Audience::Foe if subject.is_none() || team.is_none() || unit == subject => false,
                    Audience::Ally | Audience::Foe => {
                        if let Some(turncoat) =
                            holder.unit().filter(|&own| runner.hears(own, StatId::ALLEGIANCE.hook()))
                        {
                            team = Some(runner.side(turncoat));
                        }
                        (team == subject_team) == (audience == Audience::Ally)
                    }
                };
                if hears {
                    runner.scratch.deliveries.push(Delivery { listener, holder, unit });
                }
            },
        );
    }

    #[inline]
    fn running_order(&self, delivery: &Delivery) -> (Precedence, ProgramId, Option<UnitId>) {
        (self.precedence(delivery.listener.slot), delivery.listener.program, delivery.unit)
    }

    /// Moves each delivery from `second` on to its place among those from `first`, which are in order.
    #[inline(never)]
    fn merge_deliveries(&mut self, first: usize, second: usize) {
        for index in second..self.scratch.deliveries.len() {
            let (listed, order) = (&self.scratch.deliveries, self.running_order(&self.scratch.deliveries[index]));
            if self.running_order(&listed[index - 1]) < order {
                return;
            }
            let place = first + listed[first..index - 1].partition_point(|other| self.running_order(other) < order);
            (place..index).rev().for_each(|before| self.scratch.deliveries.swap(before, before + 1));
        }
    }

    /// Sends an event of the whole battle to every instance that has the hook.
    pub fn broadcast(&mut self, hook: Hook, event: HookEvent) -> FrameId {
        let (first, frame) = (self.scratch.deliveries.len(), self.open(event));
        if self.heard(HookSet::of(hook)) {
            self.state.unit_ids().for_each(|unit| self.enqueue_own(unit, hook.id()));
            self.for_each_shared(hook.id(), |runner, SharedListener { listener, holder, audience, .. }| {
                let to = |unit| Delivery { listener, holder, unit };
                if audience == Audience::Any {
                    runner.scratch.deliveries.push(to(runner.state.occupant(holder)));
                } else {
                    runner.scratch.deliveries.extend(runner.covered(holder).into_iter().map(Some).map(to));
                }
            });
            let mut listed = std::mem::take(&mut self.scratch.deliveries);
            listed[first..].sort_by_key(|delivery| self.running_order(delivery));
            self.scratch.deliveries = listed;
            self.deliver(hook.id(), frame, first);
        }
        self.close(frame);
        frame
    }

    /// The living units that a holder covers.
    pub fn covered(&self, holder: Holder) -> super::Units {
        self.state.unit_ids().filter(|&unit| self.state.alive(unit) && self.state.covers(holder, unit)).collect()
    }

    #[inline(always)]
    fn deliver(&mut self, hook: HookId, frame: FrameId, first: usize) {
        let mut next = first;
        while let Some(&Delivery { listener: Listener { slot, program, .. }, holder, unit }) =
            self.scratch.deliveries.get(next)
        {
            next += 1;
            if self.wants(hook, frame, slot, holder) {
                let before = (self.scratch.frames[frame].modifiers.len(), self.scratch.steps);
                let ran = self.run_handler(slot, program, unit, frame).is_some();
                if ran && self.scratch.deliveries.get(next).is_some_and(|next| next.listener.program == program) {
                    next = self.repeat_run(hook, frame, next, before);
                }
            }
        }
        self.scratch.deliveries.truncate(first);
    }

    /// Where a whole team holds one aura, the first handler speaks for the rest. While deliveries from `next` would do
    /// just as the one before did, each attaches its modifiers, those from `attached`, again. Returns the next to run.
    #[inline(never)]
    fn repeat_run(&mut self, hook: HookId, frame: FrameId, mut next: usize, (attached, began): (usize, u64)) -> usize {
        if !self.scratch.repeatable || !self.takes_shortcuts() {
            return next;
        }
        let steps = self.scratch.steps - began;
        let (model, modifiers) =
            (self.scratch.deliveries[next - 1], attached..self.scratch.frames[frame].modifiers.len());
        let likeness = |runner: &Self, delivery: Delivery| {
            let params = runner.state.instances[delivery.listener.slot].params.as_ref().map(Arc::as_ptr);
            (delivery.listener.program, params, delivery.unit.is_some())
        };
        let model = likeness(self, model);
        while let Some(&delivery) = self.scratch.deliveries.get(next)
            && likeness(self, delivery) == model
            && self.scratch.steps.saturating_add(steps) <= self.scratch.step_limit
        {
            let Listener { slot, program, .. } = delivery.listener;
            if self.wants(hook, frame, slot, delivery.holder) && !self.is_own_consequence(slot, program) {
                let list = &mut self.scratch.frames[frame].modifiers;
                modifiers.clone().for_each(|index| list.push(list[index]));
                self.scratch.steps += steps;
            }
            next += 1;
        }
        next
    }

    /// Whether a listed handler's instance is still where it was, and still wants the event.
    #[inline(always)]
    fn wants(&mut self, hook: HookId, frame: FrameId, slot: Slot, holder: Holder) -> bool {
        let (instance, event) = (&self.state.instances[slot], &self[frame]);
        let mut wanted =
            (instance.listens() || self.still_shapes(instance, event)) && !event.halted && instance.holder == holder;
        match &event.details {
            Details::Turn(turn) => wanted &= !turn.extra || self.rules.effects[instance.effect].extra_turns,
            Details::Status(status) => wanted &= status.instance.is_none_or(|asked| asked.slot != slot),
            _ => {}
        }

        if let Role::Skill(skill) = instance.role {
            wanted &= Hook::is_clock(hook) || (event.skill == Some(skill) && event.source == holder.unit());
            self.looked_at(Reach::Fleeting);
        }
        wanted
    }

    /// What a unit is made of does not go with a knock-out or the battle's end, though its other hooks fall silent.
    #[cold]
    fn still_shapes(&self, instance: &Instance, event: &HookEvent) -> bool {
        let is_trait = match event.details {
            Details::Stat(query) => !matches!(self.rules.stats[query.stat].kind, StatKind::Flag | StatKind::Allegiance),
            details => matches!(details, Details::TagList),
        };

        let reaches =
            instance.holder.unit().is_none_or(|holder| event.unit == Some(holder) || self.state.alive(holder));
        is_trait
            && reaches
            && instance.live
            && !instance.muted
            && !instance.ignored
            && (instance.is_bound() || instance.role == Role::Remnant)
    }
}
