//! The events of queries: a stat, a skill on the menu, a list, and whether an instance runs.

use super::{
    Access, Answer, Arguments, Atom, Member, SetWhen, UNITS, answer,
    events::{details, edit, events},
    method, parameters, property,
};
use crate::{
    battle::{
        Runner, Units,
        hook_event::{OfferQuery, StatQuery, StatusQuery},
    },
    hook::{EventKind as E, Hook},
    ids::{PoolId, SkillId},
    number,
    rules::{Kind, StatKind},
    spec::Scope,
    types::Type::{self, *},
    value::Value,
};

const SKILL: Type = Id(Kind::Skill);
const POOL: Type = Id(Kind::Pool);
const SCOPES: Type = OneOf(&[
    "self",
    "one_foe",
    "all_foes",
    "random_foe",
    "one_ally",
    "other_ally",
    "all_allies",
    "random_ally",
    "one_fallen_ally",
    "all_fallen_allies",
    "any_ally",
    "anyone",
    "everyone",
    "one_reserve",
]);

pub(super) fn targets(runner: &mut Runner, event: Atom, _: &Arguments) -> Answer {
    let units = runner.scratch.frames[event.frame()].list.iter().filter_map(Value::as_unit);
    answer(runner.scratch.scripts.answers.handles(units))
}

fn list(runner: &mut Runner, event: Atom, _: &Arguments) -> Answer {
    runner.answer_value(Value::list(runner.scratch.frames[event.frame()].list.clone()))
}

/// Takes `removed` out of the event's list, or with `None` everything, and adds what is missing of `added`.
fn change_list(runner: &mut Runner, event: Atom, removed: Option<&[Value]>, added: &[Value]) -> Answer {
    if runner[event.frame()].kind() == E::SkillList {
        added.iter().try_for_each(|skill| runner.rules.words.resolve::<SkillId>(skill).map(drop))?;
    }
    let list = &mut runner.scratch.frames[event.frame()].list;
    list.retain(|item| removed.is_some_and(|removed| !removed.contains(item)));
    for item in added {
        if !list.contains(item) {
            list.push(item.clone());
        }
    }
    answer(())
}

fn set_scope(runner: &mut Runner, offer: Atom, arguments: &Arguments) -> Answer {
    let scope: Scope =
        serde_json::from_value(runner.to_json(&runner.value(arguments[0]))).map_err(|error| error.to_string())?;
    let event = runner[offer.frame()];
    let mut targets = Units::new();
    runner.list_reachable(event.source.unwrap_or_default(), event.skill.unwrap_or_default(), scope, &mut targets);
    runner[offer.frame()].edit::<OfferQuery>().scope = scope;
    change_list(runner, offer, None, Value::list(targets).items())
}

