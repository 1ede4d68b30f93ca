//! The battle, its teams and positions, and the free functions.

use super::{Answer, Arguments, Atom, MAYBE_UNIT, Member, UNITS, answer, method, parameters, property};
use crate::{
    battle::{Life, Runner, Units, Verdict},
    ids::{PoolId, SkillId, Word},
    log::Happening,
    number,
    rules::{self, Kind},
    types::Type::{self, *},
    value::Value,
};

const BATTLE: &[Type] = &[Field];
const TEAM: &[Type] = &[Team];
const POSITION: &[Type] = &[Position];
pub(super) const FREE: &[Type] = &[];
pub(super) fn text<'a>(runner: &Runner<'a>, value: &'a Value) -> &'a str {
    runner.rules.words.as_text(value).unwrap_or_default()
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

/// Changes a team's own pool, in the name of its first unit.
fn restock(runner: &mut Runner, team: Atom, arguments: &Arguments, sign: i64) -> Answer {
    let pool: PoolId = runner.named(arguments[0])?;
    if !pool.is_teams() {
        return Err(format!("`{}` is each unit's own pool", runner.pool_key(pool)).into());
    }
    let members = runner
        .state
        .unit_ids()
        .filter(|&unit| runner.state.units[unit].team == team.team() && runner.state.units[unit].life != Life::Gone);
    let Some(unit) = members.min_by_key(|&unit| !runner.state.alive(unit)) else { return answer(0_i64) };
    let why = super::units::verbs::script_why(runner, arguments[1]);
    answer(runner.adjust(unit, pool, arguments[1].number(), sign, runner.scratch.running.source, why))
}

fn end_battle(runner: &mut Runner, winner: Atom, name: Option<Word>) -> Answer {
    runner.scratch.ending = Some((winner.as_team().map_or(Verdict::Draw, Verdict::Victory), name));
    answer(())
}

/// A skill's param, or nothing.
pub(super) fn skill_param(runner: &mut Runner, skill: Option<SkillId>, name: Atom) -> Answer {
    let value = skill.zip(name.as_word()).and_then(|(skill, name)| runner.rules.skills[skill].params.default_of(name));
    runner.answer_value(value.cloned().unwrap_or_default())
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
        "option",
        Any,
        "The option of the action under way, or `()`. A skill's formulas have it as `option`.",
        "if battle.option == \"fire\" { cue(\"glow\"); }",
        |r, _, _| r.answer_value(r.scratch.option.clone()),
    ),
    property(
        BATTLE,
        "ending",
        Either(&[Id(Kind::Outcome), Nothing]),
        "The name that `end_battle_as` gave the battle's end, once it is over.",
        "if battle.ending == \"fled\" { cue(\"run\"); }",
        |r, _, _| answer(r.state.course.ending),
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
        let mut units = Units::from_slice(&r.state.teams[on.team()].living);
        units.sort_by_key(|&unit| r.state.units[unit].rank);
        r.answer_handles(units)
    })
    .own(),
    property(
        TEAM,
        "reserves",
        UNITS,
        "Its living units in reserve.",
        "for spare in unit.team.reserves { spare.heal(5); }",
        |r, on, _| r.answer_handles(r.reserves(on.team())),
    )
    .own(),
    property(
        TEAM,
        "members",
        UNITS,
        "All its units that have not left: in the line-up or in reserve, alive or fallen.",
        "for member in unit.team.members { member.gain(\"mp\", 1); }",
        |r, on, _| {
            let belongs = |&unit: &crate::ids::UnitId| {
                r.state.units[unit].team == on.team() && r.state.units[unit].life != Life::Gone
            };
            r.answer_handles(r.state.unit_ids().filter(belongs).collect::<crate::battle::Units>())
        },
    )
    .own(),
    method(
        TEAM,
        "gain",
        parameters![pool: Id(Kind::Pool), amount: Number],
        Number,
        "Adds to one of its own pools, and returns what was really gained.",
        "unit.team.gain(\"gold\", 30);",
        |r, on, a| restock(r, on, a, 1),
    )
    .verb(),
    method(
        TEAM,
        "lose",
        parameters![pool: Id(Kind::Pool), amount: Number],
        Number,
        "Takes from one of its own pools, and returns what was really lost.",
        "unit.team.lose(\"gold\", 30);",
        |r, on, a| restock(r, on, a, -1),
    )
    .verb(),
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
        |r, _, a| end_battle(r, a[0], None),
    )
    .optional(1)
    .verb(),
    method(
        FREE,
        "end_battle_as",
        parameters![outcome: Id(Kind::Outcome), winner: Team],
        Nothing,
        "As `end_battle`, under one of the rules' `outcomes`.",
        "end_battle_as(\"fled\");",
        |r, _, a| {
            let (name, words) = (r.value(a[0]), &r.rules.words);
            words
                .index(Kind::Outcome, text(r, &name))
                .ok_or_else(|| rules::unknown("outcome", text(r, &name), words.all(Kind::Outcome)))?;
            end_battle(r, a[1], a[0].as_word())
        },
    )
    .optional(1)
    .verb(),
    method(
        FREE,
        "end_round",
        &[],
        Nothing,
        "Under rounds: those who have yet to act in this round do not.",
        "end_round();",
        |r, _, _| {
            r.cut_round_short();
            answer(())
        },
    )
    .verb(),
    method(
        FREE,
        "skill_param",
        parameters![skill: Id(Kind::Skill), param: Id(Kind::SkillParam)],
        Any,
        "One of a skill's `params`, or `()` if it has no such one.",
        "unit.heal(skill_param(\"fire\", \"power\"));",
        |r, _, a| skill_param(r, Some(r.named(a[0])?), a[1]),
    )
    .own(),
];
