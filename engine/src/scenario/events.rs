//! Expectations about events. A pattern is some of an event's JSON fields, with `cause` as a bare id.

use std::sync::LazyLock;

use indexmap::IndexMap;
use serde_json::{Value as Json, json};

use super::{
    names::{Names, Want, one_of, respelt},
    paths::{same, show},
};
use crate::{
    battle::Runner,
    diagnostic::Diagnostic,
    hook::HOOKS,
    log::{EndReason, Event, Happening},
    rules::Kind,
    yaml::Node,
};

/// The fields of each type of event, and the JSON type of each, read from its schema.
static FIELDS: LazyLock<IndexMap<String, IndexMap<String, Json>>> = LazyLock::new(|| {
    let schema = json!(schemars::schema_for!(Happening));
    let fields = |variant: &Json| {
        let own = variant["properties"].as_object()?.iter().map(|(name, field)| (name.clone(), field["type"].clone()));
        let common = ["tick", "turn", "cause", "count"].map(|name| (name.to_owned(), Json::Null));
        Some((variant["properties"]["type"]["const"].as_str()?.to_owned(), own.chain(common).collect()))
    };
    schema["oneOf"].as_array().into_iter().flatten().filter_map(fields).collect()
});

impl Names<'_> {
    /// A misspelt pattern matches nothing, so it would let `expect_none` pass.
    pub fn pattern(&mut self, pattern: &Node) {
        let pattern = &respelt(pattern, &["type"], &mut self.problems);
        let Some(kind) = pattern.get("type") else {
            let problem = Diagnostic::error("missing-key", "a pattern needs a `type`").at(pattern.span());
            return self.problems.push(problem.help("write it like `{ type: damage, amount: 10 }`"));
        };
        let kind = kind.as_str().map_or_else(|| kind.to_string(), str::to_owned);
        self.note(one_of("event type", &kind, FIELDS.keys()), || pattern.key("type").span());
        let Some(fields) = FIELDS.get(&kind) else { return };
        for (field, value) in pattern.entries() {
            self.note(one_of(&format!("field of `{kind}` named"), field, fields.keys()), || pattern.key_span(field));
            fields.get(field).into_iter().for_each(|json_type| self.field(&kind, field, json_type, value));
        }
    }

    fn field(&mut self, kind: &str, field: &str, json_type: &Json, value: &Node) {
        let rules = self.rules;
        let all = |kinds: &[Kind]| kinds.iter().flat_map(|&kind| rules.words.all(kind)).collect::<Vec<_>>();
        let want = match (kind, field) {
            (_, "effect") => Want::Id(Kind::Effect),
            (_, "skill") => Want::Id(Kind::Skill),
            (_, "item") => Want::Id(Kind::Item),
            (_, "pool") => Want::Id(Kind::Pool),
            (_, "element") => Want::Id(Kind::Element),
            (_, "team") => Want::Team,
            (_, "encounter") => Want::OneOf(field, &self.encounters()),
            (_, "pack") => Want::OneOf(field, &rules.source.packs.iter().map(|pack| &*pack.id).collect::<Vec<_>>()),
            (_, "cause") => {
                Want::OneOf(field, &[all(&[Kind::Effect, Kind::Skill, Kind::Item]), vec!["rules", "host"]].concat())
            }
            (_, "outcome") => {
                for (key, team) in value.entries() {
                    self.note(one_of(field, key, ["victory"]), || value.key_span(key));
                    self.value(Want::Team, team);
                }
                Want::OneOf(field, &["draw", "stalemate", "{ victory: TEAM }"])
            }
            ("effect_removed", "reason") => Want::OneOf(field, &EndReason::NAMES),
            ("cancelled", "id") => Want::OneOf(field, &all(&[Kind::Effect, Kind::Skill, Kind::Pool])),
            ("cancelled", "what") => {
                Want::OneOf("kind of event", &HOOKS.iter().map(|hook| hook.event.name()).collect::<Vec<_>>())
            }
            ("state_changed", "from" | "to") => Want::State(None),
            ("cue", "name") => Want::NameIn(&["cue"]),
            ("rolled", "name") => Want::NameIn(&["chance", "roll", "pick", "dice"]),
            ("answered", "name") => Want::NameIn(&["ask"]),
            (_, "stat") => Want::Id(Kind::Stat),
            (_, "ending") => Want::Id(Kind::Outcome),
            (_, "unit" | "source" | "target" | "targets" | "holder" | "summoner")
            | ("redirected" | "absorbed" | "effect_transferred", "from" | "to") => Want::AnyHolder,
            (_, "tick" | "turn" | "count" | "time_left") => Want::Number,
            _ if json_type == "number" || json_type == "integer" => Want::Number,
            _ if json_type == "boolean" => Want::Flag,
            _ => Want::Any,
        };
        self.value(want, value);
    }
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
pub fn expect(runner: &Runner, forgotten: usize, patterns: &[Node], count: Option<u64>) -> Vec<Diagnostic> {
    let events: Vec<_> = runner.scratch.session.events[forgotten..].iter().map(flatten).collect();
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
