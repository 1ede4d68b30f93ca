//! What each word of a scenario can be, at any point of its battle.

use schemars::JsonSchema;
use serde_json::json;

use super::calls::{self, Named};
use crate::{
    battle::unit_key,
    diagnostic::{Diagnostic, Span, closest},
    ids::{EffectId, EncounterId},
    rules::{Kind, RuleTables},
    yaml::Node,
};

/// What a value, or each item of a list, must be.
#[derive(Clone, Copy)]
pub enum Want<'a> {
    Any,
    Number,
    Flag,
    NumberOrFlag,
    Id(Kind),
    Team,
    /// A unit that is lined up or can be summoned, or another holder.
    Holder,
    /// The same, but any unit of the rules will do.
    AnyHolder,
    /// A state of this effect's machine, or of any.
    State(Option<EffectId>),
    /// A noun, and its choices.
    OneOf(&'a str, &'a [&'a str]),
    /// The name given to one of these functions.
    NameIn(&'a [&'a str]),
}

pub struct Names<'a> {
    pub rules: &'a RuleTables,
    pub encounter: EncounterId,
    pub problems: Vec<Diagnostic>,
}

/// The keys of a type as JSON.
pub fn fields_of<T: JsonSchema>() -> Vec<String> {
    json!(schemars::schema_for!(T))["properties"].as_object().into_iter().flat_map(|all| all.keys().cloned()).collect()
}