pub static MEMBERS: &[Member] = &[
    property(
        events![Stat],
        "name",
        Either(&[Id(Kind::Stat), Nothing]),
        "The stat's id; `()` for a resistance.",
        "if stat.name == \"atk\" { stat.add(5); }",
        |r, on, _| {
            answer(
                Some(&r.rules.stats[details::<StatQuery>(r, on).stat])
                    .filter(|stat| !matches!(stat.kind, StatKind::Resistance(_)))
                    .map(|stat| stat.id),
            )
        },
    )
    .own(),
    property(
        events![Stat],
        "base",
        Any,
        "Its value with equipment, before any effect.",
        "stat.add(stat.base / 10);",
        |r, on, _| answer(r.stat_answer(details::<StatQuery>(r, on).stat, details::<StatQuery>(r, on).base)),
    )
    .general()
    .own(),
    property(
        events![Stat],
        "element",
        Either(&[Id(Kind::Element), Nothing]),
        "In `modify_resistance`: the element.",
        "if stat.element == \"fire\" { stat.set(0); }",
        |r, on, _| match r.rules.stats[details::<StatQuery>(r, on).stat].kind {
            StatKind::Resistance(element) => answer(r.rules.elements[element].id),
            _ => answer(()),
        },
    )
    .set_when(SetWhen::In(&[Hook::ModifyResistance]))
    .own(),
    property(events![Offer], "id", SKILL, "The skill's id.", "if skill.id == \"fire\" { skill.bar(); }", |r, on, _| {
        answer(r[on.frame()].skill.map(|skill| r.rules.skills[skill].id))
    })
    .own(),
    method(
        events![Offer],
        "bar",
        parameters![reason: Text],
        Nothing,
        "Makes it unusable. The menu names this effect, and the reason if one is given.",
        "skill.bar(\"too tired\");",
        |r, on, a| {
            let by = Some(r.scratch.origin);
            r.scratch.frames[on.frame()].remark = r.value(a[0]);
            (r[on.frame()].cancelled_by, r[on.frame()].halted) = (by, true);
            answer(())
        },
    )
    .optional(1)
    .shapes()
    .own(),
    method(
        events![Offer],
        "cost",
        parameters![pool: POOL],
        Number,
        "Its cost in a pool, as earlier handlers have left it.",
        "if skill.cost(\"mp\") > 10 { skill.bar(); }",
        |r, on, a| {
            let pool: PoolId = r.named(a[0])?;
            answer(
                r.scratch.frames[on.frame()].costs.iter().find(|(paid, _)| *paid == pool).map_or(0, |(_, cost)| *cost),
            )
        },
    )
    .own(),
    method(
        events![Offer],
        "set_cost",
        parameters![pool: POOL, cost: Number],
        Nothing,
        "Sets its cost in a pool, rounded down.",
        "skill.set_cost(\"mp\", skill.cost(\"mp\") / 2);",
        |r, on, a| {
            let (pool, cost) = (r.named(a[0])?, number::floor(a[1].number()));
            let costs = &mut r.scratch.frames[on.frame()].costs;
            costs.retain(|(paid, _)| *paid != pool);
            costs.extend((cost > 0).then_some((pool, cost)));
            answer(())
        },
    )
    .shapes()
    .own(),
    property(
        events![Offer],
        "targets",
        UNITS,
        "The units that it can be aimed at, draws from, or hits.",
        "skill.targets = skill.targets.filter(|target| target.rank == 1);",
        targets,
    )
    .writable(Access::Shape, |r, on, a| change_list(r, on, None, r.value(a[0]).items()))
    .own(),
    property(
        events![Offer],
        "options",
        List(&Any),
        "What a command may name. Only a skill that has `options` can be given others.",
        "skill.options = skill.options.filter(|option| option != \"ice\");",
        |r, on, _| {
            r.answer_value(Value::list(
                r.scratch.frames[on.frame()].options.iter().flat_map(|options| options.all.clone()),
            ))
        },
    )
    .writable(Access::Shape, |r, on, a| {
        let list = r.value(a[0]);
        list.check_size()?;
        match &mut r.scratch.frames[on.frame()].options {
            Some(options) => **options = crate::battle::options::Options::of(&list),
            None if list.items().is_empty() => {}
            None => return Err("this skill has no `options`; give it `options: []` for a script to fill".into()),
        }
        answer(())
    })
    .own(),
    property(
        events![Offer],
        "scope",
        SCOPES,
        "Its scope. Setting it lists its targets afresh.",
        "if skill.scope == \"one_foe\" { skill.scope = \"all_foes\"; }",
        |r, on, _| r.answer_value(r.rules.words.literal(&serde_json::json!(details::<OfferQuery>(r, on).scope))),
    )
    .writable(Access::Shape, set_scope)
    .own(),
    property(
        events![Offer],
        "priority",
        Number,
        "Its priority, where commands are chosen at the round's start.",
        "skill.priority += 1;",
        |r, on, _| answer(details::<OfferQuery>(r, on).priority),
    )
    .writable(Access::Shape, |r, on, a| edit(r, on, |it: &mut OfferQuery| it.priority = number::floor(a[0].number())))
    .own(),
    property(
        events![SkillList],
        "list",
        List(&SKILL),
        "The skills, as earlier handlers have left them.",
        "skills.list = [\"attack\"];",
        list,
    )
    .writable(Access::Shape, |r, on, a| change_list(r, on, None, r.value(a[0]).items()))
    .own(),
    method(
        events![SkillList],
        "add",
        parameters![skill: SKILL],
        Nothing,
        "Adds a skill.",
        "skills.add(\"fire\");",
        |r, on, a| change_list(r, on, Some(&[]), &[r.value(a[0])]),
    )
    .shapes()
    .own(),
    method(
        events![SkillList],
        "remove",
        parameters![skill: SKILL],
        Nothing,
        "Takes a skill away.",
        "skills.remove(\"fire\");",
        |r, on, a| change_list(r, on, Some(&[r.value(a[0])]), &[]),
    )
    .shapes()
    .own(),
    property(
        events![TagList],
        "list",
        List(&NewTag),
        "The tags, as earlier handlers have left them.",
        "tags.list = [\"undead\"];",
        list,
    )
    .writable(Access::Shape, |r, on, a| change_list(r, on, None, r.value(a[0]).items()))
    .own(),
    method(
        events![TagList],
        "add",
        parameters![tag: NewTag],
        Nothing,
        "Adds a tag.",
        "tags.add(\"flying\");",
        |r, on, a| change_list(r, on, Some(&[]), &[r.value(a[0])]),
    )
    .shapes()
    .own(),
    method(
        events![TagList],
        "remove",
        parameters![tag: Id(Kind::Tag)],
        Nothing,
        "Takes a tag away.",
        "tags.remove(\"undead\");",
        |r, on, a| change_list(r, on, Some(&[r.value(a[0])]), &[]),
    )
    .shapes()
    .own(),
    property(
        events![Status],
        "effect",
        Effect,
        "The instance that is asked about; never the asking one.",
        "if status.effect.id == \"poison\" { status.mute(); }",
        |r, on, _| answer(details::<StatusQuery>(r, on).instance),
    )
    .own(),
    method(events![Status], "mute", &[], Nothing, "Its hooks and pulses do not run.", "status.mute();", |r, on, _| {
        edit(r, on, |it: &mut StatusQuery| it.muted = true)
    })
    .shapes()
    .own(),
    method(
        events![Status],
        "freeze",
        &[],
        Nothing,
        "Its timers and its pulse's rhythm stand still.",
        "status.freeze();",
        |r, on, _| edit(r, on, |it: &mut StatusQuery| it.frozen = true),
    )
    .shapes()
    .own(),
    method(events![Status], "suspend", &[], Nothing, "`mute` and `freeze`.", "status.suspend();", |r, on, _| {
        edit(r, on, |it: &mut StatusQuery| (it.muted, it.frozen) = (true, true))
    })
    .shapes()
    .own(),
];
