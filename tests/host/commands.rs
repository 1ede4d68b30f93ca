//! Phases, menus and commands.

use turnwright::{Battle, Command, Error, ErrorCode, Happening, Outcome, Phase, Setup, Status};

use crate::support::*;

#[test]
fn step_goes_through_each_phase() {
    let mut battle = hosted(&rules("brawl", &["encounters.street.teams.monsters=[frog]", "units.frog.stats.mhp=5"]));
    let mut phases = vec![battle.phase()];
    while battle.step() == Status::Running {
        phases.push(battle.phase());
    }
    // The second `Clock` is the first round's start.
    assert_eq!(phases, [Phase::Start, Phase::Clock, Phase::Clock, Phase::Turn]);
    assert_eq!((battle.phase(), battle.pending()), (Phase::Turn, vec!["dancer".to_owned()]));
    battle.submit(&Command::wait("dancer")).unwrap();
    assert_eq!((battle.step(), battle.phase()), (Status::Running, Phase::Action));
    assert_eq!((battle.step(), battle.phase()), (Status::Running, Phase::Clock));
    assert_eq!(battle.advance(), Status::NeedsCommand);
    battle.submit(&Command::skill("boxer", "attack")).unwrap();
    assert_eq!((battle.step(), battle.phase()), (Status::Over, Phase::End));
    assert_eq!(battle.outcome(), Some(Outcome::Victory("heroes".into())));
}

#[test]
fn stepping_and_advancing_give_one_log() {
    for pack in ["tactics", "atb", "jrpg", "brawl", "stances"] {
        let start = Battle::new(&rules(pack, &[]), &Setup::default()).unwrap();
        let (mut stepped, mut advanced) = (start.clone(), start);
        while stepped.step() == Status::Running {}
        assert_eq!(advanced.advance(), Status::Over);
        assert_eq!(stepped.take_events(), advanced.take_events(), "{pack}");
    }
}

fn dancer_to_choose() -> Battle {
    let mut battle = hosted(&rules("brawl", &["units.dancer.pools={ ap: 1 }"]));
    assert_eq!(battle.advance(), Status::NeedsCommand);
    battle
}

#[test]
fn the_menu_has_costs_targets_and_reasons() {
    let menu = dancer_to_choose().commands("dancer").unwrap();
    let barred: Vec<_> = menu.iter().map(|entry| (&*entry.skill, entry.barred.as_deref())).collect();
    assert_eq!(barred, [("attack", None), ("defend", None), ("run", None), ("leg_sweep", Some("needs 2 ap"))]);
    assert_eq!((menu[3].costs["ap"], menu[0].needs_target, menu[1].needs_target), (2, true, false));
    assert_eq!(menu[0].targets, ["wolf", "wolf#2", "frog"]);
}

#[test]
fn an_illegal_command_changes_nothing() {
    let mut battle = dancer_to_choose();
    let (mut untouched, attack) = (battle.clone(), Command::skill("dancer", "attack"));
    for (command, reason, code) in [
        (Command::skill("dancer", "leg_sweep").on("wolf"), "needs 2 ap", ErrorCode::Barred),
        (Command::skill("dancer", "haymaker").on("wolf"), "does not know it", ErrorCode::Barred),
        (attack.clone().on("boxer"), "not a legal target", ErrorCode::BadTarget),
        (attack.clone(), "needs a target", ErrorCode::BadTarget),
        (Command::wait("boxer"), "not waiting", ErrorCode::NotWaiting),
        (Command::wait("wolf"), "not waiting", ErrorCode::NotWaiting),
    ] {
        assert!(matches!(battle.submit(&command), Err(Error::Illegal(why)) if why.contains(reason)), "{command:?}");
        assert_eq!(battle.submit(&command).unwrap_err().code(), code, "{command:?}");
    }
    for (command, unknown) in [
        (Command::wait("dancr"), Some(("unit", "dancr"))),
        (Command::skill("dancer", "atack"), Some(("skill", "atack"))),
        (attack.clone().on("wolf#3"), Some(("unit", "wolf#3"))),
        (attack.clone().on("wolf").with("grad", 1), Some(("input", "grad"))),
        (attack.clone().on("wolf").with("grade", "great"), None),
    ] {
        let error = battle.submit(&command).unwrap_err();
        assert!(matches!(error, Error::Invalid(_)), "{command:?}");
        assert_eq!(error.code(), if unknown.is_some() { ErrorCode::UnknownId } else { ErrorCode::BadValue });
        assert_eq!(error.unknown().map(|id| (&*id.kind, &*id.name)), unknown);
    }
    for battle in [&mut battle, &mut untouched] {
        battle.submit(&attack.clone().on("wolf")).unwrap();
        assert!(battle.submit(&Command::wait("dancer")).is_err());
        battle.advance();
    }
    assert_eq!((battle.take_events(), battle.view()), (untouched.take_events(), untouched.view()));
}

