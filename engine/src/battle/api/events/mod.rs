//! The fields of events, and the ways to rewrite one. Those that many kinds of event share are here.

pub mod actions;
pub mod amounts;
pub mod changes;
pub mod turns;

use super::{
    Access, Answer, Arguments, Atom, MAYBE_EFFECT, MAYBE_NUMBER, MAYBE_UNIT, Member, SetWhen, UNITS, answer,
    effects::whole_stacks, method, parameters, property,
};
use crate::{
    battle::{
        Control, Details, Origin, Runner, Turn, Why,
        hook_event::{self as event, Payload},
    },
    hook::{EventKind as E, Hook},
    ids::{SkillId, UnitId},
    limits,
    log::EndReason,
    rules::Kind,
    types::Type::{self, *},
    value::Value,
};

macro_rules! events {
    ($($kind:ident),*) => { &[$(Event(E::$kind)),*] };
}
pub(super) use events;

const SKILL: Type = Id(Kind::Skill);
const MAYBE_ELEMENT: Type = Either(&[Id(Kind::Element), Nothing]);

/// The source, skill and target of an event, or of an action that was kept.
#[inline]
fn parties(runner: &Runner, event: Atom) -> (Option<UnitId>, Option<SkillId>, Option<UnitId>) {
    match runner.scratch.scripts.answers.in_box(event) {
        Some(&Value::Action { user, skill, target }) => (Some(user), Some(skill), target),
        _ => (runner[event.frame()].source, runner[event.frame()].skill, runner[event.frame()].target),
    }
}

fn source(runner: &mut Runner, event: Atom, _: &Arguments) -> Answer {
    answer(parties(runner, event).0)
}

fn skill(runner: &mut Runner, event: Atom, _: &Arguments) -> Answer {
    answer(parties(runner, event).1.map(|skill| runner.rules.skills[skill].id))
}

fn target(runner: &mut Runner, event: Atom, _: &Arguments) -> Answer {
    answer(parties(runner, event).2)
}

#[inline]
pub(super) fn details<'a, T: Payload>(runner: &'a Runner, event: Atom) -> &'a T {
    runner[event.frame()].get()
}

/// Rewrites the event's details.
pub(super) fn edit<T: Payload>(runner: &mut Runner, event: Atom, change: impl FnOnce(&mut T)) -> Answer {
    change(runner[event.frame()].edit());
    answer(())
}

