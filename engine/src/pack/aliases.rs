//! What things used to be called.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::manifest::Checked;
use crate::{diagnostic::Diagnostic, spec::Map, yaml::Node};

/// Old names and their new ones.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct RenamedSpec {
    /// Effects.
    pub effects: Map<String>,
    /// Skills.
    pub skills: Map<String>,
    /// Units.
    pub units: Map<String>,
    /// Items.
    pub items: Map<String>,
    /// Stats.
    pub stats: Map<String>,
    /// Pools.
    pub pools: Map<String>,
    /// Teams.
    pub teams: Map<String>,
    /// Keys of an effect's state, as `effect.old: new`.
    pub state: Map<String>,
    /// An effect's params, as `effect.old: new`.
    pub params: Map<String>,
    /// States of an effect's state machine, as `effect.old: new`.
    pub states: Map<String>,
}

/// A kind of thing that has a name of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NameKind {
    Effect,
    Skill,
    Unit,
    Item,
    Stat,
    Pool,
    Team,
}

/// A kind of thing that is named within an effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MemberKind {
    StateKey,
    Param,
    State,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Namespace {
    Names(NameKind),
    Members(MemberKind, String),
}

impl Namespace {
    /// The maps and lists that define its names.
    fn lists<'a>(&self, document: &'a Node) -> Vec<&'a Node> {
        let path: &[&str] = match self {
            Self::Names(NameKind::Effect) => &["effects"],
            Self::Names(NameKind::Skill) => &["skills"],
            Self::Names(NameKind::Unit) => &["units"],
            Self::Names(NameKind::Item) => &["items"],
            Self::Names(NameKind::Stat) => &["rules", "stats"],
            Self::Names(NameKind::Pool) => &["rules", "pools"],
            Self::Names(NameKind::Team) => {
                return document.key("encounters").entries().filter_map(|(_, entry)| entry.get("teams")).collect();
            }
            Self::Members(MemberKind::StateKey, effect) => &["effects", effect, "state"],
            Self::Members(MemberKind::Param, effect) => &["effects", effect, "params"],
            Self::Members(MemberKind::State, effect) => &["effects", effect, "states"],
        };
        path.iter().try_fold(document, |node, key| node.get(key)).into_iter().collect()
    }
}

/// The `renamed` lists of all loaded packs.
#[derive(Clone, Debug, Default)]
pub struct Aliases {
    renames: BTreeMap<Namespace, BTreeMap<String, String>>,
    /// Each new name, and where it is written.
    written: Vec<(Namespace, String, Node)>,
}

/// Renames of one thing in a row. It also ends the search for a circle.
const LONGEST_CHAIN: usize = 100;
/// Each suggestion searches all ids.
const MOST_REPORTED: usize = 100;

impl Aliases {
    /// Today's name for `name`, which is `name` if it was never renamed.
    pub fn current<'a>(&'a self, kind: NameKind, name: &'a str) -> &'a str {
        self.chain(&Namespace::Names(kind), name).last().unwrap_or(name)
    }

    /// Today's name for a member of `effect`, which may be given by an old name too.
    pub fn current_member<'a>(&'a self, kind: MemberKind, effect: &str, name: &'a str) -> &'a str {
        self.chain(&self.members(kind, effect), name).last().unwrap_or(name)
    }

    fn members(&self, kind: MemberKind, effect: &str) -> Namespace {
        Namespace::Members(kind, self.current(NameKind::Effect, effect).to_owned())
    }

    fn chain<'a>(&'a self, space: &Namespace, name: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        let renames = self.renames.get(space);
        std::iter::successors(Some(name), move |name| renames?.get(*name).map(String::as_str)).take(LONGEST_CHAIN)
    }

    pub(super) fn collect(manifests: &[&Checked], diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut aliases = Self::default();
        for Checked { spec, node, .. } in manifests {
            let RenamedSpec { effects, skills, units, items, stats, pools, teams, .. } = &spec.renamed;
            for (kind, key, renames) in [
                (NameKind::Effect, "effects", effects),
                (NameKind::Skill, "skills", skills),
                (NameKind::Unit, "units", units),
                (NameKind::Item, "items", items),
                (NameKind::Stat, "stats", stats),
                (NameKind::Pool, "pools", pools),
                (NameKind::Team, "teams", teams),
            ] {
                for (old, new) in renames {
                    let at = node.key("renamed").key(key).key(old);
                    diagnostics.extend(aliases.insert(Namespace::Names(kind), old, new, at).err());
                }
            }
        }
        // Members are filed under their effect's last name, so all effects come first.
        for Checked { spec, node, .. } in manifests {
            let RenamedSpec { state, params, states, .. } = &spec.renamed;
            for (kind, key, renames) in [
                (MemberKind::StateKey, "state", state),
                (MemberKind::Param, "params", params),
                (MemberKind::State, "states", states),
            ] {
                for (old, new) in renames {
                    let at = node.key("renamed").key(key).key(old);
                    diagnostics.extend(aliases.insert_member(kind, old, new, at).err());
                }
            }
        }
        aliases
    }

    /// Warns of each rename that leads to nothing in `document`, among those of the packs that count.
    pub(super) fn dead_ends(&self, document: &Node, counts: impl Fn(&str) -> bool) -> Vec<Diagnostic> {
        let dead_end = |(space, new, at): &(Namespace, String, Node)| {
            // The last rename of a chain speaks for it.
            if !counts(&at.file().pack) || self.chain(space, new).nth(1).is_some() {
                return None;
            }
            let (name, at, lists) = match space {
                Namespace::Members(_, effect) if document.key("effects").get(effect).is_none() => {
                    (effect, at.place.key_span(effect), vec![document.key("effects")])
                }
                _ => (new, at.span(), space.lists(document)),
            };
            let items = || lists.iter().flat_map(|list| list.items()).filter_map(Node::as_str);
            if lists.iter().any(|list| list.get(name).is_some()) || items().any(|item| item == name) {
                return None;
            }
            let problem = Diagnostic::warning("bad-rename", format!("there is no `{name}` for old saves to follow"));
            Some(problem.at(at).suggest(name, lists.iter().flat_map(|list| list.keys()).chain(items())))
        };
        self.written.iter().filter_map(dead_end).take(MOST_REPORTED).collect()
    }

    fn insert_member(&mut self, kind: MemberKind, old: &str, new: &str, at: &Node) -> Result<(), Diagnostic> {
        let malformed = || {
            Diagnostic::error("bad-rename", "write this as `effect.old: new`, within one effect")
                .at(at.place.key_span(old))
        };
        let (effect, old) = old.split_once('.').ok_or_else(malformed)?;
        let (new_effect, new) = new.split_once('.').unwrap_or((effect, new));
        let space = self.members(kind, effect);
        if space != self.members(kind, new_effect) {
            return Err(malformed());
        }
        self.insert(space, old, new, at)
    }

    fn insert(&mut self, space: Namespace, old: &str, new: &str, at: &Node) -> Result<(), Diagnostic> {
        if self.chain(&space, new).any(|name| name == old) {
            let error = Diagnostic::error("bad-rename", format!("renaming `{old}` to `{new}` goes in a circle"));
            return Err(error.at(at.span()).help("keep only the renames that lead to today's name"));
        }
        self.written.push((space.clone(), new.to_owned(), at.clone()));
        self.renames.entry(space).or_default().insert(old.to_owned(), new.to_owned());
        Ok(())
    }
}
