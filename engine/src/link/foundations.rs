//! Links `rules.yaml` and `elements.yaml`.

use std::sync::Arc;

use super::Linker;
use crate::{
    diagnostic::Diagnostic,
    hook::{Hook, HookSet},
    ids::{ElementId, PoolId, StatId},
    limits,
    number::LARGEST,
    pack::Resolved,
    rules::{Count, Element, Kind, Pool, PoolMax, RuleTables, Scheduler, Stat, StatKind, Usage},
    spec::{ElementsSpec, NumberOrText, PoolHolder, RulesSpec, SchedulerSpec, StatRounding},
    yaml::Node,
};

const BUILT_IN_STATS: [(&str, StatKind); 5] = [
    ("can_act", StatKind::Flag),
    ("targetable", StatKind::Flag),
    ("standing", StatKind::Flag),
    ("allegiance", StatKind::Allegiance),
    ("initiative", StatKind::Initiative),
];

impl Linker {
    pub(super) fn new(source: &Arc<Resolved>) -> Self {
        let tables = RuleTables {
            source: source.clone(),
            warnings: Vec::new(),
            language: Default::default(),
            checks: Default::default(),
            words: Default::default(),
            stats: Vec::new(),
            pools: Vec::new(),
            team_pools: Vec::new(),
            elements: Vec::new(),
            default_element: None,
            inputs: Default::default(),
            scheduler: Scheduler::default(),
            rounding: Default::default(),
            critical_multiplier: 1.5,
            team_size: 64,
            max_turns: 10_000,
            actions: Count::Fixed(1),
            lost_target: Default::default(),
            asks: false,
            searches: false,
            lessons: Default::default(),
            watched: HookSet::of(Hook::ModifyEffect) | HookSet::of(Hook::ModifyKnownSkills),
            programs: Vec::new(),
            effects: Vec::new(),
            skills: Vec::new(),
            items: Vec::new(),
            templates: Vec::new(),
            encounters: Vec::new(),
            measures: Vec::new(),
        };
        Self { problems: source.diagnostics.clone(), ..Self::over(tables) }
    }

