//! Applying an effect: immunity, chance and wards, then a new instance or the stacking policy.

use smallvec::SmallVec;

use super::{
    Condition, Details, Hold, HookEvent, Instance, Life, Origin, Phase, Role, Runner, ShortList, Why,
    hook_event::Application,
};
use crate::{
    hook::Hook,
    ids::*,
    limits,
    log::{EndReason, Happening, Operation},
    rules::{Apply, Effect, Lasts, TimeSpan},
    spec::Stacking,
};

/// The circumstances in which an effect is applied.
#[derive(Clone, Copy)]
pub struct Attempt {
    pub holder: Holder,
    pub source: Option<UnitId>,
    /// In percent.
    pub chance: f64,
    /// The hit that carries it, if a skill's step does.
    pub hit: Option<FrameId>,
    pub role: Role,
}

impl Attempt {
    #[inline]
    pub fn on(holder: Holder, source: Option<UnitId>) -> Self {
        Self { holder, source, chance: 100.0, hit: None, role: Role::Status }
    }
}

/// What an application comes to, once the will-handlers have had their say.
#[derive(Clone, Copy)]
pub(super) struct ApplicationTerms {
    pub duration: Option<TimeSpan>,
    pub stacks: u32,
}

impl Runner<'_> {
    /// Returns the instance that took the application, if it landed.
    pub fn apply(&mut self, apply: &Apply, attempt: &Attempt) -> Option<InstanceId> {
        let effect = &*self.rules.effects[apply.effect];
        let bound = matches!(apply.lasts, Lasts::Worn(_) | Lasts::Innate);
        let duration = match apply.lasts {
            Lasts::For(span) => Some(span),
            Lasts::AsDeclared => effect.duration,
            _ => None,
        };
        let mut terms = ApplicationTerms { duration, stacks: apply.stacks };
        if !bound {
            terms = self.admit(apply.effect, terms, attempt)?;
        } else if matches!(apply.lasts, Lasts::Worn(_)) && !self.lands(apply.effect, attempt, false) {
            return None;
        }
        let slot = match self.same_effect(apply.effect, attempt) {
            Some(slot) if bound || effect.stacking != Stacking::Replace => {
                self.reapply(slot, apply, terms, attempt, bound)?
            }
            replaced => self.create(apply, terms, attempt, replaced)?,
        };
        let id = self.state.instance_id(slot);
        if attempt.role == Role::Status && self.hears_about(attempt.holder.unit(), Hook::DidGainEffect) {
            self.announce_gain(id, apply.effect, terms, attempt);
        }
        if effect.instant {
            self.end(slot, EndReason::Expired, None);
        }
        Some(id)
    }

    pub(super) fn application(&self, effect: EffectId, terms: ApplicationTerms, attempt: &Attempt) -> HookEvent {
        let (Attempt { source, hit, .. }, skill) = (*attempt, attempt.hit.and_then(|hit| self[hit].skill));
        let details = Application { effect, duration: terms.duration, stacks: terms.stacks, ..Default::default() };
        HookEvent { source, hit, skill, ..HookEvent::about(attempt.holder.unit(), Details::Application(details)) }
    }

    pub(super) fn announce_gain(
        &mut self,
        instance: InstanceId,
        effect: EffectId,
        terms: ApplicationTerms,
        attempt: &Attempt,
    ) {
        let mut event = self.application(effect, terms, attempt);
        event.edit::<Application>().instance = Some(instance);
        self.announce(Hook::DidGainEffect, event);
    }

    /// Immunity, then the roll, then the will-handlers.
    #[inline(always)]
    pub(super) fn admit(
        &mut self,
        effect: EffectId,
        mut terms: ApplicationTerms,
        attempt: &Attempt,
    ) -> Option<ApplicationTerms> {
        let can_hold = |runner: &Self| {
            let life = attempt.holder.unit().map_or(Life::Alive, |unit| runner.state.units[unit].life);
            (runner.state.course.verdict.is_none()
                || (runner.scratch.hearing_end && runner.rules.effects[effect].lasting))
                && (matches!(life, Life::Alive | Life::Waiting)
                    || (life != Life::Gone && runner.rules.effects[effect].stays))
        };
        if !can_hold(self) || !self.lands(effect, attempt, true) {
            return None;
        }
        if self.hears_about(attempt.holder.unit(), Hook::WillGainEffect) {
            let frame = self.announce(Hook::WillGainEffect, self.application(effect, terms, attempt));
            if self[frame].cancelled_by.is_some() || !can_hold(self) {
                return None;
            }
            let &Application { duration, stacks, .. } = self[frame].get();
            terms = ApplicationTerms { duration, stacks };
        }
        (terms.stacks > 0 && terms.duration.is_none_or(|span| self.rules.scheduler.quanta(span) > 0)).then_some(terms)
    }

    #[inline(always)]
    fn lands(&mut self, effect: EffectId, attempt: &Attempt, roll: bool) -> bool {
        let mut why = self.why();
        let rate = match attempt.holder {
            Holder::Unit(unit) => self.effect_rate(unit, effect, attempt.source, &mut why),
            _ => 1.0,
        };
        let (immune, percent) = (rate <= 0.0, rate * attempt.chance);
        if !immune && (percent >= 100.0 || !roll) {
            return true;
        }
        if !immune {
            why.step(Operation::Multiply, attempt.chance, percent, || "chance to land".to_owned());
            if self.chance(self.rules.words.text(self.rules.effects[effect].id), percent, true, &mut why) {
                return true;
            }
        }
        self.report_with(why, |runner| Happening::EffectResisted {
            holder: runner.holder_key(attempt.holder),
            effect: runner.effect_key(effect),
            immune,
        });
        false
    }

    /// The instance that a further application would fall on.
    #[inline(always)]
    pub fn same_effect(&self, effect: EffectId, attempt: &Attempt) -> Option<Slot> {
        let stacking = self.rules.effects[effect].stacking;
        if stacking == Stacking::Separate {
            return None;
        }
        for &slot in self.state.near(attempt.holder) {
            let instance = &self.state.instances[slot];
            if (instance.effect, instance.role, instance.holder) == (effect, attempt.role, attempt.holder)
                && (stacking != Stacking::PerSource || instance.source == attempt.source)
            {
                return Some(slot);
            }
        }
        None
    }

    fn create(
        &mut self,
        apply: &Apply,
        terms: ApplicationTerms,
        attempt: &Attempt,
        replaced: Option<Slot>,
    ) -> Option<Slot> {
        let (effect, holder) = (&*self.rules.effects[apply.effect], attempt.holder);
        let mut inherited = Vec::new();
        if let Some(old) = replaced {
            // What an item or the unit's nature holds passes to the new instance.
            inherited.extend(self.state.instances[old].conditions.iter().filter(|old| old.hold.is_bound()).cloned());
            self.end(old, EndReason::Replaced, attempt.source);
        }
        self.make_room(apply.effect, attempt)?;
        let life = holder.unit().map_or(Life::Alive, |unit| self.state.units[unit].life);
        let down = !matches!(life, Life::Alive | Life::Waiting) && !effect.stays;
        if life == Life::Gone || (down && !matches!(apply.lasts, Lasts::Worn(_) | Lasts::Innate)) {
            return None;
        }

        let (Attempt { role, source, .. }, stacks) = (*attempt, capped_stacks(effect, terms.stacks));
        let fresh = self.fresh_instance(apply.effect, holder, self.state.time);
        let slot =
            self.state.store_instance(Instance { role, source, dormant: down || fresh.dormant, stacks, ..fresh });
        inherited.into_iter().for_each(|condition| self.instance_mut(slot).conditions.push(condition));

        self.state.next_serial += 1;
        self.add_conditions(slot, apply, terms);
        self.enlist(slot);
        self.report_application(slot, true);
        self.resuspend_after(slot);
        if let Some(unit) =
            holder.unit().filter(|_| effect.hooks.has(Hook::ModifyKnownSkills.id()) && self.state.phase != Phase::Start)
        {
            self.give_scripts_of_known_skills(unit);
        }
        let unit = effect.on_apply.and_then(|_| self.state.occupant(holder));
        let event = effect.on_apply.map(|_| HookEvent { unit, ..self.application(apply.effect, terms, attempt) });
        self.run_own(slot, effect.on_apply, || event.unwrap_or_default());
        if !effect.machine.is_empty() {
            self.start_machine(slot);
        }
        Some(slot)
    }

    /// An instance with no condition yet, whose first pulse is a whole beat after `now`.
    #[inline(always)]
    pub fn fresh_instance(&self, effect: EffectId, holder: Holder, now: i64) -> Instance {
        let first_pulse =
            |span: TimeSpan| self.rules.scheduler.quanta(span).max(1) + if span.clock.counts_turns() { 0 } else { now };
        let rests = self.rests(effect, holder);
        Instance {
            effect,
            serial: self.state.next_serial,
            live: true,
            role: Role::Status,
            holder,
            source: None,
            stacks: 1,
            conditions: ShortList::default(),
            params: None,
            state: ShortList::default(),
            muted: false,
            ignored: false,
            dormant: rests,
            frozen_at: rests.then_some(now.min(self.state.aged)),
            pulse_at: self.rules.effects[effect].pulse.map_or(0, first_pulse),
            machine_state: 0,
            machine_beats: 0,
            began: now,
        }
    }

    /// Evicts instances past the effect's cap, and refuses one past the engine's limits.
    pub fn make_room(&mut self, effect: EffectId, attempt: &Attempt) -> Option<()> {
        let definition = &self.rules.effects[effect];
        if let (Stacking::Separate | Stacking::PerSource, Some(cap)) = (definition.stacking, definition.cap) {
            let rivals = |runner: &Self| -> SmallVec<[Slot; 8]> {
                let rival = |slot: &Slot| {
                    runner.state.instances[*slot].effect == effect && !runner.state.instances[*slot].is_bound()
                };
                runner.state.statuses(attempt.holder).filter(rival).collect()
            };
            let (held, left) = (rivals(self), |slot| self.time_left(slot).map_or(f64::MAX, |span| span.amount));
            if held.len() as f64 >= cap {
                let soonest = held.into_iter().min_by(|&a, &b| left(a).total_cmp(&left(b)))?;
                self.end(soonest, EndReason::Replaced, attempt.source);
                // Its `on_remove` may have taken the place.
                ((rivals(self).len() as f64) < cap).then_some(())?;
            }
        }
        let held = self.state.near(attempt.holder).len();
        if held >= limits::HELD || self.state.instances.len() - self.state.derived.free_slots.len() >= limits::INSTANCES
        {
            let message =
                format!("too many effects: a holder can have {}, and a battle {}", limits::HELD, limits::INSTANCES);
            self.scratch.refusal = (self.scratch.depth > 0).then(|| message.into());
            return None;
        }
        Some(())
    }

    fn reapply(
        &mut self,
        slot: Slot,
        apply: &Apply,
        mut terms: ApplicationTerms,
        attempt: &Attempt,
        bound: bool,
    ) -> Option<Slot> {
        let effect = &*self.rules.effects[apply.effect];
        let (time_before, stacks_before) =
            (effect.on_reapply.and_then(|_| self.time_left(slot)), self.state.instances[slot].stacks);
        let asked = terms;
        match effect.stacking {
            _ if bound => {}
            Stacking::Ignore => {
                let event = self.application(apply.effect, terms, attempt);
                self.because(Origin::Effect(apply.effect), |runner| runner.report_cancellation(event, Why(None)));
                return None;
            }
            Stacking::Extend => terms.duration = terms.duration.map(|span| self.take_timer_into(slot, span)),
            Stacking::Refresh | Stacking::Stacks => {
                self.instance_mut(slot).conditions.retain(|old| old.hold.is_bound())
            }
            _ => {}
        }
        let instance = self.instance_mut(slot);
        if !bound {
            instance.source = attempt.source;
            let stacks = if effect.stacking == Stacking::Stacks {
                stacks_before.saturating_add(terms.stacks)
            } else {
                stacks_before.max(terms.stacks)
            };
            instance.stacks = capped_stacks(effect, stacks);
        }
        self.add_conditions(slot, apply, terms);

        self.report_application(slot, false);
        if effect.on_reapply.is_some() {
            let unit = self.state.occupant(attempt.holder);
            let mut event = HookEvent { unit, ..self.application(apply.effect, asked, attempt) };
            let details = event.edit::<Application>();
            (details.time_before, details.stacks_before) = (time_before.map(|span| span.amount), stacks_before);

            self.run_own(slot, effect.on_reapply, || event);
        }
        Some(slot)
    }

    pub fn set_stacks(&mut self, slot: Slot, stacks: u32) {
        self.instance_mut(slot).stacks = capped_stacks(&self.rules.effects[self.state.instances[slot].effect], stacks);
    }

    fn add_conditions(&mut self, slot: Slot, apply: &Apply, terms: ApplicationTerms) {
        let effect = &*self.rules.effects[apply.effect];
        let hold = match (&apply.lasts, terms.duration) {
            (_, Some(span)) => self.timer(slot, span),
            (Lasts::While(comparison), _) => Hold::While(comparison.clone()),
            (Lasts::Worn(item), _) => Hold::Worn(*item),
            (Lasts::Innate, _) => Hold::Innate,
            (Lasts::AsDeclared, _) if effect.lasts_while.is_some() => Hold::Test,
            _ => Hold::UntilRemoved,
        };
        let also_tested = effect.lasts_while.is_some() && matches!(hold, Hold::Timer { .. } | Hold::While(_));
        let conditions = &mut self.instance_mut(slot).conditions;
        if also_tested {
            make_way(conditions, &Hold::Test);
            conditions.push(Condition { hold: Hold::Test, params: apply.params.clone(), stacks: terms.stacks });
        }
        make_way(conditions, &hold);
        conditions.push(Condition { hold, params: apply.params.clone(), stacks: terms.stacks });
        self.index_conditions(slot);
    }

    #[inline(always)]
    pub fn report_application(&mut self, slot: Slot, new: bool) {
        let instance = &self.state.instances[slot];
        if !instance.is_status() {
            return;
        }
        self.tally_applied(instance.effect);
        self.mark_landing(slot);
        self.report_about(slot, |runner| {
            let instance = &runner.state.instances[slot];
            let (holder, effect) = (runner.holder_key(instance.holder), runner.effect_key(instance.effect));
            let (source, stacks, time_left) =
                (runner.optional_key(instance.source), instance.stacks, runner.time_left(slot));
            if new {
                Happening::EffectAdded { holder, effect, source, stacks, time_left }
            } else {
                Happening::EffectReapplied { holder, effect, source, stacks, time_left }
            }
        });
    }
}

pub(super) fn capped_stacks(effect: &Effect, stacks: u32) -> u32 {
    effect.cap.filter(|_| effect.stacking == Stacking::Stacks).map_or(stacks, |cap| stacks.min((cap as u32).max(1)))
}

/// Drops a condition that `new` only repeats, or else the oldest that can be cured if there are too many.
#[inline(always)]
fn make_way(conditions: &mut SmallVec<[Condition; 2]>, new: &Hold) {
    let repeated = |old: &Condition| {
        matches!((&old.hold, new), (Hold::UntilRemoved, Hold::UntilRemoved) | (Hold::Test, Hold::Test))
    };
    let crowded = conditions.len() >= limits::CONDITIONS;
    let oldest = || conditions.iter().position(|old| crowded && !old.hold.is_bound());
    if let Some(index) = conditions.iter().position(repeated).or_else(oldest) {
        conditions.remove(index);
    }
}
