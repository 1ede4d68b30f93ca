//! A value in one machine word, as calls take and give it, so that replaying a trace copies and frees nothing.

use crate::{
    hook::EventKind,
    ids::{FrameId, Holder, InstanceId, Slot, TeamId, UnitId, Word},
};

/// The bits of a double, or in the patterns that only a NaN could have, a [`Tag`] and 48 bits of payload.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Atom(u64);

/// Scalars, then handles, then what a script's answers hold more of than the atom does.
#[derive(Clone, Copy, PartialEq)]
pub enum Tag {
    Whole = 0xFFF1,
    Nothing,
    Bool,
    Word,
    Unit,
    Team,
    Position,
    Field,
    Effect,
    /// A kept action, by its place among the boxed values.
    Action,
    Event,
    /// A list of handles of one type, which follow it among the answers.
    Handles,
    /// Any other value, by its place among the boxed values.
    Boxed,
    /// Not a value, but a trace's key for a list of handles, and for any other container or text.
    Length,
    Shape,
}

const PAYLOAD: u64 = (1 << 48) - 1;
/// The part of an event's payload that tells it from others of its kind.
const FRAME: u64 = 0xFFFF;

impl Atom {
    pub const NOTHING: Self = Self::new(Tag::Nothing, 0);
    pub const FIELD: Self = Self::new(Tag::Field, 0);
    /// Whole numbers below this size fit.
    pub const WHOLES: u64 = 1 << 47;

    #[inline]
    pub const fn new(tag: Tag, payload: u64) -> Self {
        Self((tag as u64) << 48 | payload)
    }

    #[inline]
    pub fn float(number: f64) -> Self {
        Self(if number.is_nan() { f64::NAN } else { number }.to_bits())
    }

    /// Of a number that is not exactly whole, though it may be so on paper.
    #[inline(never)]
    fn fraction(number: f64) -> Self {
        let whole = crate::number::as_whole(number).filter(|whole| whole.unsigned_abs() < Self::WHOLES);
        whole.map_or_else(|| Self::float(number), Self::from)
    }

    #[inline]
    pub fn event(kind: EventKind, frame: FrameId) -> Self {
        Self::new(Tag::Event, (kind as u64) << 16 | u64::from(frame.0))
    }

    /// Stands before `count` handles like `item`.
    #[inline]
    pub fn handles(count: usize, item: Self) -> Self {
        Self::new(Tag::Handles, (count as u64) << 32 | (item.0 >> 48) << 16)
    }

    #[inline]
    pub fn is(self, tag: Tag) -> bool {
        self.0 >> 48 == tag as u64
    }

    #[inline]
    pub fn is_before(self, tag: Tag) -> bool {
        self.0 < Self::new(tag, 0).0
    }

    #[inline]
    pub fn payload(self) -> u64 {
        self.0 & PAYLOAD
    }

    #[inline]
    pub fn bits(self) -> u64 {
        self.0
    }

    /// All that a script can tell about it: a scalar's value, or a handle's type.
    #[inline]
    pub fn visible(self) -> Self {
        let hidden = if self.is_before(Tag::Event) { PAYLOAD } else { FRAME };
        Self(self.0 & !if self.is_before(Tag::Unit) { 0 } else { hidden })
    }

    /// How many handles follow it.
    pub fn count(self) -> u32 {
        (self.payload() >> 32) as u32
    }

    #[inline]
    pub fn whole(self) -> i64 {
        (self.0 << 16) as i64 >> 16
    }

    #[inline]
    pub fn as_number(self) -> Option<f64> {
        self.is_before(Tag::Nothing).then(|| self.number())
    }

    #[inline]
    pub fn as_unit(self) -> Option<UnitId> {
        self.is(Tag::Unit).then(|| self.unit())
    }

    #[inline]
    pub fn as_team(self) -> Option<TeamId> {
        self.is(Tag::Team).then(|| self.team())
    }

    #[inline]
    pub fn as_word(self) -> Option<Word> {
        self.is(Tag::Word).then_some(Word(self.0 as u32))
    }

    #[inline]
    pub fn as_bool(self) -> Option<bool> {
        self.is(Tag::Bool).then(|| self.is_true())
    }

    #[inline]
    pub fn is_true(self) -> bool {
        self == true.into()
    }

    /// `None` for an optional argument that was left out.
    #[inline]
    pub fn given(self) -> Option<Self> {
        (self != Self::NOTHING).then_some(self)
    }
}

/// For receivers and arguments, whose types were checked against the table.
impl Atom {
    #[inline]
    pub fn number(self) -> f64 {
        if self.is(Tag::Whole) { self.whole() as f64 } else { f64::from_bits(self.0) }
    }

    #[inline]
    pub fn unit(self) -> UnitId {
        UnitId(self.0 as u16)
    }

    /// Of a team or a position.
    #[inline]
    pub fn team(self) -> TeamId {
        TeamId(self.0 as u8)
    }

    #[inline]
    pub fn rank(self) -> u16 {
        (self.0 >> 16) as u16
    }

    #[inline]
    pub fn slot(self) -> Slot {
        Slot(self.0 as u16)
    }

    #[inline]
    pub fn instance(self) -> InstanceId {
        InstanceId { slot: self.slot(), serial: (self.0 >> 16) as u32 }
    }

    #[inline]
    pub fn frame(self) -> FrameId {
        FrameId(self.0 as u16)
    }

    #[inline(always)]
    pub fn holder(self) -> Holder {
        match self.as_unit() {
            Some(unit) => Holder::Unit(unit),
            None if self.is(Tag::Team) => Holder::Team(self.team()),
            None if self.is(Tag::Position) => Holder::Position(self.team(), self.rank()),
            None => Holder::Field,
        }
    }
}

macro_rules! conversions {
    ($($source:ty => |$value:pat_param| $atom:expr;)*) => {$(
        impl From<$source> for Atom {
            #[inline]
            fn from($value: $source) -> Self {
                $atom
            }
        }
    )*};
}

conversions! {
    () => |()| Self::NOTHING;
    bool => |flag| Self::new(Tag::Bool, flag.into());
    // The engine's own whole numbers are far below the payload's limit.
    i64 => |whole| Self::new(Tag::Whole, whole as u64 & PAYLOAD);
    u16 => |whole| i64::from(whole).into();
    u32 => |whole| i64::from(whole).into();
    f64 => |number| match number as i64 {
        whole if whole as f64 == number && whole.unsigned_abs() < Self::WHOLES => whole.into(),
        _ => Self::fraction(number),
    };
    Word => |word| Self::new(Tag::Word, word.0.into());
    UnitId => |unit| Self::new(Tag::Unit, unit.0.into());
    TeamId => |team| Self::new(Tag::Team, team.0.into());
    InstanceId => |id| Self::new(Tag::Effect, u64::from(id.serial) << 16 | u64::from(id.slot.0));
    Holder => |holder| match holder {
        Holder::Field => Self::FIELD,
        Holder::Team(team) => team.into(),
        Holder::Position(team, rank) => Self::new(Tag::Position, u64::from(rank) << 16 | u64::from(team.0)),
        Holder::Unit(unit) => unit.into(),
    };
}

impl<T: Into<Atom>> From<Option<T>> for Atom {
    #[inline]
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::NOTHING, Into::into)
    }
}
