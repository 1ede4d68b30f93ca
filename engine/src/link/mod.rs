//! Turns layered content into rules: names become ids, and every name that names nothing is reported.

mod applications;
mod checks;
mod declarations;
mod effects;
mod encounters;
mod foundations;
mod growth;
mod measures;
mod mentions;
mod sequences;
mod skills;
mod tags;
mod units;

use std::sync::Arc;

use serde::de::DeserializeOwned;

use crate::{
    check::fractional_chance,
    diagnostic::{Diagnostic, Diagnostics, Span},
    hook::Audience,
    ids::{EffectId, ProgramId, SkillId, Word},
    number,
    pack::{Packs, Resolved, sheet::name_cells},
    rules::{Code, Count, Findings, Formula, Kind, Named, Program, RuleTables, Rules, Spot, Usage},
    spec::{EncounterSpec, ItemSpec, Map, NumberOrText, SkillSpec, UnitSpec},
    text,
    yaml::Node,
};

/// Builds a [`RuleTables`], or extends a copy of one with a scenario's own content.
pub struct Linker {
    pub tables: RuleTables,
    pub problems: Vec<Diagnostic>,
    /// What the linked YAML refers to, tests and carries.
    found: Findings,
    /// The values given to effects' params.
    overrides: Vec<(EffectId, String, Node)>,
    /// The keys of `effect_rates`.
    rated: Vec<(String, Spot)>,
    /// Skills that a unit's AI names and its list lacks.
    unknown_to_ai: Vec<(String, SkillId, Spot)>,
    /// The skill whose formulas are being linked.
    skill: Option<SkillId>,

    affinities: Map<f64>,
}

/// Past this many problems, the search for likely spellings would take longer than it is worth.
const SUGGESTED: usize = 100;

pub fn link(source: Resolved) -> Result<Rules, Diagnostics> {
    let source = Arc::new(source);
    let document = &source.document;
    let mut linker = Linker::new(&source);
    linker.rules(document.key("rules"));
    linker.elements(document.key("elements"));
    let skills = linker.concrete::<SkillSpec>(document.key("skills"));
    let items = linker.concrete::<ItemSpec>(document.key("items"));
    let units = linker.concrete::<UnitSpec>(document.key("units"));
    let encounters = linker.concrete::<EncounterSpec>(document.key("encounters"));
    linker.declare(Kind::Effect, document.key("effects"));
    for (kind, entries) in
        [(Kind::Skill, &skills), (Kind::Item, &items), (Kind::Unit, &units), (Kind::Encounter, &encounters)]
    {
        linker.declare(kind, entries);
    }
    linker.effects(document.key("effects"));
    skills.entries().for_each(|(id, node)| linker.skill(id, node));
    items.entries().for_each(|(id, node)| linker.item(id, node));
    units.entries().for_each(|(id, node)| linker.unit(id, node));
    encounters.entries().for_each(|(id, node)| linker.encounter(id, node));
    encounters.entries().enumerate().for_each(|(index, (_, node))| linker.sequence(index.into(), node));
    text::check(&linker.tables, &mut linker.problems);
    linker.tables.language = text::requested(&source, &mut linker.problems);

    linker.finish()
}

fn is_abstract(entry: &Node) -> bool {
    entry.get("abstract").is_some_and(|flag| flag.value == crate::yaml::Value::Bool(true))
}

impl Linker {
    /// Starts from finished rules; what is linked next is added to a copy of them.
    pub fn extend(rules: &Rules) -> Self {
        // What a scenario expects is in the packs' own words.
        // What was learnt of the original would not hold for what is about to be changed.
        let (language, lessons) = Default::default();
        let tables = RuleTables { warnings: Vec::new(), language, lessons, ..(*rules.0).clone() };
        let affinities = tables.source.document.key("elements").get("affinities").and_then(|node| node.read().ok());
        Self { affinities: affinities.unwrap_or_default(), ..Self::over(tables) }
    }

    fn over(tables: RuleTables) -> Self {
        Self {
            tables,
            problems: Vec::new(),
            found: Findings::default(),
            overrides: Vec::new(),
            rated: Vec::new(),
            unknown_to_ai: Vec::new(),
            skill: None,
            affinities: Map::default(),
        }
    }