pub static MEMBERS: &[Member] = &[
    property(
        events![
            Turn,
            TurnCheck,
            Decision,
            Action,
            Hit,
            Damage,
            Healing,
            Change,
            Application,
            Removal,
            Pulse,
            Fall,
            Revival,
            Move,
            Arrival,
            Stat,
            EffectRate,
            Offer,
            SkillList,
            TagList,
            Status,
            Step
        ],
        "unit",
        MAYBE_UNIT,
        "Whose event it is: the holder, or in an `ally`, `foe` or `any` hook the other unit.",
        "turn.unit.heal(1);",
        |r, on, _| answer(r[on.frame()].unit),
    )
    .own(),
    property(
        events![Damage, Healing, Change, Application, Removal, Pulse, Fall, Revival, Move, Arrival, Stat, EffectRate],
        "source",
        MAYBE_UNIT,
        "The unit that gets the credit. For a stat, the attacker of the hit that it is read for.",
        "damage.source?.damage(1);",
        source,
    ),
    property(
        &[
            Event(E::Hit),
            Event(E::Action),
            KeptAction,
            Event(E::Turn),
            Event(E::TurnCheck),
            Event(E::Decision),
            Event(E::Offer),
        ],
        "source",
        Unit,
        "The unit that acts.",
        "hit.source.damage(1);",
        source,
    )
    .own(),
    property(
        &[
            Event(E::Damage),
            Event(E::Healing),
            Event(E::Change),
            Event(E::Application),
            Event(E::Removal),
            Event(E::Pulse),
            Event(E::Fall),
            Event(E::Revival),
            Event(E::Move),
            Event(E::Arrival),
            Event(E::Turn),
            Event(E::TurnCheck),
            Event(E::Stat),
            Event(E::EffectRate),
            KeptAction,
        ],
        "target",
        MAYBE_UNIT,
        "The unit that it happens to.",
        "damage.target.cue(\"flinch\");",
        target,
    )
    .own(),
    property(
        events![Damage, Action, Hit, Healing, Change, Application, Removal, Pulse, Fall, Revival, Move, Arrival, Turn],
        "cause",
        Either(&[SKILL, Id(Kind::Effect), Id(Kind::Item), OneOf(&["rules", "host"])]),
        "The id of the skill, effect or item that made it happen; otherwise \"rules\" or \"host\".",
        "if damage.cause == \"poison\" { damage.mult(2); }",
        |r, on, _| {
            r.answer_value(match r[on.frame()].origin {
                Origin::Skill(skill) => r.rules.skills[skill].id.into(),
                Origin::Effect(effect) => r.rules.effects[effect].id.into(),
                Origin::Item(item) => r.rules.items[item].id.into(),
                origin => r.rules.words.value(if origin == Origin::Host { "host" } else { "rules" }),
            })
        },
    ),
    property(
        events![Damage, Action, Hit, Healing, Change, Application, Removal, Fall, Stat, EffectRate, Offer],
        "tags",
        List(&Id(Kind::Tag)),
        "The tags of its skill or effect, and those given to the verb.",
        "if \"spell\" in damage.tags { damage.mult(0.5); }",
        |r, on, _| r.answer_value(Value::list(r.tags_of(on.frame()))),
    ),
    method(
        events![Damage, Action, Hit, Healing, Change, Application, Removal, Fall, Stat, EffectRate, Offer],
        "has_tag",
        parameters![tag: Id(Kind::Tag)],
        Bool,
        "Whether `tags` has this tag.",
        "if damage.has_tag(\"physical\") { damage.mult(0.5); }",
        |r, on, a| answer(r.event_has_tag(on.frame(), a[0])),
    ),
    property(
        &[
            Event(E::Damage),
            Event(E::Hit),
            Event(E::Healing),
            Event(E::Change),
            Event(E::Application),
            Event(E::Fall),
            Event(E::Stat),
            Event(E::EffectRate),
            KeptAction,
        ],
        "skill",
        Either(&[SKILL, Nothing]),
        "The skill whose hit it is part of.",
        "if damage.skill == \"fire\" { damage.add(5); }",
        skill,
    ),
    method(
        &[
            Event(E::Damage),
            Event(E::Action),
            Event(E::Hit),
            Event(E::Healing),
            Event(E::Application),
            Event(E::Stat),
            Event(E::EffectRate),
            Event(E::Offer),
            KeptAction,
        ],
        "param",
        parameters![name: Id(Kind::SkillParam)],
        Any,
        "One of its skill's `params`; `()` if it has no skill, or that has no such param.",
        "damage.add(damage.param(\"power\") ?? 0);",
        |r, on, a| super::world::skill_param(r, parties(r, on).1, a[0]),
    ),
    property(
        events![Damage, Healing, Change, Application, Fall, Stat, EffectRate],
        "hit",
        Either(&[Event(E::Hit), Nothing]),
        "The hit that it is part of, or that a stat is read for. What a script's verb does is no part of a hit.",
        "if damage.hit != () { damage.mult(0.75); }",
        |r, on, _| answer(r[on.frame()].hit.map(|hit| Atom::event(E::Hit, hit))),
    ),
    property(
        events![Action, Hit, Damage, Healing],
        "reaction",
        Bool,
        "Whether it comes from a script's `use_skill` or `strike`.",
        "if action.reaction { action.cancel(); }",
        |r, on, _| answer(r[on.frame()].reaction),
    )
    .own(),
    property(
        events![Hit, Action],
        "single",
        Bool,
        "Whether the skill strikes one unit at a time, not an area.",
        "if hit.single { hit.accuracy -= 10; }",
        |r, on, _| match r[on.frame()].details {
            Details::Hit(hit) => answer(!hit.scope.is_area()),
            _ => answer(!details::<event::Action>(r, on).scope.is_area()),
        },
    )
    .own(),
    method(
        events![Damage, Action, Hit, Healing, Change, Application, Removal, Fall, Revival, Move, Arrival, Ending],
        "cancel",
        &[],
        Nothing,
        "Stops it. Later handlers do not hear it, and no `did` hook follows.",
        "damage.cancel();",
        |r, on, _| {
            r.cancel(on.frame());
            answer(())
        },
    )
    .only(Access::Cancel)
    .general()
    .own(),
];
