//! Damage and healing, through their hooks.

use super::{Details, HookEvent, Origin, Runner, Why, hook_event::Dealt, pools::Write};
use crate::{
    hook::{Hook, HookSet},
    ids::*,
    log::{Happening, Operation, Reading},
    number,
    value::Value,
};

/// Damage or healing on its way.
#[derive(Clone, Copy, Default)]
pub struct DamageOrHealing<'a> {
    pub source: Option<UnitId>,
    pub target: UnitId,
    pub pool: PoolId,
    pub element: Option<ElementId>,
    pub critical: bool,
    pub variance: f64,
    /// The hit that carries it, if a skill's step does.
    pub hit: Option<FrameId>,
    pub tags: &'a [Value],
}

const DAMAGE_HOOKS: HookSet = HookSet::NONE
    .with(Hook::WillDealDamage.id())
    .with(Hook::WillTakeDamage.id())
    .with(Hook::AbsorbDamage.id())
    .with(Hook::DidDealDamage.id())
    .with(Hook::DidTakeDamage.id());

impl Runner<'_> {
    fn open_incoming(&mut self, kind: fn(Dealt) -> Details, incoming: &DamageOrHealing, amount: f64) -> FrameId {
        let DamageOrHealing { source, pool, element, critical, hit, .. } = *incoming;
        let effect = if let Origin::Effect(effect) = self.scratch.origin { Some(effect) } else { None };
        let (skill, reaction) = hit.map_or((None, false), |hit| (self[hit].skill, self[hit].reaction));
        let details = kind(Dealt { pool, amount, effect, element, critical, ..Default::default() });
        let event = HookEvent { source, hit, skill, reaction, ..HookEvent::about(incoming.target, details) };

        let frame = self.open(event);
        self.scratch.frames[frame].list.extend_from_slice(incoming.tags);
        frame
    }

    /// Tells the source's handlers, then the target's.
    #[inline]
    pub(super) fn tell_both(&mut self, [deal, take]: [Hook; 2], frame: FrameId) {
        let HookEvent { source, target, .. } = self[frame];
        source.into_iter().for_each(|source| self.tell(source, deal, frame));
        target.into_iter().for_each(|target| self.tell(target, take, frame));
    }

    /// What the will-handlers make of the frame's amount, or `None` if one cancels.
    fn negotiate(&mut self, hooks: [Hook; 2], frame: FrameId, why: &mut Why) -> Option<f64> {
        std::mem::swap(why, &mut self.scratch.frames[frame].why);
        self.tell_both(hooks, frame);
        std::mem::swap(why, &mut self.scratch.frames[frame].why);
        if let Some(origin) = self[frame].cancelled_by {
            self.tally_cancelled(origin, frame);
            return None;
        }
        Some(at_least_zero(self.modified(frame, why), why))
    }

    #[inline(always)]
    pub(super) fn varied(&mut self, amount: f64, spread: f64, why: &mut Why) -> f64 {
        let amount = at_least_zero(amount, why);
        if spread == 0.0 {
            return amount;
        }
        let factor = self.variance(spread);
        why.change(Operation::Multiply, factor, amount * factor, || "variance".to_owned());
        amount * factor
    }

    /// Returns what the target really lost.
    pub fn damage(&mut self, incoming: &DamageOrHealing, amount: f64, why: Why) -> f64 {
        // Compiled twice, so that an amount which nobody explains stays in a register.
        if why.0.is_some() {
            self.explained_damage(incoming, amount, why)
        } else {
            self.deal(incoming, amount, Why(None))
        }
    }

    #[inline(never)]
    fn explained_damage(&mut self, incoming: &DamageOrHealing, amount: f64, why: Why) -> f64 {
        self.deal(incoming, amount, why)
    }

    #[inline(always)]
    fn deal(&mut self, incoming: &DamageOrHealing, amount: f64, mut why: Why) -> f64 {
        if !self.state.lives(incoming.target) {
            return 0.0;
        }
        let mut amount = at_least_zero(amount, &mut why);
        let resistance = match incoming.element {
            Some(element) if why.0.is_some() => self.explain_resistance(incoming.target, element, amount, &mut why),
            Some(element) => self.stat(incoming.target, self.rules.elements[element].resistance),
            None => 1.0,
        };
        amount *= resistance.abs();
        if incoming.critical {
            amount *= self.rules.critical_multiplier;
            why.step(Operation::Multiply, self.rules.critical_multiplier, amount, || "critical hit".to_owned());
        }
        amount = self.varied(amount, incoming.variance, &mut why);
        if resistance < 0.0 {
            self.heal(&DamageOrHealing { variance: 0.0, ..*incoming }, amount, why);
            return 0.0;
        }
        if self.heard(DAMAGE_HOOKS) {
            return self.deal_through_hooks(incoming, amount, resistance, why);
        }
        let whole = self.rounded(amount, &mut why);
        self.land(incoming, whole, resistance, None, why)
    }

    #[inline(never)]
    fn deal_through_hooks(&mut self, incoming: &DamageOrHealing, amount: f64, resistance: f64, mut why: Why) -> f64 {
        let frame = self.open_incoming(Details::Damage, incoming, amount);
        self[frame].edit::<Dealt>().resistance = resistance;
        let lost =
            self.negotiate([Hook::WillDealDamage, Hook::WillTakeDamage], frame, &mut why).map_or(0.0, |amount| {
                let whole = self.rounded(amount, &mut why);
                self.land(incoming, whole, resistance, Some(frame), why)
            });
        self.close(frame);
        lost
    }

    fn explain_resistance(&mut self, target: UnitId, element: ElementId, amount: f64, why: &mut Why) -> f64 {
        let (element, mut steps) = (&self.rules.elements[element], self.why());
        let rate = self.explained_stat(target, element.resistance, &mut steps);
        if let Some(steps) = steps.0.filter(|steps| rate != 1.0 || steps.len() > 1) {
            let name = self.rules.text(element.id);
            let by = format!("{name} on {}{}", self.key(target), if rate < 0.0 { ", absorbed" } else { "" });
            why.step(Operation::Multiply, rate.abs(), amount * rate.abs(), || by);
            let reading = (steps.len() > 1).then_some(Reading { name, value: rate, steps: *steps });
            why.last().into_iter().zip(reading).for_each(|(step, reading)| step.reads.push(reading));
        }
        rate
    }

    /// Absorbs, stores and reports a whole amount.
    #[inline(always)]
    fn land(
        &mut self,
        incoming: &DamageOrHealing,
        mut whole: i64,
        resistance: f64,
        frame: Option<FrameId>,
        mut why: Why,
    ) -> f64 {
        let DamageOrHealing { source, target, pool, element, critical, .. } = *incoming;
        if let Some(frame) = frame.filter(|_| whole > 0 && self.hears(target, Hook::AbsorbDamage)) {
            (self[frame].edit::<Dealt>().amount, self.scratch.frames[frame].why) = (whole as f64, why);
            self.tell(target, Hook::AbsorbDamage, frame);
            (whole, why) =
                (self[frame].get::<Dealt>().amount as i64, std::mem::take(&mut self.scratch.frames[frame].why));
            if let Some(origin) = self[frame].cancelled_by {
                self.tally_cancelled(origin, frame);
                return 0.0;
            }
        }
        if !self.state.lives(target) {
            return 0.0;
        }
        let lost = -self.shift(target, pool, -whole, source, Write::Damage { element, resistance, critical }, why);
        let fell = whole > 0 && self.is_spent(target, pool) && self.begin_fall(target, source);
        if let Some(frame) = frame {
            self.note_result(frame, whole, lost);
            self[frame].halted = false;
            self.tell_both([Hook::DidDealDamage, Hook::DidTakeDamage], frame);
        }
        if fell {
            self.finish_fall_unless_hit(target, source);
        }
        lost + 0.0
    }

    /// Tells the did-handlers how much of `whole` the pool took.
    fn note_result(&mut self, frame: FrameId, whole: i64, taken: f64) {
        let dealt = self[frame].edit::<Dealt>();
        (dealt.amount, dealt.excess) = (taken, whole as f64 - taken);
    }

    /// Takes up to `amount` out of damage in flight, and deals it to `to` if that is set. Returns what was taken.
    pub fn absorb(&mut self, frame: FrameId, amount: f64, to: Option<UnitId>) -> i64 {
        let (event, dealt) = (self[frame], *self[frame].get::<Dealt>());
        let taken = number::floor(amount).clamp(0, dealt.amount as i64);
        if taken == 0 || to.is_some_and(|to| !self.state.lives(to)) {
            return 0;
        }
        let left = dealt.amount - taken as f64;
        *self[frame].edit() = Dealt { amount: left, absorbed: dealt.absorbed + taken as f64, ..dealt };
        self[frame].halted |= left == 0.0;
        let mut why = std::mem::take(&mut self.scratch.frames[frame].why);
        why.step(Operation::Add, -taken as f64, left, String::new);
        self.credit(&mut why, self.scratch.running.program, self.scratch.running.at);
        self.scratch.frames[frame].why = why;

        let (mut why, target) = (self.why(), event.target.unwrap_or_default());
        self.note_script(&mut why, amount);
        why.change(Operation::Round, 0.0, number::floor(amount) as f64, || "down".to_owned());
        why.change(Operation::AtMost, taken as f64, taken as f64, || "the damage left".to_owned());
        let absorbed = |runner: &Self| Happening::Absorbed {
            target: runner.key(target),
            amount: taken,
            to: runner.optional_key(to),
        };
        self.report_with(Why(why.0.clone()), absorbed);
        match (to, self.scratch.origin) {
            (Some(to), _) => {
                let (HookEvent { source, hit, .. }, Dealt { pool, element, critical, .. }) = (event, dealt);
                let incoming =
                    DamageOrHealing { source, target: to, pool, element, critical, hit, ..Default::default() };
                let tags = self.scratch.frames[frame].list.clone();
                let details = Details::Damage(Dealt { redirected: true, absorbed: 0.0, ..dealt });
                let moved = self.open(HookEvent { target: Some(to), details, ..event });
                self.scratch.frames[moved].list = tags;
                self.land(&incoming, taken, 1.0, Some(moved), why);
                self.close(moved);
            }
            (None, Origin::Effect(effect)) => self.tally_prevented(effect, taken as f64),
            _ => {}
        }
        taken
    }

    /// Returns what the target really regained.
    pub fn heal(&mut self, incoming: &DamageOrHealing, amount: f64, mut why: Why) -> f64 {
        if !self.state.lives(incoming.target) {
            return 0.0;
        }
        let amount = self.varied(amount, incoming.variance, &mut why);
        let frame = self.open_incoming(Details::Healing, incoming, amount);
        let mut regained = 0.0;
        if let Some(amount) = self.negotiate([Hook::WillDealHealing, Hook::WillTakeHealing], frame, &mut why)
            && self.state.lives(incoming.target)
        {
            let whole = self.rounded(amount, &mut why);
            regained = self.shift(incoming.target, incoming.pool, whole, incoming.source, Write::Healing, why);
            self.note_result(frame, whole, regained);
            self.scratch.frames[frame].modifiers.clear();
            self.tell_both([Hook::DidDealHealing, Hook::DidTakeHealing], frame);
        }
        self.close(frame);
        regained
    }
}

#[inline(always)]
fn at_least_zero(amount: f64, why: &mut Why) -> f64 {
    let amount = if amount > 0.0 { amount } else { 0.0 };
    why.change(Operation::AtLeast, 0.0, amount, || "never negative".to_owned());
    amount
}
