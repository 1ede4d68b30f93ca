//! The types of what scripts handle. They check arguments as a call is recorded, and whole scripts at load.

use crate::{hook::EventKind, value::Value, words::Kind};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Type {
    Any,
    Nothing,
    Bool,
    Number,
    Text,
    /// Text that names something in the rules.
    Id(Kind),
    /// Text that names a stat or a pool.
    Quantity,
    /// Text that is a tag, which this use declares.
    NewTag,
    /// Text that names a state of the script's machine.
    StateName,
    OneOf(&'static [&'static str]),
    List(&'static Type),
    Map,
    /// A map of just these keys.
    Fields(&'static [Parameter]),
    /// A map of a number for each thing of this kind.
    NumbersBy(Kind),
    /// A map of these keys, each optional.
    Options(&'static [Parameter]),
    Unit,
    Team,
    Position,
    Field,
    /// A unit, a position, a team or the field.
    Holder,
    Effect,
    Event(EventKind),
    /// An action that was kept in state.
    KeptAction,
    Either(&'static [Type]),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parameter {
    pub name: &'static str,
    pub kind: Type,
}

impl Type {
    pub fn of(value: &Value) -> Self {
        match value {
            Value::Nothing => Self::Nothing,
            Value::Bool(_) => Self::Bool,
            Value::Int(_) | Value::Float(_) => Self::Number,
            Value::Word(_) | Value::Text(_) => Self::Text,
            Value::List(_) => Self::List(&Self::Any),
            Value::Map(_) => Self::Map,
            Value::Unit(_) => Self::Unit,
            Value::Team(_) => Self::Team,
            Value::Position(..) => Self::Position,
            Value::Field => Self::Field,
            Value::Effect(_) => Self::Effect,
            Value::Event(kind, _) => Self::Event(*kind),
            Value::Action { .. } => Self::KeptAction,
        }
    }

    /// Whether a value of type `found`, as [`Self::of`] gives it, will do. Lists' items and names are not looked at.
    pub fn admits(self, found: Self) -> bool {
        match self {
            Self::Any => true,
            Self::Id(_) | Self::Quantity | Self::NewTag | Self::StateName | Self::OneOf(_) => found == Self::Text,
            Self::List(_) => matches!(found, Self::List(_)),
            Self::Fields(_) | Self::NumbersBy(_) | Self::Options(_) => found == Self::Map,
            Self::Holder => matches!(found, Self::Unit | Self::Position | Self::Team | Self::Field),
            Self::Either(kinds) => kinds.iter().any(|kind| kind.admits(found)),
            _ => self == found,
        }
    }

    /// With its article: "a unit".
    pub fn describe(self) -> String {
        let article =
            |noun: &str| format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" });
        match self {
            Self::Any => "anything".to_owned(),
            Self::Nothing => "nothing, `()`".to_owned(),
            Self::Bool => "true or false".to_owned(),
            Self::Number => article("number"),
            Self::Text => "text".to_owned(),
            Self::Id(Kind::Tag) | Self::NewTag => article("tag"),
            Self::Id(kind) => format!("{}'s id", article(kind.noun())),
            Self::Quantity => "a stat's or pool's id".to_owned(),
            Self::StateName => "a state's name".to_owned(),
            Self::OneOf(words) => {
                format!("one of {}", words.iter().map(|word| format!("\"{word}\"")).collect::<Vec<_>>().join(", "))
            }
            Self::List(Self::Any) => article("list"),
            Self::List(item) => format!("a list, each item {}", item.describe()),
            Self::Map | Self::Fields(_) | Self::NumbersBy(_) | Self::Options(_) => article("map"),
            Self::Unit => article("unit"),
            Self::Team => article("team"),
            Self::Position => article("position"),
            Self::Field => "the battle".to_owned(),
            Self::Holder => "a unit, position, team or the battle".to_owned(),
            Self::Effect => article("effect"),
            Self::Event(kind) => format!("{} event", article(kind.name())),
            Self::KeptAction => "a kept action".to_owned(),
            Self::Either(kinds) => kinds.iter().map(|kind| kind.describe()).collect::<Vec<_>>().join(" or "),
        }
    }
}
