//! The boundary: every call that a script makes into the battle.

use super::{
    answers::{Answers, Base},
    atom::Atom,
};
use crate::{
    battle::{
        Reach, Runner,
        api::{Answer, Arguments, Run},
    },
    value::Value,
};

/// An argument as recorded. A handle is only ever "that earlier answer", so a trace holds for any unit or instance.
#[derive(Clone, Debug, PartialEq)]
pub enum Operand {
    /// A constant that fits in an atom.
    Atom(Atom),
    /// Counted from the program's first argument.
    Answer(u32),
    Constant(Value),
    List(Box<[Operand]>),
    Map(Box<[(String, Operand)]>),
}

impl Operand {
    pub fn constant(value: Value) -> Self {
        Answers::unboxed(&value).map_or(Self::Constant(value), Self::Atom)
    }

    pub fn value(&self, answers: &Answers, base: Base) -> Value {
        match self {
            Self::Atom(atom) => answers.value(*atom),
            Self::Answer(index) => answers.value(answers.get(base, *index)),
            Self::Constant(value) => value.clone(),
            Self::List(items) => Value::list(items.iter().map(|item| item.value(answers, base))),
            Self::Map(entries) => {
                Value::map(entries.iter().map(|(key, item)| (key.clone(), item.value(answers, base))))
            }
        }
    }

    /// Its value, if no answer is part of it.
    pub fn as_constant(&self) -> Option<Value> {
        match self {
            Self::Atom(atom) => Some(Answers::default().value(*atom)),
            Self::Constant(value) => Some(value.clone()),
            _ => None,
        }
    }

    /// Whether any of the first `count` answers is part of it.
    pub fn uses_first(&self, count: u32) -> bool {
        match self {
            Self::Atom(_) | Self::Constant(_) => false,
            Self::Answer(index) => *index < count,
            Self::List(items) => items.iter().any(|item| item.uses_first(count)),
            Self::Map(entries) => entries.iter().any(|(_, item)| item.uses_first(count)),
        }
    }

    /// Roughly how many values it holds.
    pub fn weight(&self) -> usize {
        match self {
            Self::Constant(value) => {
                let mut weight = 0;
                value.for_each_leaf(&mut |leaf| {
                    weight += if let Value::Text(text) = leaf { 1 + text.len() / 16 } else { 1 }
                });
                weight
            }
            Self::Atom(_) | Self::Answer(_) => 1,
            Self::List(items) => items.iter().map(Self::weight).sum(),
            Self::Map(entries) => entries.iter().map(|(_, item)| 2 + item.weight()).sum(),
        }
    }
}

impl Answers {
    /// Writes a call's operands over the first of `arguments`.
    #[inline(always)]
    pub(super) fn fill(&mut self, arguments: &mut Arguments, operands: &[Operand], base: Base) {
        for (argument, operand) in arguments.iter_mut().zip(operands) {
            *argument = match *operand {
                Operand::Atom(atom) => atom,
                Operand::Answer(index) => self.get(base, index),
                _ => self.atom(&operand.value(self, base)),
            };
        }
    }
}

#[derive(Clone, Copy)]
pub struct Call {
    pub run: Run,
    /// The answer that is the receiver; for free functions, the battle.
    pub receiver: u32,
    pub at: (u16, u16),
    /// It reads the whole-number stat that is its operand.
    pub reads_stat: bool,
    /// If its answer is a number, the script sees no more of it than that.
    pub veiled: bool,
}

/// What a run of a program has depended on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Footprint {
    pub reach: Reach,
    /// It has done more than read a param or the number being shaped, or shape it.
    pub depends_on_battle: bool,
    /// It has done more than read its params and what is not its own, and attach modifiers. If not, another instance
    /// with those params would make the same of this event.
    pub depends_on_instance: bool,
    /// It has used a verb or dice.
    pub acts: bool,
}

impl Footprint {
    pub const NONE: Self =
        Self { reach: Reach::Own, depends_on_battle: false, depends_on_instance: false, acts: false };

    pub fn with(self, other: Self) -> Self {
        Self {
            reach: self.reach.max(other.reach),
            depends_on_battle: self.depends_on_battle | other.depends_on_battle,
            depends_on_instance: self.depends_on_instance | other.depends_on_instance,
            acts: self.acts | other.acts,
        }
    }
}

impl Runner<'_> {
    /// Answers one call of the program whose answers start at `base`.
    #[inline(always)]
    pub(super) fn perform(&mut self, call: Call, base: Base, arguments: &Arguments) -> Answer {
        self.scratch.running.at = call.at;
        let answer = (call.run)(self, self.scratch.scripts.answers.get(base, call.receiver), arguments)?;
        if self.scratch.refusal.is_some() {
            return self.scratch.refusal.take().map_or(Ok(answer), Err);
        }
        Ok(answer)
    }

    /// Accounts for a program that has run to its end.
    #[inline]
    pub(super) fn finish_program(&mut self, steps: u32, footprint: Footprint) {
        self.scratch.steps += u64::from(steps) * if footprint.acts { self.scratch.verb_weight } else { 1 };
        self.scratch.depends_on_battle |= footprint.depends_on_battle;
        self.scratch.repeatable = !footprint.depends_on_instance;
        self.looked_at(footprint.reach);
    }
}
