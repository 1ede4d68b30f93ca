//! What a hit does: its skill's steps.

use std::sync::Arc;

use super::{Attempt, DamageOrHealing, Runner, Why, hook_event::Hit, rarely};
use crate::{
    ids::*,
    log::Operation,
    number,
    rules::{Amount, Apply, ApplyNumber, ComputedApply, Formula, Lasts, SkillStep, TimeSpan},
    spec::Recipient,
    value::Value,
};

impl Runner<'_> {
    #[inline(never)]
    pub(super) fn run_steps(&mut self, steps: &[SkillStep], user: UnitId, target: UnitId, hit: FrameId) {
        for step in steps {
            if rarely(self.explaining()) {
                self.run_explained_step(step, user, target, hit);
            } else {
                self.run_step(step, user, target, hit, Why(None));
            }
        }
    }

    #[inline(never)]
    fn run_explained_step(&mut self, step: &SkillStep, user: UnitId, target: UnitId, hit: FrameId) {
        self.run_step(step, user, target, hit, self.why());
    }

    #[inline(always)]
    fn run_step(&mut self, step: &SkillStep, user: UnitId, target: UnitId, hit: FrameId, mut why: Why) -> Option<()> {
        let source = Some(user);
        let incoming = |amount: &Amount, variance| DamageOrHealing {
            source,
            target,
            pool: amount.pool,
            variance,
            hit: Some(hit),
            ..Default::default()
        };

        match step {
            SkillStep::Damage { amount, element, drain } => {
                let value = self.calculate(amount.formula, user, target, &mut why)?;
                let variance = self.share(amount.variance, 1.0, user, target);
                let &Hit { element: imbued, critical, .. } = self[hit].get();
                let lost = self.damage(
                    &DamageOrHealing { element: imbued.or(*element), critical, ..incoming(amount, variance) },
                    value,
                    why,
                );
                self[hit].edit::<Hit>().damage += lost;

                let drain = self.share(*drain, 10.0, user, target);
                if rarely(drain > 0.0) && lost > 0.0 {
                    let mut why = self.why();
                    why.step(Operation::Start, lost, lost, || "damage dealt".to_owned());
                    why.step(Operation::Multiply, drain, lost * drain, || "drain".to_owned());
                    self.heal(&DamageOrHealing { target: user, ..incoming(amount, 0.0) }, lost * drain, why);
                }
            }
            SkillStep::Heal(amount) => {
                let value = self.calculate(amount.formula, user, target, &mut why)?;
                let variance = self.share(amount.variance, 1.0, user, target);
                self.heal(&incoming(amount, variance), value, why);
            }
            SkillStep::Gain(amount) | SkillStep::Lose(amount) | SkillStep::Revive(amount) => {
                let value = self.calculate(amount.formula, user, target, &mut why)?;
                let variance = self.share(amount.variance, 1.0, user, target);
                let value = self.varied(value, variance, &mut why);
                match step {
                    SkillStep::Revive(_) => self.queue_revive(target, value, source),
                    _ => {
                        _ = self.adjust(
                            target,
                            amount.pool,
                            value,
                            if matches!(step, SkillStep::Gain(_)) { 1 } else { -1 },
                            source,
                            why,
                        )
                    }
                }
            }
            SkillStep::Apply { apply, chance, to } => {
                let chance = self.calculate(*chance, user, target, &mut Why(None))?;
                let unit = &self.state.units[target];
                let holder = match to {
                    Recipient::Target => Holder::Unit(target),
                    Recipient::Position => Holder::Position(unit.team, unit.rank),
                    Recipient::Team => Holder::Team(unit.team),
                    Recipient::Field => Holder::Field,
                };
                self.apply_computed(
                    apply,
                    user,
                    target,
                    &Attempt { chance, hit: Some(hit), ..Attempt::on(holder, source) },
                );
            }
            SkillStep::Remove(selector) => _ = self.cure_all(Holder::Unit(target), *selector, source),
            SkillStep::Run(program) => _ = self.evaluate(*program, user, target),
            SkillStep::When(test, step) => {
                if self.holds(*test, user, target) {
                    self.run_steps(std::slice::from_ref(step), user, target, hit);
                }
            }
        }
        Some(())
    }

    /// A formula's number, from 0 to `most`.
    #[inline(always)]
    fn share(&mut self, formula: Formula, most: f64, user: UnitId, target: UnitId) -> f64 {
        match formula {
            Formula::Constant(share) => share,
            Formula::Program(program) => {
                self.calculate_unexplained(program, user, target).map_or(0.0, |share| share.clamp(0.0, most))
            }
        }
    }

    #[inline(always)]
    pub(super) fn apply_computed(
        &mut self,
        computed: &ComputedApply,
        user: UnitId,
        target: UnitId,
        attempt: &Attempt,
    ) -> Option<InstanceId> {
        if computed.formulas.is_empty() {
            return self.apply(&computed.apply, attempt);
        }
        let apply = self.compute(computed, user, target)?;
        self.apply(&apply, attempt)
    }

    #[inline(never)]
    fn compute(&mut self, computed: &ComputedApply, user: UnitId, target: UnitId) -> Option<Apply> {
        let mut apply = computed.apply.clone();
        for &(what, program) in &computed.formulas {
            let amount = self.calculate(Formula::Program(program), user, target, &mut Why(None))?;
            match what {
                ApplyNumber::Duration(clock) => apply.lasts = Lasts::For(TimeSpan { amount, clock }),
                ApplyNumber::Stacks => apply.stacks = number::floor(amount).clamp(0, u32::MAX.into()) as u32,
                ApplyNumber::Param(index) => {
                    let params = Arc::make_mut(apply.params.get_or_insert_default());
                    params.resize(self.rules.effects[apply.effect].params.names.len(), None);
                    params[index] = Some(Value::from_number(amount));
                }
            }
        }
        Some(apply)
    }
}
