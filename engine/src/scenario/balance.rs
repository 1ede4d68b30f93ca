//! The `simulate` step: figures of many battles, kept within bounds.

use std::sync::LazyLock;

use serde_json::{Value as Json, json};

use super::{names::Names, paths::show, spec::SimulateSpec};
use crate::{
    battle::Runner,
    diagnostic::Diagnostic,
    rules::Rules,
    simulation::{Estimate, Simulation, Statistics},
    yaml::Node,
};

/// Simulates the rest of the battle, with real dice. If no step has acted, the dice of its opening are real too.
pub fn expect(runner: &Runner, has_acted: bool, spec: &SimulateSpec, node: &Node) -> Vec<Diagnostic> {
    let rules = Rules(runner.shared_rules.clone());
    let simulation = if has_acted {
        Simulation::carrying_on(rules, runner.state.clone())
    } else {
        Simulation::of(rules, runner.state.whole_encounter())
    };
    let simulation = match simulation.with_ai(&spec.ai) {
        Ok(simulation) => simulation,
        Err(error) => return vec![Diagnostic::error("unknown-team", error.to_string()).at(node.key("ai").span())],
    };
    let first = spec.seed.unwrap_or(1);
    let statistics = simulation.report(&simulation.run(first..first.saturating_add(spec.battles.get().into())));
    let (figures, node) = (json!(statistics), node.key("expect"));
    let names = Names::new(runner.rules, runner.state.whole_encounter());
    let check = |(path, &(low, high)): (&String, &(f64, f64))| match names.figure(path).map(|()| figure(&figures, path))
    {
        Err(problem) => Some(problem.at(node.key_span(path))),
        Ok(actual) if actual.as_f64().is_some_and(|actual| (low..=high).contains(&actual)) => None,
        Ok(actual) => {
            let message = format!(
                "expected `{path}` to be from {low} to {high} over {} battles, but it is {}",
                statistics.battles,
                show(actual)
            );
            Some(Diagnostic::error("expectation", message).at(node.key(path).span()))
        }
    };
    let mut failures: Vec<_> = spec.expect.iter().filter_map(check).collect();
    if let Some((fault, seed)) = statistics.first_fault.zip(statistics.seeds.fault) {
        failures.push(fault.help(format!("in {} of the simulated battles, first with seed {seed}", statistics.faults)));
    }
    if let Some(seed) = statistics.seeds.stalemate.filter(|_| !spec.expect.contains_key("stalemates")) {
        let message = format!("{} battles were stalemates, first with seed {seed}", statistics.stalemates);
        failures.push(
            Diagnostic::error("expectation", message).at(node.span()).help("if that is meant, bound `stalemates` too"),
        );
    }
    failures
}

impl Simulation {
    /// One figure, by its path in the JSON of `sim`, such as `win_percent.heroes`. One with no interval is its own low and
    /// high. It is `None` if no battle gave it a value.
    pub fn figure(&self, statistics: &Statistics, path: &str) -> Result<Option<Estimate>, Diagnostic> {
        Names::new(&self.rules.0, self.encounter).figure(path)?;
        let figures = json!(statistics);
        let found = entry(&figures, path);
        if let Some(first) =
            found.as_object().filter(|_| found.get("value").is_none()).and_then(|table| table.keys().next())
        {
            let error = Diagnostic::error("bad-expectation", format!("`{path}` is not a number"));
            return Err(error.help(format!("name one of its figures, such as `{path}.{first}`")));
        }
        let part = |name| found.get(name).unwrap_or(found).as_f64();
        Ok(part("value").zip(part("low").zip(part("high"))).map(|(value, (low, high))| Estimate { value, low, high }))
    }
}

/// An estimate stands for its value.
fn figure<'a>(figures: &'a Json, path: &str) -> &'a Json {
    let found = entry(figures, path);
    found.get("value").unwrap_or(found)
}

/// What a path into the JSON of `sim` leads to. What never came into play counts 0.
fn entry<'a>(figures: &'a Json, path: &str) -> &'a Json {
    static ZERO: LazyLock<Json> = LazyLock::new(|| json!(0));
    let found =
        path.split('.').try_fold(figures, |outer, name| if outer.is_null() { Some(outer) } else { outer.get(name) });
    found.unwrap_or(&ZERO)
}