#[test]
fn a_host_value_reaches_its_own_command_alone() {
    let mut battle = dancer_to_choose();
    battle.submit(&Command::skill("dancer", "attack").on("wolf").with("grade", 2)).unwrap();
    battle.advance();
    assert_eq!(pool(&battle, "wolf", "hp"), 26.0 - 2.0 * (9.0 - 2.0));
    battle.submit(&Command::wait("boxer")).unwrap();
    battle.advance();
    battle.submit(&Command::skill("dancer", "attack").on("wolf#2")).unwrap();
    battle.advance();
    assert_eq!(pool(&battle, "wolf#2", "hp"), 26.0 - (9.0 - 2.0));
}

#[test]
fn commands_at_the_rounds_start_are_all_asked_for_first_and_run_by_priority() {
    let settings = ["rules.scheduler.rounds.commands=round_start", "encounters.street.teams.monsters=[frog]"];
    let mut battle = hosted(&rules("brawl", &settings));
    let mut round = |boxer: Command| {
        assert_eq!((battle.advance(), battle.pending()), (Status::NeedsCommand, vec!["boxer".into(), "dancer".into()]));
        battle.submit(&boxer).unwrap();
        assert_eq!((battle.advance(), order(&battle.take_events()).len()), (Status::NeedsCommand, 0));
        battle.submit(&Command::wait("dancer")).unwrap();
        battle.advance();
        order(&battle.take_events())
    };
    assert_eq!(round(Command::skill("boxer", "defend")), ["boxer", "dancer", "frog"]);
    assert_eq!(round(Command::skill("boxer", "haymaker")), ["dancer", "frog", "boxer"]);
}

#[test]
fn a_command_that_moves_pays_for_it() {
    let mut battle = hosted(&rules("tactics", &[]));
    battle.advance();
    battle.submit(&Command { moved: true, ..Command::wait("rogue") }).unwrap();
    battle.advance();
    assert_eq!(pool(&battle, "rogue", "ctr"), 1100.0 - 500.0 - 300.0);
}

#[test]
fn the_pack_chooses_its_rounding() {
    for (amount, down, nearest, up) in [(10.1, 10.0, 10.0, 11.0), (10.5, 10.0, 11.0, 11.0)] {
        for (rounding, expected) in [("down", down), ("nearest", nearest), ("up", up)] {
            let blow = format!("skills.attack.effects=[damage: {{ formula: {amount} }}]");
            let mut battle = hosted(&rules("jrpg", &[&blow, &format!("rules.rounding={rounding}")]));
            battle.advance();
            let preview = battle.preview(&Command::skill("mage", "attack").on("lich")).unwrap();
            assert_eq!(-preview.changes[0].typical as f64, expected, "{rounding}");
        }
    }
}

#[test]
fn monsters_choose_by_their_weights() {
    let settings = [
        "encounters.street.teams={ heroes: [boxer], monsters: [frog] }",
        "units.boxer.skills=[observe]",
        "units.boxer.ai={}",
        "units.frog.stats.strength=0",
        "skills.sticky_tongue.costs={}",
        "rules.max_turns=4000",
    ];
    let mut battle = Battle::new(&rules("brawl", &settings), &Setup::default()).unwrap();
    while battle.advance() == Status::Running {}
    let events = battle.take_events();
    assert!(matches!(events.last().unwrap().kind, Happening::BattleEnded { outcome: Outcome::Stalemate, .. }));
    let choices = deeds(&events, "frog");
    for (skill, weight) in [("attack", 0.2), ("sticky_tongue", 0.2), ("observe", 0.6)] {
        let share = choices.iter().filter(|choice| *choice == skill).count() as f64 / 2_000.0;
        // About four standard deviations.
        assert!((share - weight).abs() < 0.045, "{skill}: {share}");
    }
}
