//! What befalls a unit while its command is pending, or given but not yet carried out, under every scheduler.

use std::time::Duration;

use proptest::prelude::*;
use turnwright::{Application, Battle, Clock, Command, Happening, Outcome, Packs, Removal, Status};

use crate::support::*;

const COUNTER: &str = "ctr: { speed: spd, threshold: 100 }";
const GAUGE: &str = "gauge: { speed: spd }";
const ROUNDS: &str = "rounds: { speed: spd }";
const LOCKED_IN: &str = "rounds: { speed: spd, commands: round_start }";
const ALL: [&str; 4] = [COUNTER, GAUGE, ROUNDS, LOCKED_IN];

const UNITS: &str = "
hero: { stats: { mhp: 100, spd: 50 }, skills: [jab, kick] }
pal: { stats: { mhp: 100, spd: 30 }, skills: [jab] }
ogre: { stats: { mhp: 1000, spd: 20 } }
imp: { stats: { mhp: 1000, spd: 10 } }";
const SKILLS: &str = "
jab: { effects: [damage: { formula: 1 }] }
kick: { effects: [damage: { formula: 2 }] }";
const CHARM: &str = r#"
const EFFECT = #{ duration: #{ turns: 1 } };
fn modify_allegiance(unit, stat) { stat.set(battle.teams[1]); }
fn on_decision(unit, decision) { decision.choose("jab"); }"#;

/// A battle in which the hero's command is pending.
fn asking(scheduler: &str) -> Battle {
    let instant = |body| format!("const EFFECT = #{{ instant: true }}; fn on_apply(unit, application) {{ {body} }}");
    let files = [
        ("pack.yaml", "{ id: lab, requires: { standard: '*' } }".to_owned()),
        (
            "rules.yaml",
            format!("{{ stats: [mhp, spd], pools: {{ hp: {{ max: mhp }} }}, scheduler: {{ {scheduler} }} }}"),
        ),
        ("units.yaml", UNITS.to_owned()),
        ("skills.yaml", SKILLS.to_owned()),
        ("encounters.yaml", "lab: { teams: { heroes: [hero, pal], monsters: [ogre, imp] } }".to_owned()),
        ("charm.rhai", CHARM.to_owned()),
        ("delay.rhai", instant("unit.ctr -= 50;")),
        ("doom.rhai", instant("unit.knock_out();")),
        ("encore.rhai", instant("unit.grant_turn();")),
    ];
    let packs = Packs::new().add_files(files.map(|(name, text)| (name.to_owned(), text.into_bytes())));
    let mut battle = hosted(&packs.load().unwrap());
    assert_eq!((battle.advance(), &*battle.pending()[0]), (Status::NeedsCommand, "hero"));
    battle
}

fn kick() -> Command {
    Command::skill("hero", "kick").on("ogre")
}

/// The same, with a kick given.
fn given(scheduler: &str) -> Battle {
    let mut battle = asking(scheduler);
    battle.submit(&kick()).unwrap();
    battle
}

/// Checks the hero's next deeds, once `effect` has landed on `holder`.
#[track_caller]
fn expect(start: fn(&str) -> Battle, schedulers: &[&str], (effect, holder): (&str, &str), expected: &[&str]) {
    for scheduler in schedulers {
        let mut battle = start(scheduler);
        apply(&mut battle, effect, holder);
        assert_eq!(deeds(&wait_for(&mut battle, 20), "hero")[..expected.len()], *expected, "{scheduler}");
    }
}

#[test]
fn a_stun_costs_one_turn_and_the_command_given_for_it() {
    expect(asking, &ALL, ("stun", "hero"), &["skipped", "wait"]);
    expect(given, &ALL, ("stun", "hero"), &["skipped", "wait"]);
}

#[test]
fn a_stunned_unit_cannot_be_given_a_skill() {
    for scheduler in ALL {
        let mut battle = asking(scheduler);
        apply(&mut battle, "stun", "hero");
        assert!(battle.submit(&kick()).unwrap_err().to_string().contains("cannot act"));
    }
}

#[test]
fn a_sleeper_that_wakes_before_its_turn_is_asked_after_all() {
    let mut battle = asking(LOCKED_IN);
    apply(&mut battle, "sleep", "pal");
    assert_eq!((battle.advance(), battle.pending()), (Status::NeedsCommand, vec!["hero".to_owned()]));
    battle.remove("pal", &Removal::All).unwrap();
    battle.submit(&kick()).unwrap();
    assert_eq!((battle.advance(), battle.pending()), (Status::NeedsCommand, vec!["pal".to_owned()]));
}

