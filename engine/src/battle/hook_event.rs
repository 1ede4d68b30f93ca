//! Events in flight: what a hook's second parameter stands for.

use super::{Control, Origin};
use crate::{hook::EventKind, ids::*, log::EndReason, rules::TimeSpan, spec::Scope};

/// What every event has, and the details of its kind.
#[derive(Clone, Copy, Debug, Default)]
pub struct HookEvent {
    /// Whose event it is, for the hook being dispatched.
    pub unit: Option<UnitId>,
    pub source: Option<UnitId>,
    pub target: Option<UnitId>,
    pub origin: Origin,
    /// The skill that it is about, or whose hit it is part of.
    pub skill: Option<SkillId>,
    /// The hit that it is part of.
    pub hit: Option<FrameId>,
    /// It comes from a script's `use_skill` or `strike`.
    pub reaction: bool,
    pub cancelled_by: Option<Origin>,
    /// Later handlers are not asked.
    pub halted: bool,
    pub details: Details,
}

/// The details of one or more kinds of event.
pub trait Payload: Sized {
    fn of(details: &Details) -> Option<&Self>;
    fn of_mut(details: &mut Details) -> Option<&mut Self>;
}

macro_rules! details {
    (
        bare: $($bare:ident),*;
        $($($kind:ident),+ => $(#[$doc:meta])* $payload:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty),* $(,)? })*
    ) => {
        #[derive(Clone, Copy, Debug, Default)]
        pub enum Details {
            #[default]
            $($bare,)*
            $($($kind($payload),)+)*
        }

        impl Details {
            #[inline]
            pub fn kind(&self) -> EventKind {
                match self {
                    $(Self::$bare => EventKind::$bare,)*
                    $($(Self::$kind(_) => EventKind::$kind,)+)*
                }
            }
        }

        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, Default)]
            pub struct $payload {
                $($(#[$field_doc])* pub $field: $type,)*
            }

            impl Payload for $payload {
                #[inline]
                fn of(details: &Details) -> Option<&Self> {
                    if let $(Details::$kind(payload))|+ = details { Some(payload) } else { None }
                }

                #[inline]
                fn of_mut(details: &mut Details) -> Option<&mut Self> {
                    if let $(Details::$kind(payload))|+ = details { Some(payload) } else { None }
                }
            }
        )*
    };
}

details! {
    bare: Clock, Fall, Arrival, SkillList, TagList;
    Ending => Ending { winner: Option<TeamId> }
    TurnCheck => TurnCheck { granted: bool }
    Turn => OpenTurn { extra: bool }
    Decision => /// A script's choice is the event's skill and target.
    Decision { control: Control }
    Action => Action { scope: Scope, hits: u32, redirected: bool,
/// It is to be paid for, and to do nothing.
wasted: bool,
/// It begins a charge.
charging: bool }
    Hit => Hit {
        scope: Scope,
        /// Its place in its action, from 1.
        number: u32,
        accuracy: f64,
        critical_chance: f64,
        critical: bool,
        /// In place of its skill's.
        element: Option<ElementId>,
        /// What its target has lost to it so far.
        damage: f64,
        redirected: bool,
    }
    Damage, Healing => Dealt {
        pool: PoolId,
        amount: f64,
        /// The effect whose script deals it.
        effect: Option<EffectId>,
        element: Option<ElementId>,
        /// The element's multiplier.
        resistance: f64,
        absorbed: f64,
        /// What the pool did not take.
        excess: f64,
        critical: bool,
        redirected: bool,
    }
    Change => Change {
        pool: PoolId,
        from: f64,
        to: f64,
        /// It is what the scheduler adds to a counter.
        is_gain: bool,
    }
    Application => Application {
        effect: EffectId,
        /// Once it has landed.
        instance: Option<InstanceId>,
        duration: Option<TimeSpan>,
        stacks: u32,
        time_before: Option<f64>,
        stacks_before: u32,
    }
    Removal => Removal { effect: EffectId, instance: Option<InstanceId>, reason: EndReason }
    Pulse => Pulse { scale: f64 }
    Revival => Revival { hp: f64 }
    Move => Move { from: u16, to: f64 }
    Stat => StatQuery { stat: StatId, base: f64 }
    EffectRate => RateQuery { effect: EffectId, base: f64 }
    Offer => OfferQuery { scope: Scope, priority: i64 }
    Status => StatusQuery { instance: Option<InstanceId>, muted: bool, frozen: bool }
    Step => MachineStep { elapsed: f64 }
}

const OTHER_KIND: &str = "a hook, and each member of the script table, knows the kinds of its events";

impl HookEvent {
    #[inline]
    pub fn about(unit: impl Into<Option<UnitId>>, details: Details) -> Self {
        let unit = unit.into();
        Self { unit, target: unit, details, ..Default::default() }
    }

    #[inline]
    pub fn kind(&self) -> EventKind {
        self.details.kind()
    }

    #[inline]
    pub fn get<T: Payload>(&self) -> &T {
        T::of(&self.details).expect(OTHER_KIND)
    }

    #[inline]
    pub fn edit<T: Payload>(&mut self) -> &mut T {
        T::of_mut(&mut self.details).expect(OTHER_KIND)
    }

    /// The number that modifiers start from, if it takes any.
    #[inline(always)]
    pub fn unmodified(&self) -> f64 {
        match self.details {
            Details::Damage(Dealt { amount, .. }) | Details::Healing(Dealt { amount, .. }) => amount,
            Details::Stat(StatQuery { base, .. }) | Details::EffectRate(RateQuery { base, .. }) => base,
            Details::Change(change) => change.to,
            Details::Revival(revival) => revival.hp,
            _ => 0.0,
        }
    }

    /// The effect that it is about.
    #[inline]
    pub fn effect(&self) -> Option<EffectId> {
        match self.details {
            Details::Application(Application { effect, .. })
            | Details::Removal(Removal { effect, .. })
            | Details::EffectRate(RateQuery { effect, .. }) => Some(effect),
            _ => None,
        }
    }
}
