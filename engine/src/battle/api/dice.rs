//! The functions that roll dice.

use super::{
    Access, Answer, Member, answer, method, parameters,
    world::{FREE, text},
};
use crate::{
    battle::{Runner, Why},
    limits,
    log::Happening,
    number,
    types::Type::*,
    value::Value,
};

fn rolled(runner: &mut Runner, name: &Value, result: Value, why: Why) -> Answer {
    runner.report_with(why, |runner| Happening::Rolled {
        name: text(runner, name).to_owned(),
        result: runner.to_json(&result),
    });
    runner.answer_value(result)
}

pub static MEMBERS: &[Member] = &[
    method(
        FREE,
        "chance",
        parameters![name: Text, percent: Number],
        Bool,
        "Whether a chance in percent comes up. A scenario can force it by its name; otherwise there it does.",
        "if chance(\"stumble\", 25) { unit.damage(5); }",
        |r, _, a| {
            let (name, mut why) = (r.value(a[0]), r.why());
            let result = r.chance(text(r, &name), a[1].number(), true, &mut why);
            rolled(r, &name, result.into(), why)
        },
    )
    .only(Access::Dice),
    method(
        FREE,
        "roll",
        parameters![name: Text, low: Number, high: Number],
        Number,
        "A whole number from `low` to `high`, both included. In a scenario it is the middle one unless forced.",
        "unit.damage(roll(\"d6\", 1, 6));",
        |r, _, a| {
            let name = r.value(a[0]);
            let (low, high) = (number::floor(a[1].number()), number::floor(a[2].number()));
            let result = (low <= high)
                .then(|| r.roll(text(r, &name), low, high))
                .ok_or("`roll` was given a `low` above its `high`")?;
            rolled(r, &name, result.into(), Why(None))
        },
    )
    .only(Access::Dice),
    method(
        FREE,
        "pick",
        parameters![name: Text, choices: List(&Any)],
        Any,
        "One item of a list, evenly, or `()` if it is empty. In a scenario it is the first unless forced.",
        "pick(\"victim\", unit.foes)?.damage(5);",
        |r, _, a| {
            let (name, choices) = (r.value(a[0]), r.value(a[1]));
            let choices @ [_, ..] = choices.items() else { return answer(()) };
            let index = r.pick(text(r, &name), choices.len(), |r, index| r.to_json(&choices[index]));
            rolled(r, &name, choices[index].clone(), Why(None))
        },
    )
    .only(Access::Dice),
    method(
        FREE,
        "dice",
        parameters![name: Text, count: Number, sides: Number],
        Number,
        "The sum of some dice: 2 and 6 for 2d6. In a scenario it is the middle total unless one is forced.",
        "unit.damage(dice(\"sword\", 2, 6));",
        |r, _, a| {
            let (name, count, sides) = (r.value(a[0]), number::floor(a[1].number()), number::floor(a[2].number()));
            if !(0..=limits::DICE).contains(&count) || !(1..=number::LARGEST / limits::DICE).contains(&sides) {
                return Err(format!(
                    "`dice` takes 0 to {} dice, of 1 to {} sides",
                    limits::DICE,
                    number::LARGEST / limits::DICE
                )
                .into());
            }
            r.scratch.steps += count as u64;
            let total = r.throw_dice(text(r, &name), count, sides);
            rolled(r, &name, total.into(), Why(None))
        },
    )
    .only(Access::Dice),
];
