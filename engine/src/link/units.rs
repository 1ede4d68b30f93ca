//! Links items and units.

use std::sync::Arc;

use super::{Linker, skills::own_name};
use crate::{
    diagnostic::Diagnostic,
    ids::{ElementId, ItemId, PoolId, StatId, Word},
    rules::{AiRule, Item, Kind, Lasts, Spot, StatKind, Template, Usage},
    spec::{Ai, AiRuleSpec, AiSpec, IdOr, ItemSpec, KnownSkillSpec, Map, NumberOrText, UnitSpec},
    yaml::Node,
};

fn skill_name(known: &IdOr<KnownSkillSpec>) -> &String {
    let (IdOr::Id(skill) | IdOr::Full(KnownSkillSpec { skill, .. })) = known;
    skill
}

impl Linker {
    pub(super) fn resistances(&mut self, table: &Map<NumberOrText>, node: &Node) -> Vec<(StatId, f64)> {
        let mut rates = Vec::new();
        for (element, rate) in self.keyed::<ElementId, _>(table, node) {
            let element = &self.tables.elements[element];
            let (stat, at) = (element.resistance, node.key(self.tables.words.text(element.id)));
            rates.push((stat, self.rate(&rate, at)));
        }
        rates
    }

    /// A table of `elements.yaml`, whose own mistakes were reported there.
    fn named_resistances(&mut self, name: &str, node: &Node) -> Vec<(StatId, f64)> {
        let tables = self.tables.source.document.key("elements").get("resistances").cloned();
        let Some(table) = tables.as_ref().and_then(|tables| tables.get(name)) else {
            let known = tables.iter().flat_map(Node::entries).map(|(known, _)| known);
            let problem = Diagnostic::error("unknown-table", format!("there is no resistance table `{name}`"));
            self.problems
                .extend((!self.tables.source.incomplete).then(|| problem.at(node.span()).suggest(name, known)));
            return Vec::new();
        };
        let reported = self.problems.len();
        let rates = self.resistances(&table.read().unwrap_or_default(), table);
        self.problems.truncate(reported);
        rates
    }

    /// What a unit's own pools start at.
    pub(super) fn starting_pools(&mut self, pools: &Map<i64>, node: &Node) -> Vec<(PoolId, i64)> {
        let pools = self.keyed::<PoolId, _>(pools, node);
        for &(pool, _) in pools.iter().filter(|(pool, _)| pool.is_teams()) {
            let name = self.tables.text(self.tables.pool(pool).id);
            let problem = Diagnostic::error("unknown-pool", format!("`{name}` is the team's pool, not one unit's"));
            self.problems.push(problem.at(node.key_span(&name)).help("set it in the encounter's `team_pools`"));
        }
        pools
    }

    fn effect_rates(&mut self, rates: &Map<NumberOrText>, node: &Node) -> Vec<(Word, f64)> {
        self.rated.extend(rates.keys().map(|name| (name.clone(), Spot::Key(node.clone(), name.clone()))));
        rates.iter().map(|(name, rate)| (self.tables.words.intern(name), self.rate(rate, node.key(name)))).collect()
    }

    pub fn item(&mut self, id: &str, node: &Node) {
        let spec: ItemSpec = self.read(node);
        for (index, slot) in spec.slots.iter().enumerate() {
            if self.tables.words.index(Kind::Slot, slot).is_none() {
                self.report_unknown(Kind::Slot, slot, node.key("slots").index(index).span());
            }
        }
        let mut stats = self.stat_values(&spec.stats, node.key("stats"));
        stats.extend(self.resistances(&spec.resistances, node.key("resistances")));
        let worn = Lasts::Worn(ItemId::from(self.tables.items.len()));
        let item = Item {
            id: self.tables.words.intern(id),
            name: own_name(spec.name, id),
            description: spec.description.unwrap_or_default(),
            data: spec.data,
            slots: spec.slots.iter().map(|slot| self.tables.words.intern(slot)).collect(),
            stats,
            effect_rates: self.effect_rates(&spec.effect_rates, node.key("effect_rates")),
            grants: self.all_held(&spec.grants, &worn, node.key("grants")),
        };
        self.tables.items.push(Arc::new(item));
    }

