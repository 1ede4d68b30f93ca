//! The part of a modded game in which the mod can have made a mistake.

use std::{collections::HashSet, sync::Arc};

use super::{
    Resolved,
    layers::{COLLECTIONS, DECLARATIONS},
    layout::{EFFECTS, KINDS},
};
use crate::yaml::{Node, Value};

impl Resolved {
    /// Only the entries that differ from `base`, and all that they and the scenarios mention, directly or not.
    /// `tags` are the base's, and are declared in place of the entries that carry them.
    ///
    /// `None` if the rest of the base may be affected, as it is when something is taken away.
    pub(crate) fn abridged<'a>(&self, base: &Self, tags: impl Iterator<Item = &'a str>) -> Option<Self> {
        let sections = || KINDS.into_iter().chain([EFFECTS]);
        let only_declares = |name| only_declares(base.document.key(name), self.document.key(name));
        if !["rules", "elements"].into_iter().all(only_declares) || !base.library.texts().eq(self.library.texts()) {
            return None;
        }
        // A translation may name anything.
        if self.own_translations().next().is_some() {
            return None;
        }
        let mut words = Vec::new();
        for section in sections() {
            let mut entries = self.document.key(section).entries();
            // Nothing moves unless something is removed.
            for (id, old) in base.document.key(section).entries() {
                let (_, new) = entries.next().filter(|(same, _)| *same == id)?;
                if section == EFFECTS && !Arc::ptr_eq(&base.scripts[id], &self.scripts[id]) {
                    return None;
                } else if !is_shared(old, new) {
                    let keeps_tags =
                        old.get("tags").is_none_or(|tags| new.key("tags").items().starts_with(tags.items()));
                    if !keeps_tags || section == EFFECTS && !differ_in_numbers(old, new) {
                        return None;
                    }
                    words.push(id);
                }
            }
            words.extend(entries.map(|(id, _)| id));
        }
        words.extend(self.tests.iter().map(|file| &*file.text).chain(self.library.texts()).flat_map(split));

        let (mut seen, mut kept) = (HashSet::new(), HashSet::new());
        while let Some(word) = words.pop() {
            if seen.insert(word) {
                words.extend(self.scripts.get(word).into_iter().flat_map(|file| split(&file.text)));
                for section in sections() {
                    if let Some((index, _, entry)) = self.document.key(section).as_map()?.get_full(word) {
                        kept.insert((section, index));
                        collect(entry, &mut words);
                    }
                }
            }
        }

        let mut document = self.document.clone();
        for section in sections() {
            let all = self.document.key(section);
            let mut indexes: Vec<_> = kept.iter().filter(|(of, _)| *of == section).map(|&(_, index)| index).collect();
            indexes.sort_unstable();
            let entries = indexes.into_iter().filter_map(|index| all.as_map()?.get_index(index));
            document.entries_mut()[section] =
                all.with(Value::map(entries.map(|(id, node)| (id.clone(), node.clone()))));
        }
        let tag = |name: &str| self.document.with(Value::Text(name.into()));
        let rules = document.entries_mut()["rules"].entries_mut();
        let declared = rules.entry("tags".to_owned()).or_insert(self.document.with(Value::Null));
        (declared.is_list() || declared.is_null()).then(|| declared.items_mut().extend(tags.map(tag)))?;
        let effects = || document.key(EFFECTS).keys().map(str::to_owned);
        Some(Self {
            scripts: effects().map(|id| (id.clone(), self.scripts[&id].clone())).collect(),
            syntax: effects().map(|id| (id.clone(), self.syntax[&id].clone())).collect(),
            library: self.library.clone(),
            joined: self.joined.clone(),
            document: document.clone(),
            packs: self.packs.clone(),
            tests: self.tests.clone(),
            aliases: Default::default(),
            hash: self.hash,
            diagnostics: self.diagnostics.clone(),
            broken: self.broken.clone(),
            incomplete: self.incomplete,
            changes: Vec::new(),
            texts: Default::default(),
            language: None,
            csv_files: self.csv_files.clone(),
        })
    }
}

/// Equal, and quick to say so where they are one value.
fn is_shared(old: &Node, new: &Node) -> bool {
    old.as_map().zip(new.as_map()).is_some_and(|(old, new)| std::ptr::eq(old, new)) || old == new
}

/// Whether `rules` or `elements` have gained names, and nothing else.
fn only_declares(old: &Node, new: &Node) -> bool {
    let grew = |(key, new): (&str, &Node)| match old.get(key) {
        old if DECLARATIONS.contains(&key) => old.is_none_or(|old| new.items().starts_with(old.items())),
        old if COLLECTIONS.contains(&key) => {
            old.is_none_or(|old| old.entries().all(|(id, old)| new.get(id) == Some(old)))
        }
        old => old == Some(new),
    };
    old.keys().all(|key| new.get(key).is_some()) && new.entries().all(grew)
}

fn differ_in_numbers(old: &Node, new: &Node) -> bool {
    match old.as_map().zip(new.as_map()) {
        Some((old, new)) => {
            old.len() == new.len()
                && old.iter().all(|(key, old)| new.get(key).is_some_and(|new| differ_in_numbers(old, new)))
        }
        None => old == new || old.as_f64().and(new.as_f64()).is_some(),
    }
}

/// Whatever in a text could be an id.
fn split(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-');
    words.flat_map(|word| word.split('-').chain([word]))
}

fn collect<'a>(node: &'a Node, words: &mut Vec<&'a str>) {
    words.extend(node.as_str().into_iter().chain(node.keys()).flat_map(split));
    node.items().iter().chain(node.entries().map(|(_, child)| child)).for_each(|child| collect(child, words));
}
