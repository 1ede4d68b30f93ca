//! The events of a turn, of a decision and of the battle's end.

use super::*;

fn turn(runner: &Runner) -> Turn {
    runner.state.course.turn.unwrap_or_default()
}

pub static MEMBERS: &[Member] = &[
    property(
        events![Ending],
        "winner",
        Either(&[Team, Nothing]),
        "The winning team, or `()` for none.",
        "ending.winner = unit.team;",
        |r, on, _| answer(details::<event::Ending>(r, on).winner),
    )
    .writable(Access::Shape, |r, on, a| edit(r, on, |it: &mut event::Ending| it.winner = a[0].as_team()))
    .own(),
    property(
        events![TurnCheck],
        "ready",
        Bool,
        "Whether the unit gets the turn unless it is denied.",
        "if !check.ready && unit.hp < 10 { check.grant(); }",
        |r, on, _| answer(details::<event::TurnCheck>(r, on).granted),
    )
    .own(),
    method(
        events![TurnCheck],
        "deny",
        &[],
        Nothing,
        "There is no turn: nothing fires and nothing is paid. It beats any grant.",
        "check.deny();",
        |r, on, _| {
            r.cancel(on.frame());
            answer(())
        },
    )
    .shapes()
    .own(),
    method(
        events![TurnCheck],
        "grant",
        &[],
        Nothing,
        "Gives a unit that is not ready an ordinary turn, paid for as usual.",
        "if unit.ctr >= 800 { check.grant(); }",
        |r, on, _| edit(r, on, |it: &mut event::TurnCheck| it.granted = true),
    )
    .shapes()
    .own(),
    property(
        events![Turn],
        "extra",
        Bool,
        "Whether it came from `grant_turn`. Only an effect with `extra_turns: true` hears such a turn.",
        "if turn.extra { unit.heal(5); }",
        |r, on, _| answer(details::<event::OpenTurn>(r, on).extra),
    )
    .set_when(SetWhen::ExtraTurns)
    .own(),
    property(
        events![Turn],
        "acted",
        Bool,
        "Whether the unit has used a skill as this turn's action.",
        "if !turn.acted { unit.heal(5); }",
        |r, _, _| answer(turn(r).acted),
    )
    .set_when(SetWhen::In(&[Hook::TurnEnded]))
    .own(),
    property(
        events![Turn],
        "moved",
        Bool,
        "Whether the unit has moved, which costs `move_cost`.",
        "turn.moved = true;",
        |r, _, _| answer(turn(r).moved),
    )
    .writable(Access::Shape, |r, _, a| {
        r.state.course_mut().turn.iter_mut().for_each(|turn| turn.moved = a[0].is_true());
        answer(())
    })
    .own(),
    property(
        events![Turn],
        "skipped",
        Bool,
        "Whether the turn has lost its action.",
        "if turn.skipped { unit.heal(5); }",
        |r, _, _| answer(turn(r).skipped),
    )
    .own(),
    method(
        events![Turn],
        "skip",
        &[],
        Nothing,
        "The turn has no action. It still pulses, ages timers and is paid for.",
        "if chance(\"paralysis\", 25) { turn.skip(); }",
        |r, _, _| {
            let mut why = r.why();
            r.note_script_step(&mut why, crate::log::Operation::Cancel, 0.0);
            r.skip_turn(why);
            answer(())
        },
    )
    .shapes()
    .own(),
    property(
        events![Decision],
        "by_host",
        Bool,
        "Whether the host will be asked, as things stand.",
        "if decision.by_host { decision.use_ai(); }",
        |r, on, _| answer(details::<event::Decision>(r, on).control == Control::Host),
    )
    .own(),
    method(events![Decision], "use_ai", &[], Nothing, "The unit's AI chooses.", "decision.use_ai();", |r, on, _| {
        r.decide(on.frame(), Control::Ai, None, None);
        answer(())
    })
    .shapes()
    .own(),
    method(
        events![Decision],
        "ask_host",
        &[],
        Nothing,
        "The host chooses, if it controls any team.",
        "decision.ask_host();",
        |r, on, _| {
            let hosted = r.state.teams.iter().any(|team| team.hosted);
            r.decide(on.frame(), if hosted { Control::Host } else { Control::Ai }, None, None);
            answer(())
        },
    )
    .shapes()
    .own(),
    method(
        events![Decision],
        "choose",
        parameters![skill: Either(&[SKILL, Nothing]), target: MAYBE_UNIT, option: Any],
        Nothing,
        "The unit uses this skill, known or not, and pays for it. A target or an option that is not given is drawn. The first \
         script to choose has the last word.",
        "decision.choose(\"attack\");",
        |r, on, a| {
            let skill = r.named_if_given(a[0])?;
            let option = r.keep(r.value(a[2]))?; r.scratch.frames[on.frame()].list.push(option); r.decide(on.frame(), Control::Script, skill, a[1].as_unit()); answer(()) }, ) .optional(2)
    .shapes()
    .own(),
    method(
        events![Decision],
        "wait",
        &[],
        Nothing,
        "The unit does nothing this turn.",
        "decision.wait();",
        |r, on, _| {
            r.decide(on.frame(), Control::Script, None, None);
            answer(())
        },
    )
    .shapes()
    .own(),
];