    pub fn finish(mut self) -> Result<Rules, Diagnostics> {
        self.check();
        name_cells(&self.tables.source.csv_files, &mut self.problems);
        if self.problems.iter().any(Diagnostic::is_error) {
            return Err(Diagnostics(self.problems).tidy());
        }
        self.tables.warnings = Diagnostics(self.problems).tidy().0;
        Ok(Rules(Arc::new(self.tables)))
    }

    /// The entries that are not `abstract`. Those that are need only have the right keys.
    fn concrete<T: DeserializeOwned + Default>(&mut self, map: &Node) -> Node {
        let mut concrete = map.clone();
        if map.entries().any(|(_, entry)| is_abstract(entry)) {
            map.entries().filter(|(_, entry)| is_abstract(entry)).for_each(|(_, entry)| _ = self.read::<T>(entry));
            concrete.entries_mut().retain(|_, entry| !is_abstract(entry));
        }
        concrete
    }

    /// Gives each entry of `map` the next id of its kind, so that entries can refer to later ones.
    /// The entries must then be linked in the same order.
    pub fn declare(&mut self, kind: Kind, map: &Node) {
        let tables = &self.tables;
        let first = match kind {
            Kind::Effect => tables.effects.len(),
            Kind::Skill => tables.skills.len(),
            Kind::Item => tables.items.len(),
            Kind::Unit => tables.templates.len(),
            _ => tables.encounters.len(),
        };
        for (offset, (id, _)) in map.entries().enumerate() {
            self.check_id(id, || map.key_span(id));
            self.tables.words.define(kind, id, first + offset);
        }
    }

