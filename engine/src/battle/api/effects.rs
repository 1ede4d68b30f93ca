//! The effect container of any holder, and one instance. An instance's params and state are properties too.

use std::sync::Arc;

use super::{
    Access, Answer, Arguments, Atom, MAYBE_EFFECT, MAYBE_NUMBER, MAYBE_UNIT, Member, answer, method, options,
    parameters, property,
};
use crate::{
    battle::{Attempt, Hold, Runner},
    ids::EffectId,
    log::EndReason,
    number,
    rules::{Apply, Clock, Comparison, Kind, Lasts, Selector, TimeSpan},
    types::Type::{self, *},
    value::{Refusal, Value},
};

const HOLDER: &[Type] = &[Holder];
const ON: &[Type] = &[Effect];
const EFFECT_ID: Type = Id(Kind::Effect);
const EFFECTS: Type = List(&Effect);

options! {
    ApplyOptions {
        ticks: Number, turns: Number, source_turns: Number, rounds: Number, seconds: Number,
        until_removed: Bool, as_long_as: Map, params: Map, stacks: Number, chance: Number, source: MAYBE_UNIT,
    }
}

fn listed(runner: &mut Runner, holder: Atom, selector: Selector) -> Answer {
    let ids = runner.state.select(runner.rules, holder.holder(), selector).map(|slot| runner.state.instance_id(slot));
    answer(runner.scratch.scripts.answers.handles(ids))
}

/// A tag that the rules have never heard of is on nothing.
fn tagged(tag: Atom) -> Selector {
    Selector::Tag(tag.as_word().unwrap_or(crate::ids::Word(u32::MAX)))
}

fn cure(runner: &mut Runner, holder: Atom, selector: Selector) -> Answer {
    answer(runner.cure_all(holder.holder(), selector, runner.scratch.running.source))
}

fn lasts(runner: &Runner, effect: EffectId, options: &ApplyOptions) -> Result<Lasts, Refusal> {
    let mut asked = Clock::ALL
        .iter()
        .zip([options.ticks, options.turns, options.source_turns, options.rounds, options.seconds])
        .filter_map(|(&clock, amount)| Some(Lasts::For(TimeSpan { clock, amount: amount.as_number()? })));
    let mut asked = asked.by_ref().chain(options.until_removed.is_true().then_some(Lasts::UntilRemoved));
    let lasts = match (asked.next(), options.as_long_as.given()) {
        (first, None) if asked.next().is_none() => first.unwrap_or_default(),
        (None, Some(comparison)) => {
            let spec = serde_json::from_value(runner.to_json(&runner.value(comparison)))
                .map_err(|error| format!("as_long_as: {error}"))?;
            Lasts::While(Comparison::new(&runner.rules.words, spec)?)
        }
        _ => return Err("give one duration or condition; apply the effect twice to hold it by two".into()),
    };
    let span = if let Lasts::For(span) = lasts {
        Some(span)
    } else {
        runner.rules.effects[effect].duration.filter(|_| matches!(lasts, Lasts::AsDeclared))
    };
    span.and_then(|span| runner.rules.scheduler.idle_clock(span.clock)).map_or(Ok(lasts), |message| Err(message.into()))
}

fn apply(runner: &mut Runner, holder: Atom, arguments: &Arguments) -> Answer {
    let (effect, options): (EffectId, _) = (runner.named(arguments[0])?, &ApplyOptions::of(&arguments[1..]));
    let (declared, mut params) = (&runner.rules.effects[effect].params, None);
    for (name, value) in runner.value(options.params).entries() {
        let values = params.get_or_insert_default();
        declared.set(&runner.rules.words, values, name, runner.keep(value.clone())?)?;
    }
    let stacks = options.stacks.as_number().map_or(1, whole_stacks);
    let apply = Apply { effect, lasts: lasts(runner, effect, options)?, params: params.map(Arc::new), stacks };
    let attempt = Attempt::on(holder.holder(), options.source.as_unit().or(runner.scratch.running.source));
    answer(runner.apply(&apply, &Attempt { chance: options.chance.as_number().unwrap_or(100.0), ..attempt }))
}

fn copy_to(runner: &mut Runner, effect: Atom, arguments: &Arguments) -> Answer {
    let (original, lasts) = (&runner.state.instances[effect.slot()], runner.time_left(effect.slot()).map(Lasts::For));
    let (effect, params, stacks) = (original.effect, original.params.clone(), original.stacks);
    let attempt = Attempt::on(arguments[0].holder(), runner.scratch.running.source);
    answer(runner.apply(&Apply { effect, lasts: lasts.unwrap_or_default(), params, stacks }, &attempt))
}

pub(super) fn whole_stacks(stacks: f64) -> u32 {
    number::floor(stacks).clamp(0, u32::MAX.into()) as u32
}

