//! The events of an action and its hits.

use super::*;

pub static MEMBERS: &[Member] = &[
    property(
        events![Action],
        "skill",
        SKILL,
        "The skill. Setting it swaps in another, which must be usable.",
        "action.skill = \"attack\";",
        skill,
    )
    .writable(Access::Shape, |p, on, a| {
        let skill: SkillId = p.named(a[0])?;
        (p[on.frame()].skill, p[on.frame()].count) = (Some(skill), p.rules.skills[skill].hits.into());
        answer(())
    }),
    property(events![Action], "hits", Number, "Its hits on each target.", "action.hits += 1;", |p, on, _| {
        answer(p[on.frame()].count)
    })
    .writable(Access::Shape, |p, on, a| match whole_stacks(a[0].number()) {
        hits if hits <= u32::from(limits::HITS) => edit(p, on, |action| action.count = hits),
        _ => Err(format!("an action can have {} hits", limits::HITS).into()),
    }),
    property(
        events![Action],
        "target",
        MAYBE_UNIT,
        "The one unit that it is aimed at, if it is. Setting it aims the action at that unit alone, whatever its \
         scope.",
        "action.target = pick(\"stray\", battle.units);",
        target,
    )
    .writable(Access::Shape, |p, on, a| {
        let Some(target) = a[0].as_unit() else { return answer(()) };
        edit(p, on, |action| (action.target, action.redirected) = (Some(target), true))
    }),
    property(
        events![Action],
        "targets",
        UNITS,
        "The units that it is aimed at; afterwards, those that its hits came to.",
        "if action.targets.len() > 1 { action.cancel(); }",
        super::super::queries::targets,
    ),
    property(
        events![Hit],
        "target",
        Unit,
        "The unit that is hit. Setting it re-aims the hit at a living unit.",
        "hit.target = lowest(unit.allies, \"hp\");",
        target,
    )
    .writable(Access::Shape, |p, on, a| {
        p.redirect_hit(on.frame(), a[0].unit());
        answer(())
    }),
    property(
        events![Hit],
        "number",
        Number,
        "Which of the skill's hits it is, from 1.",
        "hit.critical_chance = 20 * hit.number;",
        |p, on, _| answer(p[on.frame()].count),
    ),
    property(events![Hit], "accuracy", Number, "Its chance to land, in percent.", "hit.accuracy *= 0.5;", before)
        .writable(Access::Shape, |p, on, a| {
            p.set_accuracy(on.frame(), a[0].number());
            answer(())
        }),
    property(
        events![Hit],
        "critical_chance",
        Number,
        "Its chance to be critical, in percent.",
        "hit.critical_chance = 100;",
        rate,
    )
    .writable(Access::Shape, |p, on, a| edit(p, on, |hit| hit.rate = a[0].number())),
    property(
        events![Hit],
        "element",
        MAYBE_ELEMENT,
        "The element of its damage. Setting it changes the element of all of it.",
        "hit.element = \"fire\";",
        |p, on, _| {
            let hit = &p[on.frame()];
            answer(
                hit.element
                    .or_else(|| p.rules.skills[hit.skill?].element())
                    .map(|element| p.rules.elements[element].id),
            )
        },
    )
    .writable(Access::Shape, |p, on, a| {
        p[on.frame()].element = p.named_if_given(a[0])?;
        answer(())
    }),
    property(
        events![Hit],
        "damage",
        Number,
        "What its target has really lost to it so far.",
        "if hit.damage > 20 { cue(\"crunch\"); }",
        amount,
    )
    .set_when(SetWhen::In(&[Hook::DidDealHit, Hook::DidTakeHit])),
    property(
        events![Damage, Hit],
        "critical",
        Bool,
        "Whether it is a critical hit.",
        "if damage.critical { damage.add(10); }",
        |p, on, _| answer(p[on.frame()].critical),
    ),
    property(
        events![Hit, Damage],
        "redirected",
        Bool,
        "Whether it was first meant for another unit.",
        "if hit.redirected { hit.cancel(); }",
        |p, on, _| answer(p[on.frame()].redirected),
    ),
];
