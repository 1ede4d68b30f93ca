//! Hooks and formulas.

use std::sync::Arc;

use crate::{
    diagnostic::{SourceFile, Span},
    hook::{Audience, EventKind, Mode},
    ids::*,
    script::{library::Joined, lower::Offsets},
    spec::Pooling,
    types::Type,
    yaml::Node,
};

#[derive(Clone)]
pub enum Code {
    Function { effect: EffectId, file: Arc<SourceFile>, name: String },
    Inline(Node),
}

/// What a program may do, is given, and must give.
#[derive(Clone, Copy)]
pub struct Usage {
    pub mode: Mode,
    /// A hook's event, or `Hit` for a formula that can read `hit`.
    pub event: Option<EventKind>,
    /// Whether a formula has a `b`.
    pub has_target: bool,
    pub gives: Option<Type>,
}

impl Usage {
    pub const STATEMENTS: Self = Self { mode: Mode::Did, event: None, has_target: true, gives: None };
    /// Asked of a user, before there is a target.
    pub const COUNT: Self = Self { mode: Mode::Query, event: None, has_target: false, gives: Some(Type::Number) };
    pub const BASE_STAT: Self = Self { mode: Mode::Base, ..Self::COUNT };
    pub const REQUIREMENT: Self = Self { gives: Some(Type::Bool), ..Self::COUNT };
    pub const OPTIONS: Self = Self { gives: Some(Type::List(&Type::Any)), ..Self::COUNT };
    /// Asked of a possible target.
    pub const SCORE: Self = Self { has_target: true, ..Self::COUNT };
    pub const FILTER: Self = Self { gives: Some(Type::Bool), ..Self::SCORE };
    /// Asked once the action is under way.
    pub const THROW: Self = Self { mode: Mode::Formula, ..Self::SCORE };
    /// Asked within a hit.
    pub const AMOUNT: Self = Self { event: Some(EventKind::Hit), ..Self::THROW };
    pub const STEP_TEST: Self = Self { gives: Some(Type::Bool), ..Self::AMOUNT };
    pub const STEP: Self = Self { event: Some(EventKind::Hit), ..Self::STATEMENTS };

    pub fn hook(mode: Mode, event: EventKind) -> Self {
        Self { mode, event: Some(event), ..Self::STATEMENTS }
    }
}

/// One hook of one script, or one formula.
#[derive(Clone)]
pub struct Program {
    pub code: Code,
    pub usage: Usage,
    pub audience: Audience,
    /// The skill whose params a formula sees.
    pub skill: Option<SkillId>,
    /// Its text with the shared functions that it calls, if it calls any.
    pub joined: Option<Arc<Joined>>,
}

impl Program {
    /// All that is compiled for it.
    pub fn text(&self) -> &str {
        match (&self.joined, &self.code) {
            (Some(joined), _) => &joined.text,
            (_, Code::Function { file, .. }) => &file.text,
            (_, Code::Inline(node)) => node.as_str().unwrap_or_default(),
        }
    }

    /// The place of a line and column of the program; (0, 0) is the program as a whole.
    pub fn span(&self, (line, column): (u16, u16)) -> Span {
        let shared =
            self.joined.as_ref().filter(|_| line > 0).and_then(|joined| {
                joined.shared_place(Offsets::new(&joined.text).of(rhai::Position::new(line, column)))
            });
        shared.unwrap_or_else(|| match &self.code {
            Code::Function { file, name, .. } if line == 0 => {
                let start = file.text.find(&format!("fn {name}(")).map_or(0, |start| start + "fn ".len());
                Span { file: file.clone(), range: start..if start == 0 { 0 } else { start + name.len() } }
            }
            Code::Function { file, .. } => Span::at(file, line.into(), column.into()),
            Code::Inline(node) if line == 0 => node.span(),
            Code::Inline(node) => node.span_in(line.into(), column.into()),
        })
    }

    /// Whether the engine uses the value that it ends with.
    pub fn gives_result(&self) -> bool {
        match &self.code {
            Code::Function { name, .. } => name.starts_with("next_") || name == "lasts_while",
            Code::Inline(_) => self.usage.gives.is_some(),
        }
    }

    /// A formula's own text, on one line.
    pub fn shown(&self) -> String {
        if let Code::Inline(node) = &self.code { node.one_line() } else { String::new() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Formula {
    Constant(f64),
    Program(ProgramId),
}

/// A figure that simulations work out for each team.
#[derive(Clone)]
pub struct Measure {
    pub id: String,
    pub formula: ProgramId,
    pub when: Option<ProgramId>,
    pub pooling: Pooling,
}

/// A whole number, or a formula whose result is rounded down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Count {
    Fixed(i64),
    Program(ProgramId),
}
