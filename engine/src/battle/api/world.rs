//! The battle, its teams and positions, and the free functions.

use super::{Access, Answer, Arguments, Atom, MAYBE_UNIT, Member, UNITS, answer, method, parameters, property};
use crate::{
    battle::{Life, Runner, Verdict, Why},
    log::Happening,
    number,
    rules::{self, Kind},
    types::Type::{self, *},
    value::Value,
};

const BATTLE: &[Type] = &[Field];
const TEAM: &[Type] = &[Team];
const POSITION: &[Type] = &[Position];
const FREE: &[Type] = &[];
fn text<'a>(runner: &Runner<'a>, value: &'a Value) -> &'a str {
    runner.rules.words.as_text(value).unwrap_or_default()
}

fn rolled(runner: &mut Runner, name: &Value, result: Value, why: Why) -> Answer {
    runner.report_with(why, |runner| Happening::Rolled {
        name: text(runner, name).to_owned(),
        result: runner.to_json(&result),
    });
    runner.answer_value(result)
}

fn cue(runner: &mut Runner, holder: Option<Atom>, arguments: &Arguments) -> Answer {
    runner.report(|runner| {
        let holder = holder.map(|holder| runner.holder_key(holder.holder()));
        let (name, data) = (runner.value(arguments[0]), runner.value(arguments[1]));
        Happening::Cue { name: text(runner, &name).to_owned(), holder, data: runner.to_json(&data) }
    });
    answer(())
}

/// The first unit for which `sign` times a stat or pool is least.
fn extreme(runner: &mut Runner, arguments: &Arguments, sign: f64) -> Answer {
    let quantity = rules::Quantity::named(&runner.rules.words, text(runner, &runner.value(arguments[1])))?;
    let units = runner.value(arguments[0]);
    let scored =
        units.items().iter().filter_map(Value::as_unit).map(|unit| (sign * runner.quantity(unit, quantity), unit));
    answer(scored.min_by(|a, b| number::compare(a.0, b.0)).map(|(_, unit)| unit))
}

