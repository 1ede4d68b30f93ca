//! Every name in the rules, and what each one names.

use std::sync::Arc;

use indexmap::IndexMap;

use crate::{
    diagnostic::{Reason, closest},
    ids::{EffectId, ElementId, EncounterId, InputId, ItemId, PoolId, SkillId, StatId, TemplateId, Word},
    spec::Literal,
    value::{Refusal, Value},
};

/// The separate namespaces: `fire` can be a skill, an element and a tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Stat,
    Pool,
    Element,
    Input,
    Effect,
    Skill,
    Item,
    Unit,
    Encounter,
    Slot,
    Outcome,
    SkillParam,
    Tag,
}

impl Kind {
    const COUNT: usize = Self::Tag as usize + 1;

    pub fn noun(self) -> &'static str {
        [
            "stat",
            "pool",
            "element",
            "input",
            "effect",
            "skill",
            "item",
            "unit",
            "encounter",
            "slot",
            "outcome",
            "skill param",
            "tag",
        ][self as usize]
    }

    /// The diagnostic for a name that is not of this kind.
    pub fn unknown_code(self) -> &'static str {
        match self {
            Self::Stat => "unknown-stat",
            Self::Pool => "unknown-pool",
            Self::Element => "unknown-element",
            Self::Input => "unknown-input",
            Self::Effect => "unknown-effect",
            Self::Skill => "unknown-skill",
            Self::Item => "unknown-item",
            Self::Unit => "unknown-unit",
            Self::Encounter => "unknown-encounter",
            Self::Slot => "unknown-slot",
            Self::Outcome => "unknown-outcome",
            Self::SkillParam => "unknown-param",
            Self::Tag => "unknown-tag",
        }
    }
}

/// An id type that a name can be looked up as.
pub trait Named: From<usize> + Copy {
    const KIND: Kind;
}

macro_rules! named {
    ($($id:ty: $kind:ident),*) => {$(impl Named for $id { const KIND: Kind = Kind::$kind; })*};
}
named!(StatId: Stat, PoolId: Pool, ElementId: Element, InputId: Input, EffectId: Effect, SkillId: Skill, ItemId: Item,
    TemplateId: Unit, EncounterId: Encounter);

#[derive(Clone, Default)]
pub struct Words(IndexMap<Arc<str>, [Option<u32>; Kind::COUNT], hashbrown::DefaultHashBuilder>);

impl Words {
    pub fn intern(&mut self, text: &str) -> Word {
        self.find(text).unwrap_or_else(|| self.0.insert_full(text.into(), Default::default()).0.into())
    }

    /// Makes `text` name entry `index` of its kind.
    pub fn define(&mut self, kind: Kind, text: &str, index: usize) -> Word {
        let word = self.intern(text);
        self.0[word.0 as usize][kind as usize] = Some(index as u32);
        word
    }

    pub fn find(&self, text: &str) -> Option<Word> {
        self.0.get_index_of(text).map(Word::from)
    }

    pub fn text(&self, word: Word) -> &str {
        self.0.get_index(word.0 as usize).map_or("", |(text, _)| text)
    }

    pub fn index(&self, kind: Kind, text: &str) -> Option<usize> {
        self.0.get(text)?[kind as usize].map(|index| index as usize)
    }

    pub fn id<T: Named>(&self, text: &str) -> Option<T> {
        self.index(T::KIND, text).map(T::from)
    }

    /// Every name of one kind.
    pub fn all(&self, kind: Kind) -> impl Iterator<Item = &str> + Clone {
        self.0.iter().filter(move |(_, meanings)| meanings[kind as usize].is_some()).map(|(text, _)| &**text)
    }

    pub fn require<T: Named>(&self, text: &str) -> Result<T, Refusal> {
        self.id(text).ok_or_else(|| unknown(T::KIND.noun(), text, self.all(T::KIND)))
    }

    /// The id that a script's text names.
    #[inline]
    pub fn resolve<T: Named>(&self, value: &Value) -> Result<T, Refusal> {
        let known = if let Value::Word(word) = *value { self.named(word) } else { None };
        known.map_or_else(|| self.require(self.as_text(value).unwrap_or_default()), Ok)
    }

    #[inline]
    pub fn named<T: Named>(&self, word: Word) -> Option<T> {
        self.0[word.0 as usize][T::KIND as usize].map(|index| T::from(index as usize))
    }

    pub fn as_text<'a>(&'a self, value: &'a Value) -> Option<&'a str> {
        match value {
            Value::Word(word) => Some(self.text(*word)),
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn value(&self, text: &str) -> Value {
        self.find(text).map_or_else(|| Value::Text(Arc::new(text.to_owned())), Value::Word)
    }

    pub fn literal(&self, literal: &Literal) -> Value {
        match literal {
            Literal::Null => Value::Nothing,
            Literal::Bool(flag) => Value::Bool(*flag),
            Literal::Number(number) => number.as_i64().map_or_else(|| number.as_f64().into(), Value::Int),
            Literal::String(text) => self.value(text),
            Literal::Array(items) => Value::list(items.iter().map(|item| self.literal(item))),
            Literal::Object(entries) => Value::map(entries.iter().map(|(key, item)| (key.clone(), self.literal(item)))),
        }
    }
}

/// "There is no such thing", with the likely spelling.
#[cold]
pub fn unknown(noun: &str, name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> Refusal {
    let hint = closest(name, known).map(|likely| format!("; did you mean `{likely}`?")).unwrap_or_default();
    Reason::unknown(noun, name, format!("there is no {noun} `{name}`{hint}")).into()
}
