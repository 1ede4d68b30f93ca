//! Who chooses a unit's action, and how the AI chooses.

use smallvec::SmallVec;

use super::{Control, Notice, Offer, Plan, Play, Units, Why};
use crate::{
    hook::{EventKind, Hook},
    ids::{FrameId, SkillId, UnitId},
    number,
    rules::{AiRule, Template},
};

/// A usable skill, and its target if one was singled out.
pub type Choice = (Offer, Option<UnitId>);

impl Play<'_> {
    /// Settles who chooses the unit's next action, unless that is already known.
    #[inline]
    pub(super) fn ask_who_chooses(&mut self, unit: UnitId) -> Control {
        let record = &self.state.units[unit];
        if let Some(control) = record.control {
            return control;
        }
        let by_host = self.state.teams[record.team].hosted || record.plan.as_ref().is_some_and(|plan| plan.by_host);
        let mut control = if by_host { Control::Host } else { Control::Ai };
        let mut chosen = None;
        for hook in [Hook::Decision, Hook::AiDecision] {
            if self.hears(unit, hook) && (hook == Hook::Decision || control == Control::Ai) {
                let frame = self.announce(
                    hook,
                    Notice { control, target: None, source: Some(unit), ..Notice::about(EventKind::Decision, unit) },
                );
                control = self[frame].control;
                chosen =
                    Some(Box::new(Plan { skill: self[frame].skill, target: self[frame].target, ..Default::default() }));
            }
        }
        let record = &mut self.state.units[unit];
        match control {
            Control::Script => record.plan = chosen,
            Control::Host => record.plan = record.plan.take().filter(|plan| plan.by_host),
            Control::Ai => record.plan = None,
        }
        record.control = Some(control).filter(|_| record.alive());
        control
    }

    /// A script's answer to a decision. The first to choose an action has the last word.
    pub fn decide(&mut self, frame: FrameId, control: Control, skill: Option<SkillId>, target: Option<UnitId>) {
        let notice = &mut self[frame];
        (notice.control, notice.skill, notice.target, notice.halted) =
            (control, skill, target, control == Control::Script);
    }

    /// The rules first, then the weights, then evenly among the skills that neither mentions. `None` is waiting.
    #[inline]
    pub(super) fn ai_choice(&mut self, unit: UnitId) -> Option<Choice> {
        let template: &Template = &self.rules.templates[self.state.units[unit].template];
        let known = self.known_skills(unit);
        for rule in template.ai_rules.iter().filter(|rule| known.contains(&rule.skill)) {
            if let Some(choice) = self.follow_rule(unit, rule) {
                return Some(choice);
            }
        }
        let offer = self.draw_usable(unit, &template.ai_weights, &known).or_else(|| {
            let mentioned = |skill| {
                template.ai_rules.iter().any(|rule| rule.skill == skill)
                    || template.ai_weights.iter().any(|(weighted, _)| *weighted == skill)
            };
            let rest: SmallVec<[_; 16]> =
                known.iter().filter(|&&skill| !mentioned(skill)).map(|&skill| (skill, 1.0)).collect();
            self.draw_usable(unit, &rest, &known)
        });
        offer.map(|offer| (offer, None))
    }

    /// Draws by weight, and draws again without any skill that turns out to be unusable.
    #[inline]
    fn draw_usable(&mut self, unit: UnitId, weights: &[(SkillId, f64)], known: &[SkillId]) -> Option<Offer> {
        let mut rest: SmallVec<[(SkillId, f64); 16]>;
        let mut weights = weights;
        while weights.iter().any(|(_, weight)| *weight > 0.0) {
            let (skill, _) =
                weights[self.pick_weighted("ai", weights, |play, index| play.skill_key(weights[index].0).into())];
            if known.contains(&skill) {
                let offer = self.offer(unit, skill, true);
                if offer.barred.is_none() {
                    return Some(offer);
                }
            }
            let others = weights.iter().copied().filter(|(other, _)| *other != skill).collect();
            rest = others;
            weights = &rest;
        }
        None
    }

    fn follow_rule(&mut self, unit: UnitId, rule: &AiRule) -> Option<Choice> {
        let offer = self.offer(unit, rule.skill, true);
        if offer.barred.is_some() {
            return None;
        }
        let fits = |&target: &UnitId| rule.when.is_none_or(|when| self.holds(when, unit, target));
        let fitting: Units = offer.targets.iter().copied().filter(fits).collect();
        if fitting.is_empty() || !self.chance("ai_rule", rule.chance, true, &mut Why(None)) {
            return None;
        }
        let target = match rule.lowest {
            None => self.pick_target(&fitting),
            Some(score) => {
                let scored = fitting
                    .iter()
                    .filter_map(|&target| Some((self.calculate_program(score, unit, target, &mut Why(None))?, target)));
                scored.min_by(|a, b| number::compare(a.0, b.0))?.1
            }
        };
        Some((offer, Some(target)))
    }

    /// The AI's choice, made now for a turn that comes later.
    pub(super) fn ai_plan(&mut self, unit: UnitId) -> Plan {
        let Some((offer, target)) = self.ai_choice(unit) else { return Plan::default() };
        let target = target.or_else(|| offer.scope.is_chosen().then(|| self.pick_target(&offer.targets)));
        Plan { skill: Some(offer.skill), target, ..Default::default() }
    }
}
