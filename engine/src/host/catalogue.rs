//! What the packs say about a unit, skill, item, effect or encounter, for a game's own screens.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::{
    error::Error,
    ids::*,
    log::show_json,
    rules::{RuleTables, Rules, Skill, Variables},
};

/// The kinds of thing that a pack defines by id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "each is the file of that name")]
#[non_exhaustive]
pub enum EntryKind {
    Unit,
    Skill,
    Item,
    Effect,
    Encounter,
}

/// One thing that a pack defines.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Entry {
    /// Its id.
    pub id: String,
    /// Its name for players.
    pub name: String,
    /// Its description, with the defaults of its params filled in.
    pub description: String,
    /// The pack's `data` for it.
    pub data: Json,
}

/// `text` with each `{name}` replaced by its value.
pub(super) fn fill(text: &str, values: &IndexMap<String, Json>) -> String {
    values.iter().fold(text.to_owned(), |text, (name, value)| {
        text.replace(
            &format!("{{{name}}}"),
            &match value {
                Json::Array(items) if !items.is_empty() => items.iter().map(show_json).collect::<Vec<_>>().join(", "),
                other => show_json(other),
            },
        )
    })
}

impl RuleTables {
    pub(super) fn skill_description(&self, skill: &Skill) -> String {
        fill(self.description("skills", self.words.text(skill.id), &skill.description), &self.defaults(&skill.params))
    }

    fn defaults(&self, Variables { names, defaults }: &Variables) -> IndexMap<String, Json> {
        names
            .iter()
            .zip(defaults)
            .map(|(&name, value)| (self.text(name), self.to_json(value, &|_| Json::Null)))
            .collect()
    }
}

impl Rules {
    /// The values that a host can pass to scripts, with their defaults.
    pub fn inputs(&self) -> IndexMap<String, Json> {
        self.0.defaults(&self.0.inputs)
    }

    /// The name, description and `data` of one thing.
    pub fn entry(&self, kind: EntryKind, id: &str) -> Result<Entry, Error> {
        let (rules, words) = (&*self.0, &self.0.words);
        let entry = |name: String, description: String, data: &Json| Entry {
            id: id.to_owned(),
            name,
            description,
            data: data.clone(),
        };
        Ok(match kind {
            EntryKind::Unit => {
                let unit = &rules.templates[words.require::<TemplateId>(id)?];
                let name = rules.language.name("units", id).unwrap_or_else(|| unit.name.clone());
                entry(name, rules.description("units", id, &unit.description).to_owned(), &unit.data)
            }
            EntryKind::Skill => {
                let skill = &rules.skills[words.require::<SkillId>(id)?];
                entry(self.skill_name(id), rules.skill_description(skill), &skill.data)
            }
            EntryKind::Item => {
                let item = &rules.items[words.require::<ItemId>(id)?];
                entry(self.item_name(id), rules.description("items", id, &item.description).to_owned(), &item.data)
            }
            EntryKind::Effect => {
                let effect = &rules.effects[words.require::<EffectId>(id)?];
                let mut values = rules.defaults(&effect.params);
                values.extend(rules.defaults(&effect.state).into_iter().chain([("stacks".to_owned(), 1.into())]));
                entry(
                    self.effect_name(id),
                    fill(rules.description("effects", id, &effect.description), &values),
                    &effect.data,
                )
            }
            EntryKind::Encounter => {
                let encounter = &rules.encounters[words.require::<EncounterId>(id)?];
                entry(self.encounter_name(id), String::new(), &encounter.data)
            }
        })
    }

    /// Every thing of one kind, in the order defined.
    pub fn entries(&self, kind: EntryKind) -> Vec<Entry> {
        let rules = &*self.0;
        let ids: Vec<_> = match kind {
            EntryKind::Unit => rules.templates.iter().map(|unit| unit.id).collect(),
            EntryKind::Skill => rules.skills.iter().map(|skill| skill.id).collect(),
            EntryKind::Item => rules.items.iter().map(|item| item.id).collect(),
            EntryKind::Effect => rules.effects.iter().map(|effect| effect.id).collect(),
            EntryKind::Encounter => rules.encounters.iter().map(|encounter| encounter.id).collect(),
        };
        ids.into_iter().filter_map(|id| self.entry(kind, rules.words.text(id)).ok()).collect()
    }
}
