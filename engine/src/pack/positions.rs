//! A patch counts a list's items as its author saw them, whatever unrelated packs have added or removed since.

use std::collections::{HashMap, hash_map::Entry};

use super::{
    conflicts::Conflicts,
    path::{Path, name_of},
};
use crate::yaml::{MAX_DEPTH, Node, Place};

/// An item that a list has, or had.
#[derive(Clone, Default)]
struct Item {
    added: Option<Place>,
    removed: Option<Place>,
}

/// The history of each list that has been added to or removed from.
///
/// Such a list takes the place of the last edit, and keeps it when inherited, so that place is its key.
#[derive(Clone, Default)]
pub struct Positions(HashMap<(usize, u32), History>);

#[derive(Clone)]
struct History {
    /// The steps to the entry whose list was edited.
    entry: Vec<usize>,
    items: Vec<Item>,
}

impl Positions {
    fn history(&self, list: &Node) -> Option<&Vec<Item>> {
        self.0.get(&list.place.identity()).filter(|_| list.is_list()).map(|history| &history.items)
    }

    /// `steps` lead to the list.
    fn edit(&mut self, list: &Node, steps: &[usize], by: &Place) -> &mut Vec<Item> {
        let entry = steps[..steps.len().min(2)].to_vec();
        let items = match self.0.entry(list.place.identity()) {
            Entry::Occupied(own) if own.get().entry == entry => own.remove().items,
            // A template's other children need it still.
            Entry::Occupied(inherited) => inherited.get().items.clone(),
            Entry::Vacant(_) => vec![Item::default(); list.items().len()],
        };
        &mut self.0.entry(by.identity()).insert_entry(History { entry, items }).into_mut().items
    }

    pub fn note_added(&mut self, list: &Node, steps: &[usize], count: usize, by: &Place) {
        self.edit(list, steps, by).extend(vec![Item { added: Some(by.clone()), removed: None }; count]);
    }

    pub fn note_removed(&mut self, list: &Node, steps: &[usize], index: usize, by: &Place) {
        if let Some(item) = self.edit(list, steps, by).iter_mut().filter(|item| item.removed.is_none()).nth(index) {
            item.removed = Some(by.clone());
        }
    }

    /// The path that now leads to what `pack` meant by `path`. The error is where another pack removed that.
    pub fn current(&self, path: &Path, pack: &str, root: &Node, conflicts: &Conflicts) -> Result<Path, Place> {
        if self.0.is_empty() || path.len() > MAX_DEPTH {
            return Ok(path.clone());
        }
        let is_foreign = |edit: &Place| conflicts.are_unrelated(&edit.file().pack, pack);
        let mut current = Path::default();
        for (depth, part) in path.iter().enumerate() {
            let trail = current.follow(root);
            let Some(history) = self.history(trail.node).filter(|_| trail.rest.is_empty()) else {
                current = current.join(std::slice::from_ref(part));
                continue;
            };
            let mut indexes = 0..;
            let items = history.iter().map(|item| (item, item.removed.is_none().then(|| indexes.next()).flatten()));
            let mut seen = items.filter(|(item, _)| {
                !item.added.as_ref().is_some_and(is_foreign) && item.removed.as_ref().is_none_or(is_foreign)
            });
            let name = |index: usize| name_of(trail.node.index(index)).filter(|(name, _)| name == part);
            let parts = match part.parse().map(|position| seen.nth(position)) {
                Ok(Some((Item { removed: Some(removal), .. }, _))) => return Err(removal.clone()),
                Ok(Some((_, Some(index)))) => vec![index.to_string()],
                // Past the end, also where another pack has put an item there.
                Ok(_) => vec![part.parse().unwrap_or(0).max(trail.node.items().len()).to_string()],
                Err(_) => match seen.filter_map(|(_, index)| Some((index?, name(index?)?.1))).collect::<Vec<_>>()[..] {
                    [(index, Some(_))] if depth + 1 < path.len() => vec![index.to_string(), part.clone()],
                    [(index, _)] if (0..trail.node.items().len()).filter_map(name).count() > 1 => {
                        vec![index.to_string()]
                    }
                    _ => vec![part.clone()],
                },
            };
            current = current.join(&parts);
        }
        Ok(current)
    }

    /// `path` with positions that no removal shifts, so that two packs' changes can be compared.
    pub fn lasting(&self, path: &Path, root: &Node) -> Path {
        let lasting = |(depth, part): (usize, &String)| {
            let position = part.parse().ok().and_then(|index| {
                let history = self.history(path.first(depth).follow(root).node)?;
                Some(history.iter().enumerate().filter(|(_, item)| item.removed.is_none()).nth(index)?.0)
            });
            position.map_or_else(|| part.clone(), |position| position.to_string())
        };
        Path::default().join(&path.iter().enumerate().map(lasting).collect::<Vec<_>>())
    }
}
