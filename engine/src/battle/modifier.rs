//! Modifiers that handlers attach to a number, and the order in which they run.

use std::cmp::Ordering;

use super::{Reach, Runner, Why, hook_event::Change};
use crate::{
    hook::EventKind,
    ids::{FrameId, ProgramId},
    log::Operation,
    number::{LARGEST, show},
    rules::Code,
    spec::StatRounding,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ModifierKind {
    Add,
    Mult,
    MultDelta,
    Round(StatRounding),
    /// `max`.
    Floor,
    /// `min`.
    Ceiling,
    Set,
}

impl ModifierKind {
    fn default_order(self) -> i32 {
        match self {
            Self::Add => 100,
            Self::Mult | Self::MultDelta => 200,
            Self::Round(_) => 250,
            Self::Floor | Self::Ceiling => 300,
            Self::Set => 400,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Modifier {
    kind: ModifierKind,
    operand: f64,
    order: Option<i32>,
    program: ProgramId,
    at: (u16, u16),
}

impl Modifier {
    /// Default orders are sorted by content, so that the order in which effects arrived cannot matter.
    fn compare(&self, other: &Self) -> Ordering {
        let key = |modifier: &Self| (modifier.order.unwrap_or(modifier.kind.default_order()), modifier.order.is_some());
        key(self).cmp(&key(other)).then_with(|| match self.order {
            Some(_) => Ordering::Equal,
            None => self.kind.cmp(&other.kind).then(other.operand.total_cmp(&self.operand)),
        })
    }
}

impl Runner<'_> {
    #[inline]
    pub fn attach(&mut self, frame: FrameId, kind: ModifierKind, operand: f64, order: Option<i32>) {
        let running = self.scratch.running;
        self.scratch.frames[frame].modifiers.push(Modifier {
            kind,
            operand,
            order,
            program: running.program,
            at: running.at,
        });
    }

    /// Runs a frame's modifiers on its number.
    pub fn modified(&mut self, frame: FrameId, why: &mut Why) -> f64 {
        let modifiers = &mut self.scratch.frames[frame].modifiers;
        if modifiers.len() > 1 {
            modifiers.sort_by(Modifier::compare);
        }
        let (count, kind, mut value) = (modifiers.len(), self[frame].kind(), self[frame].unmodified());
        for index in 0..count {
            let Modifier { kind: modifier, operand, program, at, .. } = self.scratch.frames[frame].modifiers[index];
            let (operation, result) = match modifier {
                ModifierKind::Add => (Operation::Add, value + operand),
                ModifierKind::Mult => (Operation::Multiply, value * operand),
                ModifierKind::MultDelta => {
                    let from = self[frame].get::<Change>().from;
                    (Operation::Add, from + (value - from) * operand)
                }
                ModifierKind::Round(way) => (Operation::Round, way.apply(value)),
                ModifierKind::Floor => (Operation::AtLeast, value.max(operand)),
                ModifierKind::Ceiling => (Operation::AtMost, value.min(operand)),
                ModifierKind::Set => (Operation::Set, operand),
            };
            if result.abs() > LARGEST as f64 {
                self.fault(program, at, format!("this modifier takes the value past the limit of {LARGEST}"));
                continue;
            }
            if kind == EventKind::Change && !matches!(modifier, ModifierKind::Add | ModifierKind::MultDelta) {
                // The size of the change now depends on the pool's level.
                self.looked_at(Reach::Fleeting);
            }
            if why.0.is_some() {
                match modifier {
                    ModifierKind::MultDelta => {
                        why.step(operation, result - value, result, || format!(" (change x{})", show(operand)))
                    }
                    ModifierKind::Round(_) => why.step(operation, result, result, String::new),
                    _ => why.step(operation, operand, result, String::new),
                }
                self.credit(why, program, at);
            }
            if let Code::Function { effect, .. } = self.rules.programs[program].code
                && result != value
            {
                self.scratch.last_shaper = Some(effect);
                if kind == EventKind::Damage {
                    self.tally_prevented(effect, value - result.max(0.0));
                }
            }
            value = result;
        }
        value
    }
}