#[test]
fn stop_spares_an_open_turn_and_denies_one_that_has_not_begun() {
    expect(given, &[COUNTER], ("stop", "hero"), &["kick", "wait"]);
    expect(given, &[ROUNDS], ("stop", "hero"), &["kick", "denied"]);
    // Under the gauge the command waits for the turn; a round's commands end with it.
    expect(given, &[GAUGE], ("stop", "hero"), &["denied", "kick", "wait"]);
    expect(asking, &[GAUGE], ("stop", "hero"), &["denied", "wait"]);
    for start in [asking, given] {
        let mut battle = start(LOCKED_IN);
        battle.apply(&lasting("stop", "hero", 1.0, Clock::Rounds)).unwrap();
        assert_eq!(deeds(&wait_for(&mut battle, 20), "hero")[..2], ["denied", "wait"]);
    }
}

#[test]
fn a_command_after_a_stop_is_carried_out_at_once() {
    let mut battle = asking(GAUGE);
    apply(&mut battle, "stop", "hero");
    battle.advance_by(millis(20_000));
    assert_eq!(battle.pending(), ["hero", "pal"]);
    battle.submit(&kick()).unwrap();
    battle.advance_by(Duration::ZERO);
    assert_eq!(deeds(&battle.take_events(), "hero"), ["denied", "kick"]);
}

#[test]
fn a_delay_takes_a_question_back_and_puts_a_command_off_until_the_gauge_refills() {
    let mut battle = asking(GAUGE);
    apply(&mut battle, "delay", "hero");
    assert_eq!(battle.advance_by(millis(999)), Status::Running);
    assert_eq!(battle.advance_by(millis(1)), Status::NeedsCommand);
    battle.submit(&kick()).unwrap();
    apply(&mut battle, "delay", "hero");
    battle.advance_by(millis(999));
    assert_eq!(pool(&battle, "ogre", "hp"), 1000.0);
    battle.advance_by(millis(1));
    assert_eq!(pool(&battle, "ogre", "hp"), 998.0);
}

#[test]
fn a_charm_overrules_the_host() {
    for start in [asking, given] {
        for scheduler in ALL {
            let mut battle = start(scheduler);
            apply(&mut battle, "charm", "hero");
            let events = wait_for(&mut battle, 20);
            assert_eq!(deeds(&events, "hero")[0], "jab", "{scheduler}");
            assert!(deeds(&events, "hero").contains(&"wait".to_owned()), "{scheduler}");
            assert!(pool(&battle, "pal", "hp") < 100.0 && pool(&battle, "ogre", "hp") == 1000.0, "{scheduler}");
        }
    }
}

#[test]
fn a_fallen_unit_owes_no_command_and_carries_none_out() {
    for start in [asking, given] {
        for scheduler in ALL {
            let mut battle = start(scheduler);
            apply(&mut battle, "doom", "hero");
            assert!(battle.submit(&kick()).is_err());
            assert!(deeds(&wait_for(&mut battle, 20), "hero").is_empty(), "{scheduler}");
            assert!(battle.turns() >= 20, "{scheduler}");
        }
    }
}

#[test]
fn a_command_whose_target_has_fallen_fails() {
    expect(given, &ALL, ("doom", "ogre"), &["failed", "wait"]);
}

#[test]
fn a_battle_can_end_while_a_command_is_pending() {
    for scheduler in ALL {
        let mut battle = asking(scheduler);
        apply(&mut battle, "doom", "ogre");
        apply(&mut battle, "doom", "imp");
        assert_eq!((battle.pending().len(), battle.advance()), (0, Status::Over));
        assert_eq!(battle.outcome(), Some(Outcome::Victory("heroes".into())));
    }
}

#[test]
fn an_extra_turn_neither_uses_nor_loses_a_command_given_for_the_ordinary_one() {
    expect(given, &[COUNTER, ROUNDS], ("encore", "hero"), &["kick", "wait"]);
    expect(given, &[GAUGE, LOCKED_IN], ("encore", "hero"), &["wait", "kick", "wait"]);
}

fn restored(battle: &Battle) -> Battle {
    Battle::restore(battle.rules(), battle.save().as_bytes()).unwrap().0
}

#[test]
fn a_save_during_an_extra_turn_keeps_the_command_for_the_ordinary_one() {
    let mut battle = given(GAUGE);
    apply(&mut battle, "encore", "hero");
    battle.advance();
    assert_eq!(deeds(&wait_for(&mut restored(&battle), 5), "hero")[..2], ["wait", "kick"]);
}

