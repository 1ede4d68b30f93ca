//! The arguments and answers of every running program. A handle in a trace is only ever a place among them.

use super::atom::{Atom, Tag};
use crate::{hook::EventKind, ids::Holder, value::Value};

/// A program's first answers: its three arguments, and the battle.
pub const ARGUMENTS: u32 = 4;

#[derive(Default)]
pub struct Answers {
    /// The handles in a list or map follow it.
    atoms: Vec<Atom>,
    /// What does not fit in an atom.
    boxed: Vec<Value>,
    result: Value,
    /// The items of the latest list of handles, until they follow it.
    listed: Vec<Atom>,
}

/// Where one program's answers start.
#[derive(Clone, Copy)]
pub struct Base {
    atoms: usize,
    boxed: usize,
}

impl Answers {
    #[inline]
    pub fn begin(&mut self, [first, second, third]: [Atom; 3]) -> Base {
        let base = Base { atoms: self.atoms.len(), boxed: self.boxed.len() };
        self.atoms.extend([first, second, third, Atom::FIELD]);
        base
    }

    #[inline]
    pub fn end(&mut self, base: Base) {
        self.atoms.truncate(base.atoms);
        if self.boxed.len() > base.boxed {
            self.boxed.truncate(base.boxed);
        }
    }

    /// How many the program has had, its arguments included.
    pub fn count(&self, base: Base) -> u32 {
        (self.atoms.len() - base.atoms) as u32
    }

    #[inline]
    pub fn get(&self, base: Base, index: u32) -> Atom {
        self.atoms[base.atoms + index as usize]
    }

    #[inline]
    pub fn push(&mut self, answer: Atom) {
        self.atoms.push(answer);
    }

    /// Notes the handles in the boxed answer just given.
    pub fn push_boxed_handles(&mut self, answer: Atom) {
        self.value(answer).for_each_leaf(&mut |leaf| {
            if leaf.is_handle() {
                let handle = self.atom(leaf);
                self.push(handle);
            }
        });
    }

    /// Notes the items of the list of handles just given.
    #[inline]
    pub fn push_listed(&mut self) {
        self.listed.iter().for_each(|&item| self.atoms.push(item));
    }

    /// An answer that is a list of handles of one type.
    #[inline]
    pub fn handles(&mut self, items: impl IntoIterator<Item = impl Into<Atom>>) -> Atom {
        self.listed.clear();
        items.into_iter().for_each(|item| self.listed.push(item.into()));
        Atom::handles(self.listed.len(), self.listed.first().copied().unwrap_or(Atom::NOTHING))
    }

    /// Lets go of the boxed arguments of a call that is over.
    #[inline(always)]
    pub fn release(&mut self, arguments: &[Atom]) {
        for argument in arguments {
            if argument.is(Tag::Boxed) {
                self.boxed[argument.payload() as usize] = Value::Nothing;
            }
        }
    }

    /// The atom of a program's result, which holds until the next program ends.
    pub fn result(&mut self, value: Value) -> Atom {
        let atom = Self::unboxed(&value).unwrap_or(Atom::new(Tag::Boxed, u32::MAX.into()));
        self.result = value;
        atom
    }

    #[inline]
    pub fn atom(&mut self, value: &Value) -> Atom {
        Self::unboxed(value).unwrap_or_else(|| self.boxed(value.clone()))
    }

    /// The value's atom, if it fits in one.
    #[inline(always)]
    pub fn unboxed(value: &Value) -> Option<Atom> {
        Some(match *value {
            Value::Nothing => Atom::NOTHING,
            Value::Bool(flag) => flag.into(),
            Value::Int(whole) if whole.unsigned_abs() < Atom::WHOLES => whole.into(),
            Value::Float(number) => number.into(),
            Value::Word(word) => word.into(),
            Value::Unit(unit) => unit.into(),
            Value::Team(team) => team.into(),
            Value::Position(team, rank) => Holder::Position(team, rank).into(),
            Value::Field => Atom::FIELD,
            Value::Effect(id) => id.into(),
            Value::Event(kind, frame) => Atom::event(kind, frame),
            Value::Int(_) | Value::Text(_) | Value::List(_) | Value::Map(_) | Value::Action { .. } => return None,
        })
    }

