//! The names in a scenario's steps that could name nothing at any point of its battle.

use super::{
    paths::{BATTLE, UNIT},
    prepare::Step,
    spec::StepSpec,
};
use crate::{
    diagnostic::{Diagnostic, Span},
    rules::{Book, Kind},
};

fn unknown(rules: &Book, kind: Kind, name: &str) -> Option<Diagnostic> {
    let problem = || Diagnostic::error(kind.unknown_code(), format!("there is no {} `{name}`", kind.noun()));
    rules.words.index(kind, name).is_none().then(|| problem().suggest(name, rules.words.all(kind)))
}

/// Any unit of the rules will do, since one may be summoned.
fn holder(rules: &Book, key: &str) -> Option<Diagnostic> {
    let id = key.split('#').next().filter(|id| *id != "field" && !id.contains(':'))?;
    unknown(rules, Kind::Unit, id)
}

fn path(rules: &Book, path: &str) -> Option<Diagnostic> {
    let one_of = |name: &str, noun: &str, known: Vec<&str>| {
        let problem = Diagnostic::error("bad-expectation", format!("there is no {noun} value `{name}`"));
        (!known.contains(&name)).then(|| problem.suggest(name, known))
    };
    let Some((owner, rest)) = path.split_once('.') else { return one_of(path, "battle", BATTLE.to_vec()) };
    holder(rules, owner).or_else(|| match rest.split('.').collect::<Vec<_>>()[..] {
        ["effects", id, ..] => unknown(rules, Kind::Effect, id),
        ["menu", id, ..] => unknown(rules, Kind::Skill, id),
        ["resistance", id, ..] => unknown(rules, Kind::Element, id),
        _ => one_of(rest, "unit", rules.words.all(Kind::Stat).chain(rules.words.all(Kind::Pool)).chain(UNIT).collect()),
    })
}

pub fn check(rules: &Book, Step { spec, node, .. }: &Step) -> Vec<Diagnostic> {
    let placed = |problem: Option<Diagnostic>, span: &dyn Fn() -> Span| problem.map(|problem| problem.at(span()));
    let holders = match spec {
        StepSpec::Expect(_) => {
            return node.keys().filter_map(|key| placed(path(rules, key), &|| node.key_span(key))).collect();
        }
        StepSpec::Turn(_) | StepSpec::Act(_) => vec![node],
        StepSpec::Force(_) => Vec::new(),
        _ => ["user", "target", "source", "a", "b"].into_iter().filter_map(|key| node.get(key)).collect(),
    };
    holders.into_iter().filter_map(|key| placed(holder(rules, key.as_str()?), &|| key.span())).collect()
}
