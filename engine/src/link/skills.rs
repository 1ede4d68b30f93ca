//! Links skills.

use std::sync::Arc;

use super::{Linker, SUGGESTED};
use crate::{
    diagnostic::Diagnostic,
    hook::{EventKind, Mode},
    ids::PoolId,
    limits,
    pack::is_effect_id,
    rules::{Amount, Formula, Lasts, Selector, Skill, SkillStep, Spot, title},
    spec::{AmountSpec, IdOr, RemoveSpec, SkillSpec, StepSpec},
    yaml::Node,
};

impl Linker {
    pub fn skill(&mut self, id: &str, node: &Node) {
        let spec: SkillSpec = self.read(node);
        node.get("description").into_iter().for_each(|text| self.check_plain_text(text));
        for rank in ["ranks", "target_ranks"].iter().filter_map(|key| node.get(key)).flat_map(Node::items) {
            let last = self.tables.team_size;
            if rank.as_f64().is_some_and(|rank| !(1.0..=last.into()).contains(&rank)) {
                let message = format!("no unit can stand in rank {rank}: ranks are from 1 to {last}");
                self.problems.push(Diagnostic::warning("out-of-range", message).at(rank.span()));
            }
        }
        let skill = Skill {
            unrestricted: spec.costs.is_empty()
                && spec.requires.is_none()
                && spec.ranks.is_empty()
                && spec.target_ranks.is_empty(),
            id: self.tables.words.intern(id),
            name: own_name(spec.name, id),
            description: spec.description.unwrap_or_default(),
            tags: self.tags(&spec.tags, node.key("tags")),
            scope: spec.scope,
            costs: self
                .keyed(&spec.costs, node.key("costs"))
                .into_iter()
                .map(|(pool, cost)| (pool, cost.into()))
                .collect(),
            requires: spec.requires.map(|_| self.program(node.key("requires"), Mode::Query, None)),
            ranks: spec.ranks,
            target_ranks: spec.target_ranks,
            hits: self.within(spec.hits.unwrap_or(1).into(), 1.0, limits::HITS.into(), node.key("hits")) as u16,
            accuracy: self.chance(spec.accuracy.as_ref(), 100.0, node.key("accuracy")),
            critical: self.chance(spec.critical.as_ref(), 0.0, node.key("critical")),
            priority: spec.priority,
            action_cost: spec.action_cost.map(i64::from),
            readiness: spec.readiness.into(),
            steps: self.steps(&spec.effects, node.key("effects")),
            user_steps: self.steps(&spec.user_effects, node.key("user_effects")),
            script: spec.script.and_then(|script| self.held(&script, Lasts::Innate, node.key("script"))),
        };
        if usize::from(skill.hits) * skill.steps.len() + skill.user_steps.len() > limits::HITS.into() {
            self.error(
                "too-many",
                node.key("effects"),
                format!("a skill's hits times its steps can be {} at most", limits::HITS),
            );
        }
        self.requirements.extend(skill.requires);
        self.tables.skills.push(Arc::new(skill));
    }

    /// Only an effect's description is filled in.
    fn check_plain_text(&mut self, description: &Node) {
        for (line, text) in description.as_str().unwrap_or_default().split('\n').enumerate() {
            for (start, _) in text.match_indices('{').take(SUGGESTED) {
                let Some((name, _)) = text[start + 1..].split_once('}').filter(|(name, _)| is_effect_id(name)) else {
                    continue;
                };
                let problem = Diagnostic::warning("unknown-param", format!("a skill has no `{name}` to show here"));
                let at = description.span_in(line + 1, text[..start].chars().count() + 2);
                self.problems.push(problem.at(at).help("players see a skill's description as it is written"));
            }
        }
    }

    fn steps(&mut self, specs: &[StepSpec], list: &Node) -> Vec<SkillStep> {
        let body = |index| list.index(index).entries().next().map_or(list, |(_, body)| body);
        specs.iter().enumerate().filter_map(|(index, spec)| self.step(spec, body(index))).collect()
    }

    fn step(&mut self, spec: &StepSpec, node: &Node) -> Option<SkillStep> {
        Some(match spec {
            StepSpec::Damage(damage) => {
                let amount = AmountSpec {
                    formula: damage.formula.clone(),
                    variance: damage.variance,
                    pool: damage.pool.clone(),
                };
                SkillStep::Damage {
                    amount: self.step_amount(&amount, node),
                    element: damage
                        .element
                        .as_ref()
                        .map_or(self.tables.default_element, |name| self.id(name, node.key("element"))),
                    drain: self.within(damage.drain, 0.0, 10.0, node.key("drain")),
                }
            }
            StepSpec::Heal(amount) => SkillStep::Heal(self.step_amount(amount, node)),
            StepSpec::Gain(amount) => SkillStep::Gain(self.step_amount(amount, node)),
            StepSpec::Lose(amount) => SkillStep::Lose(self.step_amount(amount, node)),
            StepSpec::Revive(amount) => SkillStep::Revive(self.step_amount(amount, node)),
            StepSpec::Apply(apply) => {
                let (chance, to) = match apply {
                    IdOr::Id(_) => (Formula::Constant(100.0), None),
                    IdOr::Full(spec) => (self.chance(spec.chance.as_ref(), 100.0, node.key("chance")), spec.to),
                };
                SkillStep::Apply { apply: self.apply(apply, node)?, chance, to: to.unwrap_or_default() }
            }
            StepSpec::Remove(remove) => SkillStep::Remove(self.selector(remove, node)?),
            StepSpec::Run(_) => SkillStep::Run(self.program(node, Mode::Did, Some(EventKind::Hit))),
        })
    }

    fn step_amount(&mut self, spec: &AmountSpec, node: &Node) -> Amount {
        Amount {
            formula: self.formula(Some(&spec.formula), 0.0, node.key("formula")),
            variance: self.within(spec.variance, 0.0, 1.0, node.key("variance")),
            pool: spec.pool.as_ref().and_then(|name| self.id(name, node.key("pool"))).unwrap_or(PoolId::HP),
        }
    }

    pub fn selector(&mut self, spec: &IdOr<RemoveSpec>, node: &Node) -> Option<Selector> {
        match spec {
            IdOr::Id(name) | IdOr::Full(RemoveSpec { effect: Some(name), tag: None, all: false }) => {
                self.id(name, node.key("effect")).map(Selector::Effect)
            }
            IdOr::Full(RemoveSpec { effect: None, tag: Some(tag), all: false }) => {
                self.found.tested_tags.push((tag.clone(), Spot::Value(node.key("tag").clone())));
                Some(Selector::Tag(self.tables.words.intern(tag)))
            }
            IdOr::Full(RemoveSpec { effect: None, tag: None, all: true }) => Some(Selector::All),
            IdOr::Full(_) => {
                self.error("bad-selector", node, "give one of `effect`, `tag` and `all: true`");
                None
            }
        }
    }
}

pub(super) fn own_name(name: Option<String>, id: &str) -> String {
    name.unwrap_or_else(|| title(id))
}
