//! The fields of events, and the ways to rewrite one.

use super::{
    Access, Answer, MAYBE_EFFECT, MAYBE_NUMBER, MAYBE_UNIT, Member, UNITS, answer, effects::whole_stacks, method,
    parameters, property,
};
use crate::{
    battle::{Control, Notice, Origin, Play, Turn, Why},
    hook::EventKind as E,
    ids::SkillId,
    limits,
    log::EndReason,
    rules::Kind,
    script::Type::{self, *},
    value::Value,
};

macro_rules! events {
    ($($kind:ident),*) => { &[$(Event(E::$kind)),*] };
}
pub(super) use events;

const SKILL: Type = Id(Kind::Skill);
const MAYBE_ELEMENT: Type = Either(&[Id(Kind::Element), Nothing]);

/// An event's fields; a kept action has those that it kept.
#[inline]
fn notice(play: &Play, event: &Value) -> Notice {
    match *event {
        Value::Action { user, skill, target } => {
            Notice { source: Some(user), skill: Some(skill), target, ..Default::default() }
        }
        _ => play[event.frame()],
    }
}

fn source(play: &mut Play, event: &Value, _: &[Value]) -> Answer {
    answer(notice(play, event).source)
}

fn target(play: &mut Play, event: &Value, _: &[Value]) -> Answer {
    answer(notice(play, event).target)
}

fn skill(play: &mut Play, event: &Value, _: &[Value]) -> Answer {
    answer(notice(play, event).skill.map(|skill| play.rules.skills[skill].id))
}

pub(super) fn amount(play: &mut Play, event: &Value, _: &[Value]) -> Answer {
    answer(play[event.frame()].amount)
}

fn before(play: &mut Play, event: &Value, _: &[Value]) -> Answer {
    answer(play[event.frame()].before)
}

fn rate(play: &mut Play, event: &Value, _: &[Value]) -> Answer {
    answer(play[event.frame()].rate)
}

pub(super) fn element(play: &mut Play, event: &Value, _: &[Value]) -> Answer {
    answer(play[event.frame()].element.map(|element| play.rules.elements[element].id))
}

/// Rewrites a field of the event.
pub(super) fn edit(play: &mut Play, event: &Value, change: impl FnOnce(&mut Notice)) -> Answer {
    change(&mut play[event.frame()]);
    answer(())
}

fn turn(play: &Play) -> Turn {
    play.state.turn.unwrap_or_default()
}

