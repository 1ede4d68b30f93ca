//! Who chooses a unit's action, and how the AI chooses.

use smallvec::SmallVec;

use super::{Control, Details, HookEvent, Offer, Plan, Runner, Why, hook_event::Decision};
use crate::{
    hook::{Hook, HookSet},
    ids::{FrameId, SkillId, UnitId},
    log::{Operation, Step},
    number,
    rules::{AiRule, Template},
    spec::Ai,
    value::Value,
};

/// A usable skill, and its target if one was singled out.
pub type Choice = (Offer, Option<UnitId>);

impl Runner<'_> {
    /// Settles who chooses the unit's next action, unless that is already known.
    #[inline(always)]
    pub(super) fn ask_who_chooses(&mut self, unit: UnitId) -> Control {
        let record = &self.state.units[unit];
        if let Some(control) = record.orders.control {
            return control;
        }
        let by_host =
            self.state.teams[record.team].hosted || record.orders.plan.as_ref().is_some_and(|plan| plan.by_host);
        if !by_host
            && record.orders.plan.is_none()
            && !self.hears_any(unit, HookSet::of(Hook::Decision) | HookSet::of(Hook::AiDecision))
        {
            self.state.orders_mut(unit).control = Some(Control::Ai);
            return Control::Ai;
        }
        self.ask_scripts_who_chooses(unit, if by_host { Control::Host } else { Control::Ai })
    }

    #[inline(never)]
    fn ask_scripts_who_chooses(&mut self, unit: UnitId, mut control: Control) -> Control {
        let mut chosen = None;
        for hook in [Hook::Decision, Hook::AiDecision] {
            if self.hears(unit, hook)
                && (hook == Hook::Decision || (control == Control::Ai && self.ai_of(unit) == Ai::Rules))
            {
                let frame = self.announce(
                    hook,
                    HookEvent {
                        target: None,
                        source: Some(unit),
                        ..HookEvent::about(unit, Details::Decision(Decision { control }))
                    },
                );
                control = self[frame].get::<Decision>().control;
                let option = self.scratch.frames[frame].list.pop().unwrap_or_default();
                chosen = Some(Box::new(Plan {
                    skill: self[frame].skill,
                    target: self[frame].target,
                    option,
                    ..Default::default()
                }));
            }
        }
        let (alive, orders) = (self.state.alive(unit), self.state.orders_mut(unit));
        orders.plan = match control {
            Control::Script => chosen,
            Control::Host => orders.plan.take().filter(|plan| plan.by_host),
            Control::Ai => None,
        };
        orders.control = alive.then_some(control);

        control
    }

    /// A script's answer to a decision. The first to choose an action has the last word.
    pub fn decide(&mut self, frame: FrameId, control: Control, skill: Option<SkillId>, target: Option<UnitId>) {
        let event = &mut self[frame];
        event.edit::<Decision>().control = control;
        (event.skill, event.target, event.halted) = (skill, target, control == Control::Script);
    }

    /// The rules first, then the weights, then evenly among the skills that neither mentions. `None` is waiting.
    #[inline(always)]
    pub(super) fn with_ai_choice<T>(
        &mut self,
        unit: UnitId,
        then: impl FnOnce(&mut Self, Option<(&mut Offer, Option<UnitId>)>) -> T,
    ) -> T {
        let template: &Template = &self.rules.templates[self.state.units[unit].template];
        // With nothing else to consider, the first draw nearly always stands.
        let drawn = template.ai_total.filter(|&total| total > 0.0 && template.ai_rules.is_empty());
        let knows_usual = self.state.units[unit].own.as_ref().is_none_or(|own| own.skills.is_none());
        let drawn = drawn.filter(|_| {
            knows_usual && !self.hears(unit, Hook::ModifyKnownSkills) && self.takes_shortcuts() && !self.explaining()
        });
        let drawn = drawn.map(
            #[inline(always)]
            |total| self.draw(&template.ai_weights, total),
        );
        if let Some(skill) = drawn {
            let mut offer = self.blank_offer(skill);
            self.fill_offer(unit, &mut offer, true);
            if offer.barred.is_none() {
                return then(self, Some((&mut offer, None)));
            }
        }

        let mut choice = self.deliberate(unit, template, drawn);
        then(self, choice.as_mut().map(|(offer, target)| (offer, *target)))
    }

    #[inline(never)]
    fn deliberate(&mut self, unit: UnitId, template: &Template, drawn: Option<SkillId>) -> Option<Choice> {
        let known = self.known_skills(unit);
        self.scratch.reasons.clear();
        for (index, rule) in template.ai_rules.iter().enumerate().filter(|(_, rule)| known.contains(&rule.skill)) {
            let followed = self.follow_rule(unit, rule);
            self.note_reason(
                followed.is_ok(),
                rule.skill,
                index as f64 + 1.0,
                followed.as_ref().err().unwrap_or(&"by rule"),
            );
            if let Ok(choice) = followed {
                return Some(choice);
            }
        }
        let weights = template.ai_weights.iter().copied().filter(|&(skill, _)| Some(skill) != drawn).collect();
        let offer = self.draw_usable(unit, weights, &known).or_else(|| {
            let mentioned = |skill| {
                template.ai_rules.iter().any(|rule| rule.skill == skill)
                    || template.ai_weights.iter().any(|(weighted, _)| *weighted == skill)
            };
            let rest = known.iter().filter(|&&skill| !mentioned(skill)).map(|&skill| (skill, 1.0)).collect();
            self.draw_usable(unit, rest, &known)
        });
        offer.map(|offer| (offer, None))
    }

    #[inline(always)]
    fn draw(&mut self, weights: &[(SkillId, f64)], total: f64) -> SkillId {
        weights[self.pick_weighted("ai", weights, total, |runner, index| runner.skill_key(weights[index].0).into())].0
    }

    /// Draws by weight, and draws again without any skill that turns out to be unusable.
    fn draw_usable(
        &mut self,
        unit: UnitId,
        mut weights: SmallVec<[(SkillId, f64); 16]>,
        known: &[SkillId],
    ) -> Option<Offer> {
        loop {
            let total: f64 = weights.iter().map(|(_, weight)| weight).sum();
            let skill = (total > 0.0).then(|| self.draw(&weights, total))?;
            let offer = known.contains(&skill).then(|| self.offer(unit, skill, true));
            if offer.as_ref().is_some_and(|offer| offer.barred.is_none()) {
                for &(listed, weight) in weights.iter().filter(|(_, weight)| *weight > 0.0) {
                    self.note_reason(listed == skill, listed, weight, "by weight");
                }
                return offer;
            }
            weights.retain(|(other, _)| *other != skill);
        }
    }

    #[inline]
    fn note_reason(&mut self, is_chosen: bool, skill: SkillId, number: f64, how: &str) {
        if self.explaining() {
            let operation = if is_chosen { Operation::Choose } else { Operation::Weigh };
            self.scratch.reasons.push(Step::new(
                operation,
                number,
                number,
                format!("{}, {how}", self.skill_key(skill)),
            ));
        }
    }

    /// The error is why the rule was passed over.
    fn follow_rule(&mut self, unit: UnitId, rule: &AiRule) -> Result<Choice, &'static str> {
        let mut offer = self.offer(unit, rule.skill, true);
        if offer.barred.is_some() {
            return Err("barred, for rule");
        }
        let options = offer.options.as_ref().map_or(&[Value::Nothing][..], |options| &options.all);
        let mut fitting = SmallVec::<[(&Value, UnitId); 8]>::new();
        for option in options {
            let targets =
                if offer.options.is_some() { self.reached_with(unit, &offer, option) } else { offer.targets.clone() };
            let fits = |&target: &UnitId| {
                rule.when.is_none_or(|when| self.considering(option, |runner| runner.holds(when, unit, target)))
            };
            fitting.extend(targets.into_iter().filter(fits).map(|target| (option, target)));
        }
        if fitting.is_empty() {
            return Err("no target fits rule");
        } else if !self.chance("ai_rule", rule.chance, true, &mut Why(None)) {
            return Err("lost the roll of rule");
        }
        let (option, target) = match rule.lowest {
            None => fitting[self.pick("target", fitting.len(), |runner, index| runner.key(fitting[index].1).into())],
            Some(score) => {
                let mut score = |(option, target)| {
                    self.considering(option, |runner| runner.calculate_program(score, unit, target, &mut Why(None)))
                };
                let scored = fitting.iter().filter_map(|&choice| Some((score(choice)?, choice)));
                scored.min_by(|a, b| number::compare(a.0, b.0)).ok_or("no target fits rule")?.1
            }
        };
        let option = option.clone();
        drop(fitting);
        if offer.options.is_some() {
            self.choose_option(unit, &mut offer, option);
        }
        Ok((offer, Some(target)))
    }

    /// The AI's choice, made now for a turn that comes later.
    pub(super) fn ai_plan(&mut self, unit: UnitId) -> Plan {
        self.with_ai_choice(unit, |runner, choice| runner.plan_of(unit, choice))
    }

    /// Evenly among the usable skills, whatever the unit's `ai` says.
    pub(super) fn random_plan(&mut self, unit: UnitId) -> Plan {
        let known = self.known_skills(unit);
        self.scratch.reasons.clear();
        let mut offer = self.draw_usable(unit, known.iter().map(|&skill| (skill, 1.0)).collect(), &known);
        self.plan_of(unit, offer.as_mut().map(|offer| (offer, None)))
    }

    fn plan_of(&mut self, unit: UnitId, choice: Option<(&mut Offer, Option<UnitId>)>) -> Plan {
        let reasons = std::mem::take(&mut self.scratch.reasons);
        let Some((offer, target)) = choice else { return Plan { reasons, ..Default::default() } };
        let option = self.settle_option(unit, offer, target);
        let target = target.or_else(|| offer.scope.is_chosen().then(|| self.pick_target(&offer.targets)));
        Plan { skill: Some(offer.skill), target, option, reasons, ..Default::default() }
    }
}
