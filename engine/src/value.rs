//! What crosses the script boundary, and what an effect keeps in its state.

use std::sync::Arc;

use crate::{
    diagnostic::Reason,
    hook::EventKind,
    ids::{FrameId, Holder, InstanceId, SkillId, TeamId, UnitId, Word},
    limits,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Nothing,
    Bool(bool),
    Int(i64),
    Float(f64),
    /// Text that the rules know, such as an id.
    Word(Word),
    Text(Arc<String>),
    List(Arc<Vec<Value>>),
    /// Sorted by key.
    Map(Arc<Vec<(String, Value)>>),
    Unit(UnitId),
    Team(TeamId),
    Position(TeamId, u16),
    Field,
    Effect(InstanceId),
    /// Valid only while the event is in flight.
    Event(EventKind, FrameId),
    /// What is left of an action event once it is kept in state.
    Action {
        user: UnitId,
        skill: SkillId,
        target: Option<UnitId>,
    },
}

impl Value {
    /// A whole number when exact.
    #[inline]
    pub fn from_number(number: f64) -> Self {
        let whole = number as i64;
        if whole as f64 == number { Self::Int(whole) } else { Self::Float(number) }
    }

    pub fn list<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::List(Arc::new(items.into_iter().map(Into::into).collect()))
    }

    pub fn map(entries: impl IntoIterator<Item = (String, Value)>) -> Self {
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        Self::Map(Arc::new(entries))
    }

    #[inline]
    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Int(whole) => Some(whole as f64),
            Self::Float(number) => Some(number),
            _ => None,
        }
    }

    #[inline]
    pub fn as_unit(&self) -> Option<UnitId> {
        if let Self::Unit(unit) = *self { Some(unit) } else { None }
    }

    /// Of a unit, position, team or the field.
    pub fn holder(&self) -> Holder {
        match *self {
            Self::Unit(unit) => Holder::Unit(unit),
            Self::Team(team) => Holder::Team(team),
            Self::Position(team, rank) => Holder::Position(team, rank),
            _ => Holder::Field,
        }
    }

    pub fn items(&self) -> &[Value] {
        if let Self::List(items) = self { items } else { &[] }
    }

    pub fn entries(&self) -> &[(String, Value)] {
        if let Self::Map(entries) = self { entries } else { &[] }
    }

    /// Whether a script sees it only as an opaque handle.
    pub fn is_handle(&self) -> bool {
        use Value::*;
        matches!(self, Unit(_) | Team(_) | Position(..) | Field | Effect(_) | Event(..) | Action { .. })
    }

    /// Where a list or map is kept. While both are held, two values at one address are the same.
    #[inline]
    pub fn address(&self) -> Option<usize> {
        match self {
            Self::List(items) => Some(Arc::as_ptr(items).addr()),
            Self::Map(entries) => Some(Arc::as_ptr(entries).addr()),
            _ => None,
        }
    }

    /// Its items, nested ones included; each 16 bytes of text count as another.
    pub fn size(&self) -> usize {
        1 + match self {
            Self::Text(text) => text.len() / 16,
            Self::List(items) => items.iter().map(Self::size).sum(),
            Self::Map(entries) => entries.iter().map(|(key, item)| key.len() / 16 + item.size()).sum(),
            _ => 0,
        }
    }

    fn depth(&self) -> usize {
        let inner = self.items().iter().chain(self.entries().iter().map(|(_, item)| item));
        inner.map(|item| 1 + item.depth()).max().unwrap_or(0)
    }

    /// Refuses a value that is too large to keep in a battle.
    pub fn check_size(&self) -> Result<(), Refusal> {
        if self.depth() > limits::VALUE_DEPTH {
            Err(format!("lists and maps are nested more than {} deep", limits::VALUE_DEPTH).into())
        } else if self.size() > limits::VALUE_ITEMS {
            Err(format!("a value holds more than {} items", limits::VALUE_ITEMS).into())
        } else {
            Ok(())
        }
    }

    /// Visits everything that is not a list or map, depth first.
    pub fn for_each_leaf(&self, visit: &mut impl FnMut(&Value)) {
        match self {
            Self::List(items) => items.iter().for_each(|item| item.for_each_leaf(visit)),
            Self::Map(entries) => entries.iter().for_each(|(_, item)| item.for_each_leaf(visit)),
            leaf => visit(leaf),
        }
    }

    /// A copy with everything that is not a list or map replaced.
    pub fn map_leaves(&self, replace: &mut impl FnMut(&Value) -> Value) -> Value {
        match self {
            Self::List(items) => Self::list(items.iter().map(|item| item.map_leaves(replace))),
            Self::Map(entries) => Self::map(entries.iter().map(|(key, item)| (key.clone(), item.map_leaves(replace)))),
            leaf => replace(leaf),
        }
    }
}

macro_rules! conversions {
    ($($source:ty => $convert:expr;)*) => {$(
        impl From<$source> for Value {
            #[inline]
            fn from(value: $source) -> Self {
                $convert(value)
            }
        }
    )*};
}

conversions! {
    bool => Value::Bool;
    i64 => Value::Int;
    f64 => Value::from_number;
    Word => Value::Word;
    UnitId => Value::Unit;
    InstanceId => Value::Effect;
    Holder => |holder| match holder {
        Holder::Field => Value::Field,
        Holder::Team(team) => Value::Team(team),
        Holder::Position(team, rank) => Value::Position(team, rank),
        Holder::Unit(unit) => Value::Unit(unit),
    };
}

impl<T: Into<Value>> From<Option<T>> for Value {
    #[inline]
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Nothing, Into::into)
    }
}

/// Why the battle turned down a script's or host's request. The box keeps an answer in two registers.
#[derive(Debug)]
pub struct Refusal(pub Box<Reason>);

impl Refusal {
    pub fn into_message(self) -> String {
        self.0.message
    }
}

impl<T: Into<Reason>> From<T> for Refusal {
    #[cold]
    fn from(message: T) -> Self {
        Self(Box::new(message.into()))
    }
}
