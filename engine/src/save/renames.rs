//! Following renames into the values that scripts keep, where an id is only text and its kind must be worked out.

use serde_json::{Map, Value as Json};

use super::names::{Reader, renamed};
use crate::{
    ids::EffectId,
    pack::{MemberKind, NameKind},
    rules::{Kind, RuleTables},
};

/// What a kept text may be the name of.
#[derive(Clone, Copy, PartialEq)]
enum Sense {
    Named(Kind),
    Team,
    /// Of the machine of the effect that keeps it.
    State,
}

const SENSES: [Sense; 10] = {
    use {Kind::*, Sense::Named};
    [
        Named(Effect),
        Named(Skill),
        Named(Unit),
        Named(Item),
        Named(Stat),
        Named(Pool),
        Sense::Team,
        Sense::State,
        Named(Element),
        Named(Tag),
    ]
};

/// The rules, and the effect that keeps a value; an input has none.
#[derive(Clone, Copy)]
struct Keeper<'r>(&'r RuleTables, Option<EffectId>);

impl<'r> Keeper<'r> {
    fn defines(self, sense: Sense, name: &str) -> bool {
        let Self(rules, effect) = self;
        let Some(word) = rules.words.find(name) else { return false };
        match sense {
            Sense::Named(kind) => rules.words.index(kind, name).is_some(),
            Sense::Team => rules.encounters.iter().any(|encounter| encounter.teams.contains(&word)),
            Sense::State => effect.is_some_and(|id| rules.effects[id].machine.iter().any(|state| state.id == word)),
        }
    }

    /// Today's name, if `text` is an old one in this sense.
    fn successor(self, sense: Sense, text: &str) -> Option<String> {
        let (Self(rules, effect), (name, ordinal)) = (self, split_ordinal(sense, text));
        let new = match sense {
            Sense::Named(kind) => renamed(rules, kind, name),
            Sense::Team => rules.source.aliases.current(NameKind::Team, name),
            Sense::State => {
                let effect = effect.map(|id| &rules.effects[id]).filter(|effect| !effect.machine.is_empty())?;
                rules.source.aliases.current_member(MemberKind::State, rules.words.text(effect.id), name)
            }
        };
        (new != name && !self.defines(sense, name)).then(|| format!("{new}{ordinal}"))
    }

    fn is_old_name(self, text: &str) -> bool {
        SENSES.into_iter().any(|sense| self.successor(sense, text).is_some())
    }

    /// What `text` would be today in this sense, if it has that sense at all.
    fn reading(self, sense: Sense, text: &str) -> Option<String> {
        let unchanged = || self.defines(sense, split_ordinal(sense, text).0).then(|| text.to_owned());
        self.successor(sense, text).or_else(unchanged)
    }

    /// The senses that all the names among `texts` share: a list of skills is told from a list of tags by its other items.
    fn shared_senses<'t>(self, texts: impl Iterator<Item = &'t str>) -> Vec<Sense> {
        let mut shared = SENSES.to_vec();
        for text in texts.filter(|text| SENSES.into_iter().any(|sense| self.reading(sense, text).is_some())) {
            shared.retain(|&sense| self.reading(sense, text).is_some());
        }
        if shared.is_empty() { SENSES.to_vec() } else { shared }
    }

    /// Whether today's script still writes the name out, and so means something of its own by it.
    fn spells(self, name: &str, as_key: bool) -> bool {
        let Some(script) = self.1.map(|effect| &*self.0.effects[effect].file.text) else { return false };
        let in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
        let mut code = script.lines().filter(|line| !line.trim_start().starts_with("//"));
        code.any(|line| {
            line.match_indices(name).any(|(at, _)| {
                let (before, after) = (&line[..at], &line[at + name.len()..]);
                let whole = !before.ends_with(in_name) && !after.starts_with(in_name);
                (before.ends_with('"') && after.starts_with('"'))
                    || (as_key && whole && (before.ends_with('.') || after.starts_with(':')))
            })
        })
    }
}

/// A unit's id is its kind and then, for all but the first, `#2` and so on.
fn split_ordinal(sense: Sense, text: &str) -> (&str, &str) {
    text.split_at(text.find('#').filter(|_| sense == Sense::Named(Kind::Unit)).unwrap_or(text.len()))
}

/// Whether `text` only looks like an id: it was renamed before these rules, under which it is being kept.
pub fn is_past_renaming(rules: &RuleTables, text: &str) -> bool {
    let keeper = Keeper(rules, None);
    let can_be_renamed = |sense| !matches!(sense, Sense::Named(Kind::Element | Kind::Tag));
    keeper.is_old_name(text) && !SENSES.into_iter().any(|sense| can_be_renamed(sense) && keeper.defines(sense, text))
}

impl Reader<'_> {
    /// A stored value with today's names in its texts and keys.
    pub fn follow_renames(&mut self, json: &Json, effect: Option<EffectId>) -> Json {
        let (keeper, mut json) = (Keeper(self.rules, effect), json.clone());
        if self.patched {
            self.rename_items(keeper, std::slice::from_mut(&mut json));
        }
        json
    }

    fn rename_items(&mut self, keeper: Keeper, items: &mut [Json]) {
        let names = self.new_names(keeper, items.iter().filter_map(Json::as_str), false);
        for item in items {
            match item {
                Json::String(text) => names.get(text).into_iter().for_each(|new| text.clone_from(new)),
                Json::Array(items) => self.rename_items(keeper, items),
                Json::Object(entries) if !entries.keys().any(|key| key.starts_with('$')) => {
                    self.rename_entries(keeper, entries);
                }
                _ => {
                    let wrapped = item.get_mut("$map").and_then(Json::as_object_mut);
                    wrapped.into_iter().for_each(|entries| self.rename_entries(keeper, entries));
                }
            }
        }
    }

    fn rename_entries(&mut self, keeper: Keeper, entries: &mut Map<String, Json>) {
        entries.values_mut().for_each(|item| self.rename_items(keeper, std::slice::from_mut(item)));
        for (old, new) in self.new_names(keeper, entries.keys().map(String::as_str), true) {
            if !entries.contains_key(&new)
                && let Some(item) = entries.remove(&old)
            {
                entries.insert(new, item);
            }
        }
    }

    /// The old names among the items of one list, or the keys of one map, with their new ones.
    fn new_names<'t>(
        &mut self,
        keeper: Keeper,
        texts: impl Iterator<Item = &'t str> + Clone,
        are_keys: bool,
    ) -> indexmap::IndexMap<String, String> {
        let old: indexmap::IndexSet<_> = texts.clone().filter(|text| keeper.is_old_name(text)).collect();
        let senses = if old.is_empty() { Vec::new() } else { keeper.shared_senses(texts) };
        let decide = |text: &str| {
            let mut readings = senses.iter().filter_map(|&sense| keeper.reading(sense, text));
            let first = readings.next()?;
            let agree = readings.all(|other| other == first);
            if agree && (first == text || !keeper.spells(text, are_keys)) {
                return Some((text.to_owned(), first));
            }
            let rules = keeper.0;
            let place = keeper.1.map_or("an input".to_owned(), |id| format!("`{}`", rules.text(rules.effects[id].id)));
            self.doubt(format!("left `{text}` as it is in {place}: it was renamed, but also means something else"));
            None
        };
        old.into_iter().filter_map(decide).collect()
    }
}
