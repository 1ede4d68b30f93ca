//! What a unit shows. Its stats and pools are properties too, under the pack's names.

pub mod roster;
pub mod turns;
pub mod verbs;

use super::{Answer, Arguments, Atom, MAYBE_NUMBER, MAYBE_UNIT, Member, UNITS, answer, method, parameters, property};
use crate::{
    battle::{DamageOrHealing, Deferred, Manner, Plan, Runner, Why},
    ids::*,
    rules::{Kind, StatKind, same_type},
    spec::Scope,
    types::Type::{self, *},
    value::Value,
};

const ON: &[Type] = &[Unit];
const POOL: Type = Id(Kind::Pool);
const SKILL: Type = Id(Kind::Skill);
const TAGS: Type = List(&NewTag);

#[inline]
fn listed(runner: &mut Runner, unit: Atom, scope: Scope) -> Answer {
    let units = runner.in_scope(unit.unit(), scope);
    runner.answer_handles(units.iter().copied())
}

pub static MEMBERS: &[Member] = &[
    property(ON, "id", Text, "Its id in this battle: `imp`, then `imp#2`.", "cue(\"focus\", unit.id);", |r, on, _| {
        r.answer_value(r.rules.words.value(&r.key(on.unit())))
    })
    .own(),
    property(ON, "kind", Id(Kind::Unit), "Its id in `units.yaml`.", "unit.summon(unit.kind);", |r, on, _| {
        answer(r.rules.templates[r.state.units[on.unit()].template].id)
    })
    .own(),
    property(
        ON,
        "team",
        Team,
        "The team that it counts for. `allegiance` is the one that it fights for.",
        "unit.team.apply(\"haste\");",
        |r, on, _| answer(r.state.units[on.unit()].team),
    )
    .own(),
    property(
        ON,
        "rank",
        Number,
        "Its place in the line-up; 1 is the front.",
        "unit.move_to(unit.rank + 1);",
        |r, on, _| answer(r.state.units[on.unit()].rank),
    )
    .shared(),
    property(
        ON,
        "position",
        Position,
        "The position that it stands in.",
        "unit.position.apply(\"poison\");",
        |r, on, _| answer(crate::ids::Holder::Position(r.state.units[on.unit()].team, r.state.units[on.unit()].rank)),
    )
    .shared(),
    property(
        ON,
        "alive",
        Bool,
        "Whether it is neither knocked out nor gone. It may be in reserve.",
        "if unit.alive { unit.heal(5); }",
        |r, on, _| answer(r.state.lives(on.unit())),
    )
    .own(),
    property(
        ON,
        "summoner",
        MAYBE_UNIT,
        "The unit that summoned it.",
        "if unit.summoner != () { unit.dismiss(); }",
        |r, on, _| answer(r.state.units[on.unit()].summoner),
    )
    .own(),
    property(
        ON,
        "allies",
        UNITS,
        "The living units on its side, itself included.",
        "for ally in unit.allies { ally.heal(5); }",
        |r, on, _| listed(r, on, Scope::AllAllies),
    )
    .shared(),
    property(
        ON,
        "foes",
        UNITS,
        "The living units on other sides.",
        "for foe in unit.foes { foe.damage(5); }",
        |r, on, _| listed(r, on, Scope::AllFoes),
    )
    .shared(),
    property(
        ON,
        "fallen_allies",
        UNITS,
        "The knocked-out units on its side.",
        "for ally in unit.fallen_allies { ally.revive(1); }",
        |r, on, _| listed(r, on, Scope::AllFallenAllies),
    )
    .shared(),
    method(
        ON,
        "is_foe_of",
        parameters![other: MAYBE_UNIT],
        Bool,
        "Whether `other` sees it as a foe. Nobody is a foe of `()`.",
        "if unit.is_foe_of(this.source) { this.remove(); }",
        |r, on, a| {
            answer(
                a[0].as_unit()
                    .is_some_and(|other| other != on.unit() && r.side(other) != r.state.units[on.unit()].team),
            )
        },
    )
    .shared(),
    property(
        ON,
        "tags",
        List(&Id(Kind::Tag)),
        "Its tags, after `modify_tags`.",
        "if unit.tags.is_empty() { this.remove(); }",
        |r, on, _| {
            let tags = r.tags(on.unit()).to_vec();
            r.answer_value(Value::list(tags))
        },
    )
    .own(),
    method(
        ON,
        "has_tag",
        parameters![tag: Id(Kind::Tag)],
        Bool,
        "Whether it has this tag.",
        "if unit.has_tag(\"undead\") { unit.damage(10); }",
        |r, on, a| answer(r.has_tag(on.unit(), &r.value(a[0]))),
    )
    .own(),
    property(
        ON,
        "skills",
        List(&SKILL),
        "The skills that it knows, after `modify_known_skills`.",
        "if \"fire\" in unit.skills { unit.use_skill(\"fire\"); }",
        |r, on, _| {
            let known = r.known_skills(on.unit());
            r.answer_value(Value::list(known.iter().map(|&skill| r.rules.skills[skill].id)))
        },
    )
    .own(),
    property(
        ON,
        "basic_skill",
        Either(&[SKILL, Nothing]),
        "The first skill that it knows.",
        "unit.use_skill(unit.basic_skill);",
        |r, on, _| answer(r.known_skills(on.unit()).first().map(|&skill| r.rules.skills[skill].id)),
    )
    .own(),
    property(
        ON,
        "last_skill",
        Either(&[SKILL, Nothing]),
        "The skill of its latest action, reactions apart.",
        "unit.use_skill(unit.last_skill);",
        |r, on, _| answer(r.state.units[on.unit()].orders.last_skill.map(|skill| r.rules.skills[skill].id)),
    ),
    method(
        ON,
        "can_use",
        parameters![skill: SKILL, target: Unit],
        Bool,
        "Whether it could choose this skill now, on `target` if given.",
        "if unit.can_use(\"fire\") { cue(\"glow\"); }",
        |r, on, a| {
            answer(
                r.own_offer(on.unit(), r.named(a[0])?, &Plan { target: a[1].as_unit(), ..Default::default() })
                    .barred
                    .is_none(),
            )
        },
    )
    .optional(1),
    property(
        ON,
        "equipment",
        List(&Id(Kind::Item)),
        "The items that it wears.",
        "for item in unit.equipment { unit.unequip(item); }",
        |r, on, _| {
            r.answer_value(Value::list(r.state.units[on.unit()].worn.iter().map(|&item| r.rules.items[item].id)))
        },
    )
    .own(),
    method(
        ON,
        "base",
        parameters![stat: Id(Kind::Stat)],
        Any,
        "A stat before equipment and effects.",
        "unit.heal(unit.base(\"atk\"));",
        |r, on, a| {
            let stat =
                Some(r.named(a[0])?).filter(|&stat| stat != StatId::INITIATIVE).unwrap_or(r.rules.scheduler.speed);
            answer(r.stat_answer(stat, r.state.cells[r.cell(on.unit(), stat)].base))
        },
    )
    .own(),
    property(
        ON,
        "base_stats",
        NumbersBy(Kind::Stat),
        "Every one of the pack's stats before equipment and effects, by name.",
        "cue(\"scan\", unit.base_stats);",
        |r, on, _| {
            let own = r.rules.stats.iter().enumerate().filter(|(_, stat)| stat.kind == StatKind::Number);
            r.answer_value(Value::map(
                own.map(|(id, stat)| (r.rules.text(stat.id), r.state.cells[r.cell(on.unit(), id.into())].base.into())),
            ))
        },
    )
    .own(),
    method(
        ON,
        "max_of",
        parameters![pool: POOL],
        MAYBE_NUMBER,
        "A pool's maximum, if it has one.",
        "unit.set(\"mp\", unit.max_of(\"mp\"));",
        |r, on, a| {
            let pool = r.named(a[0])?;
            answer(r.pool_max(on.unit(), pool).map(|max| max / r.scale(pool)))
        },
    )
    .own(),
    method(
        ON,
        "resistance",
        parameters![element: Either(&[Id(Kind::Element), Nothing])],
        Number,
        "The multiplier on an element's damage to it; 1 for no element.",
        "if unit.resistance(\"fire\") > 1 { cue(\"weak\"); }",
        |r, on, a| match r.named_if_given::<ElementId>(a[0])? {
            None => answer(1_i64),
            Some(element) => answer(r.stat(on.unit(), r.rules.elements[element].resistance)),
        },
    )
    .own(),
    method(
        ON,
        "effect_rate",
        parameters![effect: Id(Kind::Effect)],
        Number,
        "The multiplier on an effect's chance to land on it; 0 is immunity.",
        "if unit.effect_rate(\"poison\") > 0 { unit.apply(\"poison\"); }",
        |r, on, a| answer(r.effect_rate(on.unit(), r.named(a[0])?, r.scratch.running.source, &mut Why(None))),
    )
    .yields(),
    method(
        ON,
        "input",
        parameters![name: Id(Kind::Input)],
        Any,
        "A value from the host: held, or sent with the current command.",
        "if unit.input(\"grade\") > 1 { cue(\"great\"); }",
        |r, on, a| r.answer_value(r.input(on.unit(), r.named(a[0])?)),
    )
    .own(),
];
