//! Tree to typed value. Serde stops at the first error, so each bad value is set aside and reading starts again.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
};

use serde::{
    Deserializer,
    de::{
        DeserializeOwned, DeserializeSeed, EnumAccess, IntoDeserializer, MapAccess, SeqAccess, VariantAccess, Visitor,
    },
    forward_to_deserialize_any,
};

use super::{Node, Value, read_error::Misfit};
use crate::diagnostic::{Diagnostic, closest};

/// After visiting this many values in all, the search for further errors stops.
const MAX_VISITS: usize = 2_000_000;

impl Node {
    /// Reads a typed value, or gives every independent error in it.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Vec<Diagnostic>> {
        let mut diagnostics = Vec::new();
        self.read_lossy(&mut diagnostics).filter(|_| diagnostics.is_empty()).ok_or(diagnostics)
    }

    /// Like [`Node::read`], but also gives what is left of the value. A misspelt key counts as the one suggested, a
    /// bad key is left out, and a list ends before its first bad item, so that positions still match this tree's.
    pub fn read_lossy<T: DeserializeOwned>(&self, diagnostics: &mut Vec<Diagnostic>) -> Option<T> {
        let state = State::default();
        let root = Reader { node: self, key: None, guessed: false, state: &state };
        let value = loop {
            match root.attempt(T::deserialize) {
                Ok(value) if !state.skipped_item.take() => break Some(value),
                Ok(_) => state.cut_lists.set(true),
                Err(_) if state.is_bad(self) || state.visits.get() > MAX_VISITS => break None,
                Err(_) => {}
            }
        };
        diagnostics.append(&mut state.diagnostics.borrow_mut());
        value
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    BadValue,
    UnknownKey,
    /// Its key is taken as a misspelling of this one.
    Respelt(&'static str),
}

#[derive(Default)]
struct State {
    flaws: RefCell<HashMap<*const Node, Flaw>>,
    diagnostics: RefCell<Vec<Diagnostic>>,
    visits: Cell<usize>,
    skipped_item: Cell<bool>,
    cut_lists: Cell<bool>,
}

impl State {
    fn flaw(&self, node: &Node) -> Option<Flaw> {
        self.flaws.borrow().get(&std::ptr::from_ref(node)).copied()
    }

    fn is_bad(&self, node: &Node) -> bool {
        matches!(self.flaw(node), Some(Flaw::BadValue | Flaw::UnknownKey))
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    node: &'a Node,
    key: Option<&'a str>,
    /// It is under a misspelt key, so an error here may only mean that the guess was wrong.
    guessed: bool,
    state: &'a State,
}

impl<'a> Reader<'a> {
    fn child(self, key: Option<&'a str>, node: &'a Node) -> Self {
        self.state.visits.set(self.state.visits.get() + 1);
        let guessed = self.guessed || matches!(self.state.flaw(node), Some(Flaw::Respelt(_)));
        Self { node, key, guessed, state: self.state }
    }

    fn children(self) -> impl Iterator<Item = Self> {
        let children = self.node.entries().map(move |(key, node)| self.child(Some(key), node));
        children.filter(|child| !child.state.is_bad(child.node))
    }

    /// The key that it is read under.
    fn name(self) -> &'a str {
        match self.state.flaw(self.node) {
            Some(Flaw::Respelt(name)) => name,
            _ => self.key.unwrap_or_default(),
        }
    }

    fn judge(self, flaw: Flaw, error: impl FnOnce() -> Option<Diagnostic>) {
        self.state.flaws.borrow_mut().insert(self.node, flaw);
        if !self.guessed {
            self.state.diagnostics.borrow_mut().extend(error());
        }
    }

    /// Reads this value, and sets it aside if it is the one at fault.
    fn attempt<T>(self, read: impl FnOnce(Self) -> Result<T, Misfit>) -> Result<T, Misfit> {
        read(self).map_err(|misfit| {
            let explained = |missing| {
                self.node.entries().any(|(key, node)| match self.state.flaw(node) {
                    Some(Flaw::BadValue) => key == missing,
                    flaw => flaw == Some(Flaw::UnknownKey),
                })
            };
            match misfit {
                Misfit::Retry => {}
                Misfit::Missing(missing) if explained(missing) => self.judge(Flaw::BadValue, || None),
                misfit => {
                    let flaw =
                        if self.name() == self.key.unwrap_or_default() { Flaw::BadValue } else { Flaw::UnknownKey };
                    self.judge(flaw, || misfit.report(self.node, self.key));
                }
            }
            Misfit::Retry
        })
    }

    /// Reports this value's key, and takes it for the likely one if `parent` lacks that.
    fn unknown_key(self, parent: Self, known: &'static [&'static str]) {
        let likely = closest(self.name(), known).and_then(|likely| known.iter().copied().find(|name| *name == likely));
        let free = likely.filter(|likely| !parent.children().any(|sibling| sibling.name() == *likely));
        let flaw = free.map_or(Flaw::UnknownKey, Flaw::Respelt);
        self.judge(flaw, || Misfit::UnknownKey(known).report(self.node, self.key));
    }

    fn whole<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        match self.node.as_f64().map(Value::number) {
            Some(Value::Int(number)) => visitor.visit_i64(number),
            _ => self.deserialize_any(visitor),
        }
    }

    /// The one entry of a map that stands for a choice.
    fn choice(self, known: &'static [&'static str]) -> Result<Self, Misfit> {
        let is_known = |child: &Self| known.contains(&child.name());
        if !self.children().any(|child| is_known(&child)) {
            if self.node.entries().any(|(_, node)| self.state.is_bad(node)) {
                return Err(Misfit::Spoiled);
            }
            self.children().next().ok_or_else(|| one_of(known))?.unknown_key(self, known);
        }
        let chosen = self.children().find(is_known).ok_or(Misfit::Spoiled)?;
        for extra in self.children().filter(|child| child.key != chosen.key) {
            let (first, second) = (chosen.name(), extra.name());
            let help = if is_known(&extra) {
                "give one; in a list, start another item with `- `".to_owned()
            } else {
                format!("if `{second}` belongs to `{first}`, move it inside")
            };
            let error = Diagnostic::error("extra-key", format!("`{second}` cannot stand beside `{first}`")).help(help);
            extra.judge(Flaw::UnknownKey, || Some(error.at(extra.node.place.key_span(second))));
        }
        Ok(chosen)
    }
}

