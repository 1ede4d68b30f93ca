//! Links skills.

use std::sync::Arc;

use super::{Linker, SUGGESTED};
use crate::{
    diagnostic::Diagnostic,
    hook::Hook,
    ids::PoolId,
    limits,
    pack::is_effect_id,
    rules::{
        Amount, ComputedApply, Count, Formula, Kind, Lasts, OptionList, Selector, Skill, SkillStep, Spot, Usage, title,
    },
    spec::{AmountSpec, ApplySpec, IdOr, Literal, NumberOrText, RemoveSpec, SkillSpec, StepSpec},
    yaml::Node,
};

const UNSIGNED: [i64; 2] = [0, u32::MAX as i64];

impl Linker {
    pub fn skill(&mut self, id: &str, node: &Node) {
        let spec: SkillSpec = self.read(node);
        self.skill = Some(self.tables.skills.len().into());
        node.get("description").into_iter().for_each(|text| self.check_placeholders(text, &spec));
        spec.params.keys().for_each(|name| _ = self.tables.words.define(Kind::SkillParam, name, 0));
        node.get("charge").into_iter().for_each(|charge| self.refuse_step_keys(charge));
        let costs = self.keyed(&spec.costs, node.key("costs"));
        let count = |linker: &mut Self, written: &Option<NumberOrText>, key, range, usage| {
            written.as_ref().map(|written| linker.count(written, range, usage, node.key(key)))
        };
        let cost = |(pool, cost): (PoolId, NumberOrText)| {
            let at = node.key("costs").key(self.tables.words.text(self.tables.pool(pool).id));
            (pool, self.count(&cost, UNSIGNED, Usage::COUNT, at))
        };
        let costs = costs.into_iter().map(cost).collect();
        for rank in ["ranks", "target_ranks"].iter().filter_map(|key| node.get(key)).flat_map(Node::items) {
            let last = self.tables.team_size;
            if rank.as_f64().is_some_and(|rank| !(1.0..=last.into()).contains(&rank)) {
                let message = format!("no unit can stand in rank {rank}: ranks are from 1 to {last}");
                self.problems.push(Diagnostic::warning("out-of-range", message).at(rank.span()));
            }
        }
        let skill = Skill {
            withheld_from: None,
            unrestricted: spec.costs.is_empty()
                && spec.requires.is_none()
                && spec.ranks.is_empty()
                && spec.target_ranks.is_empty()
                && spec.options.is_none()
                && spec.reaches.is_none()
                && spec.charge.is_none(),
            id: self.tables.words.intern(id),
            name: own_name(spec.name, id),
            description: spec.description.unwrap_or_default(),
            data: spec.data,
            params: self.variables(&spec.params, node.key("params")),
            written_params: node.get("params").cloned(),
            tags: self.tags(&spec.tags, node.key("tags")),
            scope: spec.scope,
            costs,
            requires: spec.requires.map(|_| self.program(node.key("requires"), Usage::REQUIREMENT)),
            options: spec.options.and_then(|options| self.option_list(&options, node.key("options"))),
            reaches: spec.reaches.map(|_| self.program(node.key("reaches"), Usage::FILTER)),
            lost_target: spec.lost_target.unwrap_or(self.tables.lost_target),
            charge: spec.charge.and_then(|charge| self.charge(&charge, node.key("charge"))),
            ends_turn: spec.ends_turn.unwrap_or(true),
            moves: spec.moves,
            ranks: spec.ranks,
            target_ranks: spec.target_ranks,
            hits: count(self, &spec.hits, "hits", [1, limits::HITS.into()], Usage::THROW).unwrap_or(Count::Fixed(1)),
            accuracy: self.chance(spec.accuracy.as_ref(), 100.0, node.key("accuracy")),
            critical: self.chance(spec.critical.as_ref(), 0.0, node.key("critical")),
            priority: count(self, &spec.priority, "priority", [i16::MIN.into(), i16::MAX.into()], Usage::COUNT)
                .unwrap_or(Count::Fixed(0)),
            action_cost: count(self, &spec.action_cost, "action_cost", UNSIGNED, Usage::COUNT),
            readiness: count(self, &spec.readiness, "readiness", UNSIGNED, Usage::COUNT).unwrap_or(Count::Fixed(0)),

            steps: self.steps(&spec.effects, node.key("effects")),
            user_steps: self.steps(&spec.user_effects, node.key("user_effects")),
            script: spec.script.and_then(|script| self.held(&script, Lasts::Innate, node.key("script"))),
        };
        let hits = if let Count::Fixed(hits) = skill.hits { hits as usize } else { 1 };
        if hits * skill.steps.len() + skill.user_steps.len() > limits::HITS.into() {
            self.error(
                "too-many",
                node.key("effects"),
                format!("a skill's hits times its steps can be {} at most", limits::HITS),
            );
        }
        self.skill = None;
        self.tables.skills.push(Arc::new(skill));
    }