/// An instance can end itself whatever holds it; to anything else, removal is a cure.
fn remove(runner: &mut Runner, effect: Atom) -> bool {
    let (running, slot) = (runner.scratch.running, effect.slot());
    if running.instance.is_none_or(|own| own.slot != slot) {
        return runner.cure(slot, running.source);
    }
    let live = runner.state.instances[slot].live;
    runner.end(slot, EndReason::Removed, running.source);
    live
}

fn conditions(runner: &mut Runner, effect: Atom, _: &Arguments) -> Answer {
    let describe = |hold: &Hold| {
        let left = runner.timer_left(effect.slot(), hold).map(|span| span.amount);
        Value::map([("kind".to_owned(), runner.rules.words.value(hold.kind())), ("time_left".to_owned(), left.into())])
    };
    runner.answer_value(Value::list(
        runner.state.instances[effect.slot()].conditions.iter().map(|condition| describe(&condition.hold)),
    ))
}

pub static MEMBERS: &[Member] = &[
    method(
        HOLDER,
        "apply",
        parameters![effect: EFFECT_ID, options: Options(ApplyOptions::LIST)],
        MAYBE_EFFECT,
        "Applies an effect, and returns the instance if it landed. With no duration it lasts as its script \
         declares. Its source is this effect's source.",
        "unit.apply(\"poison\", #{ turns: 2, params: #{ percent: 5 } });",
        apply,
    )
    .optional(1)
    .verb(),
    method(
        HOLDER,
        "remove",
        parameters![effect: EFFECT_ID],
        Number,
        "Cures an effect, and returns how many instances ended. What an item or the unit's own definition holds \
         stays.",
        "unit.remove(\"poison\");",
        |r, on, a| cure(r, on, Selector::Effect(r.named(a[0])?)),
    )
    .verb(),
    method(
        HOLDER,
        "remove_tagged",
        parameters![tag: Id(Kind::Tag)],
        Number,
        "Cures every effect with a tag.",
        "unit.remove_tagged(\"debuff\");",
        |r, on, a| cure(r, on, tagged(a[0])),
    )
    .verb(),
    method(HOLDER, "remove_all", &[], Number, "Cures every effect.", "unit.remove_all();", |r, on, _| {
        cure(r, on, Selector::All)
    })
    .verb(),
    method(
        HOLDER,
        "has",
        parameters![effect: EFFECT_ID],
        Bool,
        "Whether it holds an effect.",
        "if unit.has(\"poison\") { unit.damage(5); }",
        |r, on, a| answer(r.state.select(r.rules, on.holder(), Selector::Effect(r.named(a[0])?)).next().is_some()),
    )
    .own(),
    method(
        HOLDER,
        "effect",
        parameters![effect: EFFECT_ID],
        MAYBE_EFFECT,
        "Its oldest instance of an effect.",
        "unit.effect(\"poison\")?.remove();",
        |r, on, a| {
            answer(
                r.state
                    .select(r.rules, on.holder(), Selector::Effect(r.named(a[0])?))
                    .next()
                    .map(|slot| r.state.instance_id(slot)),
            )
        },
    )
    .own(),
    property(
        HOLDER,
        "effects",
        EFFECTS,
        "Every instance that it holds, oldest first.",
        "unit.damage(5 * unit.effects.len());",
        |r, on, _| listed(r, on, Selector::All),
    )
    .own(),
    method(
        HOLDER,
        "effects_of",
        parameters![effect: EFFECT_ID],
        EFFECTS,
        "Its instances of one effect, oldest first.",
        "for layer in unit.effects_of(\"poison\") { layer.remove(); }",
        |r, on, a| listed(r, on, Selector::Effect(r.named(a[0])?)),
    )
    .own(),
    method(
        HOLDER,
        "effects_tagged",
        parameters![tag: Id(Kind::Tag)],
        EFFECTS,
        "Its instances with a tag, oldest first.",
        "for debuff in unit.effects_tagged(\"debuff\") { debuff.pulse(); }",
        |r, on, a| listed(r, on, tagged(a[0])),
    )
    .own(),
    property(ON, "id", EFFECT_ID, "The effect's id.", "unit.apply(this.id);", |r, on, _| {
        answer(r.rules.effects[r.state.instances[on.slot()].effect].id)
    })
    .own(),
    property(ON, "holder", Holder, "What holds it.", "this.holder.remove_all();", |r, on, _| {
        answer(r.state.instances[on.slot()].holder)
    })
    .own(),
    property(
        ON,
        "source",
        MAYBE_UNIT,
        "The unit that last applied it, fallen or not. A passive's or item's source is its holder.",
        "this.source?.heal(5);",
        |r, on, _| answer(r.state.instances[on.slot()].source),
    )
    .own(),
    property(
        ON,
        "active",
        Bool,
        "Whether it has not ended and its hooks run.",
        "if this.active { unit.heal(5); }",
        |r, on, _| answer(r.state.instances[on.slot()].listens()),
    )
    .own(),
    property(
        ON,
        "stacks",
        Number,
        "Its stacks, 1 unless more were applied. Setting 0 removes it.",
        "this.stacks -= 1;",
        |r, on, _| answer(r.state.instances[on.slot()].stacks),
    )
    .writable(Access::Verb, |r, on, a| {
        match whole_stacks(a[0].number()) {
            0 => _ = remove(r, on),
            stacks => r.set_stacks(on.slot(), stacks),
        }
        answer(())
    })
    .own(),
    property(
        ON,
        "time_left",
        MAYBE_NUMBER,
        "What is left of its longest timer, on that timer's clock; `()` if anything but timers holds it. Setting \
         it sets every timer.",
        "this.time_left += 1;",
        |r, on, _| answer(r.time_left(on.slot()).map(|left| r.read_timer(left))),
    )
    .writable(Access::Verb, |r, on, a| {
        match r.state.instances[on.slot()].live && !r.set_time_left(on.slot(), a[0].number()) {
            true => Err("this effect has no timer to set".into()),
            false => answer(()),
        }
    })
    .own(),
    property(
        ON,
        "conditions",
        List(&Fields(parameters![kind: OneOf(&Hold::KINDS), time_left: MAYBE_NUMBER])),
        "What holds it, oldest first: maps of `kind` (a clock's name, \"until_removed\", \"comparison\", \
         \"test\", \"item\" or \"passive\") and `time_left`.",
        "if this.conditions.len() > 1 { unit.damage(5); }",
        conditions,
    ),
    property(
        ON,
        "tags",
        List(&Id(Kind::Tag)),
        "Its tags.",
        "for tag in this.tags { unit.remove_tagged(tag); }",
        |r, on, _| {
            r.answer_value(Value::list(r.rules.effects[r.state.instances[on.slot()].effect].tags.iter().copied()))
        },
    )
    .own(),
    method(
        ON,
        "has_tag",
        parameters![tag: Id(Kind::Tag)],
        Bool,
        "Whether it has this tag.",
        "if this.has_tag(\"debuff\") { unit.damage(1); }",
        |r, on, a| {
            answer(
                a[0].as_word()
                    .is_some_and(|tag| r.rules.effects[r.state.instances[on.slot()].effect].tags.contains(&tag)),
            )
        },
    )
    .own(),
    property(
        ON,
        "state",
        Either(&[StateName, Nothing]),
        "The current state of its state machine.",
        "cue(\"pose\", this.state);",
        |r, on, _| answer(r.machine_state(on.slot()).map(|state| state.id)),
    )
    .own(),
    method(
        ON,
        "go_to",
        parameters![state: StateName],
        Nothing,
        "Changes its machine's state now, without waiting for the next step.",
        "this.go_to(\"idle\");",
        |r, on, a| r.go_to(on.slot(), &r.value(a[0])).map(Atom::from),
    )
    .verb(),
    method(
        ON,
        "remove",
        &[],
        Bool,
        "Ends this instance whatever holds it, or cures another. Returns whether it ended.",
        "this.remove();",
        |r, on, _| answer(remove(r, on)),
    )
    .verb(),
    method(
        ON,
        "mute_for",
        parameters![hit: Event(crate::hook::EventKind::Hit)],
        Nothing,
        "Its hooks do not run for the rest of a hit, as when a blow pierces a guard.",
        "for guard in hit.target.effects_tagged(\"buff\") { guard.mute_for(hit); }",
        |r, on, a| {
            r.ignore_for(on.slot(), a[0].frame());
            answer(())
        },
    )
    .verb()
    .yields(),
    method(
        ON,
        "pulse",
        parameters![scale: Number],
        Nothing,
        "Runs its `on_pulse` now, at a scale of 1 unless given. Its own rhythm is not disturbed.",
        "this.pulse(0.5);",
        |r, on, a| {
            r.pulse(on.slot(), a[0].as_number().unwrap_or(1.0), None);
            answer(())
        },
    )
    .optional(1)
    .verb(),
    method(
        ON,
        "copy_to",
        parameters![to: Holder],
        MAYBE_EFFECT,
        "Applies the same effect to a holder, with this instance's params, stacks and time left, but not its \
         state. Returns the instance if it landed.",
        "for ally in unit.allies { this.copy_to(ally); }",
        copy_to,
    )
    .verb(),
    method(
        ON,
        "transfer",
        parameters![to: Holder],
        Bool,
        "Moves it to another holder with its stacks, state and timers, in place of an instance already there. \
         Returns whether it moved; what an item or the unit's own definition holds cannot.",
        "this.transfer(battle);",
        |r, on, a| answer(r.transfer(on.slot(), a[0].holder(), r.scratch.running.source)),
    )
    .verb(),
];