fn one_of(known: &[&str]) -> Misfit {
    Misfit::Expected(format!("one of `{}`", known.join("`, `")))
}

macro_rules! whole_numbers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
            self.whole(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Misfit;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        match &self.node.value {
            Value::Null => visitor.visit_unit(),
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::Int(number) => visitor.visit_i64(*number),
            Value::Float(number) => visitor.visit_f64(*number),
            Value::Text(text) => visitor.visit_str(text),
            Value::List(_) => self.deserialize_seq(visitor),
            Value::Map(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        if self.node.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        match self.node.value {
            Value::Bool(_) | Value::Int(_) => visitor.visit_string(self.node.to_string()),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        self.deserialize_str(visitor)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        if !self.node.is_list() && !self.node.is_null() {
            return Err(Misfit::Expected("a list".to_owned()));
        }
        visitor.visit_seq(Items { parent: self, items: self.node.items().iter() })
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        if self.node.as_map().is_none() && !self.node.is_null() {
            return Err(Misfit::Expected("a map".to_owned()));
        }
        visitor.visit_map(Fields { parent: self, children: self.children(), current: self })
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Misfit> {
        for child in self.children().filter(|child| !known.contains(&child.name())) {
            child.unknown_key(self, known);
        }
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Misfit> {
        match &self.node.value {
            Value::Text(name) => visitor.visit_enum(Choice { name, content: self, bare: true }),
            Value::Map(_) => {
                let content = self.choice(known)?;
                visitor.visit_enum(Choice { name: content.name(), content, bare: false })
            }
            _ => Err(one_of(known)),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_newtype_struct(self)
    }

    whole_numbers!(deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64);
    whole_numbers!(deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);
    forward_to_deserialize_any!(bool f32 f64 char bytes byte_buf unit unit_struct tuple tuple_struct identifier ignored_any);
}

struct Items<'a> {
    parent: Reader<'a>,
    items: std::slice::Iter<'a, Node>,
}

impl<'de> SeqAccess<'de> for Items<'_> {
    type Error = Misfit;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Misfit> {
        let state = self.parent.state;
        for node in &mut self.items {
            let item = self.parent.child(None, node);
            if !state.is_bad(node) {
                return item.attempt(|item| seed.deserialize(item)).map(Some);
            } else if state.cut_lists.get() {
                break;
            }
            state.skipped_item.set(true);
        }
        Ok(None)
    }
}

struct Fields<'a, I> {
    parent: Reader<'a>,
    children: I,
    current: Reader<'a>,
}

impl<'de, 'a, I: Iterator<Item = Reader<'a>>> MapAccess<'de> for Fields<'a, I> {
    type Error = Misfit;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Misfit> {
        let Some(child) = self.children.next() else { return Ok(None) };
        self.current = child;
        child.attempt(|child| match seed.deserialize(child.name().into_deserializer()) {
            Err(Misfit::UnknownKey(known) | Misfit::UnknownChoice(_, known)) => {
                child.unknown_key(self.parent, known);
                Err(Misfit::Retry)
            }
            outcome => outcome.map(Some),
        })
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Misfit> {
        self.current.attempt(|child| seed.deserialize(child))
    }
}

/// An enum's variant, written as `name: content`, or `bare` as its name alone.
struct Choice<'a> {
    name: &'a str,
    content: Reader<'a>,
    bare: bool,
}

impl Choice<'_> {
    fn read<T>(self, read: impl FnOnce(Reader) -> Result<T, Misfit>) -> Result<T, Misfit> {
        if !self.bare {
            return self.content.attempt(read);
        }
        let nothing = self.content.node.with(Value::Null);
        read(Reader { node: &nothing, ..self.content }).map_err(|misfit| match misfit {
            Misfit::Expected(_) => Misfit::Other(format!("`{0}` needs a value: `{0}: ...`", self.name)),
            other => other,
        })
    }
}

impl<'de> EnumAccess<'de> for Choice<'_> {
    type Error = Misfit;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Misfit> {
        Ok((seed.deserialize(IntoDeserializer::<Misfit>::into_deserializer(self.name))?, self))
    }
}

impl<'de> VariantAccess<'de> for Choice<'_> {
    type Error = Misfit;

    fn unit_variant(self) -> Result<(), Misfit> {
        self.read(|content| content.node.is_null().then_some(()).ok_or_else(|| Misfit::Expected("nothing".to_owned())))
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Misfit> {
        self.read(|content| seed.deserialize(content))
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Misfit> {
        self.read(|content| content.deserialize_seq(visitor))
    }

    fn struct_variant<V: Visitor<'de>>(self, known: &'static [&'static str], visitor: V) -> Result<V::Value, Misfit> {
        self.read(|content| content.deserialize_struct("", known, visitor))
    }
}
