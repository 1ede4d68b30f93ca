//! An effect instance, and the conditions that hold it.

use std::sync::Arc;

use super::ShortList;
use crate::{
    ids::{EffectId, Holder, ItemId, SkillId, UnitId},
    rules::{Clock, Comparison, Effect, Params},
    value::Value,
};

/// Why a unit has a script. Only statuses are listed, logged or cured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Status,
    Skill(SkillId),
    Ai,
    /// What is left of a passive, an item's effect or a lasting one once the battle is over.
    Remnant,
}

#[derive(Clone, Debug)]
pub enum Hold {
    UntilRemoved,
    /// On a turn clock `until` is the turns left, which drop only in turns after `since_turn`.
    /// On the others it is the time at which the timer runs out.
    Timer {
        clock: Clock,
        until: i64,
        since_turn: u32,
    },
    While(Arc<Comparison>),
    /// The script's `lasts_while`.
    Test,
    Worn(ItemId),
    Innate,
}

impl Hold {
    /// All that [`Self::kind`] gives.
    pub const KINDS: [&str; 10] = [
        "ticks",
        "turns",
        "source_turns",
        "rounds",
        "seconds",
        "until_removed",
        "comparison",
        "test",
        "item",
        "passive",
    ];
    pub fn kind(&self) -> &'static str {
        match self {
            Self::UntilRemoved => "until_removed",
            Self::Timer { clock, .. } => clock.key(),
            Self::While(_) => "comparison",
            Self::Test => "test",
            Self::Worn(_) => "item",
            Self::Innate => "passive",
        }
    }

    /// Whether it outlasts cures and knock-outs.
    #[inline]
    pub fn is_bound(&self) -> bool {
        matches!(self, Self::Worn(_) | Self::Innate)
    }
}

/// One reason for an effect to last, with the strength at which it was applied.
#[derive(Clone, Debug)]
pub struct Condition {
    pub hold: Hold,
    pub params: Params,
    pub stacks: u32,
}

#[derive(Clone, Debug)]
pub struct Instance {
    pub effect: EffectId,
    pub serial: u32,
    /// An ended instance stays readable until its slot is reused.
    pub live: bool,
    pub role: Role,
    pub holder: Holder,
    pub source: Option<UnitId>,
    pub stacks: u32,
    /// Oldest first.
    pub conditions: ShortList<Condition, 2>,
    /// Those of the newest condition.
    pub params: Params,
    /// Every state key, once any has been written.
    pub state: ShortList<Value, 2>,
    /// Another effect has stopped its hooks.
    pub muted: bool,
    /// Its hooks are stopped for the length of one hit.
    pub ignored: bool,
    /// Its holder has fallen or is in reserve, or the battle is over.
    pub dormant: bool,
    /// When its timers stopped.
    pub frozen_at: Option<i64>,
    /// On a turn clock, the turns until the next pulse; otherwise its time.
    pub pulse_at: i64,
    pub machine_state: u16,
    /// Beats since that state was entered.
    pub machine_beats: u32,
    /// When it came to this holder.
    pub began: i64,
}

impl Instance {
    #[inline]
    pub fn is_status(&self) -> bool {
        self.role == Role::Status
    }

    #[inline]
    pub fn listens(&self) -> bool {
        self.live & !self.muted & !self.ignored & !self.dormant
    }

    pub fn is_bound(&self) -> bool {
        self.conditions.iter().any(|condition| condition.hold.is_bound())
    }

    #[inline]
    pub fn param<'a>(&'a self, effect: &'a Effect, index: usize) -> &'a Value {
        self.params.as_ref().and_then(|overrides| overrides[index].as_ref()).unwrap_or(&effect.params.defaults[index])
    }

    #[inline]
    pub fn state_values<'a>(&'a self, effect: &'a Effect) -> &'a [Value] {
        if self.state.is_empty() { &effect.state.defaults } else { &self.state }
    }
}