/// The words of an enum as JSON.
pub fn choices_of<T: JsonSchema>() -> Vec<String> {
    let schema = json!(schemars::schema_for!(T));
    schema["oneOf"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(|choice| choice["const"].as_str())
        .map(From::from)
        .collect()
}

pub fn one_of<T: AsRef<str>>(noun: &str, word: &str, known: impl IntoIterator<Item = T>) -> Result<(), Diagnostic> {
    among("bad-expectation", noun, word, known)
}

fn among<T: AsRef<str>>(
    code: &'static str,
    noun: &str,
    word: &str,
    known: impl IntoIterator<Item = T>,
) -> Result<(), Diagnostic> {
    let known: Vec<_> = known.into_iter().collect();
    if known.iter().any(|known| known.as_ref() == word) {
        return Ok(());
    }
    Err(Diagnostic::error(code, format!("there is no {noun} `{word}`")).suggest(word, known))
}

impl<'a> Names<'a> {
    pub fn new(rules: &'a RuleTables, encounter: EncounterId) -> Self {
        Self { rules, encounter, problems: Vec::new() }
    }

    /// Reports the error, if it is one.
    pub fn note<T>(&mut self, outcome: Result<T, Diagnostic>, span: impl FnOnce() -> Span) -> Option<T> {
        outcome.map_err(|problem| self.problems.push(problem.at(span()))).ok()
    }

    /// Checks each word of a value.
    pub fn value(&mut self, want: Want, node: &Node) {
        for node in std::iter::once(node).chain(node.items()) {
            self.note(node.as_str().map_or(Ok(()), |word| self.word(want, word)), || node.span());
        }
    }

    pub fn word(&self, want: Want, word: &str) -> Result<(), Diagnostic> {
        let (rules, words) = (self.rules, &self.rules.words);
        let not_text = |expected: &str| {
            let problem = Diagnostic::error("wrong-type", format!("expected {expected}, but found the text `{word}`"));
            Err(problem.suggest(word, closest(word, ["true", "false", "null"])))
        };
        match want {
            Want::Any => Ok(()),
            Want::Number => not_text("a number"),
            Want::Flag => not_text("`true` or `false`"),
            Want::NumberOrFlag => not_text("a number, `true` or `false`"),
            Want::Id(kind) if words.index(kind, word).is_some() => Ok(()),
            Want::Id(Kind::Tag) if rules.checks.makes_tags => {
                self.named(word, "tag", &words.all(Kind::Tag).map(Some).chain([None]).collect::<Vec<_>>())
            }
            Want::Id(kind) => among(kind.unknown_code(), kind.noun(), word, words.all(kind)),
            Want::Team => among(
                "unknown-team",
                "team",
                word,
                rules.encounters[self.encounter].teams.iter().map(|&id| words.text(id)),
            ),
            Want::Holder | Want::AnyHolder => self.holder(word, matches!(want, Want::AnyHolder)),
            Want::State(effect) => {
                let effects = effect.map_or(&rules.effects[..], |effect| std::slice::from_ref(&rules.effects[effect]));
                let states = effects.iter().flat_map(|effect| &effect.machine).map(|state| words.text(state.id));
                among("unknown-state", "state", word, states)
            }
            Want::OneOf(noun, choices) => one_of(noun, word, choices),
            Want::NameIn(functions) => {
                let named: Vec<_> = functions.iter().flat_map(|function| calls::names(rules, function)).collect();
                self.named(word, &format!("`{}` named", functions.join("` or `")), &named)
            }
        }
    }

    /// Where a script computes a name, only a near miss of a written one is suspect.
    pub fn named(&self, word: &str, noun: &str, named: &[Named]) -> Result<(), Diagnostic> {
        let known = || named.iter().flatten();
        match closest(word, known()) {
            _ if !named.contains(&None) => among("unknown-word", noun, word, known()),
            Some(likely) if !named.contains(&Some(word)) => {
                Err(Diagnostic::warning("similar-name", format!("no script writes `{word}`")).suggest(word, [likely]))
            }
            _ => Ok(()),
        }
    }

    fn holder(&self, key: &str, any_unit: bool) -> Result<(), Diagnostic> {
        let (rules, lined_up) = (self.rules, &self.rules.encounters[self.encounter].units);
        match key.split(':').collect::<Vec<_>>()[..] {
            ["field"] => Ok(()),
            ["team", team] => self.word(Want::Team, team),
            ["position", team, rank] if rank.parse().is_ok_and(|rank: u16| (1..=rules.team_size).contains(&rank)) => {
                self.word(Want::Team, team)
            }
            [kind, _, ..] => {
                let problem = Diagnostic::error("unknown-unit", format!("there is no holder `{key}`"));
                Err(problem
                    .help("write `team:ID` or `position:TEAM:RANK`, from rank 1")
                    .suggest(kind, closest(kind, ["team", "position"])))
            }
            _ => {
                let kind = |index: usize| rules.templates[lined_up[index].template].id;
                let ordinal = |index: usize| (0..=index).filter(|&other| kind(other) == kind(index)).count() as u16;
                let keys = (0..lined_up.len()).map(|index| unit_key(rules, lined_up[index].template, ordinal(index)));
                among("unknown-unit", "unit", key, keys).or_else(|problem| {
                    let id = key.split('#').next().unwrap_or(key);
                    let is_summoned =
                        || calls::names(rules, "summon").iter().any(|name| name.is_none_or(|name| name == id));
                    if rules.words.index(Kind::Unit, id).is_some() && (any_unit || is_summoned()) {
                        Ok(())
                    } else {
                        Err(problem)
                    }
                })
            }
        }
    }
}

/// `node` with a near miss of one of `keys` put right, and reported. For keys that are taken out before the rest is
/// read, since the reader could not suggest them.
pub fn respelt(node: &Node, keys: &[&str], problems: &mut Vec<Diagnostic>) -> Node {
    let mut mended = node.clone();
    for key in node.keys() {
        if let Some(likely) = closest(key, keys).filter(|likely| mended.get(likely).is_none()) {
            let problem = Diagnostic::error("unknown-key", format!("unknown key `{key}`")).at(node.key_span(key));
            problems.push(problem.suggest(key, [&likely]));
            mended = mended.without(&[key]);
            mended.entries_mut().insert(likely, node.key(key).clone());
        }
    }
    mended
}
