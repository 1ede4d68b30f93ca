//! The modifiers that a handler attaches to a number.

use super::{Answer, Atom, Member, answer, events::events, method, parameters};
use crate::{
    battle::{ModifierKind, Runner},
    hook::EventKind as E,
    number,
    spec::StatRounding,
    types::Type::{self, *},
};

const ON: &[Type] = events![Damage, Healing, Change, Stat, EffectRate, Revival];

#[inline(always)]
fn attach(runner: &mut Runner, event: Atom, kind: ModifierKind, operand: Atom, order: Atom) -> Answer {
    let operand =
        operand.as_number().unwrap_or_else(|| operand.as_team().map_or(operand.is_true().into(), |team| team.0).into());
    let order = order.as_number().map(|order| number::floor(order).clamp(i32::MIN.into(), i32::MAX.into()) as i32);
    runner.attach(event.frame(), kind, operand, order);
    answer(())
}

pub static MEMBERS: &[Member] = &[
    method(
        ON,
        "add",
        parameters![amount: Number, order: Number],
        Nothing,
        "Adds to the value. Default order: 100.",
        "damage.add(5);",
        |r, on, a| attach(r, on, ModifierKind::Add, a[0], a[1]),
    )
    .optional(1)
    .shapes()
    .general()
    .own(),
    method(
        ON,
        "mult",
        parameters![factor: Number, order: Number],
        Nothing,
        "Multiplies the value. Default order: 200.",
        "damage.mult(1.5);",
        |r, on, a| attach(r, on, ModifierKind::Mult, a[0], a[1]),
    )
    .optional(1)
    .shapes()
    .general()
    .own(),
    method(
        events![Change],
        "mult_delta",
        parameters![factor: Number, order: Number],
        Nothing,
        "Multiplies the size of the change. Default order: 200, after `mult`.",
        "change.mult_delta(0.5);",
        |r, on, a| attach(r, on, ModifierKind::MultDelta, a[0], a[1]),
    )
    .optional(1)
    .shapes()
    .general()
    .own(),
    method(
        ON,
        "round_down",
        parameters![order: Number],
        Nothing,
        "Rounds the value down, between other modifiers. Default order: 250, after `mult`.",
        "damage.round_down();",
        |r, on, a| attach(r, on, ModifierKind::Round(StatRounding::Down), Atom::NOTHING, a[0]),
    )
    .optional(1)
    .shapes()
    .general()
    .own(),
    method(
        ON,
        "round_nearest",
        parameters![order: Number],
        Nothing,
        "Rounds the value to the nearest whole number, between other modifiers. Default order: 250, after `mult`.",
        "damage.round_nearest();",
        |r, on, a| attach(r, on, ModifierKind::Round(StatRounding::Nearest), Atom::NOTHING, a[0]),
    )
    .optional(1)
    .shapes()
    .general()
    .own(),
    method(
        ON,
        "round_up",
        parameters![order: Number],
        Nothing,
        "Rounds the value up, between other modifiers. Default order: 250, after `mult`.",
        "damage.round_up();",
        |r, on, a| attach(r, on, ModifierKind::Round(StatRounding::Up), Atom::NOTHING, a[0]),
    )
    .optional(1)
    .shapes()
    .general()
    .own(),
    method(
        ON,
        "max",
        parameters![floor: Number, order: Number],
        Nothing,
        "The value is at least this. Default order: 300.",
        "damage.max(1);",
        |r, on, a| attach(r, on, ModifierKind::Floor, a[0], a[1]),
    )
    .optional(1)
    .shapes()
    .general()
    .own(),
    method(
        ON,
        "min",
        parameters![ceiling: Number, order: Number],
        Nothing,
        "The value is at most this. Default order: 300, after `max`.",
        "damage.min(99);",
        |r, on, a| attach(r, on, ModifierKind::Ceiling, a[0], a[1]),
    )
    .optional(1)
    .shapes()
    .general()
    .own(),
    method(
        ON,
        "clamp",
        parameters![low: Number, high: Number, order: Number],
        Nothing,
        "`max(low)` and `min(high)`.",
        "damage.clamp(1, 99);",
        |r, on, a| attach(r, on, ModifierKind::Floor, a[0], a[2]).and(attach(r, on, ModifierKind::Ceiling, a[1], a[2])),
    )
    .optional(1)
    .shapes()
    .general()
    .own(),
    method(
        ON,
        "set",
        parameters![value: Either(&[Number, Bool, Team]), order: Number],
        Nothing,
        "Replaces the value: true or false for a flag, a team for `allegiance`. Default order: 400, where the \
         lowest value wins; at order 0 it replaces the base.",
        "damage.set(1);",
        |r, on, a| attach(r, on, ModifierKind::Set, a[0], a[1]),
    )
    .optional(1)
    .shapes()
    .general()
    .own(),
];
