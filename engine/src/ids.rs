//! The small integers that names become at load.

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident($repr:ty);)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub $repr);

        impl From<usize> for $name {
            #[inline]
            fn from(index: usize) -> Self {
                Self(index as $repr)
            }
        }

        impl<T> std::ops::Index<$name> for Vec<T> {
            type Output = T;
            #[inline]
            fn index(&self, id: $name) -> &T {
                &self[id.0 as usize]
            }
        }

        impl<T> std::ops::IndexMut<$name> for Vec<T> {
            #[inline]
            fn index_mut(&mut self, id: $name) -> &mut T {
                &mut self[id.0 as usize]
            }
        }
    )*};
}

ids! {
    /// A name that the rules know.
    Word(u32);
    StatId(u16);
    PoolId(u8);
    ElementId(u16);
    InputId(u16);
    EffectId(u32);
    SkillId(u32);
    ItemId(u32);
    /// A kind of unit, as `units.yaml` defines it.
    TemplateId(u32);
    EncounterId(u32);
    /// One hook of one script, or one formula.
    ProgramId(u32);
    /// A fixed hook, or the hook of one pool or stat.
    HookId(u16);
    /// A unit in a battle, in roster order. Never reused.
    UnitId(u16);
    TeamId(u8);
    /// Where an effect instance is stored. Reused, so nothing may be ordered by it.
    Slot(u16);
    /// An event in flight.
    FrameId(u16);
}

impl StatId {
    pub const CAN_ACT: Self = Self(0);
    pub const TARGETABLE: Self = Self(1);
    pub const STANDING: Self = Self(2);
    pub const ALLEGIANCE: Self = Self(3);
    pub const INITIATIVE: Self = Self(4);
}

impl PoolId {
    pub const HP: Self = Self(0);
    pub const CTR: Self = Self(1);
}

/// One effect instance. `serial` counts up through a battle, so it tells age and outlives the slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InstanceId {
    pub slot: Slot,
    pub serial: u32,
}

/// What holds an effect. The order is the order in which holders hear an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holder {
    Field,
    Team(TeamId),
    Position(TeamId, u16),
    Unit(UnitId),
}

impl Holder {
    #[inline]
    pub fn unit(self) -> Option<UnitId> {
        if let Self::Unit(unit) = self { Some(unit) } else { None }
    }
}