pub static MEMBERS: &[Member] = &[
    property(
        BATTLE,
        "tick",
        Number,
        "Ticks since the start: seconds under the gauge, finished rounds under rounds. A gauge's gain reads it \
         in whole seconds.",
        "if battle.tick > 100 { end_battle(); }",
        |r, _, _| answer(r.read_clock()),
    )
    .own(),
    property(
        BATTLE,
        "round",
        Number,
        "The current round, from 1; 0 under the other schedulers.",
        "unit.damage(battle.round);",
        |r, _, _| answer(r.state.course.round),
    )
    .wide(),
    property(
        BATTLE,
        "turn",
        Number,
        "Turns begun so far, by everyone.",
        "if battle.turn == 24 { end_battle(); }",
        |r, _, _| answer(r.state.course.turns),
    )
    .wide(),
    property(
        BATTLE,
        "actor",
        MAYBE_UNIT,
        "The unit whose turn it is.",
        "if battle.actor == unit { unit.heal(1); }",
        |r, _, _| answer(r.state.course.turn.map(|turn| turn.unit)),
    )
    .wide(),
    property(
        BATTLE,
        "units",
        UNITS,
        "Every living unit, in roster order.",
        "for other in battle.units { other.damage(1); }",
        |r, _, _| r.answer_handles(r.covered(crate::ids::Holder::Field)),
    )
    .own(),
    property(
        BATTLE,
        "teams",
        List(&Team),
        "Every team.",
        "for team in battle.teams { team.remove_all(); }",
        |r, _, _| r.answer_handles(r.state.team_ids()),
    )
    .own(),
    property(TEAM, "id", Text, "Its id in the encounter.", "cue(\"banner\", unit.team.id);", |r, on, _| {
        answer(r.state.teams[on.team()].id)
    })
    .own(),
    property(TEAM, "units", UNITS, "Its living units, front rank first.", "unit.team.units[0].heal(5);", |r, on, _| {
        let mut units = r.state.teams[on.team()].living.to_list();
        units.sort_by_key(|&unit| r.state.units[unit].rank);
        r.answer_handles(units)
    })
    .own(),
    property(
        TEAM,
        "free_positions",
        Number,
        "How many more units it has room for. The fallen keep their positions.",
        "for _free in 0..unit.team.free_positions { unit.summon(\"imp\"); }",
        |r, on, _| answer(r.free_ranks(on.team()).count() as i64),
    )
    .own(),
    method(
        TEAM,
        "position",
        parameters![rank: Number],
        Position,
        "The position at a rank.",
        "unit.team.position(1).apply(\"haste\");",
        |r, on, a| match u16::try_from(number::floor(a[0].number()))
            .ok()
            .filter(|rank| (1..=r.rules.team_size).contains(rank))
        {
            Some(rank) => answer(crate::ids::Holder::Position(on.team(), rank)),
            None => Err(format!("a rank is from 1 to {}", r.rules.team_size).into()),
        },
    )
    .own(),
    property(
        POSITION,
        "team",
        Team,
        "The team whose line-up it is in.",
        "unit.position.team.remove_all();",
        |_, on, _| answer(on.team()),
    )
    .own(),
    property(POSITION, "rank", Number, "Its rank; 1 is the front.", "unit.damage(unit.position.rank);", |_, on, _| {
        answer(on.rank())
    })
    .own(),
    property(
        POSITION,
        "unit",
        MAYBE_UNIT,
        "Whoever stands or lies there.",
        "unit.team.position(1).unit?.heal(5);",
        |r, on, _| answer(r.state.occupant(on.holder()).filter(|&unit| r.state.units[unit].life != Life::Gone)),
    )
    .own(),
    method(
        &[Holder],
        "cue",
        parameters![name: Text, data: Any],
        Nothing,
        "Sends the host a presentation event about this holder. It changes nothing.",
        "unit.cue(\"flash\");",
        |r, on, a| cue(r, Some(on), a),
    )
    .optional(1)
    .verb(),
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
        "lowest",
        parameters![units: UNITS, stat: Quantity],
        MAYBE_UNIT,
        "The first unit with the least of a stat or pool.",
        "lowest(unit.allies, \"hp\")?.heal(10);",
        |r, _, a| extreme(r, a, 1.0),
    )
    .own(),
    method(
        FREE,
        "highest",
        parameters![units: UNITS, stat: Quantity],
        MAYBE_UNIT,
        "The first unit with the most of a stat or pool.",
        "highest(unit.foes, \"atk\")?.apply(\"slow\");",
        |r, _, a| extreme(r, a, -1.0),
    )
    .own(),
    method(
        FREE,
        "skill_has_tag",
        parameters![skill: Id(Kind::Skill), tag: Id(Kind::Tag)],
        Bool,
        "Whether a skill has a tag.",
        "for skill in unit.skills { if skill_has_tag(skill, \"spell\") { unit.use_skill(skill); } }",
        |r, _, a| {
            answer(r.rules.skills[r.named::<crate::ids::SkillId>(a[0])?].tags.iter().any(|&tag| a[1] == tag.into()))
        },
    )
    .own(),
    method(
        FREE,
        "cue",
        parameters![name: Text, data: Any],
        Nothing,
        "Sends the host a presentation event. It changes nothing.",
        "cue(\"shake\", #{ strength: 2 });",
        |r, _, a| cue(r, None, a),
    )
    .optional(1)
    .verb(),
    method(
        FREE,
        "end_battle",
        parameters![winner: Team],
        Nothing,
        "Ends the battle once the current action has, with this winner or as a draw.",
        "end_battle(unit.team);",
        |r, _, a| {
            r.scratch.ending = Some(a[0].as_team().map_or(Verdict::Draw, Verdict::Victory));
            answer(())
        },
    )
    .optional(1)
    .verb(),
];