    fn option_list(&mut self, written: &Literal, node: &Node) -> Option<OptionList> {
        match written {
            Literal::String(_) => return Some(OptionList::Program(self.program(node, Usage::OPTIONS))),
            Literal::Array(_) => return Some(OptionList::Fixed(self.default_value(written, node))),
            _ => self.error("wrong-type", node, format!("expected a list or a formula, but found {}", node.describe())),
        }
        None
    }

    fn check_placeholders(&mut self, description: &Node, spec: &SkillSpec) {
        for (line, text) in description.as_str().unwrap_or_default().split('\n').enumerate() {
            for (start, _) in text.match_indices('{').take(SUGGESTED) {
                let Some((name, _)) = text[start + 1..]
                    .split_once('}')
                    .filter(|(name, _)| is_effect_id(name) && !spec.params.contains_key(*name))
                else {
                    continue;
                };
                let problem =
                    Diagnostic::warning("unknown-param", format!("this skill has no param `{name}` to show here"));
                let at = description.span_in(line + 1, text[..start].chars().count() + 2);
                self.problems.push(problem.at(at).suggest(name, spec.params.keys()));
            }
        }
    }

    fn charge(&mut self, spec: &IdOr<ApplySpec>, node: &Node) -> Option<ComputedApply> {
        let charge = self.computed(spec, Usage::THROW, node)?;
        let effect = &self.tables.effects[charge.apply.effect];
        let is_endless = match charge.apply.lasts {
            Lasts::AsDeclared => effect.duration.is_none() && !effect.instant,
            Lasts::UntilRemoved => true,
            _ => false,
        };
        if is_endless && !effect.hooks.has(Hook::LastsWhile.id()) {
            let problem = Diagnostic::warning("missing-key", "this charge never expires, so its action never lands");
            self.problems.push(problem.at(node.span()).help("give it a duration, such as `turns: 1`"));
        }
        Some(charge)
    }

    fn steps(&mut self, specs: &[StepSpec], list: &Node) -> Vec<SkillStep> {
        let body = |index| list.index(index).entries().next().map_or(list, |(_, body)| body);
        let step = |(index, spec)| {
            let (step, test) = (self.step(spec, body(index)), self.program_at(body(index), "when", Usage::STEP_TEST));
            Some(match test {
                Some(test) => SkillStep::When(test, Box::new(step?)),
                None => step?,
            })
        };
        specs.iter().enumerate().filter_map(step).collect()
    }

    fn step(&mut self, spec: &StepSpec, node: &Node) -> Option<SkillStep> {
        Some(match spec {
            StepSpec::Damage(damage) => {
                let amount = AmountSpec {
                    formula: damage.formula.clone(),
                    variance: damage.variance.clone(),
                    pool: damage.pool.clone(),
                    when: None,
                };
                SkillStep::Damage {
                    amount: self.step_amount(&amount, node),
                    element: damage
                        .element
                        .as_ref()
                        .map_or(self.tables.default_element, |name| self.id(name, node.key("element"))),
                    drain: self.share(damage.drain.as_ref(), 10.0, node.key("drain")),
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
                SkillStep::Apply {
                    apply: self.computed(apply, Usage::AMOUNT, node)?,
                    chance,
                    to: to.unwrap_or_default(),
                }
            }
            StepSpec::Remove(remove) => SkillStep::Remove(self.selector(remove, node)?),
            StepSpec::Run(_) => SkillStep::Run(self.program(node.key("script"), Usage::STEP)),
        })
    }

    /// From 0, which is the default, to `most`.
    fn share(&mut self, spec: Option<&NumberOrText>, most: f64, node: &Node) -> Formula {
        match spec {
            Some(&NumberOrText::Number(share)) => Formula::Constant(self.within(share, 0.0, most, node)),
            _ => self.formula(spec, 0.0, node),
        }
    }

    fn step_amount(&mut self, spec: &AmountSpec, node: &Node) -> Amount {
        Amount {
            formula: self.formula(Some(&spec.formula), 0.0, node.key("formula")),
            variance: self.share(spec.variance.as_ref(), 1.0, node.key("variance")),
            pool: spec.pool.as_ref().and_then(|name| self.id(name, node.key("pool"))).unwrap_or(PoolId::HP),
        }
    }

    pub fn selector(&mut self, spec: &IdOr<RemoveSpec>, node: &Node) -> Option<Selector> {
        match spec {
            IdOr::Id(name) | IdOr::Full(RemoveSpec { effect: Some(name), tag: None, all: false, .. }) => {
                self.id(name, node.key("effect")).map(Selector::Effect)
            }
            IdOr::Full(RemoveSpec { effect: None, tag: Some(tag), all: false, .. }) => {
                self.found.tested_tags.push((tag.clone(), Spot::Value(node.key("tag").clone())));
                Some(Selector::Tag(self.tables.words.intern(tag)))
            }
            IdOr::Full(RemoveSpec { effect: None, tag: None, all: true, .. }) => Some(Selector::All),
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
