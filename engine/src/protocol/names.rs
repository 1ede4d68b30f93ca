//! Methods that give the words that players see, in the rules' language.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Failure, handles::Handles, methods::Method};
use crate::{Rules, TimeSpan};

/// Gives the names that players see.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Names {
    /// The rules' handle.
    rules: String,
    /// Units and other holders, by the ids that events use.
    #[serde(default)]
    holders: Vec<String>,
    #[serde(default)]
    skills: Vec<String>,
    #[serde(default)]
    effects: Vec<String>,
    /// Options of skills and choices of questions that are text.
    #[serde(default)]
    options: Vec<String>,
}

/// Names by id.
#[derive(Serialize, JsonSchema)]
pub struct NamesById {
    holders: IndexMap<String, String>,
    skills: IndexMap<String, String>,
    effects: IndexMap<String, String>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    options: IndexMap<String, String>,
}

impl Method for Names {
    type Result = NamesById;

    fn run(self, handles: &mut Handles) -> Result<NamesById, Failure> {
        let rules = handles.rules(&self.rules)?;
        let named = |ids: Vec<String>, name: fn(&Rules, &str) -> String| {
            ids.into_iter().map(|id| (id.clone(), name(rules, &id))).collect()
        };
        Ok(NamesById {
            holders: named(self.holders, Rules::holder_name),
            skills: named(self.skills, Rules::skill_name),
            effects: named(self.effects, Rules::effect_name),
            options: named(self.options, |rules, option| rules.option_name(&option.into())),
        })
    }
}

/// Gives the name that players see for one id.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NameOf {
    /// The rules' handle.
    rules: String,
    kind: NameKind,
    id: String,
}

/// What the id is of. A `holder` is a unit, team, position or the field; a `phrase` is text that has no id.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum NameKind {
    Holder,
    Unit,
    Skill,
    Item,
    Effect,
    Encounter,
    Pool,
    Stat,
    Element,
    Team,
    Outcome,
    Phrase,
}

impl Method for NameOf {
    type Result = String;

    fn run(self, handles: &mut Handles) -> Result<String, Failure> {
        let name = match self.kind {
            NameKind::Holder | NameKind::Unit => Rules::holder_name,
            NameKind::Skill => Rules::skill_name,
            NameKind::Item => Rules::item_name,
            NameKind::Effect => Rules::effect_name,
            NameKind::Encounter => Rules::encounter_name,
            NameKind::Pool => Rules::pool_name,
            NameKind::Stat => Rules::stat_name,
            NameKind::Element => Rules::element_name,
            NameKind::Team => Rules::team_name,
            NameKind::Outcome => Rules::outcome_name,
            NameKind::Phrase => Rules::phrase,
        };
        Ok(name(handles.rules(&self.rules)?, &self.id))
    }
}

/// Gives a skill's option, or a question's choice, as a player reads it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NameOfOption {
    /// The rules' handle.
    rules: String,
    option: serde_json::Value,
}

impl Method for NameOfOption {
    type Result = String;

    fn run(self, handles: &mut Handles) -> Result<String, Failure> {
        Ok(handles.rules(&self.rules)?.option_name(&self.option))
    }
}

/// Puts a length of time into words, such as "3 turns".
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Duration {
    /// The rules' handle.
    rules: String,
    /// Such as an effect's `time_left`.
    span: TimeSpan,
}

impl Method for Duration {
    type Result = String;

    fn run(self, handles: &mut Handles) -> Result<String, Failure> {
        Ok(handles.rules(&self.rules)?.duration(self.span))
    }
}

/// Lists the things of one kind, each with its name, its description and the pack's `data` for it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Entries {
    /// The rules' handle.
    rules: String,
    kind: crate::EntryKind,
}

impl Method for Entries {
    type Result = Vec<crate::Entry>;

    fn run(self, handles: &mut Handles) -> Result<Self::Result, Failure> {
        Ok(handles.rules(&self.rules)?.entries(self.kind))
    }
}
