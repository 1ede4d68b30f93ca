//! Time under the gauge.

use std::time::Duration;

use proptest::prelude::*;
use turnwright::{Application, Battle, Clock, Command, Event, Happening, Removal, Rules, Setup, Status, TimeSpan};

use crate::support::*;

const FRAME: Duration = Duration::from_nanos(16_666_667);

/// Passes `time` in frames whose lengths cycle through `frames`.
fn pass(battle: &mut Battle, mut time: Duration, frames: &[Duration]) {
    for &frame in frames.iter().cycle() {
        let frame = frame.min(time);
        assert_ne!(battle.advance_by(frame), Status::Fault);
        time -= frame;
        if time.is_zero() {
            return;
        }
    }
}

/// A player who answers late, in a game that slows down, pauses and benches a unit.
fn eventful_minute(rules: &Rules, frames: &[Duration]) -> (Vec<Event>, String) {
    let mut battle = hosted(rules);
    for stretch in 0..24 {
        match stretch % 12 {
            0 | 1 => _ = battle.apply(&Application::new("bug", "wolf")).unwrap(),
            2 => battle.set_time_scale(0.37).unwrap(),
            3 => battle.set_active("wolf", false).unwrap(),
            4 => battle.set_paused(true),
            5 => battle.set_paused(false),
            6 => battle.set_time_scale(2.5).unwrap(),
            7 => battle.set_active("wolf", true).unwrap(),
            8 => battle.set_time_scale(1.0).unwrap(),
            _ => {}
        }
        pass(&mut battle, Duration::from_nanos(2_500_000_123), frames);
        for unit in battle.pending().into_iter().filter(|_| stretch % 3 != 0) {
            let entry = battle.commands(&unit).unwrap().remove(0);
            battle.submit(&Command::skill(unit, entry.skill).on(&entry.targets[0])).unwrap();
        }
    }
    (battle.take_events(), format!("{:?}", battle.view()))
}

#[test]
fn frames_of_any_length_give_one_log() {
    for choosing in [0.0, 0.05, 1.0] {
        let rules = rules("atb", &[&format!("rules.scheduler.gauge.choosing_time_scale={choosing}")]);
        let whole = eventful_minute(&rules, &[millis(4_000)]);
        assert!(order(&whole.0).len() > 10);
        assert_eq!(eventful_minute(&rules, &[FRAME]), whole);
        let frames = prop::collection::vec((0..400_000_000_u64).prop_map(Duration::from_nanos), 0..8);
        proptest!(seeded(6), |(mut frames in frames)| {
            frames.extend([Duration::ZERO, Duration::from_nanos(1), FRAME]);
            prop_assert_eq!(&eventful_minute(&rules, &frames), &whole);
        });
    }
}

#[test]
fn skipping_the_waiting_gives_the_log_that_real_time_does() {
    for pack in ["atb", "stances"] {
        let start = Battle::new(&rules(pack, &[]), &Setup::default()).unwrap();
        let (mut skipped, mut timed) = (start.clone(), start);
        assert_eq!(skipped.advance(), Status::Over);
        while timed.advance_by(FRAME) != Status::Over {}
        assert_eq!(timed.take_events(), skipped.take_events());
    }
}

fn practice() -> Battle {
    Battle::new(&rules("stances", &[]), &Setup { encounter: Some("practice".into()), ..Default::default() }).unwrap()
}

/// The heroes alone, so that nothing but the host touches them, with time at full speed while they wait.
fn unopposed() -> Battle {
    hosted(&rules(
        "atb",
        &["encounters.clearing.teams={ heroes: [bear, squirrel] }", "rules.scheduler.gauge.choosing_time_scale=1"],
    ))
}

#[test]
fn a_bug_deals_15_in_20_seconds_at_any_frame_rate() {
    for frame in [FRAME, Duration::from_micros(15_625), millis(4_000), millis(20_000)] {
        let mut battle = unopposed();
        apply(&mut battle, "bug", "bear");
        pass(&mut battle, millis(20_000), &[frame]);
        assert_eq!((pool(&battle, "bear", "hp"), unit(&battle, "bear").effects.len()), (95.0, 1), "{frame:?}");
    }
}

#[test]
fn gauges_and_effects_run_in_slow_motion_while_a_player_chooses() {
    let mut battle = hosted(&rules("atb", &["units.squirrel.stats.spd=50"]));
    apply(&mut battle, "bug", "wolf");
    // The squirrel is ready after 2 s; the other 4 s pass at 0.05.
    assert_eq!(battle.advance_by(millis(6_000)), Status::NeedsCommand);
    assert_eq!((battle.view().tick, battle.pending()), (2.2, vec!["squirrel".to_owned()]));
    assert_eq!((pool(&battle, "squirrel", "ctr"), pool(&battle, "bear", "ctr")), (100.0, 92.4));
    assert_eq!(unit(&battle, "wolf").effects[1].time_left, Some(TimeSpan { amount: 17.8, clock: Clock::Seconds }));
    // This turn's energy is there to choose with, and comes once.
    assert_eq!(pool(&battle, "squirrel", "energy"), 1.0);
    battle.submit(&Command::skill("squirrel", "antidote").on("bear")).unwrap();
    assert_eq!(battle.advance_by(millis(100)), Status::Running);
    assert_eq!((battle.view().tick, pool(&battle, "squirrel", "energy")), (2.3, 0.0));
}