    pub fn unit(&mut self, id: &str, node: &Node) {
        let spec: UnitSpec = self.read(node);
        let unset = |kind| f64::from(u8::from(matches!(kind, StatKind::Flag | StatKind::Resistance(_))));
        let mut base: Vec<f64> = self.tables.stats.iter().map(|stat| unset(stat.kind)).collect();
        let resistances = match &spec.resistances {
            None => Vec::new(),
            Some(IdOr::Id(name)) => self.named_resistances(name, node.key("resistances")),
            Some(IdOr::Full(table)) => self.resistances(table, node.key("resistances")),
        };
        let growth = self.base_stats(&spec.stats, &mut base, node.key("stats"));
        for (stat, value) in resistances {
            base[stat] = value;
        }
        let ai = node.key("ai");
        let tactics = self.tactics(spec.ai.as_ref(), ai);
        for (skill, &weight) in &tactics.weighted {
            self.within(weight, 0.0, 1e9, ai.key("weighted").key(skill));
        }
        self.note_ai_skills(id, &spec, &tactics, node);
        let (mut skills, mut skill_tests) = (Vec::new(), Vec::new());
        for (known, at) in spec.skills.iter().zip(node.key("skills").items()) {
            if matches!(known, IdOr::Full(KnownSkillSpec { when: Some(_), .. })) {
                skill_tests.push((skills.len(), self.program(at.key("when"), Usage::REQUIREMENT)));
            }
            skills.extend(self.id::<crate::ids::SkillId>(skill_name(known), at.key("skill")));
        }
        let rules = tactics.rules.iter().enumerate();
        let mut template = Template {
            ai_total: None,
            search: tactics.search,
            score: tactics.score.as_ref().map(|_| self.program(ai.key("score"), Usage::COUNT)),
            id: self.tables.words.intern(id),
            name: own_name(spec.name, id),
            description: spec.description.unwrap_or_default(),
            data: spec.data,
            shows_intent: spec.shows_intent,
            vanishes: spec.vanishes,
            tags: self.tags(&spec.tags, node.key("tags")),
            base,
            growth,
            pools: self.starting_pools(&spec.pools, node.key("pools")),
            may_learn_script: skill_tests
                .iter()
                .any(|&(place, _)| skills.get(place).is_some_and(|&skill| self.tables.skills[skill].script.is_some())),
            skills,
            skill_tests,

            effect_rates: self.effect_rates(&spec.effect_rates, node.key("effect_rates")),
            equipment: self.ids(&spec.equipment, node.key("equipment")),
            effects: self.all_held(&spec.effects, &Lasts::Innate, node.key("effects")),
            ai_script: tactics.script.as_ref().and_then(|script| self.held(script, Lasts::Innate, ai.key("script"))),
            ai_rules: rules.filter_map(|(index, rule)| self.ai_rule(rule, ai.key("rules").index(index))).collect(),
            ai_weights: self.keyed(&tactics.weighted, ai.key("weighted")),
        };
        let knows_all = template.skill_tests.is_empty()
            && template.ai_weights.iter().all(|(skill, _)| template.skills.contains(skill));
        template.ai_total = knows_all.then(|| template.ai_weights.iter().map(|(_, weight)| weight).sum());
        self.tables.searches |= template.search.is_some();
        self.tables.templates.push(Arc::new(template));
    }

    fn tactics(&mut self, spec: Option<&IdOr<AiSpec>>, node: &Node) -> AiSpec {
        match spec {
            None => AiSpec::default(),
            Some(IdOr::Full(spec)) => spec.clone(),
            Some(IdOr::Id(name)) => {
                let search = if let Ok(Ai::Search(effort)) = name.parse() { Some(effort) } else { None };
                if search.is_none() {
                    let error = Diagnostic::error("bad-value", format!("`{name}` is not a unit's AI"));
                    self.problems.push(error.at(node.span()).suggest(name, ["search", "search:quick", "search:deep"]));
                }
                AiSpec { search, ..Default::default() }
            }
        }
    }

    /// An AI that is inherited may name more than the child knows.
    fn note_ai_skills(&mut self, id: &str, spec: &UnitSpec, tactics: &AiSpec, node: &Node) {
        let (ai, known) =
            (node.key("ai"), spec.skills.iter().map(skill_name).collect::<std::collections::HashSet<_>>());
        let template = spec.like.as_ref().and_then(|like| self.tables.source.document.key("units").get(like));
        let inherited = template.and_then(|template| template.get("ai"));
        let is_own = |key: &str| inherited.and_then(|ai| ai.get(key)) != ai.get(key);
        let by_rule = tactics.rules.iter().enumerate().filter(|_| is_own("rules"));
        let by_rule =
            by_rule.map(|(index, rule)| (&rule.skill, Spot::Value(ai.key("rules").index(index).key("skill").clone())));
        let by_weight = tactics.weighted.iter().filter(|(skill, weight)| {
            **weight > 0.0 && inherited.and_then(|ai| ai.get("weighted")?.get(skill)).is_none()
        });
        let by_weight = by_weight.map(|(skill, _)| (skill, Spot::Key(ai.key("weighted").clone(), skill.clone())));
        for (name, spot) in by_rule.chain(by_weight).filter(|(name, _)| !known.contains(name)) {
            self.unknown_to_ai.extend(self.tables.words.id(name).map(|skill| (id.to_owned(), skill, spot)));
        }
    }

    fn ai_rule(&mut self, spec: &AiRuleSpec, node: &Node) -> Option<AiRule> {
        self.skill = self.id(&spec.skill, node.key("skill"));
        let lowest = spec.lowest.as_ref().map(|_| self.program(node.key("lowest"), Usage::SCORE));
        spec.chance.into_iter().for_each(|percent| self.percentage(percent, node.key("chance")));
        Some(AiRule {
            when: spec.when.as_ref().map(|_| self.program(node.key("when"), Usage::FILTER)),
            lowest,
            chance: self.within(spec.chance.unwrap_or(100.0), 0.0, 100.0, node.key("chance")),
            skill: self.skill.take()?,
        })
    }
}
