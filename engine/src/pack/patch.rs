//! `patch.yaml`: how a pack changes what the packs before it define.

use std::{cmp::Reverse, collections::HashMap};

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    edit::{Action, Edit},
    layers::Layers,
    layout::{EFFECTS, KINDS},
    path::Path,
};
use crate::{
    spec::{Literal, Map},
    yaml::Node,
};

/// Changes to other packs, by path, such as `units.golem.stats.atk`. They are made in the order of these keys.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PatchSpec {
    /// New values for numbers, texts and booleans that are already there.
    pub set: Map<Literal>,
    /// New values for anything that is already there, whole lists and maps included. Nothing is merged.
    pub replace: Map<Literal>,
    /// Entries, keys and list items to take out.
    pub remove: Vec<String>,
    /// Keys that are not there yet, and items for the end of a list.
    pub add: Map<Literal>,
}

impl Layers {
    pub(super) fn patch(&mut self, patch: &Node) {
        let before = self.diagnostics.len();
        patch.read_lossy::<PatchSpec>(&mut self.diagnostics);
        // What the unread part would have added may be used elsewhere.
        self.incomplete |= self.diagnostics.len() > before;

        let section = |key| patch.get(key).into_iter().flat_map(Node::entries);
        let path_of = |node: &Node| node.as_str().and_then(|text| Path::parse(text).ok()).unwrap_or_default();
        let listed = patch.get("remove").map_or(&[][..], Node::items);
        let mut removals: Vec<_> = listed.iter().map(|node| (path_of(node), node)).collect();
        // The deepest and last go first, so that every position means what it did before any removal.
        removals.sort_by_cached_key(|(path, _)| Reverse((path.len(), path.part_from_end(0).parse::<usize>().ok())));
        let (paths, removals): (Vec<_>, Vec<_>) = removals.into_iter().unzip();
        self.line_up_for_removal(&paths);
        let edits = section("set")
            .map(|(path, node)| (Action::Set, path, node))
            .chain(section("replace").map(|(path, node)| (Action::Replace, path, node)))
            .chain(removals.into_iter().filter_map(|node| Some((Action::Remove, node.as_str()?, node))))
            .chain(section("add").map(|(path, node)| (Action::Add, path, node)));
        for (action, path, node) in edits {
            match Path::parse(path) {
                Ok(path) => self.edit(Edit { action, path, node: node.clone(), number: 0 }),
                Err(error) => self.diagnostics.push(error.at(node.place.key_span(path))),
            }
        }
    }

    /// Removing an entry shifts all that follow it. So where many are to go they move to the end, the first to go last.
    fn line_up_for_removal(&mut self, paths: &[Path]) {
        const MANY: usize = 16;
        for section in KINDS.into_iter().chain([EFFECTS]) {
            let ids = paths.iter().filter(|path| path.len() == 2 && path.part(0) == section).map(|path| path.part(1));
            let places: HashMap<&str, usize> = ids.rev().zip(1..).collect();
            if places.len() >= MANY {
                let place = |id: &String| places.get(id.as_str()).copied();
                self.document.entries_mut()[section].entries_mut().sort_by_cached_key(|id, _| place(id));
                if section == EFFECTS {
                    self.scripts.sort_by_cached_key(|id, _| place(id));
                }
            }
        }
    }
}
