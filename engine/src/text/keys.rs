//! Every key that a translation can have.

use indexmap::IndexMap;

use super::phrases::phrases;
use crate::{
    ids::PoolId,
    log::{Say, placeholders},
    rules::{Kind, RuleTables, StatKind, described_by, phrase_key, title},
    yaml::{Node, Value},
};

/// What a key translates.
#[derive(Default)]
pub struct Source {
    /// The pack's or the engine's own words.
    pub text: String,
    /// What may stand in braces. `None` where braces are only text.
    pub placeholders: Option<Vec<String>>,
    /// A translator can pass it by: it is empty, inherited or never shown.
    pub optional: bool,
}

/// The engine's own sentences come last.
pub fn keys(rules: &RuleTables) -> IndexMap<String, Source> {
    let mut keys = IndexMap::new();
    for section in ["units", "skills", "items", "effects", "encounters"] {
        entries(section, rules.source.document.key(section), &mut keys);
    }
    let plain = |text: String| Source { text, ..Source::default() };
    let mut name = |section: &str, id: &str, text| _ = keys.insert(format!("{section}.{id}.name"), plain(text));
    let words = &rules.words;
    for pool in (0..rules.pools.len()).map(PoolId::from).chain(rules.team_pool_ids()).map(|id| rules.pool(id)) {
        name("pools", words.text(pool.id), pool.name.clone());
    }
    for id in rules.stats.iter().filter(|stat| stat.kind == StatKind::Number).map(|stat| words.text(stat.id)) {
        name("stats", id, id.replace('_', " "));
    }
    words.all(Kind::Element).for_each(|id| name("elements", id, id.to_owned()));
    let teams = rules.encounters.iter().flat_map(|encounter| &encounter.teams);
    teams.map(|&team| words.text(team)).for_each(|id| name("teams", id, title(id)));
    words.all(Kind::Outcome).for_each(|id| name("outcomes", id, title(id)));
    keys.extend(phrases(rules).into_iter().map(|phrase| (phrase_key(&phrase), plain(phrase))));
    for say in Say::ALL {
        let placeholders = Some(placeholders(say.english()).map(|(_, name)| name.to_owned()).collect());
        keys.insert(say.key().to_owned(), Source { placeholders, ..plain(say.english().to_owned()) });
    }
    keys
}

/// From the document, since the rules have no `abstract` entries, whose descriptions others inherit.
fn entries(section: &str, entries: &Node, keys: &mut IndexMap<String, Source>) {
    for (id, entry) in entries.entries() {
        let written = |key| entry.get(key).and_then(|node| node.read::<Option<String>>().ok()?);
        let is_set = |key| entry.get(key).is_some_and(|flag| flag.value == Value::Bool(true));
        let text = written("name").unwrap_or_else(|| title(id));
        let optional = is_set("abstract") || is_set("hidden");
        keys.insert(format!("{section}.{id}.name"), Source { text, placeholders: None, optional });
        if section == "encounters" {
            continue;
        }
        let text = written("description").unwrap_or_default();
        let declared = ["params", "state"].into_iter().filter_map(|key| entry.get(key)).flat_map(Node::keys);
        // A template's description may show a param that only its children have.
        let shown = placeholders(&text).map(|(_, name)| name);
        let names = declared.chain(shown).chain((section == "effects").then_some("stacks")).map(str::to_owned);
        let placeholders = matches!(section, "skills" | "effects").then(|| names.collect());
        let optional = text.is_empty() || is_set("hidden") || described_by(entries, id).is_some();
        keys.insert(format!("{section}.{id}.description"), Source { text, placeholders, optional });
    }
}
