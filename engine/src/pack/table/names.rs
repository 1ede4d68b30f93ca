//! The names that a table's headings can use.

use std::{collections::HashSet, sync::LazyLock};

use indexmap::{IndexMap, IndexSet};
use schemars::{Schema, schema_for};
use serde_json::Value as Json;

use super::plain;
use crate::{
    pack::like::LIKE,
    spec::{ItemSpec, SkillSpec, UnitSpec},
    yaml::Node,
};

/// What the cells of a column hold.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// Text as it stands, even if it looks like a number or YAML.
    Text,
    Flag,
    Names,
    Numbers,
    /// A list if there are commas outside brackets, and otherwise a formula.
    Options,
    /// A number, a formula, a name or flow YAML.
    Any,
    /// As `Any`, where a number has no fraction.
    Whole,
}

/// The keys of a unit, skill or item. They come from the schema, so that a new key is a heading too.
pub fn keys(section: &str) -> &'static IndexMap<String, Shape> {
    static KEYS: LazyLock<[IndexMap<String, Shape>; 4]> = LazyLock::new(|| {
        [shapes(&schema_for!(UnitSpec)), shapes(&schema_for!(SkillSpec)), shapes(&schema_for!(ItemSpec)), [].into()]
    });
    &KEYS[["units", "skills", "items"].iter().position(|known| *known == section).unwrap_or(3)]
}

fn shapes(schema: &Schema) -> IndexMap<String, Shape> {
    let shape = |key: &str, schema: &Json| match schema["type"].as_str().or(schema["type"][0].as_str()) {
        _ if key == "options" => Shape::Options,
        Some("string") => Shape::Text,
        Some("boolean") => Shape::Flag,
        Some("array") if schema["items"]["type"] == "integer" => Shape::Numbers,
        Some("array") => Shape::Names,
        _ => Shape::Any,
    };
    let properties = schema.get("properties").and_then(Json::as_object).into_iter().flatten();
    properties.map(|(key, schema)| (key.clone(), shape(key, schema))).collect()
}

/// The names of one kind, by their plain form.
#[derive(Default)]
pub struct Spellings(IndexMap<String, IndexSet<String>>);

impl<'a> FromIterator<&'a str> for Spellings {
    fn from_iter<T: IntoIterator<Item = &'a str>>(names: T) -> Self {
        let mut spellings = Self::default();
        for name in names.into_iter().collect::<IndexSet<_>>() {
            spellings.0.entry(plain(name)).or_default().insert(name.to_owned());
        }
        spellings
    }
}

impl Spellings {
    /// The name that is spelt just so, or else the first that differs only in letter case.
    pub fn find(&self, written: &str) -> Option<&str> {
        let names = self.0.get(&plain(written))?;
        names.get(written).or(names.first()).map(String::as_str)
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.0.values().flatten().map(String::as_str)
    }
}

/// What the packs so far have declared.
pub struct Names {
    pub stats: Spellings,
    /// The stats that keep their fractions.
    pub fractional: HashSet<String>,
    pub pools: Spellings,
    pub elements: Spellings,
    pub tags: Spellings,
    pub skills: Spellings,
    /// Those of any skill.
    pub params: Spellings,
}

fn listed<'a>(node: &'a Node, key: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    node.get(key).map_or(&[][..], Node::items).iter().filter_map(Node::as_str)
}

fn keyed<'a>(node: &'a Node, key: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    node.get(key).into_iter().flat_map(Node::keys)
}

impl Names {
    pub fn of(document: &Node) -> Self {
        let [rules, elements, skills, units] = ["rules", "elements", "skills", "units"].map(|key| document.key(key));
        let rounding = rules.get("stat_rounding").into_iter().flat_map(Node::entries);
        let carried = units.entries().flat_map(|(_, unit)| listed(unit, "tags"));
        Self {
            stats: listed(rules, "stats").collect(),
            fractional: rounding.filter(|(_, how)| how.as_str() == Some("none")).map(|(id, _)| id.into()).collect(),
            pools: keyed(rules, "pools").collect(),
            elements: listed(elements, "elements").collect(),
            tags: listed(rules, "tags").chain(carried).collect(),
            skills: skills.keys().collect(),
            params: skills.entries().flat_map(|(_, skill)| keyed(skill, "params")).collect(),
        }
    }
}

/// The params of these skills, and of those that they are like.
pub fn inherited_params<'a>(skills: &'a Node, templates: impl Iterator<Item = &'a str>) -> Spellings {
    let (mut waiting, mut seen, mut params) = (templates.collect::<Vec<_>>(), HashSet::new(), Vec::new());
    while let Some(id) = waiting.pop() {
        if let Some(skill) = skills.get(id).filter(|_| seen.insert(id)) {
            params.extend(keyed(skill, "params"));
            waiting.extend(skill.get(LIKE).and_then(Node::as_str));
        }
    }
    params.into_iter().collect()
}
