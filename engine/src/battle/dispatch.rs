//! Who hears an event, and in what order.

use std::cmp::Reverse;

use super::{Listener, Notice, Origin, Play, Reach, Role, Running};
use crate::{
    hook::{Audience, Hook, HookSet, Mode},
    ids::*,
    limits,
    log::Reading,
    value::Value,
};

/// Priority, then holder, then age.
pub type Precedence = (Reverse<i16>, Holder, u32);

#[derive(Clone, Copy)]
pub struct Delivery {
    precedence: Precedence,
    slot: Slot,
    program: ProgramId,
    /// The handler's first argument.
    unit: Option<UnitId>,
}

impl Play<'_> {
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

    /// Sends the open `frame` to the handlers of `unit`'s `hook`.
    #[inline(always)]
    pub fn tell(&mut self, unit: UnitId, hook: impl Into<HookId>, frame: FrameId) {
        let hook = hook.into();
        if self.hears(unit, hook) {
            self[frame].unit = Some(unit);
            self.dispatch(hook, frame);
        }
    }

    /// Opens, dispatches and closes a notice. The result is the frame as its handlers left it.
    #[inline(always)]
    pub fn announce(&mut self, hook: impl Into<HookId>, notice: Notice) -> FrameId {
        let frame = self.open(notice);
        self.dispatch(hook.into(), frame);
        self.close(frame);
        frame
    }

    #[inline(always)]
    pub fn precedence(&self, slot: Slot) -> Precedence {
        let instance = &self.state.instances[slot];
        (Reverse(self.rules.effects[instance.effect].priority), instance.holder, instance.serial)
    }

    #[inline(always)]
    fn enqueue(&mut self, Listener { slot, program, .. }: Listener, unit: Option<UnitId>) {
        self.work.deliveries.push(Delivery { precedence: self.precedence(slot), slot, program, unit });
    }

    #[inline(always)]
    fn enqueue_own(&mut self, unit: UnitId, hook: HookId) {
        for &Listener { slot, program, .. } in self.state.units[unit].listeners.iter().filter(|own| own.hook == hook) {
            let precedence = self.precedence(slot);
            self.work.deliveries.push(Delivery { precedence, slot, program, unit: Some(unit) });
        }
    }

    #[inline]
    fn shared_range(&self, hook: HookId) -> std::ops::Range<usize> {
        let listeners = &self.state.shared_listeners;
        let first = listeners.partition_point(|other| other.hook < hook);
        first..first + listeners[first..].iter().take_while(|other| other.hook == hook).count()
    }

    /// The handlers are listed before any runs, so an effect added meanwhile misses this event.
    #[inline(never)]
    pub fn dispatch(&mut self, hook: HookId, frame: FrameId) {
        let (first, subject, shared) =
            (self.work.deliveries.len(), self[frame].unit, self.state.shared_hears.has(hook));
        if let Some(unit) = subject {
            let mut own = self.state.units[unit].listeners.iter().filter(|own| own.hook == hook);
            // One handler needs no list.
            if !shared && let (Some(&Listener { slot, program, .. }), None) = (own.next(), own.next()) {
                return self.deliver_one(hook, frame, (slot, Holder::Unit(unit)), program, subject);
            }
            self.enqueue_own(unit, hook);
        }
        if shared {
            self.enqueue_shared(hook, subject);
        }
        self.deliver(hook, frame, first);
    }

    #[inline(never)]
    fn enqueue_shared(&mut self, hook: HookId, subject: Option<UnitId>) {
        self.looked_at(Reach::Wide);
        for index in self.shared_range(hook) {
            let listener = self.state.shared_listeners[index];
            let holder = self.state.instances[listener.slot].holder;
            match (self.rules.programs[listener.program].audience, subject) {
                (Audience::Any, _) => self.enqueue(listener, self.state.occupant(holder)),
                (Audience::Own, Some(unit)) if self.state.covers(holder, unit) => self.enqueue(listener, subject),
                (audience @ (Audience::Ally | Audience::Foe), Some(unit)) => {
                    let occupant = self.state.occupant(holder);
                    let side = match holder {
                        Holder::Field => continue,
                        _ if occupant == subject => continue,
                        Holder::Unit(holder) => self.side(holder),
                        Holder::Team(team) | Holder::Position(team, _) => team,
                    };
                    if (side == self.state.units[unit].team) == (audience == Audience::Ally) {
                        self.enqueue(listener, occupant);
                    }
                }
                _ => {}
            }
        }
    }

    /// Sends an event of the whole battle to every instance that has the hook.
    pub fn broadcast(&mut self, hook: Hook, notice: Notice) -> FrameId {
        let (first, frame) = (self.work.deliveries.len(), self.open(notice));
        if self.heard(HookSet::of(hook)) {
            self.state.unit_ids().for_each(|unit| self.enqueue_own(unit, hook.id()));
            for index in self.shared_range(hook.id()) {
                let listener = self.state.shared_listeners[index];
                let holder = self.state.instances[listener.slot].holder;
                if self.rules.programs[listener.program].audience == Audience::Any {
                    self.enqueue(listener, self.state.occupant(holder));
                } else {
                    self.covered(holder).into_iter().for_each(|unit| self.enqueue(listener, Some(unit)));
                }
            }
            self.deliver(hook.id(), frame, first);
        }
        self.close(frame);
        frame
    }

    /// The living units that a holder covers.
    pub fn covered(&self, holder: Holder) -> super::Units {
        self.state.unit_ids().filter(|&unit| self.state.alive(unit) && self.state.covers(holder, unit)).collect()
    }

    #[inline(never)]
    fn deliver(&mut self, hook: HookId, frame: FrameId, first: usize) {
        let end = self.work.deliveries.len();
        if end - first > 1 {
            self.work.deliveries[first..]
                .sort_unstable_by_key(|delivery| (delivery.precedence, delivery.program, delivery.unit));
        }
        for index in first..end {
            let Delivery { slot, program, unit, precedence: (_, holder, _) } = self.work.deliveries[index];
            self.deliver_one(hook, frame, (slot, holder), program, unit);
        }
        self.work.deliveries.truncate(first);
    }

    /// Runs a listed handler, if its instance is still where it was and still wants the event.
    #[inline(always)]
    fn deliver_one(
        &mut self,
        hook: HookId,
        frame: FrameId,
        (slot, holder): (Slot, Holder),
        program: ProgramId,
        unit: Option<UnitId>,
    ) {
        let (instance, notice) = (&self.state.instances[slot], &self[frame]);
        let mut wanted = !notice.halted && instance.listens() && instance.holder == holder;
        wanted &= !notice.extra_turn || self.rules.effects[instance.effect].extra_turns;
        wanted &= hook != Hook::ModifyEffect.id() || notice.instance.is_none_or(|asked| asked.slot != slot);
        if let Role::Skill(skill) = instance.role {
            wanted &= Hook::is_clock(hook) || (notice.skill == Some(skill) && notice.source == holder.unit());
            self.looked_at(Reach::Fleeting);
        }
        if wanted {
            self.run_handler(slot, program, unit, frame);
        }
    }

    /// Runs one hook of one instance, unless what is happening is that handler's own consequence.
    pub fn run_handler(
        &mut self,
        slot: Slot,
        program: ProgramId,
        unit: Option<UnitId>,
        frame: FrameId,
    ) -> Option<Value> {
        let instance = &self.state.instances[slot];
        let (id, link) = (InstanceId { slot, serial: instance.serial }, (instance.serial, program));
        if self.rules.programs[program].mode != Mode::Query && self.work.chain.contains(&link) {
            return None;
        }
        let running =
            Running { program, instance: Some(id), source: instance.source.or(instance.holder.unit()), at: (0, 0) };
        let arguments = [Value::Effect(id), unit.into(), Value::Event(self[frame].kind, frame)];
        let origin = Origin::Effect(instance.effect);
        self.work.chain.push(link);
        let result = self.because(origin, |play| play.run_program(running, arguments));
        self.work.chain.pop();
        result
    }

    /// Runs one of an instance's own hooks, if the script has it.
    #[inline(always)]
    pub fn run_own(
        &mut self,
        slot: Slot,
        program: Option<ProgramId>,
        notice: impl FnOnce() -> Notice,
    ) -> Option<Value> {
        let program = program?;
        let notice = notice();
        let frame = self.open(notice);
        let result = self.run_handler(slot, program, notice.unit, frame);
        self.close(frame);
        result
    }

    /// Evaluates a formula. `None` means that it failed, which has been reported.
    #[inline]
    pub fn evaluate(&mut self, program: ProgramId, a: UnitId, b: UnitId) -> Option<Value> {
        let hit = self.work.hit.filter(|_| self.rules.programs[program].event.is_some());
        let hit = hit.map_or(Value::Nothing, |frame| Value::Event(self[frame].kind, frame));
        self.run_program(Running { program, instance: None, source: Some(a), at: (0, 0) }, [hit, a.into(), b.into()])
    }

    #[inline(always)]
    fn run_program(&mut self, running: Running, arguments: [Value; 3]) -> Option<Value> {
        let work = &self.work;
        if work.steps > limits::CHAIN_STEPS
            || work.depth >= limits::HANDLER_DEPTH
            || work.chain.len() > limits::CHAIN_LENGTH
        {
            self.stop_runaway(running.program);
            return None;
        }
        let outer = std::mem::replace(&mut self.work.running, running);
        self.work.depth += 1;
        let outer_reads = (self.explaining() || self.work.session.coverage.is_some()).then(|| self.observe());
        let result = self.run_script(arguments);
        if let Some(outer_reads) = outer_reads {
            self.work.last_reads = std::mem::replace(&mut self.work.reads, outer_reads);
        }
        self.work.depth -= 1;
        self.work.running = outer;
        result
    }

    /// Notes that the running program ran, and sets aside what the one around it has read.
    #[cold]
    fn observe(&mut self) -> Vec<Reading> {
        if let Some(coverage) = &mut self.work.session.coverage {
            coverage[self.work.running.program] = true;
        }
        std::mem::take(&mut self.work.reads)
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
        let mut shared = false;
        for &(hook, program) in &effect.handlers {
            let hook = if role == Role::Ai && hook == Hook::Decision.id() { Hook::AiDecision.id() } else { hook };
            let listener = Listener { hook, slot, program };
            state.heard = state.heard | HookSet::of(hook);
            if let (Holder::Unit(unit), Audience::Own) = (holder, rules.programs[program].audience) {
                let unit = &mut state.units[unit];
                unit.listeners.push(listener);
                unit.hears = unit.hears | HookSet::of(hook);
            } else {
                let index = state.shared_listeners.partition_point(|other| other.hook <= hook);
                state.shared_listeners.insert(index, listener);
                state.shared_hears = state.shared_hears | HookSet::of(hook);
                shared = true;
            }
        }
        state.watching |= effect.hooks.meets(rules.watched);
        self.listeners_changed(slot, shared);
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
        let (before, hooks) = (state.shared_listeners.len(), self.rules.effects[state.instances[slot].effect].hooks);
        if state.shared_hears.meets(hooks) {
            state.shared_listeners.retain(|listener| listener.slot != slot);
        }
        let shared = state.shared_listeners.len() < before;
        if shared {
            state.shared_hears = state.shared_listeners.iter().map(|listener| listener.hook).collect();
        }
        self.listeners_changed(slot, shared);
    }

    /// Notes a change to an effect with these hooks. Where nothing listens to the counter, its gain still holds.
    #[inline(always)]
    pub(super) fn touch_effect(&mut self, holder: Holder, hooks: HookSet) {
        let Holder::Unit(id) = holder else { return self.state.touch_holder(holder) };
        let unit = &self.state.units[id];
        let listened = (unit.hears | self.state.shared_hears | hooks).meets(self.rules.scheduler.charging);
        let holds = !listened && unit.gain.own(unit.stamp).is_some();
        self.state.touch_holder(holder);
        if holds {
            self.state.units[id].gain.stamp = self.state.stamp;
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
