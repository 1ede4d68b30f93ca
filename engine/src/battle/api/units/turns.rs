//! A unit's turns and commands.

use super::*;
use crate::{
    battle::api::{Access, options},
    limits, number,
};

options! { AskOptions { prompt: Text, ai: Any } }

fn kept(runner: &mut Runner, user: UnitId, plan: Option<(Option<SkillId>, Option<UnitId>)>) -> Answer {
    runner.answer_value(
        plan.and_then(|(skill, target)| Some(Value::Action { user, skill: skill?, target })).unwrap_or_default(),
    )
}

fn ask(runner: &mut Runner, unit: Atom, arguments: &Arguments) -> Answer {
    let (AskOptions { prompt, ai }, words) = (AskOptions::of(&arguments[2..]), &runner.rules.words);
    let (name, choices, prompt) = (runner.value(arguments[0]), runner.value(arguments[1]), runner.value(prompt));
    let choices @ [_, ..] = choices.items() else { return answer(()) };
    let by_ai = ai
        .given()
        .map(|ai| choices.iter().position(|choice| *choice == runner.value(ai)).ok_or("`ai` is none of the choices"));
    let chosen = runner.ask(
        unit.unit(),
        words.as_text(&name).unwrap_or_default(),
        words.as_text(&prompt),
        choices,
        by_ai.transpose()?,
    );
    runner.answer_value(chosen)
}

pub static MEMBERS: &[Member] = &[
    property(ON, "command", Either(&[KeptAction, Nothing]),
        "The action that it has chosen and has yet to take, where commands are chosen ahead.",
        "if unit.command?.skill == \"fire\" { unit.cue(\"glow\"); }",
        |r, on, _| kept(r, on.unit(), r.state.units[on.unit()].orders.next().map(|plan| (plan.skill, plan.target)))).yields(),
    property(ON, "charging", Either(&[KeptAction, Nothing]), "The action that it is charging.",
        "if unit.charging != () { unit.cue(\"glow\"); }",
        |r, on, _| kept(r, on.unit(), r.charging(on.unit()).map(|(_, plan)| (plan.skill, plan.target)))).yields(),
    method(ON, "interrupt", &[], Bool, "It loses the action that it is charging. Returns whether there was one.", "unit.interrupt();",
        |r, on, _| answer(r.interrupt_charge(on.unit()))).verb().yields(),
    property(ON, "actions_left", Number,
        "The actions left in its turn, after any under way; 0 outside its turn. Setting 0 ends the turn once that one has.",
        "unit.actions_left += 1;",
        |r, on, _| answer(r.state.course.turn.filter(|turn| turn.unit == on.unit()).map_or(0, |turn| turn.actions_left)))
    .writable(Access::Verb, |r, on, a| {
        let turn = r.state.course_mut().turn.as_mut().filter(|turn| turn.unit == on.unit());
        let left = number::floor(a[0].number()).clamp(0, limits::ACTIONS.into()) as u16;
        turn.into_iter().for_each(|turn| turn.actions_left = left);
        answer(())
    }).wide().yields(),
    method(ON, "ask", parameters![name: Text, choices: List(&Any), options: Options(AskOptions::LIST)], Any,
        "Has it choose one item of a list, or gives `()` if that is empty. The host answers for its own units. For others \
         the answer is `ai`, or any item, evenly. A scenario can force it by its name.",
        "if unit.ask(\"brace\", [false, true], #{ prompt: \"Brace?\", ai: true }) { unit.heal(5); }",
        ask).optional(1).verb().yields(),
    method(ON, "act_next", &[], Nothing,
        "It has an ordinary turn as soon as none is open, ready or not. Under rounds that is its turn of this round, \
         or another if it has had that.",
        "highest(unit.allies, \"spd\")?.act_next();",
        |r, on, _| { r.grant_turn(on.unit(), false); answer(()) }).verb().yields(),
    method(
        ON,
        "grant_turn",
        &[],
        Nothing,
        "Gives it an extra turn as soon as no turn is open.",
        "unit.grant_turn();",
        |r, on, _| {
            r.grant_turn(on.unit(), true);
            answer(())
        },
    )
    .verb(),
];
