//! The events of queries: a stat, a skill on the menu, a list, and whether an instance runs.

use super::{
    Access, Answer, Arguments, Atom, Member, SetWhen, UNITS, answer,
    events::{details, edit, events},
    method, parameters, property,
};
use crate::{
    battle::{
        Play,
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
]);

pub(super) fn targets(play: &mut Play, event: Atom, _: &Arguments) -> Answer {
    let units = play.work.frames[event.frame()].list.iter().filter_map(Value::as_unit);
    answer(play.work.scripts.answers.handles(units))
}

fn list(play: &mut Play, event: Atom, _: &Arguments) -> Answer {
    play.answer_value(Value::list(play.work.frames[event.frame()].list.clone()))
}

/// Takes `removed` out of the event's list, or with `None` everything, and adds what is missing of `added`.
fn change_list(play: &mut Play, event: Atom, removed: Option<&[Value]>, added: &[Value]) -> Answer {
    if play[event.frame()].kind() == E::SkillList {
        added.iter().try_for_each(|skill| play.rules.words.resolve::<SkillId>(skill).map(drop))?;
    }
    let list = &mut play.work.frames[event.frame()].list;
    list.retain(|item| removed.is_some_and(|removed| !removed.contains(item)));
    for item in added {
        if !list.contains(item) {
            list.push(item.clone());
        }
    }
    answer(())
}

fn set_scope(play: &mut Play, offer: Atom, arguments: &Arguments) -> Answer {
    let scope: Scope =
        serde_json::from_value(play.to_json(&play.value(arguments[0]))).map_err(|error| error.to_string())?;
    let event = play[offer.frame()];
    let targets = play.reachable(event.source.unwrap_or_default(), event.skill.unwrap_or_default(), scope);
    play[offer.frame()].edit::<OfferQuery>().scope = scope;
    change_list(play, offer, None, Value::list(targets).items())
}

pub static MEMBERS: &[Member] = &[
    property(
        events![Stat],
        "name",
        Either(&[Id(Kind::Stat), Nothing]),
        "The stat's id; `()` for a resistance.",
        "if stat.name == \"atk\" { stat.add(5); }",
        |p, on, _| {
            answer(
                Some(&p.rules.stats[details::<StatQuery>(p, on).stat])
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
        |p, on, _| answer(p.stat_answer(details::<StatQuery>(p, on).stat, details::<StatQuery>(p, on).base)),
    )
    .general()
    .own(),
    property(
        events![Stat],
        "element",
        Either(&[Id(Kind::Element), Nothing]),
        "In `modify_resistance`: the element.",
        "if stat.element == \"fire\" { stat.set(0); }",
        |p, on, _| match p.rules.stats[details::<StatQuery>(p, on).stat].kind {
            StatKind::Resistance(element) => answer(p.rules.elements[element].id),
            _ => answer(()),
        },
    )
    .set_when(SetWhen::In(&[Hook::ModifyResistance]))
    .own(),
    property(events![Offer], "id", SKILL, "The skill's id.", "if skill.id == \"fire\" { skill.bar(); }", |p, on, _| {
        answer(p[on.frame()].skill.map(|skill| p.rules.skills[skill].id))
    })
    .own(),
    method(
        events![Offer],
        "bar",
        parameters![reason: Text],
        Nothing,
        "Makes it unusable. The menu names this effect, and the reason if one is given.",
        "skill.bar(\"too tired\");",
        |p, on, a| {
            let by = Some(p.work.origin);
            p.work.frames[on.frame()].remark = p.value(a[0]);
            (p[on.frame()].cancelled_by, p[on.frame()].halted) = (by, true);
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
        |p, on, a| {
            let pool: PoolId = p.named(a[0])?;
            answer(p.work.frames[on.frame()].costs.iter().find(|(paid, _)| *paid == pool).map_or(0, |(_, cost)| *cost))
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
        |p, on, a| {
            let (pool, cost) = (p.named(a[0])?, number::floor(a[1].number()));
            let costs = &mut p.work.frames[on.frame()].costs;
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
    .writable(Access::Shape, |p, on, a| change_list(p, on, None, p.value(a[0]).items()))
    .own(),
    property(
        events![Offer],
        "scope",
        SCOPES,
        "Its scope. Setting it lists its targets afresh.",
        "if skill.scope == \"one_foe\" { skill.scope = \"all_foes\"; }",
        |p, on, _| p.answer_value(p.rules.words.literal(&serde_json::json!(details::<OfferQuery>(p, on).scope))),
    )
    .writable(Access::Shape, set_scope)
    .own(),
    property(
        events![Offer],
        "priority",
        Number,
        "Its priority, where commands are chosen at the round's start.",
        "skill.priority += 1;",
        |p, on, _| answer(details::<OfferQuery>(p, on).priority),
    )
    .writable(Access::Shape, |p, on, a| edit(p, on, |it: &mut OfferQuery| it.priority = number::floor(a[0].number())))
    .own(),
    property(
        events![SkillList],
        "list",
        List(&SKILL),
        "The skills, as earlier handlers have left them.",
        "skills.list = [\"attack\"];",
        list,
    )
    .writable(Access::Shape, |p, on, a| change_list(p, on, None, p.value(a[0]).items()))
    .own(),
    method(
        events![SkillList],
        "add",
        parameters![skill: SKILL],
        Nothing,
        "Adds a skill.",
        "skills.add(\"fire\");",
        |p, on, a| change_list(p, on, Some(&[]), &[p.value(a[0])]),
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
        |p, on, a| change_list(p, on, Some(&[p.value(a[0])]), &[]),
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
    .writable(Access::Shape, |p, on, a| change_list(p, on, None, p.value(a[0]).items()))
    .own(),
    method(
        events![TagList],
        "add",
        parameters![tag: NewTag],
        Nothing,
        "Adds a tag.",
        "tags.add(\"flying\");",
        |p, on, a| change_list(p, on, Some(&[]), &[p.value(a[0])]),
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
        |p, on, a| change_list(p, on, Some(&[p.value(a[0])]), &[]),
    )
    .shapes()
    .own(),
    property(
        events![Status],
        "effect",
        Effect,
        "The instance that is asked about; never the asking one.",
        "if status.effect.id == \"poison\" { status.mute(); }",
        |p, on, _| answer(details::<StatusQuery>(p, on).instance),
    )
    .own(),
    method(events![Status], "mute", &[], Nothing, "Its hooks and pulses do not run.", "status.mute();", |p, on, _| {
        edit(p, on, |it: &mut StatusQuery| it.muted = true)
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
        |p, on, _| edit(p, on, |it: &mut StatusQuery| it.frozen = true),
    )
    .shapes()
    .own(),
    method(events![Status], "suspend", &[], Nothing, "`mute` and `freeze`.", "status.suspend();", |p, on, _| {
        edit(p, on, |it: &mut StatusQuery| (it.muted, it.frozen) = (true, true))
    })
    .shapes()
    .own(),
];
