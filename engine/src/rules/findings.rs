//! What checking one script or formula found: its mistakes, and the facts that only the whole rules can judge.

use std::{collections::HashSet, sync::Arc};

use super::Clock;
use crate::{
    diagnostic::{Diagnostic, SourceFile, Span},
    ids::{EffectId, SkillId, StatId},
    script::syntax::Offset,
    yaml::Node,
};

/// A place that is looked up only if there is something to report: finding one in YAML reads the file again.
#[derive(Clone)]
pub enum Spot {
    Script(Arc<SourceFile>, Offset),
    Formula(Node, Offset),
    Value(Node),
    /// A key of a map.
    Key(Node, String),
}

impl Spot {
    pub fn span(&self) -> Span {
        match self {
            Self::Script(file, offset) => Span::word(file, *offset),
            Self::Formula(node, offset) => {
                let before = &node.as_str().unwrap_or_default()[..*offset];
                let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
                node.span_in(before.matches('\n').count() + 1, column)
            }
            Self::Value(node) => node.span(),
            Self::Key(map, key) => map.key_span(key),
        }
    }
}

/// An application that is given a timer.
#[derive(Clone)]
pub struct Timer {
    pub effect: EffectId,
    /// `None` for the duration that the effect declares.
    pub clock: Option<Clock>,
    pub spot: Spot,
}

#[derive(Clone, Default)]
pub struct Findings {
    pub problems: Vec<Diagnostic>,
    pub referred: Vec<EffectId>,
    pub timers: Vec<Timer>,
    pub tested_tags: Vec<(String, Spot)>,
    pub carried_tags: Vec<(String, Spot)>,
    /// It gives a tag that it computes.
    pub makes_tags: bool,
    /// The skills that it adds to a unit's list.
    pub taught: Vec<SkillId>,
    /// It adds a skill that it computes.
    pub teaches_any: bool,
    /// It calls `pulse` on some effect.
    pub fires_pulses: bool,
    /// The base stats that it reads.
    pub bases_read: Vec<StatId>,
    /// Its holder can never get a turn.
    pub stalls: bool,
}

/// What checking has found so far. A scenario's own content is checked on top of it.
#[derive(Clone, Default)]
pub struct Checks {
    pub begun: bool,
    /// For each effect, whether or not anything uses it.
    pub effects: Arc<Vec<Findings>>,
    /// The effects whose findings count: the named packs' own, and those that something refers to.
    pub reached: Vec<bool>,
    /// How many programs have been checked.
    pub programs: usize,
    /// Some script gives tags that it computes, so any tag may be carried.
    pub makes_tags: bool,
    /// A param is given a word that names nothing, and so was compared with every id.
    pub has_strange_words: bool,
    /// The packs' own tags, without those of a scenario.
    pub tags: Arc<HashSet<String>>,
}