    /// The first `limit` of `names`.
    pub(super) fn at_most<'a>(
        &mut self,
        limit: usize,
        names: impl Iterator<Item = &'a String>,
        node: &Node,
    ) -> Vec<&'a String> {
        let mut names: Vec<_> = names.collect();
        if names.len() > limit {
            self.error("too-many", node, format!("{} is more than the limit of {limit}", names.len()));
            names.truncate(limit);
        }
        names
    }

    pub(super) fn rules(&mut self, node: &Node) {
        let spec: RulesSpec = self.read(node);
        self.stats(&spec, node);
        self.pools(&spec, node);
        for slot in &spec.slots {
            self.tables.words.define(Kind::Slot, slot, 0);
        }
        self.tags(&spec.tags, node.key("tags"));
        for (index, name) in self.at_most(limits::NAMES, spec.inputs.keys(), node.key("inputs")).iter().enumerate() {
            self.tables.inputs.names.push(self.tables.words.define(Kind::Input, name, index));
            let default = self.default_value(&spec.inputs[*name], node.key("inputs").key(name));
            self.tables.inputs.defaults.push(default);
        }
        (self.tables.rounding, self.tables.lost_target) = (spec.rounding, spec.lost_target);
        if let Some(actions) = &spec.actions {
            self.tables.actions = self.count(actions, [1, limits::ACTIONS.into()], Usage::COUNT, node.key("actions"));
        }
        for (index, outcome) in spec.outcomes.iter().enumerate() {
            self.check_id(outcome, || node.key("outcomes").index(index).span());
            self.tables.words.define(Kind::Outcome, outcome, 0);
        }
        self.measures(&spec.measures, node.key("measures"));
        if let Some(multiplier) = spec.critical_multiplier {
            self.tables.critical_multiplier = self.within(multiplier, 0.0, 1e6, node.key("critical_multiplier"));
        }
        if let Some(size) = spec.team_size {
            self.tables.team_size = self.within(size.into(), 1.0, limits::UNITS as f64, node.key("team_size")) as u16;
        }
        self.tables.max_turns = spec.max_turns.unwrap_or(self.tables.max_turns);
        match &spec.scheduler {
            Some(scheduler) => self.scheduler(scheduler, node.key("scheduler")),
            None if node.get("scheduler").is_some() => {}
            None => self.missing(node, "a scheduler", "scheduler: { rounds: { speed: spd } }"),
        }
    }

    fn missing(&mut self, rules: &Node, what: &str, example: &str) {
        if !self.tables.source.incomplete {
            let problem = Diagnostic::error("missing-rule", format!("the rules need {what}"));
            self.problems.push(problem.at(rules.span()).help(format!("add to rules.yaml: {example}")));
        }
    }

    fn add_stat(&mut self, name: &str, kind: StatKind) {
        let index = self.tables.stats.len();
        let hook = StatId::from(index).hook();
        let id = self.tables.words.define(Kind::Stat, name, index);
        let (min, max) = if kind == StatKind::Flag { (0.0, 1.0) } else { (-LARGEST as f64, LARGEST as f64) };
        self.tables.stats.push(Stat {
            id,
            kind,
            hook,
            shaped_by: HookSet::of(hook),
            rounding: StatRounding::Down,
            min,
            max,
        });
    }

    fn stats(&mut self, spec: &RulesSpec, node: &Node) {
        BUILT_IN_STATS.into_iter().for_each(|(name, kind)| self.add_stat(name, kind));
        self.tables.watched = self.tables.watched | self.tables.stats[StatId::STANDING].shaped_by;
        for (index, name) in self.at_most(limits::NAMES, spec.stats.iter(), node.key("stats")).iter().enumerate() {
            if self.tables.words.id::<StatId>(name).is_some()
                || name.as_str() == "ctr"
                || spec.pools.contains_key(*name)
            {
                self.error(
                    "reserved-name",
                    node.key("stats").index(index),
                    format!("`{name}` is already a stat or pool"),
                );
            } else {
                self.check_quantity_name(name, || node.key("stats").index(index).span());
                self.add_stat(name, StatKind::Number);
            }
        }
        for (stat, rounding, _) in self.own_stats(&spec.stat_rounding, node.key("stat_rounding")) {
            self.tables.stats[stat].rounding = rounding;
        }

        for (stat, range) in self.keyed::<StatId, _>(&spec.stat_ranges, node.key("stat_ranges")) {
            let stat = &mut self.tables.stats[stat];
            stat.min = range.min.map_or(stat.min, |min| stat.min.max(min as f64));
            stat.max = range.max.map_or(stat.max, |max| stat.max.min(max as f64));
            if stat.min > stat.max {
                self.error("out-of-range", node.key("stat_ranges"), "a stat's `min` is above its `max`");
            }
        }
    }

    fn pools(&mut self, spec: &RulesSpec, rules: &Node) {
        let node = rules.key("pools");
        if !spec.pools.contains_key("hp") {
            self.missing(node, "a pool named `hp`", "pools: { hp: { max: mhp } }");
        }
        if spec.pools.contains_key("ctr") {
            self.error("reserved-name", node.key("ctr"), "`ctr` is the scheduler's own pool");
        }
        let own = spec.pools.keys().filter(|name| !["hp", "ctr"].contains(&name.as_str()));
        let (shared, own): (Vec<_>, Vec<_>) = own.partition(|name| spec.pools[*name].holder == PoolHolder::Team);
        let own = self.at_most(limits::POOLS - 2, own.into_iter(), node).into_iter().map(String::as_str);
        let shared = self.at_most(limits::TEAM_POOLS, shared.into_iter(), node).into_iter().map(String::as_str);
        for (index, name) in ["hp", "ctr"].into_iter().chain(own).enumerate().chain((limits::POOLS..).zip(shared)) {
            let pool = spec.pools.get(name).cloned().unwrap_or_default();
            self.check_quantity_name(name, || node.key_span(name));
            let at = node.key(name).key("max");
            let max = match &pool.max {
                None => PoolMax::None,
                Some(NumberOrText::Number(max)) => PoolMax::Fixed(self.within(*max, 0.0, LARGEST as f64, at) as i64),
                Some(NumberOrText::Text(stat)) => self.id(stat, at).map_or(PoolMax::None, PoolMax::Stat),
            };
            if pool.holder == PoolHolder::Team && (name == "hp" || matches!(max, PoolMax::Stat(_))) {
                self.error(
                    "wrong-type",
                    node.key(name).key("holder"),
                    "a team cannot hold `hp`, nor a pool whose `max` is a stat",
                );
            } else if let PoolMax::Stat(stat) = max {
                self.tables.watched = self.tables.watched | self.tables.stats[stat].shaped_by;
            }
            let id = self.tables.words.define(Kind::Pool, name, index);
            // Short ids are initials: `hp` is "HP".
            let name =
                pool.name.unwrap_or_else(|| if name.len() <= 3 { name.to_uppercase() } else { name.replace('_', " ") });
            let pools = if index < limits::POOLS { &mut self.tables.pools } else { &mut self.tables.team_pools };
            pools.push(Pool { id, name, max, start: pool.start });
        }
    }

    pub fn scheduler(&mut self, spec: &SchedulerSpec, node: &Node) {
        let node = node.entries().next().map_or(node, |(_, settings)| settings);
        let (mut scheduler, speed) = Scheduler::unlinked(spec);
        let scale = self.within(scheduler.choosing_time_scale, 0.0, 1.0, node.key("choosing_time_scale"));
        let threshold = self.within(scheduler.threshold as f64, 1.0, 1e6, node.key("threshold"));
        scheduler.choosing_time_scale = scale;
        scheduler.threshold = threshold as i64 * scheduler.counter_scale();
        scheduler.speed = self.own_stat(speed, node.key("speed")).unwrap_or_default();
        let Stat { shaped_by: by_speed, rounding, .. } = self.tables.stats[scheduler.speed];
        let initiative = &mut self.tables.stats[StatId::INITIATIVE];
        (initiative.shaped_by, initiative.rounding) = (initiative.shaped_by | by_speed, rounding);
        scheduler.charging = by_speed | HookSet::of(PoolId::CTR.will_change()) | HookSet::of(PoolId::CTR.did_change());
        self.tables.scheduler = scheduler;
    }

    /// One of the pack's own stats; the built-in ones have no base that a file could set.
    pub(super) fn own_stat(&mut self, name: &str, node: &Node) -> Option<StatId> {
        let stat: StatId = self.id(name, node)?;
        if self.tables.stats[stat].kind != StatKind::Number {
            self.error(
                "built-in-stat",
                node,
                format!("`{name}` is built in; change it with `modify_{name}` in an effect"),
            );
            return None;
        }
        Some(stat)
    }

    pub(super) fn elements(&mut self, node: &Node) {
        let spec: ElementsSpec = self.read(node);
        self.affinities = spec.affinities.clone();
        for name in self.at_most(limits::NAMES, spec.elements.iter(), node.key("elements")) {
            let index = self.tables.elements.len();
            let id = self.tables.words.define(Kind::Element, name, index);
            self.tables.elements.push(Element { id, resistance: self.tables.stats.len().into(), chart: Vec::new() });
            self.tables.stats.push(Stat {
                id,
                kind: StatKind::Resistance(index.into()),
                hook: Hook::ModifyResistance.id(),
                shaped_by: HookSet::of(Hook::ModifyResistance) | HookSet::of(Hook::ModifyTags),
                rounding: StatRounding::None,
                min: -LARGEST as f64,
                max: LARGEST as f64,
            });
        }
        self.tables.default_element = spec.default_element.and_then(|name| self.id(&name, node.key("default_element")));
        for (name, table) in &spec.resistances {
            self.resistances(table, node.key("resistances").key(name));
        }
        for (element, row) in self.keyed::<ElementId, _>(&spec.chart, node.key("chart")) {
            let at = node.key("chart").key(self.tables.words.text(self.tables.elements[element].id));
            for (tag, rate) in &row {
                let entry = (self.tables.words.define(Kind::Tag, tag, 0), self.rate(rate, at.key(tag)));
                self.tables.elements[element].chart.push(entry);
            }
        }
    }
}
