//! No cache or shortcut may change a count of steps, or where a limit is met.

use super::{Horizon, Phase, Runner, Session, State};
use crate::{Packs, Rules, log::Event};

/// The log, and the steps of each turn's action and end. Every chain may take `limit` steps.
fn play(rules: &Rules, seed: u64, limit: u64, interpret_only: bool) -> (Vec<Event>, Vec<u64>) {
    let (mut session, mut steps) = (Session { interpret_only, ..Default::default() }, Vec::new());
    Runner::enter(rules, &mut State::seeded(seed), &mut session, |runner| {
        runner.line_up(runner.rules.encounter(Some("melee")).unwrap());
        runner.set_up();
        runner.conclude();
        while runner.state.phase != Phase::End && runner.state.course.turns < 25 {
            let in_turn = runner.state.phase != Phase::Clock;
            (runner.scratch.step_limit, runner.scratch.faulted) = (limit, false);
            runner.step(Horizon::Open);
            steps.extend(in_turn.then_some(runner.scratch.steps));
        }
    });
    (session.events, steps)
}

#[test]
fn steps_and_faults_are_the_same_with_cold_caches_warm_ones_and_none() {
    let mut faults = 0;
    for pack in ["gallery", "gallery_gauge", "gallery_rounds"] {
        let rules = Packs::new().add(format!("{}/content/{pack}", env!("CARGO_MANIFEST_DIR"))).load().unwrap();
        for (seed, limit) in [(0, 1_000_000), (1, 1_000_000), (2, 400), (3, 200), (4, 120)] {
            let plain = play(&rules, seed, limit, true);
            faults += plain.0.iter().filter(|event| matches!(event.kind, crate::Happening::Fault { .. })).count();
            for (events, steps) in [play(&rules, seed, limit, false), play(&rules, seed, limit, false)] {
                events.iter().zip(&plain.0).for_each(|(found, right)| assert_eq!(found, right, "{pack}, seed {seed}"));
                assert_eq!((events.len(), steps), (plain.0.len(), plain.1.clone()), "{pack}, seed {seed}");
            }
        }
    }
    assert!(faults > 0, "no limit was met");
}
