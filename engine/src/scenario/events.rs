//! Expectations about events. A pattern is some of an event's JSON fields, with `cause` as a bare id.

use std::sync::LazyLock;

use indexmap::IndexMap;
use serde_json::{Value as Json, json};

use super::paths::{same, show};
use crate::{
    battle::Play,
    diagnostic::Diagnostic,
    hook::HOOKS,
    log::{EndReason, Event, Happening},
    rules::{Book, Kind},
    yaml::Node,
};

/// The fields of each type of event, read from its schema.
static FIELDS: LazyLock<IndexMap<String, Vec<String>>> = LazyLock::new(|| {
    let schema = json!(schemars::schema_for!(Happening));
    let fields = |variant: &Json| {
        let own = variant["properties"].as_object()?.keys().map(String::as_str);
        let kind = variant["properties"]["type"]["const"].as_str()?;
        Some((kind.to_owned(), own.chain(["tick", "turn", "cause", "count"]).map(str::to_owned).collect()))
    };
    schema["oneOf"].as_array().into_iter().flatten().filter_map(fields).collect()
});

/// A misspelt pattern matches nothing, so it would let `expect_none` pass.
pub fn check_pattern(rules: &Book, pattern: &Node, problems: &mut Vec<Diagnostic>) {
    let mut report = |noun: &str, word: &str, span, known: Vec<&str>| {
        if !known.contains(&word) {
            problems.push(
                Diagnostic::error("bad-expectation", format!("there is no {noun} `{word}`"))
                    .at(span)
                    .suggest(word, known),
            );
        }
    };
    let kind = pattern.get("type").and_then(Node::as_str).unwrap_or("(missing)");
    report("event type", kind, pattern.key("type").span(), FIELDS.keys().map(String::as_str).collect());
    let Some(fields) = FIELDS.get(kind) else { return };
    for (field, value) in pattern.entries() {
        report(
            &format!("field of `{kind}` named"),
            field,
            pattern.key_span(field),
            fields.iter().map(String::as_str).collect(),
        );
        for value in std::iter::once(value).chain(value.items()) {
            if let Some((noun, word, known)) = value.as_str().and_then(|word| vocabulary(rules, kind, field, word)) {
                report(noun, word, value.span(), known);
            }
        }
    }
}

/// What a field of an event names, the part of `word` that is that name, and the names that it can be.
fn vocabulary<'a>(
    rules: &'a Book,
    kind: &str,
    field: &'a str,
    word: &'a str,
) -> Option<(&'a str, &'a str, Vec<&'a str>)> {
    let all = |kinds: &[Kind]| kinds.iter().flat_map(|&kind| rules.words.all(kind)).collect::<Vec<_>>();
    let known = match (kind, field) {
        (_, "effect") => all(&[Kind::Effect]),
        (_, "skill") => all(&[Kind::Skill]),
        (_, "item") => all(&[Kind::Item]),
        (_, "pool") => all(&[Kind::Pool]),
        (_, "element") => all(&[Kind::Element]),
        (_, "cause") => [all(&[Kind::Effect, Kind::Skill, Kind::Item]), vec!["rules", "host"]].concat(),
        ("effect_removed", "reason") => EndReason::NAMES.to_vec(),
        ("cancelled", "id") => all(&[Kind::Effect, Kind::Skill, Kind::Pool]),
        ("cancelled", "what") => {
            return Some(("kind of event", word, HOOKS.iter().map(|hook| hook.event.name()).collect()));
        }
        (_, "unit" | "source" | "target" | "targets" | "holder" | "summoner")
        | ("redirected" | "absorbed" | "effect_transferred", "from" | "to")
            if word != "field" && !word.contains(':') =>
        {
            return Some(("unit", word.split('#').next()?, all(&[Kind::Unit])));
        }
        _ => return None,
    };
    Some((field, word, known))
}

fn flatten(event: &Event) -> Json {
    let mut fields = json!(event);
    if let Some((_, id)) = fields["cause"].as_object().and_then(|cause| cause.iter().next()) {
        fields["cause"] = id.clone();
    }
    if let Some(amount) = fields.pointer("/time_left/amount") {
        fields["time_left"] = amount.clone();
    }
    fields
}

/// Patterns with no count must match in order. `count` is the count of those that give none, if they are all counted.
pub fn expect(play: &Play, forgotten: usize, patterns: &[Node], count: Option<u64>) -> Vec<Diagnostic> {
    let events: Vec<_> = play.work.session.events[forgotten..].iter().map(flatten).collect();
    let (mut next, mut failures) = (0, Vec::new());
    for pattern in patterns {
        let fields: Json = pattern.without(&["count"]).read().unwrap_or_default();
        let matches = |event: &Json| {
            fields.as_object().into_iter().flatten().all(|(name, value)| same(value, &event[name], false))
        };
        let found = events.iter().filter(|event| matches(event)).count() as u64;
        let problem = match pattern.get("count").map(Node::read::<u64>).transpose() {
            Err(_) => "`count` is a whole number".to_owned(),
            Ok(own) => match (own.or(count), events[next..].iter().position(matches)) {
                (Some(count), _) if count == found => continue,
                (Some(count), _) => {
                    format!("expected {} to happen {count} times, but it happened {found}", show(&fields))
                }
                (None, Some(offset)) => {
                    next += offset + 1;
                    continue;
                }
                (None, None) if found > 0 => {
                    format!("expected {} after the events listed before it, but it came only earlier", show(&fields))
                }
                (None, None) => format!("expected {}, but it did not happen", show(&fields)),
            },
        };
        let mut failure = Diagnostic::error("expectation", problem).at(pattern.key("type").span());
        if let Some(nearest) = events.iter().rfind(|event| event["type"] == fields["type"]).filter(|_| found == 0) {
            let shown = fields.as_object().into_iter().flatten().map(|(name, _)| (name.clone(), nearest[name].clone()));
            failure = failure.help(format!("the last event of that type was {}", show(&shown.collect())));
        }
        failures.push(failure);
    }
    failures
}
