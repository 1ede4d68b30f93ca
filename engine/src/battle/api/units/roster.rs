//! A unit's place in its team: the line-up, the reserve, and summons.

use super::*;
use crate::{
    battle::api::options,
    rules::{Apply, Named, Overrides, Placement},
    value::Refusal,
};

options! {
    SummonOptions {
        name: Text, stats: NumbersBy(Kind::Stat), skills: List(&SKILL), equipment: List(&Id(Kind::Item)),
        effects: List(&Id(Kind::Effect)), reserve: Bool,
    }
}

fn ids<T: Named>(runner: &Runner, list: Atom) -> Result<Option<Vec<T>>, Refusal> {
    list.given()
        .map(|list| runner.value(list).items().iter().map(|name| runner.rules.words.resolve(name)).collect())
        .transpose()
}

fn summon(runner: &mut Runner, summoner: Atom, arguments: &Arguments) -> Answer {
    let (options, words) = (SummonOptions::of(&arguments[1..]), &runner.rules.words);
    let stat = |(name, value): &(String, Value)| {
        let stat = words.require(name)?;
        Ok((stat, runner.fit_base(stat, value.as_number().unwrap_or(0.0))?))
    };
    let own = Overrides {
        name: words.as_text(&runner.value(options.name)).map(str::to_owned),
        stats: runner.value(options.stats).entries().iter().map(stat).collect::<Result<_, Refusal>>()?,
        skills: ids(runner, options.skills)?,
        pools: Vec::new(),
        equipment: ids(runner, options.equipment)?,
        effects: ids(runner, options.effects)?.into_iter().flatten().map(Apply::plain).collect(),
    };
    let own = arguments[1..].iter().any(|option| option.given().is_some()).then(|| own.into());
    let placement = Placement {
        template: runner.named(arguments[0])?,
        own,
        reserve: options.reserve.is_true(),
        ..Default::default()
    };
    answer(runner.summon(summoner.unit(), placement)?)
}

pub static MEMBERS: &[Member] = &[
    property(ON, "reserve", Bool, "Whether it is in reserve, alive or not.", "if !unit.reserve { unit.heal(5); }", |r, on, _| answer(r.state.units[on.unit()].reserve)).own().yields(),
    method(ON, "swap_with", parameters![other: MAYBE_UNIT], Bool,
        "Of two on one team, the one in the line-up goes into reserve, fallen or not, and the living one in reserve takes \
         its position. Returns whether they swapped.",
        "for spare in unit.team.reserves { if unit.swap_with(spare) { break; } }",
        |r, on, a| {
            let (Some(other), source) = (a[0].as_unit(), r.scratch.running.source) else { return answer(false) };
            let (out, successor) = if r.state.units[on.unit()].reserve { (other, on.unit()) } else { (on.unit(), other) };
            answer(r.withdraw(out, Some(successor), source))
        }).verb().yields(),
    method(ON, "withdraw", &[], Bool, "Sends it into reserve, and frees its position. Returns whether it went.", "unit.withdraw();",
        |r, on, _| answer(r.withdraw(on.unit(), None, r.scratch.running.source))).verb().yields(),
    method(ON, "deploy", &[], Bool,
        "Brings it from the reserve into the first free position, and returns whether it came. Under rounds it acts from \
         the next round.",
        "for spare in unit.team.reserves { spare.deploy(); }",
        |r, on, _| answer(r.deploy(on.unit(), r.scratch.running.source))).verb().yields(),
    method(
        ON,
        "summon",
        parameters![kind: Id(Kind::Unit), options: Options(SummonOptions::LIST)],
        MAYBE_UNIT,
        "Brings a new unit into the first free position on its side, if there is one. Under rounds it acts from \
         the next round.",
        "unit.summon(\"imp\", #{ stats: #{ atk: 12 } });",
        summon).optional(1)
    .verb(),
    method(
        ON,
        "dismiss",
        &[],
        Nothing,
        "Takes it out of the battle for good, without a knock-out.",
        "unit.dismiss();",
        |r, on, _| {
            r.dismiss(on.unit(), r.scratch.running.source);
            answer(())
        },
    )
    .verb(),
    method(
        ON,
        "move_to",
        parameters![rank: Number],
        Bool,
        "Moves it to a rank, stopping at the line's ends; those that it passes close the gap. Returns whether it \
         moved.",
        "unit.move_to(1);",
        |r, on, a| answer(r.move_to(on.unit(), a[0].number(), r.scratch.running.source)),
    )
    .verb(),
];