    #[inline(never)]
    fn boxed(&mut self, value: Value) -> Atom {
        let tag = if value.is_handle() { Tag::Action } else { Tag::Boxed };
        self.boxed.push(value);
        Atom::new(tag, self.boxed.len() as u64 - 1)
    }

    /// The value that did not fit in `atom`, if one did not.
    #[inline]
    pub fn in_box(&self, atom: Atom) -> Option<&Value> {
        (atom.is(Tag::Boxed) || atom.is(Tag::Action))
            .then(|| self.boxed.get(atom.payload() as usize).unwrap_or(&self.result))
    }

    /// Not for a list of handles, whose items are not in it.
    #[inline]
    pub fn value(&self, atom: Atom) -> Value {
        atom.as_word().map_or_else(|| self.other_value(atom), Value::Word)
    }

    fn other_value(&self, atom: Atom) -> Value {
        match atom {
            _ if atom.is_before(Tag::Whole) => Value::Float(atom.number()),
            _ if atom.is(Tag::Whole) => Value::Int(atom.whole()),
            _ if atom.is(Tag::Nothing) => Value::Nothing,
            _ if atom.is(Tag::Bool) => Value::Bool(atom.is_true()),
            _ if atom.is_before(Tag::Effect) => atom.holder().into(),
            _ if atom.is(Tag::Effect) => Value::Effect(atom.instance()),
            _ if atom.is(Tag::Event) => Value::Event(EventKind::ALL[atom.payload() as usize >> 16], atom.frame()),
            _ => self.in_box(atom).cloned().unwrap_or_default(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ids::{FrameId, InstanceId, SkillId, Slot, TeamId, UnitId, Word};

    fn samples() -> Vec<Value> {
        let wholes = [0, 1, -1, (1 << 47) - 1, 1 - (1 << 47), 1 << 47, -(1 << 47), i64::MAX, i64::MIN].map(Value::Int);
        let floats = [0.5, -1.25, -1e300, f64::INFINITY, f64::NEG_INFINITY, f64::MIN_POSITIVE].map(Value::Float);
        let events = EventKind::ALL.iter().map(|&kind| Value::Event(kind, FrameId(u16::MAX)));
        let others = [
            Value::Nothing,
            Value::Bool(true),
            Value::Bool(false),
            Value::Word(Word(u32::MAX)),
            Value::Text("own".to_owned().into()),
            Value::list([UnitId(1), UnitId(2)]),
            Value::Unit(UnitId(u16::MAX)),
            Value::Team(TeamId(u8::MAX)),
            Value::Position(TeamId(u8::MAX), u16::MAX),
            Value::Field,
            Value::Effect(InstanceId { slot: Slot(u16::MAX), serial: u32::MAX }),
            Value::Action { user: UnitId(3), skill: SkillId(u32::MAX), target: None },
        ];
        wholes.into_iter().chain(floats).chain(events).chain(others).collect()
    }

    #[test]
    fn every_value_comes_back_from_its_atom() {
        let mut answers = Answers::default();
        for value in samples() {
            let atom = answers.atom(&value);
            assert_eq!(answers.value(atom), value);
        }
    }

    #[test]
    fn no_nan_is_taken_for_another_value() {
        for bits in [0xFFF8_0000_0000_0000, 0xFFF5_0000_0000_0001, u64::MAX] {
            assert!(Atom::from(f64::from_bits(bits)).as_number().is_some_and(f64::is_nan));
        }
    }

    #[test]
    fn a_script_can_tell_scalars_and_types_apart_but_not_handles_of_one_type() {
        let atoms: Vec<_> = samples().iter().filter_map(Answers::unboxed).collect();
        let visible: hashbrown::HashSet<_> = atoms.iter().map(|atom| atom.visible()).collect();
        assert_eq!(visible.len(), atoms.len());
        assert_eq!(Atom::from(UnitId(1)).visible(), Atom::from(UnitId(2)).visible());
        let hit = |frame| Atom::event(EventKind::Hit, FrameId(frame)).visible();
        assert_eq!(hit(1), hit(2));
    }
}
