//! Links items, units and encounters.

use std::sync::Arc;

use super::{Linker, mentions::is_slip, skills::own_name};
use crate::{
    diagnostic::Diagnostic,
    hook::Mode,
    ids::{ElementId, Holder, ItemId, PoolId, StatId, TeamId, Word},
    limits,
    rules::{AiRule, Encounter, Item, Kind, Lasts, Spot, StatKind, Template},
    spec::{AiRuleSpec, EncounterSpec, IdOr, ItemSpec, Map, NumberOrText, UnitSpec},
    yaml::Node,
};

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

    fn stat_values(&mut self, stats: &Map<i64>, node: &Node) -> Vec<(StatId, f64)> {
        let mut values = Vec::new();
        for (stat, value) in self.keyed::<StatId, _>(stats, node) {
            let name = self.tables.text(self.tables.stats[stat].id);
            let value = self.amount(value as f64, node.key(&name));
            values.extend(self.own_stat(&name, node.key(&name)).map(|stat| (stat, value)));
        }
        values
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
        for (stat, value) in self.stat_values(&spec.stats, node.key("stats")).into_iter().chain(resistances) {
            base[stat] = value;
        }
        let ai = node.key("ai");
        for (skill, &weight) in &spec.ai.weighted {
            self.within(weight, 0.0, 1e9, ai.key("weighted").key(skill));
        }
        self.note_ai_skills(id, &spec, node);
        let rules = spec.ai.rules.iter().enumerate();
        let mut template = Template {
            ai_total: None,
            id: self.tables.words.intern(id),
            name: own_name(spec.name, id),
            tags: self.tags(&spec.tags, node.key("tags")),
            base,
            pools: self.keyed::<PoolId, _>(&spec.pools, node.key("pools")),
            skills: self.ids(&spec.skills, node.key("skills")),
            effect_rates: self.effect_rates(&spec.effect_rates, node.key("effect_rates")),
            equipment: self.ids(&spec.equipment, node.key("equipment")),
            effects: self.all_held(&spec.effects, &Lasts::Innate, node.key("effects")),
            ai_script: spec.ai.script.as_ref().and_then(|script| self.held(script, Lasts::Innate, ai.key("script"))),
            ai_rules: rules.filter_map(|(index, rule)| self.ai_rule(rule, ai.key("rules").index(index))).collect(),
            ai_weights: self.keyed(&spec.ai.weighted, ai.key("weighted")),
        };
        let knows_all = template.ai_weights.iter().all(|(skill, _)| template.skills.contains(skill));
        template.ai_total = knows_all.then(|| template.ai_weights.iter().map(|(_, weight)| weight).sum());
        self.tables.templates.push(Arc::new(template));
    }

    /// An AI that is inherited may name more than the child knows.
    fn note_ai_skills(&mut self, id: &str, spec: &UnitSpec, node: &Node) {
        let (ai, known) = (node.key("ai"), spec.skills.iter().collect::<std::collections::HashSet<_>>());
        let template = spec.like.as_ref().and_then(|like| self.tables.source.document.key("units").get(like));
        let inherited = template.and_then(|template| template.get("ai"));
        let is_own = |key: &str| inherited.and_then(|ai| ai.get(key)) != ai.get(key);
        let by_rule = spec.ai.rules.iter().enumerate().filter(|_| is_own("rules"));
        let by_rule =
            by_rule.map(|(index, rule)| (&rule.skill, Spot::Value(ai.key("rules").index(index).key("skill").clone())));
        let by_weight = spec.ai.weighted.iter().filter(|(skill, weight)| {
            **weight > 0.0 && inherited.and_then(|ai| ai.get("weighted")?.get(skill)).is_none()
        });
        let by_weight = by_weight.map(|(skill, _)| (skill, Spot::Key(ai.key("weighted").clone(), skill.clone())));
        for (name, spot) in by_rule.chain(by_weight).filter(|(name, _)| !known.contains(name)) {
            self.unknown_to_ai.extend(self.tables.words.id(name).map(|skill| (id.to_owned(), skill, spot)));
        }
    }

    fn ai_rule(&mut self, spec: &AiRuleSpec, node: &Node) -> Option<AiRule> {
        let lowest = spec.lowest.as_ref().map(|_| self.program(node.key("lowest"), Mode::Query, None));
        self.scores.extend(lowest);
        spec.chance.into_iter().for_each(|percent| self.percentage(percent, node.key("chance")));
        Some(AiRule {
            when: spec.when.as_ref().map(|_| self.program(node.key("when"), Mode::Query, None)),
            lowest,
            chance: self.within(spec.chance.unwrap_or(100.0), 0.0, 100.0, node.key("chance")),
            skill: self.id(&spec.skill, node.key("skill"))?,
        })
    }

    pub(super) fn encounter(&mut self, id: &str, node: &Node) {
        let spec: EncounterSpec = self.read(node);
        let (mut teams, mut units, mut effects) = (Vec::new(), Vec::new(), Vec::new());
        for (team, members) in &spec.teams {
            self.check_id(team, || node.key("teams").key_span(team));
            let members = self.ids(members, node.key("teams").key(team));
            units.extend(members.into_iter().map(|template| (TeamId::from(teams.len()), template)));
            teams.push(self.tables.words.intern(team));
        }
        let field = self.all_held(&spec.field, &Lasts::AsDeclared, node.key("field"));
        effects.extend(field.into_iter().map(|apply| (Holder::Field, apply)));
        for (team, specs) in &spec.team_effects {
            let at = node.key("team_effects").key(team);
            let holder = Holder::Team(self.team(&spec, team, at));
            effects.extend(self.all_held(specs, &Lasts::AsDeclared, at).into_iter().map(|apply| (holder, apply)));
        }
        for (index, position) in spec.position_effects.iter().enumerate() {
            let at = node.key("position_effects").index(index);
            let rank = self.within(position.rank.into(), 1.0, self.tables.team_size.into(), at.key("rank")) as u16;
            let holder = Holder::Position(self.team(&spec, &position.team, at.key("team")), rank);
            let held = self.all_held(&position.effects, &Lasts::AsDeclared, at.key("effects"));
            effects.extend(held.into_iter().map(|apply| (holder, apply)));
        }
        if spec.teams.is_empty() || spec.teams.values().any(Vec::is_empty) {
            self.error("empty-team", node.key("teams"), "an encounter needs teams, and each team a unit");
        }
        let encounter =
            Encounter { id: self.tables.words.intern(id), name: own_name(spec.name, id), teams, units, effects };
        self.add_encounter(encounter, node.key("teams"));
    }

    pub fn add_encounter(&mut self, encounter: Encounter, node: &Node) {
        let size = |team| encounter.units.iter().filter(|(other, _)| other.0 as usize == team).count();
        if encounter.teams.len() > limits::TEAMS || encounter.units.len() > limits::UNITS {
            self.error(
                "too-many",
                node,
                format!("a battle holds at most {} teams and {} units", limits::TEAMS, limits::UNITS),
            );
        } else if (0..encounter.teams.len()).any(|team| size(team) > self.tables.team_size.into()) {
            self.error("too-many", node, format!("a team has more units than `team_size`, {}", self.tables.team_size));
        }
        self.check_team_names(&encounter, node);
        self.tables.encounters.push(Arc::new(encounter));
    }

    /// A misspelt team is one more team, and fights both the others.
    fn check_team_names(&mut self, encounter: &Encounter, node: &Node) {
        let names: Vec<_> =
            encounter.teams.iter().take(limits::TEAMS).map(|&team| self.tables.words.text(team)).collect();
        for (index, name) in names.iter().enumerate() {
            // `side_a` and `side_b` are meant to differ in one letter.
            let is_twin = |other: &&&str| is_slip(name, other) && strsim::hamming(name, other) != Ok(1);
            let Some(twin) = names[..index].iter().find(is_twin) else { continue };
            let in_scenario =
                node.entries().find_map(|(_, unit)| unit.get("team").filter(|team| team.as_str() == Some(name)));
            let problem = Diagnostic::warning("similar-name", format!("`{name}` and `{twin}` are two teams"));
            let at = in_scenario.map_or_else(|| node.key_span(name), Node::span);
            self.problems.push(problem.at(at).help("if they are one, spell them alike"));
        }
    }

    fn team(&mut self, spec: &EncounterSpec, name: &str, node: &Node) -> TeamId {
        spec.teams.get_index_of(name).map(TeamId::from).unwrap_or_else(|| {
            let problem = Diagnostic::error("unknown-team", format!("this encounter has no team `{name}`"));
            self.problems.push(problem.at(node.span()).suggest(name, spec.teams.keys()));
            TeamId(0)
        })
    }
}