#[test]
fn several_commands_can_be_pending_and_answered_in_any_order() {
    let mut battle = unopposed();
    battle.advance_by(millis(3_000));
    assert_eq!(battle.pending(), ["bear", "squirrel"]);
    battle.submit(&Command::wait("bear")).unwrap();
    assert_eq!(battle.advance_by(Duration::ZERO), Status::NeedsCommand);
    assert_eq!((order(&battle.take_events()), battle.pending()), (vec!["bear".into()], vec!["squirrel".into()]));
}

#[test]
fn a_player_who_takes_hours_is_no_stalemate() {
    let mut battle = unopposed();
    assert_eq!(battle.advance_by(Duration::from_secs(24 * 3_600)), Status::NeedsCommand);
    assert_eq!(battle.view().tick, 86_400.0);
}

#[test]
fn a_pause_holds_an_open_ended_advance_too() {
    let mut battle = unopposed();
    battle.set_paused(true);
    assert_eq!((battle.advance(), battle.view().tick), (Status::Running, 0.0));
    battle.set_paused(false);
    assert_eq!((battle.advance(), battle.view().tick), (Status::NeedsCommand, 2.174));
}

#[test]
fn a_time_scale_that_makes_no_sense_is_refused() {
    let mut battle = unopposed();
    for scale in [-1.0, f64::NAN, f64::INFINITY] {
        assert!(battle.set_time_scale(scale).is_err());
    }
    battle.advance_by(millis(1_000));
    assert_eq!(battle.view().tick, 1.0);
}

#[test]
fn each_stacking_policy_leaves_its_own_timers() {
    // 10 s is applied at 0 s, and 3 s from another source at 2 s.
    for (policy, expected) in [
        ("longest", &[(8.0, 1)][..]),
        ("refresh", &[(3.0, 1)]),
        ("replace", &[(3.0, 1)]),
        ("ignore", &[(8.0, 1)]),
        ("extend", &[(11.0, 1)]),
        ("stacks", &[(3.0, 2)]),
        ("separate", &[(8.0, 1), (3.0, 1)]),
        ("per_source", &[(8.0, 1), (3.0, 1)]),
    ] {
        let mut battle = hosted(&rules("atb", &[&format!("effects.shell.stacking={policy}")]));
        let mut shell = |seconds, source: &str| {
            let application = lasting("shell", "wolf", seconds, Clock::Seconds);
            battle.apply(&Application { source: Some(source.into()), ..application }).unwrap();
            let shells = unit(&battle, "wolf").effects.split_off(1);
            battle.advance_by(millis(2_000));
            shells
        };
        let (first, then) = (shell(10.0, "bear"), shell(3.0, "squirrel"));
        let held: Vec<_> = then.iter().map(|shell| (shell.time_left.unwrap().amount, shell.stacks)).collect();
        assert_eq!(held, expected, "{policy}");
        assert_eq!(then[0].instance == first[0].instance, policy != "replace", "{policy}");
    }
}

#[test]
fn the_host_removes_by_id_by_tag_and_everything_but_passives() {
    let mut battle = unopposed();
    for effect in ["bug", "bug", "slow", "burn", "haste"] {
        apply(&mut battle, effect, "bear");
    }
    assert!(battle.remove("bear", &Removal::Tag("debuf".into())).is_err());
    assert_eq!(battle.remove("bear", &Removal::Effect("bug".into())), Ok(2));
    assert_eq!(battle.remove("bear", &Removal::Tag("debuff".into())), Ok(2));
    assert_eq!(unit(&battle, "bear").stats["spd"], 62);
    assert_eq!(battle.remove("bear", &Removal::All), Ok(1));
    let bear = unit(&battle, "bear");
    assert_eq!((bear.stats["spd"], &*bear.effects[0].id, bear.effects.len()), (42, "energy_flow", 1));
}

#[test]
fn held_inputs_drive_a_state_machine() {
    for frame in [FRAME, millis(4_000)] {
        let mut battle = practice();
        battle.set_input("hero", "direction", 1).unwrap();
        for (input, held, time) in [("jump", false, 200), ("jump", true, 50), ("jump", false, 0), ("attack", true, 800)]
        {
            battle.set_input("hero", input, held).unwrap();
            pass(&mut battle, millis(time), &[frame]);
        }
        assert_eq!(unit(&battle, "hero").effects[0].state.as_deref(), Some("attack"));
        battle.set_input("hero", "attack", false).unwrap();
        pass(&mut battle, millis(1_000), &[frame]);
        let entered = |event: Event| match event.kind {
            Happening::StateChanged { to, .. } => Some(format!("{} {to}", event.tick)),
            _ => None,
        };
        assert_eq!(
            battle.take_events().into_iter().filter_map(entered).collect::<Vec<_>>(),
            ["0 idle", "0.05 run", "0.25 crouch", "0.35 in_air", "0.95 idle", "1 attack", "1.75 idle", "1.8 run"]
        );
    }
}

#[test]
fn an_input_must_be_declared_and_of_its_type() {
    let mut battle = practice();
    assert!(battle.set_input("hero", "jmp", true).unwrap_err().to_string().contains("jump"));
    assert!(battle.set_input("hero", "jump", 1).is_err());
}