    /// Ids are parts of paths, of log fields and of scenarios' expectations, where punctuation has a meaning.
    fn check_id(&mut self, id: &str, span: impl FnOnce() -> Span) {
        if id.is_empty() || !id.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-') {
            let problem = Diagnostic::error("bad-id", format!("`{id}` cannot be an id"));
            self.problems.push(problem.at(span()).help("use letters, digits and `_`; put other text in `name`"));
        }
    }

    fn read<T: DeserializeOwned + Default>(&mut self, node: &Node) -> T {
        node.read_lossy(&mut self.problems).unwrap_or_default()
    }

    pub fn error(&mut self, code: &'static str, node: &Node, message: impl Into<String>) {
        self.problems.push(Diagnostic::error(code, message).at(node.span()));
    }

    fn report_unknown(&mut self, kind: Kind, name: &str, span: Span) {
        // The name may well be in the file that could not be read.
        if !self.tables.source.incomplete {
            let problem = Diagnostic::error(kind.unknown_code(), format!("there is no {} `{name}`", kind.noun()));
            let section = self.tables.source.document.get(&format!("{}s", kind.noun()));
            if section.and_then(|section| section.get(name)).is_some_and(is_abstract) {
                return self
                    .problems
                    .push(problem.at(span).help("it is `abstract`, so it can only be named by `like`"));
            }
            let candidates =
                self.tables.words.all(kind).take(if self.problems.len() < SUGGESTED { usize::MAX } else { 0 });
            self.problems.push(problem.at(span).suggest(name, candidates));
        }
    }

    /// The id that `name`, written at `node`, refers to.
    pub fn id<T: Named>(&mut self, name: &str, node: &Node) -> Option<T> {
        let id = self.tables.words.id(name);
        if id.is_none() {
            self.report_unknown(T::KIND, name, node.span());
        }
        id
    }

    fn ids<T: Named>(&mut self, names: &[String], list: &Node) -> Vec<T> {
        names.iter().enumerate().filter_map(|(index, name)| self.id(name, list.index(index))).collect()
    }

    /// The entries of a map whose keys are ids.
    fn keyed<T: Named, V: Clone>(&mut self, map: &Map<V>, node: &Node) -> Vec<(T, V)> {
        let mut entries = Vec::with_capacity(map.len());
        for (name, value) in map {
            match self.tables.words.id(name) {
                Some(id) => entries.push((id, value.clone())),
                None => self.report_unknown(T::KIND, name, node.key_span(name)),
            }
        }
        entries
    }

    fn tags(&mut self, names: &[String], list: &Node) -> Vec<Word> {
        let spot = |(index, name): (usize, &String)| (name.clone(), Spot::Value(list.index(index).clone()));
        self.found.carried_tags.extend(names.iter().enumerate().map(spot));
        names.iter().map(|name| self.tables.words.define(Kind::Tag, name, 0)).collect()
    }

    /// Reports a number outside `low..=high`, and returns the nearest one inside.
    fn within(&mut self, value: f64, low: f64, high: f64, node: &Node) -> f64 {
        if !(low..=high).contains(&value) {
            let [value, low, high] = [value, low, high].map(number::show);
            self.error("out-of-range", node, format!("{value} is not between {low} and {high}"));
        }
        value.clamp(low, high)
    }

    fn amount(&mut self, value: f64, node: &Node) -> f64 {
        self.within(value, -number::LARGEST as f64, number::LARGEST as f64, node)
    }

    /// A multiplier: a number, or one of the pack's words for one.
    fn rate(&mut self, rate: &NumberOrText, node: &Node) -> f64 {
        match rate {
            NumberOrText::Number(number) => self.amount(*number, node),
            NumberOrText::Text(word) => self.affinities.get(word).copied().unwrap_or_else(|| {
                let problem = Diagnostic::error("unknown-affinity", format!("`{word}` is not a number or an affinity"));
                self.problems.push(problem.at(node.span()).suggest(word, self.affinities.keys()));
                1.0
            }),
        }
    }

    /// The Rhai text at `node`.
    pub fn program(&mut self, node: &Node, usage: Usage) -> ProgramId {
        let joined = self.tables.source.library.join(node.as_str().unwrap_or_default());
        let (code, skill) = (Code::Inline(node.clone()), self.skill);
        self.add_program(Program { code, usage, audience: Audience::Own, skill, joined })
    }

    fn add_program(&mut self, program: Program) -> ProgramId {
        self.tables.programs.push(program);
        (self.tables.programs.len() - 1).into()
    }

    /// The formula under `key`, if there is one.
    fn program_at(&mut self, node: &Node, key: &str, usage: Usage) -> Option<ProgramId> {
        node.get(key).filter(|text| !text.is_null() && text.is_scalar()).map(|text| self.program(text, usage))
    }

    /// Reports a number that is not whole or not in `low..=high`.
    fn whole(&mut self, value: f64, low: i64, high: i64, node: &Node) -> i64 {
        if value.fract() != 0.0 {
            self.error("wrong-type", node, format!("expected a whole number, but found {}", node.describe()));
        }
        self.within(value, low as f64, high as f64, node) as i64
    }

    fn count(&mut self, spec: &NumberOrText, [low, high]: [i64; 2], usage: Usage, node: &Node) -> Count {
        match *spec {
            NumberOrText::Number(number) => Count::Fixed(self.whole(number, low, high, node)),
            NumberOrText::Text(_) => Count::Program(self.program(node, usage)),
        }
    }

    fn chance(&mut self, spec: Option<&NumberOrText>, default: f64, node: &Node) -> Formula {
        if let Some(&NumberOrText::Number(percent)) = spec {
            self.percentage(percent, node);
        }
        self.formula(spec, default, node)
    }

    fn percentage(&mut self, percent: f64, node: &Node) {
        if 0.0 < percent && percent < 1.0 {
            self.problems.push(fractional_chance(percent, false).at(node.span()));
        }
    }

    fn formula(&mut self, spec: Option<&NumberOrText>, default: f64, node: &Node) -> Formula {
        match spec {
            None => Formula::Constant(default),
            Some(NumberOrText::Number(number)) => Formula::Constant(self.amount(*number, node)),
            Some(NumberOrText::Text(_)) => Formula::Program(self.program(node, Usage::AMOUNT)),
        }
    }
}

impl Packs {
    /// Reads, layers and checks the packs. The error holds every mistake that was found.
    pub fn load(&self) -> Result<Rules, Diagnostics> {
        self.resolve()?.load()
    }
}

impl Resolved {
    /// Checks packs that are already layered, as [`Packs::load`] goes on to do.
    pub fn load(self) -> Result<Rules, Diagnostics> {
        link(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Lesson;

    #[test]
    fn extended_rules_learn_afresh() {
        let rules = Packs::new().add_built_in("skirmish").load().unwrap();
        let learnt = |tables: &RuleTables, spread| {
            tables
                .lessons
                .get(Default::default(), Default::default(), || Lesson { spread, ..Default::default() })
                .spread
        };
        let extended = Linker::extend(&rules).tables;
        assert_eq!([learnt(&rules.0, 1.0), learnt(&extended, 2.0), learnt(&rules.0, 3.0)], [1.0, 2.0, 1.0]);
    }
}
