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
    .writable(Access::Shape, |r, on, a| {
        let skill: SkillId = r.named(a[0])?;
        let (user, target) = (r[on.frame()].source.unwrap_or_default(), r[on.frame()].target);
        let hits =
            r.count(r.rules.skills[skill].hits, user, target.unwrap_or(user)).clamp(0, limits::HITS.into()) as u32;
        r[on.frame()].skill = Some(skill);
        edit(r, on, |it: &mut event::Action| it.hits = hits)
    })
    .own(),
    property(events![Action], "hits", Number, "Its hits on each target.", "action.hits += 1;", |r, on, _| {
        answer(details::<event::Action>(r, on).hits)
    })
    .writable(Access::Shape, |r, on, a| match whole_stacks(a[0].number()) {
        hits if hits <= u32::from(limits::HITS) => edit(r, on, |it: &mut event::Action| it.hits = hits),
        _ => Err(format!("an action can have {} hits", limits::HITS).into()),
    })
    .own(),
    property(
        events![Action],
        "target",
        MAYBE_UNIT,
        "The one unit that it is aimed at, if it is. Setting it aims the action at that unit alone, whatever its \
         scope.",
        "action.target = pick(\"stray\", battle.units);",
        target,
    )
    .writable(Access::Shape, |r, on, a| {
        let Some(target) = a[0].as_unit() else { return answer(()) };
        r[on.frame()].target = Some(target);
        edit(r, on, |it: &mut event::Action| it.redirected = true)
    })
    .own(),
    property(
        events![Action],
        "targets",
        UNITS,
        "The units that it is aimed at; afterwards, those that its hits came to.",
        "if action.targets.len() > 1 { action.cancel(); }",
        super::super::queries::targets,
    )
    .own(),
    property(
        events![Action, Hit],
        "option",
        Any,
        "What the command named among its skill's `options`, or `()`.",
        "if action.option == \"fire\" { action.hits += 1; }",
        |r, _, _| r.answer_value(r.scratch.option.clone()),
    ),
    property(
        events![Action],
        "charging",
        Bool,
        "Whether it begins a charge, and will land later.",
        "if action.charging { cue(\"rumble\"); }",
        |r, on, _| answer(details::<event::Action>(r, on).charging),
    )
    .set_when(SetWhen::In(&[Hook::WillAct]))
    .own(),
    method(
        events![Action],
        "waste",
        &[],
        Nothing,
        "As `cancel`, but its costs are paid.",
        "if chance(\"fizzle\", 20) { action.waste(); }",
        |r, on, _| {
            r.cancel(on.frame());
            edit(r, on, |it: &mut event::Action| it.wasted = true)
        },
    )
    .shapes(),
    property(
        events![Hit],
        "target",
        Unit,
        "The unit that is hit. Setting it re-aims the hit at a living unit.",
        "hit.target = lowest(unit.allies, \"hp\");",
        target,
    )
    .writable(Access::Shape, |r, on, a| {
        r.redirect_hit(on.frame(), a[0].unit());
        answer(())
    })
    .own(),
    property(
        events![Hit],
        "number",
        Number,
        "Which of the skill's hits it is, from 1.",
        "hit.critical_chance = 20 * hit.number;",
        |r, on, _| answer(details::<event::Hit>(r, on).number),
    )
    .own(),
    property(
        events![Hit],
        "accuracy",
        Number,
        "Its chance to land, in percent.",
        "hit.accuracy *= 0.5;",
        |r, on, _| answer(details::<event::Hit>(r, on).accuracy),
    )
    .writable(Access::Shape, |r, on, a| {
        r.set_accuracy(on.frame(), a[0].number());
        answer(())
    })
    .own(),
    property(
        events![Hit],
        "critical_chance",
        Number,
        "Its chance to be critical, in percent.",
        "hit.critical_chance = 100;",
        |r, on, _| answer(details::<event::Hit>(r, on).critical_chance),
    )
    .writable(Access::Shape, |r, on, a| edit(r, on, |it: &mut event::Hit| it.critical_chance = a[0].number()))
    .own(),
    property(
        events![Hit],
        "element",
        MAYBE_ELEMENT,
        "The element of its damage. Setting it changes the element of all of it.",
        "hit.element = \"fire\";",
        |r, on, _| {
            let usual = || r.rules.skills[r[on.frame()].skill?].element();
            answer(details::<event::Hit>(r, on).element.or_else(usual).map(|element| r.rules.elements[element].id))
        },
    )
    .writable(Access::Shape, |r, on, a| {
        r[on.frame()].edit::<event::Hit>().element = r.named_if_given(a[0])?;
        answer(())
    })
    .own(),
    property(
        events![Hit],
        "damage",
        Number,
        "What its target has really lost to it so far.",
        "if hit.damage > 20 { cue(\"crunch\"); }",
        |r, on, _| answer(details::<event::Hit>(r, on).damage),
    )
    .set_when(SetWhen::In(&[Hook::DidDealHit, Hook::DidTakeHit]))
    .own(),
    property(
        events![Damage, Hit],
        "critical",
        Bool,
        "Whether it is a critical hit.",
        "if damage.critical { damage.add(10); }",
        |r, on, _| match r[on.frame()].details {
            Details::Hit(hit) => answer(hit.critical),
            _ => answer(details::<event::Dealt>(r, on).critical),
        },
    )
    .own(),
    property(
        events![Hit, Damage],
        "redirected",
        Bool,
        "Whether it was first meant for another unit.",
        "if hit.redirected { hit.cancel(); }",
        |r, on, _| match r[on.frame()].details {
            Details::Hit(hit) => answer(hit.redirected),
            _ => answer(details::<event::Dealt>(r, on).redirected),
        },
    )
    .own(),
];