#[test]
fn an_extra_turn_holds_the_clock_and_leaves_the_gauge_alone() {
    let mut battle = asking(GAUGE);
    apply(&mut battle, "encore", "pal");
    assert_eq!(battle.advance_by(millis(5_000)), Status::NeedsCommand);
    battle.submit(&Command::skill("pal", "jab").on("imp")).unwrap();
    battle.advance_by(Duration::ZERO);
    assert_eq!((battle.view().tick, pool(&battle, "pal", "ctr"), pool(&battle, "imp", "hp")), (2.0, 60.0, 999.0));
    assert_eq!(battle.pending(), ["hero"]);
}

#[test]
fn an_inactive_unit_is_not_asked_until_it_is_back() {
    for scheduler in [GAUGE, LOCKED_IN] {
        let mut battle = asking(scheduler);
        battle.set_active("hero", false).unwrap();
        assert_eq!((battle.advance(), battle.pending()), (Status::NeedsCommand, vec!["pal".to_owned()]));
        battle.set_active("hero", true).unwrap();
        battle.advance_by(millis(1));
        assert_eq!(battle.pending(), ["hero", "pal"]);
    }
}

#[test]
fn with_everyone_stopped_play_resumes_or_is_a_stalemate() {
    for scheduler in ALL {
        for (ticks, outcome) in [(50.0, None), (1e9, Some(Outcome::Stalemate))] {
            let mut battle = given(scheduler);
            for unit in ["hero", "pal", "ogre", "imp"] {
                battle.apply(&lasting("stop", unit, ticks, Clock::Ticks)).unwrap();
            }
            wait_for(&mut battle, 20);
            assert_eq!(battle.outcome(), outcome, "{scheduler}");
        }
    }
}

#[test]
fn with_everyone_asleep_for_good_the_turn_limit_ends_it() {
    for scheduler in ALL {
        let mut battle = asking(scheduler);
        battle.apply(&lasting("sleep", "field", 1e9, Clock::Turns)).unwrap();
        while battle.advance() == Status::Running {}
        assert_eq!(battle.turns(), 10_000, "{scheduler}");
        assert!(matches!(
            battle.take_events().pop().unwrap().kind,
            Happening::BattleEnded { outcome: Outcome::Stalemate, .. }
        ));
    }
}

/// Does one of many things to a unit, then lets `time` pass in `slices` frames.
fn meddle(battle: &mut Battle, (deed, unit, time): (usize, usize, u64), slices: u32) {
    const EFFECTS: [&str; 9] = ["stun", "sleep", "stop", "haste", "slow", "charm", "delay", "encore", "doom"];
    let unit = ["hero", "pal", "ogre"][unit];
    match deed {
        0..9 => _ = battle.apply(&Application::new(EFFECTS[deed], unit)).unwrap(),
        9 => _ = battle.remove(unit, &Removal::All).unwrap(),
        10 | 11 => battle.set_active(unit, deed == 11).unwrap(),
        // The command is given and left for the next deed to spoil.
        12..15 => return drop(battle.submit(&Command::skill(unit, "jab").on("imp"))),
        _ => battle.pending().into_iter().for_each(|unit| battle.submit(&Command::wait(unit)).unwrap()),
    }
    for _ in 0..slices {
        let status = battle.advance_by(millis(time) / slices);
        assert_eq!(status == Status::NeedsCommand, !battle.pending().is_empty());
    }
}

#[test]
fn no_run_of_interruptions_jams_a_battle_or_makes_slicing_or_saving_matter() {
    let starts = ALL.map(asking);
    let meddling = prop::collection::vec((0..20_usize, 0..3_usize, 0..3_000_u64), 1..30);
    proptest!(seeded(60), |(start in 0..ALL.len(), meddling in meddling)| {
        let (mut whole, mut sliced) = (starts[start].clone(), starts[start].clone());
        for deed in meddling {
            meddle(&mut whole, deed, 1);
            meddle(&mut sliced, deed, 8);
            prop_assert_eq!(whole.take_events(), sliced.take_events());
            sliced = restored(&sliced);
        }
        prop_assert_eq!(whole.view(), sliced.view());
        // Every hero still standing gets to choose again.
        let standing: Vec<_> = ["hero", "pal"].into_iter().filter(|id| unit(&whole, id).alive).collect();
        standing.iter().for_each(|id| whole.set_active(id, true).unwrap());
        let events = wait_for(&mut whole, 100);
        for id in standing {
            prop_assert!(whole.outcome().is_some() || deeds(&events, id).contains(&"wait".to_owned()));
        }
    });
}
