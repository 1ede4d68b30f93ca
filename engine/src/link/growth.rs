//! Links base stats: numbers, and the formulas and tables by which some follow others.

use hashbrown::HashMap;

use super::Linker;
use crate::{
    diagnostic::Diagnostic,
    ids::{ProgramId, StatId},
    rules::{Growth, RuleTables, Template, Usage},
    spec::{Map, NumberOrText, NumberTextOr, StatRounding, StatTableSpec},
    yaml::Node,
};

impl Linker {
    /// The pack's own stats among the keys, each with what it is given and where.
    pub(super) fn own_stats<'n, V: Clone>(&mut self, stats: &Map<V>, node: &'n Node) -> Vec<(StatId, V, &'n Node)> {
        let keyed = self.keyed(stats, node);
        let own = |(stat, value): (StatId, V)| {
            let name = self.tables.text(self.tables.stats[stat].id);
            Some((self.own_stat(&name, node.key(&name))?, value, node.key(&name)))
        };
        keyed.into_iter().filter_map(own).collect()
    }

    fn stat_value(&mut self, stat: StatId, value: f64, node: &Node) -> f64 {
        let definition = &self.tables.stats[stat];
        if definition.rounding != StatRounding::None && value.fract() != 0.0 {
            let problem =
                Diagnostic::error("wrong-type", format!("expected a whole number, but found {}", node.describe()));
            let help = format!(
                "for fractions, add to rules.yaml: stat_rounding: {{ {}: none }}",
                self.tables.text(definition.id)
            );
            self.problems.push(problem.at(node.span()).help(help));
        }
        self.amount(value, node)
    }

    pub(super) fn stat_values(&mut self, stats: &Map<f64>, node: &Node) -> Vec<(StatId, f64)> {
        let stats = self.own_stats(stats, node);
        stats.into_iter().map(|(stat, value, at)| (stat, self.stat_value(stat, value, at))).collect()
    }

    /// Writes the numbers into `base`, and returns the rest.
    pub(super) fn base_stats(
        &mut self,
        stats: &Map<NumberTextOr<StatTableSpec>>,
        base: &mut [f64],
        node: &Node,
    ) -> Vec<(StatId, Growth)> {
        let mut growth = Vec::new();
        for (stat, spec, at) in self.own_stats(stats, node) {
            match spec {
                NumberTextOr::Plain(NumberOrText::Number(value)) => {
                    base[usize::from(stat.0)] = self.stat_value(stat, value, at)
                }
                NumberTextOr::Plain(NumberOrText::Text(_)) => {
                    growth.push((stat, Growth::Formula(self.program(at, Usage::BASE_STAT))))
                }
                NumberTextOr::Full(table) => growth.extend(self.stat_table(&table, at).map(|table| (stat, table))),
            }
        }
        growth
    }

    fn stat_table(&mut self, table: &StatTableSpec, node: &Node) -> Option<Growth> {
        let (values, mut points) = (node.key("values"), Vec::new());
        for (key, &value) in &table.values {
            match key.parse::<f64>() {
                Ok(at) if crate::number::is_allowed(at) => points.push((at, self.amount(value, values.key(key)))),
                _ => {
                    let problem = Diagnostic::error("wrong-type", format!("`{key}` is no value of `{}`", table.by));
                    self.problems
                        .push(problem.at(values.key_span(key)).help("write the points like `{ 1: 10, 20: 48 }`"));
                }
            }
        }
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        if table.values.is_empty() {
            self.error("missing-key", values, "a table needs a point, such as `1: 10`");
        }
        Some(Growth::Table { by: self.own_stat(&table.by, node.key("by"))?, points })
    }
}

impl RuleTables {
    /// Reports each unit whose base stats follow one another in a circle. `read` is what each new formula reads.
    pub(super) fn circular_growth(&self, read: &HashMap<ProgramId, Vec<StatId>>) -> Vec<Diagnostic> {
        let problem = |template: &Template| {
            let mut left: Vec<_> = template.growth.iter().collect();
            let follows = |growth: &Growth, stat: StatId| match growth {
                Growth::Formula(program) => read.get(program).is_some_and(|read| read.contains(&stat)),
                Growth::Table { by, .. } => *by == stat,
            };
            // What follows nothing that is left, or is followed by nothing, is in no circle.
            while let Some(index) = left.iter().position(|(stat, growth)| {
                !left.iter().any(|(other, _)| follows(growth, *other))
                    || !left.iter().any(|(_, other)| follows(other, *stat))
            }) {
                left.remove(index);
            }
            let names: Vec<_> = left.iter().map(|(stat, _)| self.words.text(self.stats[*stat].id)).collect();
            let at = match &left.first()?.1 {
                Growth::Formula(program) => self.programs[*program].span((0, 0)),
                _ => self
                    .source
                    .document
                    .key("units")
                    .key(self.words.text(template.id))
                    .key("stats")
                    .key(names[0])
                    .span(),
            };
            let message = format!("base stats follow one another in a circle: `{}`", names.join("`, `"));
            Some(Diagnostic::error("stat-cycle", message).at(at).help("give one of them a number"))
        };
        self.templates.iter().filter_map(|template| problem(template)).collect()
    }
}
