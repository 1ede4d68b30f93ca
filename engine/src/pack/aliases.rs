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

/// The `renamed` lists of all loaded packs.
#[derive(Clone, Debug, Default)]
pub struct Aliases(BTreeMap<Namespace, BTreeMap<String, String>>);

/// Renames of one thing in a row. It also ends the search for a circle.
const LONGEST_CHAIN: usize = 100;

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
        let renames = self.0.get(space);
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
        self.0.entry(space).or_default().insert(old.to_owned(), new.to_owned());
        Ok(())
    }
}
