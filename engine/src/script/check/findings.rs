//! What checking one script or formula found: its mistakes, and the facts that only the whole rules can judge.

use std::sync::Arc;

use crate::{
    diagnostic::{Diagnostic, SourceFile, Span},
    ids::{EffectId, SkillId},
    rules::Clock,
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
    /// Its holder can never get a turn.
    pub stalls: bool,
}
