//! The `simulate` step: figures of many battles, kept within bounds.

use serde_json::{Value as Json, json};

use super::{paths::show, spec::SimulateSpec};
use crate::{battle::Play, diagnostic::Diagnostic, rules::Rules, simulation::Simulation, yaml::Node};

/// Simulates the scenario's line-up from its start, with real dice.
pub fn expect(play: &Play, spec: &SimulateSpec, node: &Node) -> Vec<Diagnostic> {
    let simulation = Simulation::of(Rules(play.shared_rules.clone()), play.state.encounter);
    let first = spec.seed.unwrap_or(1);
    let statistics = simulation.report(&simulation.run(first..first.saturating_add(spec.battles.get().into())));
    let (figures, node) = (json!(statistics), node.key("expect"));
    let check = |(path, &(low, high)): (&String, &(f64, f64))| match figure(&figures, path) {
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

/// A path into the JSON of `sim`. An estimate stands for its value.
fn figure<'a>(figures: &'a Json, path: &str) -> Result<&'a Json, Diagnostic> {
    let found = path.split('.').try_fold(figures, |outer, name| {
        outer.get(name).ok_or_else(|| {
            let known = outer.as_object().into_iter().flat_map(|fields| fields.keys());
            Diagnostic::error("bad-expectation", format!("the statistics have no `{name}` there")).suggest(name, known)
        })
    })?;
    Ok(found.get("value").unwrap_or(found))
}
