//! What the checker knows about a value.

use std::rc::Rc;

use crate::{
    hook::EventKind,
    ids::{EffectId, SkillId},
    script::syntax::Offset,
    types::Type,
    yaml::{Node, Value},
};

/// Past this many parts a value is taken to be anything, so that no script makes the checker slow.
const MOST_PARTS: usize = 256;

/// Where a literal is written.
#[derive(Clone, Copy, PartialEq)]
pub enum Source<'a> {
    Code(Offset),
    /// A value of a param: its default, or an override.
    Param(&'a Node),
    /// What a state key starts as.
    State(&'a Node),
    /// The key that a value of a param stands under.
    Key(&'a str, &'a Node),
}

#[derive(Clone, PartialEq)]
pub struct Field<'a> {
    pub key: &'a str,
    pub source: Source<'a>,
    pub value: Shapes<'a>,
}

#[derive(Clone, PartialEq)]
pub enum Shape<'a> {
    Plain(Type),
    Literal(&'a str, Source<'a>),
    /// A number written between 0 and 1, which is suspect as a percentage.
    Fraction(f64, Source<'a>),
    List(Rc<Shapes<'a>>),
    /// A map whose keys are known.
    Record(Rc<[Field<'a>]>),
    /// A map of such values, under keys that the script computes.
    Table(Rc<Shapes<'a>>),
    Instance(EffectId),
    /// A skill's params.
    Params(SkillId),
    /// The name of one of an effect's states.
    StateOf(EffectId),
    /// The event that the hook was called for.
    OwnEvent(EventKind),
}

/// Everything that a value may be. Code is wrong only if it suits none of them.
#[derive(Clone, Default, PartialEq)]
pub struct Shapes<'a>(pub Vec<Shape<'a>>);

impl<'a> Field<'a> {
    /// Whether it is part of a param, which no script changes.
    pub fn is_fixed(&self) -> bool {
        matches!(self.source, Source::Param(..))
    }

    pub fn key_source(&self) -> Source<'a> {
        if let Source::Param(value) = self.source { Source::Key(self.key, value) } else { self.source }
    }
}

impl<'a> Shape<'a> {
    pub fn number(number: f64, source: Source<'a>) -> Self {
        if 0.0 < number && number < 1.0 { Self::Fraction(number, source) } else { Self::Plain(Type::Number) }
    }

    /// As [`Type::of`] would give it.
    pub fn kind(&self) -> Type {
        match *self {
            Self::Plain(kind) if kind != Type::Any && kind.admits(Type::Text) => Type::Text,
            Self::Plain(Type::Fields(_) | Type::NumbersBy(_)) => Type::Map,
            Self::Plain(kind) => kind,
            Self::Literal(..) | Self::StateOf(_) => Type::Text,
            Self::Fraction(..) => Type::Number,
            Self::List(_) => Type::List(&Type::Any),
            Self::Record(_) | Self::Table(_) | Self::Params(_) => Type::Map,
            Self::Instance(_) => Type::Effect,
            Self::OwnEvent(kind) => Type::Event(kind),
        }
    }

    /// Whether it is something of the battle's, and not one of Rhai's own values.
    pub fn is_handle(&self) -> bool {
        use Type::*;
        matches!(self.kind(), Unit | Team | Position | Field | Effect | Event(_) | KeptAction)
    }

    fn parts(&self) -> usize {
        1 + match self {
            Self::List(items) | Self::Table(items) => items.parts(),
            Self::Record(fields) => fields.iter().map(|field| field.value.parts()).sum(),
            _ => 0,
        }
    }
}

impl<'a> Shapes<'a> {
    pub fn any() -> Self {
        Type::Any.into()
    }

    pub fn list(items: Self) -> Self {
        Shape::List(items.into()).into()
    }

    /// A value of `EFFECT` or of YAML. A param that starts as nothing or as an empty list can be given anything.
    pub fn of_node(node: &'a Node, source: &impl Fn(&'a Node) -> Source<'a>) -> Self {
        let open = || if matches!(source(node), Source::Param(..)) { Self::any() } else { Self::default() };
        match &node.value {
            Value::Null => open(),
            Value::Bool(_) => Type::Bool.into(),
            Value::Int(_) => Type::Number.into(),
            Value::Float(number) => Shape::number(*number, source(node)).into(),
            Value::Text(text) => Shape::Literal(text, source(node)).into(),
            Value::List(items) if items.is_empty() => Self::list(open()),
            Value::List(items) => Self::list(items.iter().map(|item| Self::of_node(item, source)).collect()),
            Value::Map(_) => {
                let field = |(key, node)| Field { key, source: source(node), value: Self::of_node(node, source) };
                Shape::Record(node.entries().map(field).collect()).into()
            }
        }
    }

    fn parts(&self) -> usize {
        self.0.iter().map(Shape::parts).sum()
    }

    pub fn join(&mut self, other: Self) {
        for shape in other.0 {
            if !self.0.contains(&shape) {
                self.0.push(shape);
            }
        }
        if self.parts() > MOST_PARTS {
            *self = Self::any();
        }
    }

    /// Nothing is known of it, or not enough to call anything a mistake.
    pub fn is_unknown(&self) -> bool {
        self.0.is_empty() || self.0.contains(&Shape::Plain(Type::Any))
    }

    /// What it is when it is not `()`, unless it is always that. Tests for `()` are not followed.
    pub fn present(&self) -> impl Iterator<Item = &Shape<'a>> + Clone {
        self.0.iter().filter(|shape| self.0.len() == 1 || **shape != Shape::Plain(Type::Nothing))
    }

    pub fn is_nothing(&self) -> bool {
        self.0 == [Shape::Plain(Type::Nothing)]
    }

    pub fn may_be(&self, expected: Type) -> bool {
        self.is_unknown() || self.present().any(|shape| expected.admits(shape.kind()))
    }

    /// What a loop over it, or an index into it, gives.
    pub fn items(&self) -> Self {
        let item = |shape: &Shape<'a>| match shape {
            Shape::List(items) | Shape::Table(items) => (**items).clone(),
            Shape::Record(fields) if fields.is_empty() => Self::default(),
            Shape::Record(fields) if fields.iter().all(Field::is_fixed) => {
                fields.iter().map(|field| field.value.clone()).collect()
            }
            Shape::Plain(Type::NumbersBy(_)) => Type::Number.into(),
            _ => Self::any(),
        };
        self.present().map(item).collect::<Self>().or_any()
    }

    /// What a map's keys may be.
    pub fn keys(&self) -> Self {
        let key = |shape: &Shape<'a>| match shape {
            Shape::Record(fields) if !fields.is_empty() => {
                fields.iter().map(|field| Shape::Literal(field.key, field.key_source()).into()).collect()
            }
            Shape::Plain(Type::NumbersBy(kind)) => Type::Id(*kind).into(),
            _ => Self::from(Type::Text),
        };
        self.present().map(key).collect::<Self>().or_any()
    }

    pub fn or_any(self) -> Self {
        if self.0.is_empty() { Self::any() } else { self }
    }

    pub fn describe(&self) -> String {
        let mut kinds: Vec<_> = self.present().map(|shape| shape.kind().describe()).collect();
        kinds.dedup();
        kinds.join(" or ")
    }
}

impl<'a> From<Shape<'a>> for Shapes<'a> {
    fn from(shape: Shape<'a>) -> Self {
        if shape.parts() > MOST_PARTS { Self::any() } else { Self(vec![shape]) }
    }
}

impl From<Type> for Shapes<'_> {
    fn from(kind: Type) -> Self {
        match kind {
            Type::Either(kinds) => kinds.iter().map(|&kind| kind.into()).collect(),
            Type::Holder => Type::Either(&[Type::Unit, Type::Position, Type::Team, Type::Field]).into(),
            Type::List(&item) => Self::list(item.into()),
            kind => Self(vec![Shape::Plain(kind)]),
        }
    }
}

impl<'a> FromIterator<Shapes<'a>> for Shapes<'a> {
    fn from_iter<I: IntoIterator<Item = Shapes<'a>>>(all: I) -> Self {
        let mut joined = Self::default();
        all.into_iter().for_each(|shapes| joined.join(shapes));
        joined
    }
}