pub static MEMBERS: &[Member] = &[
    property(events![Turn, TurnCheck, Decision, Action, Hit, Damage, Healing, Change, Application, Removal, Pulse, Fall, Revival, Move, Arrival, Stat, EffectRate, Offer, SkillList, TagList, Status, Step],
        "unit", MAYBE_UNIT, "Whose event it is: the holder, or in an `ally`, `foe` or `any` hook the other unit.", "turn.unit.heal(1);",
        |p, on, _| answer(p[on.frame()].unit)),
    property(events![Damage, Healing, Change, Application, Removal, Pulse, Fall, Revival, Move, Arrival, Stat, EffectRate], "source", MAYBE_UNIT,
        "The unit that gets the credit. For a stat, the attacker of the hit that it is read for.", "damage.source?.damage(1);", source).fleeting(),
    property(&[Event(E::Hit), Event(E::Action), KeptAction, Event(E::Turn), Event(E::TurnCheck), Event(E::Decision), Event(E::Offer)], "source", Unit,
        "The unit that acts.", "hit.source.damage(1);", source),
    property(&[Event(E::Damage), Event(E::Healing), Event(E::Change), Event(E::Application), Event(E::Removal), Event(E::Pulse), Event(E::Fall), Event(E::Revival),
        Event(E::Move), Event(E::Arrival), Event(E::Turn), Event(E::TurnCheck), Event(E::Stat), Event(E::EffectRate), KeptAction],
        "target", MAYBE_UNIT, "The unit that it happens to.", "damage.target.cue(\"flinch\");", target),
    property(events![Damage, Action, Hit, Healing, Change, Application, Removal, Pulse, Fall, Revival, Move, Arrival, Turn], "cause",
        Either(&[SKILL, Id(Kind::Effect), Id(Kind::Item), OneOf(&["rules", "host"])]),
        "The id of the skill, effect or item that made it happen; otherwise \"rules\" or \"host\".", "if damage.cause == \"poison\" { damage.mult(2); }",
        |p, on, _| answer(match p[on.frame()].origin {
            Origin::Skill(skill) => p.rules.skills[skill].id.into(),
            Origin::Effect(effect) => p.rules.effects[effect].id.into(),
            Origin::Item(item) => p.rules.items[item].id.into(),
            origin => p.rules.words.value(if origin == Origin::Host { "host" } else { "rules" }),
        })).fleeting(),
    property(events![Damage, Action, Hit, Healing, Change, Application, Removal, Fall, Stat, EffectRate, Offer], "tags", List(&Id(Kind::Tag)),
        "The tags of its skill or effect, and those given to the verb.", "if \"spell\" in damage.tags { damage.mult(0.5); }",
        |p, on, _| answer(Value::list(p.tags_of(on.frame())))).fleeting(),
    method(events![Damage, Action, Hit, Healing, Change, Application, Removal, Fall, Stat, EffectRate, Offer], "has_tag", parameters![tag: Id(Kind::Tag)], Bool,
        "Whether `tags` has this tag.", "if damage.has_tag(\"physical\") { damage.mult(0.5); }",
        |p, on, a| answer(p.tags_of(on.frame()).any(|tag| tag == a[0]))).fleeting(),
    property(&[Event(E::Damage), Event(E::Hit), Event(E::Healing), Event(E::Change), Event(E::Application), Event(E::Fall), Event(E::Stat), Event(E::EffectRate), KeptAction],
        "skill", Either(&[SKILL, Nothing]), "The skill whose hit it is part of.", "if damage.skill == \"fire\" { damage.add(5); }", skill).fleeting(),
    property(events![Damage, Healing, Change, Application, Fall, Stat, EffectRate], "hit", Either(&[Event(E::Hit), Nothing]),
        "The hit that it is part of, or that a stat is read for. What a script's verb does is no part of a hit.", "if damage.hit != () { damage.mult(0.75); }",
        |p, on, _| answer(p[on.frame()].hit.map(|hit| Value::Event(E::Hit, hit)))).fleeting(),
    property(events![Action, Hit, Damage, Healing], "reaction", Bool, "Whether it comes from a script's `use_skill` or `strike`.", "if action.reaction { action.cancel(); }",
        |p, on, _| answer(p[on.frame()].reaction)),
    property(events![Hit, Action], "single", Bool, "Whether the skill strikes one unit at a time, not an area.", "if hit.single { hit.accuracy -= 10; }",
        |p, on, _| answer(!p[on.frame()].scope.is_area())),
    method(events![Damage, Action, Hit, Healing, Change, Application, Removal, Fall, Revival, Move, Ending], "cancel", &[], Nothing,
        "Stops it. Later handlers do not hear it, and no `did` hook follows.", "damage.cancel();",
        |p, on, _| { p.cancel(on.frame()); answer(()) }).only(Access::Cancel),

    property(events![Ending], "winner", Either(&[Team, Nothing]), "The winning team, or `()` for none.", "ending.winner = unit.team;", |p, on, _| answer(p[on.frame()].winner))
        .writable(Access::Shape, |p, on, a| edit(p, on, |ending| ending.winner = if let Value::Team(team) = a[0] { Some(team) } else { None })),

    property(events![TurnCheck], "ready", Bool, "Whether the unit gets the turn unless it is denied.", "if !check.ready && unit.hp < 10 { check.grant(); }",
        |p, on, _| answer(p[on.frame()].granted)),
    method(events![TurnCheck], "deny", &[], Nothing, "There is no turn: nothing fires and nothing is paid. It beats any grant.", "check.deny();",
        |p, on, _| { p.cancel(on.frame()); answer(()) }).shapes(),
    method(events![TurnCheck], "grant", &[], Nothing, "Gives a unit that is not ready an ordinary turn, paid for as usual.", "if unit.ctr >= 800 { check.grant(); }",
        |p, on, _| edit(p, on, |check| check.granted = true)).shapes(),

    property(events![Turn], "extra", Bool, "Whether it came from `grant_turn`.", "if turn.extra { unit.heal(5); }", |p, on, _| answer(p[on.frame()].extra_turn)),
    property(events![Turn], "acted", Bool, "Whether the unit has used a skill as this turn's action.", "if !turn.acted { unit.heal(5); }", |p, _, _| answer(turn(p).acted)),
    property(events![Turn], "moved", Bool, "Whether the unit has moved, which costs `move_cost`.", "turn.moved = true;", |p, _, _| answer(turn(p).moved))
        .writable(Access::Shape, |p, _, a| { p.state.turn.iter_mut().for_each(|turn| turn.moved = a[0].is_true()); answer(()) }),
    property(events![Turn], "skipped", Bool, "Whether the turn has lost its action.", "if turn.skipped { unit.heal(5); }", |p, _, _| answer(turn(p).skipped)),
    method(events![Turn], "skip", &[], Nothing, "The turn has no action. It still pulses, ages timers and is paid for.", "if chance(\"paralysis\", 25) { turn.skip(); }",
        |p, _, _| { p.skip_turn(super::units::script_why(p, &Value::Int(0))); answer(()) }).shapes(),

    property(events![Decision], "by_host", Bool, "Whether the host will be asked, as things stand.", "if decision.by_host { decision.use_ai(); }",
        |p, on, _| answer(p[on.frame()].control == Control::Host)),
    method(events![Decision], "use_ai", &[], Nothing, "The unit's AI chooses.", "decision.use_ai();",
        |p, on, _| { p.decide(on.frame(), Control::Ai, None, None); answer(()) }).shapes(),
    method(events![Decision], "ask_host", &[], Nothing, "The host chooses, if it controls any team.", "decision.ask_host();",
        |p, on, _| {
            let hosted = p.state.teams.iter().any(|team| team.hosted);
            p.decide(on.frame(), if hosted { Control::Host } else { Control::Ai }, None, None);
            answer(())
        }).shapes(),
    method(events![Decision], "choose", parameters![skill: Either(&[SKILL, Nothing]), target: MAYBE_UNIT], Nothing,
        "The unit uses this skill, known or not, and pays for it. With no target one is drawn. The first script to choose has the last word.", "decision.choose(\"attack\");",
        |p, on, a| {
            let skill = Some(&a[0]).filter(|skill| **skill != Value::Nothing).map(|skill| p.rules.words.resolve(skill)).transpose()?;
            p.decide(on.frame(), Control::Script, skill, a[1].as_unit());
            answer(())
        }).optional(1).shapes(),
    method(events![Decision], "wait", &[], Nothing, "The unit does nothing this turn.", "decision.wait();",
        |p, on, _| { p.decide(on.frame(), Control::Script, None, None); answer(()) }).shapes(),

    property(events![Action], "skill", SKILL, "The skill. Setting it swaps in another, which must be usable.", "action.skill = \"attack\";", skill)
        .writable(Access::Shape, |p, on, a| {
            let skill: SkillId = p.rules.words.resolve(&a[0])?;
            (p[on.frame()].skill, p[on.frame()].count) = (Some(skill), p.rules.skills[skill].hits.into());
            answer(())
        }),
    property(events![Action], "hits", Number, "Its hits on each target.", "action.hits += 1;", |p, on, _| answer(p[on.frame()].count))
        .writable(Access::Shape, |p, on, a| match whole_stacks(a[0].number()) {
            hits if hits <= u32::from(limits::HITS) => edit(p, on, |action| action.count = hits),
            _ => Err(format!("an action can have {} hits", limits::HITS).into()),
        }),
    property(events![Action], "target", MAYBE_UNIT, "The one unit that it is aimed at, if it is. Setting it aims the action at that unit alone, whatever its scope.",
        "action.target = pick(\"stray\", battle.units);", target)
        .writable(Access::Shape, |p, on, a| edit(p, on, |action| action.target = a[0].as_unit().or(action.target))),
    property(events![Action], "targets", UNITS, "The units that it is aimed at; afterwards, those that its hits came to.", "if action.targets.len() > 1 { action.cancel(); }",
        super::queries::list),

    property(events![Hit], "target", Unit, "The unit that is hit. Setting it re-aims the hit at a living unit.", "hit.target = lowest(unit.allies, \"hp\");", target)
        .writable(Access::Shape, |p, on, a| { p.redirect_hit(on.frame(), a[0].unit()); answer(()) }),
    property(events![Hit], "number", Number, "Which of the skill's hits it is, from 1.", "hit.critical_chance = 20 * hit.number;", |p, on, _| answer(p[on.frame()].count)),
    property(events![Hit], "accuracy", Number, "Its chance to land, in percent.", "hit.accuracy *= 0.5;", before)
        .writable(Access::Shape, |p, on, a| edit(p, on, |hit| hit.before = a[0].number())),
    property(events![Hit], "critical_chance", Number, "Its chance to be critical, in percent.", "hit.critical_chance = 100;", rate)
        .writable(Access::Shape, |p, on, a| edit(p, on, |hit| hit.rate = a[0].number())),
    property(events![Hit], "element", MAYBE_ELEMENT, "The element of its damage. Setting it changes the element of all of it.", "hit.element = \"fire\";",
        |p, on, _| {
            let hit = &p[on.frame()];
            answer(hit.element.or_else(|| p.rules.skills[hit.skill?].element()).map(|element| p.rules.elements[element].id))
        })
        .writable(Access::Shape, |p, on, a| {
            p[on.frame()].element = Some(&a[0]).filter(|name| **name != Value::Nothing).map(|name| p.rules.words.resolve(name)).transpose()?;
            answer(())
        }),
    property(events![Hit], "damage", Number, "What its target has really lost to it so far.", "if hit.damage > 20 { cue(\"crunch\"); }", amount),
    property(events![Damage, Hit], "critical", Bool, "Whether it is a critical hit.", "if damage.critical { damage.add(10); }", |p, on, _| answer(p[on.frame()].critical)),
    property(events![Hit, Damage], "redirected", Bool, "Whether it was first meant for another unit.", "if hit.redirected { hit.cancel(); }", |p, on, _| answer(p[on.frame()].redirected)),

    property(events![Damage, Healing, Revival], "amount", Number, "In a will-hook, the amount before modifiers; while absorbing, what is left; in a did-hook, what really happened.",
        "if damage.amount > 50 { damage.min(50); }", amount),
    property(events![Healing], "total", Number, "In a will-hook, the amount with the modifiers attached so far; a handler of low `priority` sees them all.",
        "if healing.total > 50 { healing.cancel(); }", |p, on, _| answer(p.modified(on.frame(), &mut Why(None)).max(0.0))),
    property(events![Damage, Healing], "excess", Number, "In a did-hook, what the pool did not take: overkill, or overhealing.", "unit.gain(\"mp\", damage.excess);",
        |p, on, _| answer(p[on.frame()].excess)),
    property(events![Damage, Healing, Change], "pool", Id(Kind::Pool), "The pool that it changes.", "if damage.pool == \"mp\" { damage.cancel(); }",
        |p, on, _| answer(p.rules.pools[p[on.frame()].pool].id)),
    property(events![Damage, Healing], "element", MAYBE_ELEMENT, "Its element. Healing has one when the element was absorbed.", "if damage.element == \"fire\" { damage.mult(2); }", element),
    property(events![Damage], "resistance", Number, "The element's multiplier, already applied: above 1 is a weakness.", "if damage.resistance > 1 { damage.mult(1.25); }", rate),
    property(events![Damage], "absorbed", Number, "How much has been absorbed or redirected.", "if damage.absorbed > 0 { cue(\"clang\"); }", before),
    method(events![Damage], "absorb", parameters![amount: Number], Number, "Takes up to this much out of the damage, and returns what was taken.", "unit.gain(\"mp\", damage.absorb(10));",
        |p, on, a| answer(p.absorb(on.frame(), a[0].number(), None))).only(Access::Absorb),
    method(events![Damage], "redirect", parameters![to: Unit, amount: Number], Number,
        "Moves up to this much to a living unit, where it can be absorbed but is not modified again. Returns what was moved.", "damage.redirect(highest(unit.allies, \"hp\"), damage.amount / 2);",
        |p, on, a| answer(p.absorb(on.frame(), a[1].number(), a[0].as_unit()))).only(Access::Absorb),

    property(events![Change], "from", Number, "The pool's old value.", "if change.from > 1 { change.max(1); }", before).fleeting(),
    property(events![Change], "to", Number, "Its new value; in a will-hook, before modifiers and bounds.", "if change.to <= 0 { cue(\"gasp\"); }", amount).fleeting(),
    property(events![Change], "delta", Number, "`to` minus `from`. For the counter's gain it is one tick's, or under the gauge one second's.", "if change.delta > 0 { change.mult_delta(2); }",
        |p, on, _| {
            // Subtracting a gauge's fraction leaves noise below its millionths.
            let change = &p[on.frame()];
            answer(crate::number::round((change.amount - change.before) * 1e6) as f64 / 1e6)
        }),

    property(events![Application, Removal, EffectRate], "effect", Id(Kind::Effect), "The effect's id.", "if application.effect == \"stop\" { application.cancel(); }",
        |p, on, _| answer(p[on.frame()].effect.map(|effect| p.rules.effects[effect].id))),
    property(events![Removal, Application], "instance", MAYBE_EFFECT, "The instance; `()` while it has yet to land.", "if removal.instance.stacks > 1 { removal.cancel(); }",
        |p, on, _| answer(p[on.frame()].instance)),
    property(events![Application], "duration", MAYBE_NUMBER, "The duration asked for, on its own clock; `()` if it has none. At 0 the effect does not land.",
        "if application.duration != () { application.duration /= 2; }", |p, on, _| answer(p[on.frame()].duration.map(|span| span.amount)))
        .writable(Access::Shape, |p, on, a| {
            p[on.frame()].duration.as_mut().ok_or("this application has no duration to set")?.amount = a[0].number();
            answer(())
        }),
    property(events![Application], "stacks", Number, "The stacks being applied. At 0 the effect does not land.", "application.stacks += 1;", |p, on, _| answer(p[on.frame()].count))
        .writable(Access::Shape, |p, on, a| edit(p, on, |application| application.count = whole_stacks(a[0].number()))),
    property(events![Application], "time_before", MAYBE_NUMBER, "In `on_reapply`: the time that was left.", "cue(\"renewed\", application.time_before);",
        |p, on, _| answer(Some(p[on.frame()].before).filter(|&time| time >= 0.0))),
    property(events![Application], "stacks_before", Number, "In `on_reapply`: the stacks that there were.", "cue(\"renewed\", application.stacks_before);", rate),
    property(events![Removal], "reason", OneOf(&EndReason::NAMES), "Why it ends. `source` is who did it.", "if removal.reason == \"transferred\" { removal.cancel(); }",
        |p, on, _| answer(p.rules.words.value(p[on.frame()].reason.name()))),
    property(events![Pulse], "scale", Number, "1 for the declared beat; otherwise what the script that fired it asked for.", "unit.heal(10 * pulse.scale);", amount),
    property(events![Move], "from", Number, "The rank that it leaves.", "if shift.from == 1 { shift.cancel(); }", before),
    property(events![Move], "to", Number, "The rank that it goes to.", "shift.to = 1;", amount)
        .writable(Access::Shape, |p, on, a| edit(p, on, |moving| moving.amount = a[0].number())),
    property(events![Step], "elapsed", Number, "The time since this state was entered, on the clock of `EFFECT.pulse`.", "if step.elapsed >= 3 { cue(\"yawn\"); }", amount),
];
