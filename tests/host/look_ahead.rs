//! Previews and forecasts, against what then happens.

use turnwright::{Application, Battle, Cause, Clock, Command, Event, Happening, Setup, Status};

use crate::support::*;

/// Everyone is the host's, so that nothing happens but what a test does.
fn all_hosted(pack: &str, settings: &[&str]) -> Battle {
    let setup = Setup { host_teams: vec!["heroes".into(), "monsters".into()], ..Default::default() };
    let mut battle = Battle::new(&rules(pack, settings), &setup).unwrap();
    assert_eq!(battle.advance(), Status::NeedsCommand);
    battle.take_events();
    battle
}

/// The HP that `effect` took and gave.
fn dealt(events: &[Event], effect: &str) -> (i64, i64) {
    let own = events.iter().filter(|event| event.cause == Cause::Effect(effect.into()));
    own.fold((0, 0), |(damage, healing), event| match event.kind {
        Happening::Damage { amount, .. } => (damage + amount as i64, healing),
        Happening::PoolChanged { amount, .. } => (damage - amount as i64, healing),
        Happening::Healed { amount, .. } => (damage, healing + amount as i64),
        _ => (damage, healing),
    })
}

#[test]
fn an_advertised_total_is_what_the_effect_deals() {
    let bug = |seconds| lasting("bug", "bear", seconds, Clock::Seconds);
    let strong = |damage: i64| Application { params: [("damage".to_owned(), damage.into())].into(), ..bug(20.0) };
    for (pack, application, total) in [
        ("atb", bug(20.0), 15),
        ("atb", bug(19.999), 12),
        ("atb", bug(3.0), 0),
        ("atb", strong(7), 35),
        // No more than the bear has.
        ("atb", strong(50), 110),
        ("atb", Application::new("poison", "bear"), 3 * 11),
        ("jrpg", Application::new("poison", "knight"), 3 * 42),
        ("jrpg", Application::new("poison", "ice_golem"), 0),
        ("jrpg", lasting("poison", "mage", 15.0, Clock::Ticks), 2 * 26),
        ("brawl", lasting("poison", "boxer", 2.0, Clock::Rounds), 2 * 4),
    ] {
        let mut battle = all_hosted(pack, &[]);
        assert_eq!(battle.forecast_application(&application).unwrap().damage, total, "{application:?}");
        battle.apply(&application).unwrap();
        assert_eq!(dealt(&wait_for(&mut battle, 60), &application.effect).0, total, "{application:?}");
    }
}

#[test]
fn a_forecast_counts_what_one_instance_has_left() {
    let mut battle = all_hosted("atb", &["rules.scheduler.gauge.choosing_time_scale=1"]);
    let first = apply(&mut battle, "bug", "bear");
    battle.advance_by(millis(9_000));
    let second = apply(&mut battle, "bug", "bear");
    assert_eq!([first, second].map(|bug| battle.forecast_effect(bug).unwrap().damage), [9, 15]);
    battle.advance_by(millis(11_000));
    assert!(battle.forecast_effect(first).is_err());
}

#[test]
fn a_forecast_of_healing_stops_at_max_hp() {
    let mut battle = all_hosted("atb", &["units.bear.pools={ hp: 98 }"]);
    let mending = Application::new("mending", "bear");
    assert_eq!(battle.forecast_application(&mending).unwrap().healing, 12);
    battle.apply(&mending).unwrap();
    assert_eq!(dealt(&wait_for(&mut battle, 30), "mending"), (0, 12));
}

#[test]
fn a_preview_gives_the_range_of_variance() {
    let battle = all_hosted("jrpg", &[]);
    // (24 * 4 - 20) * 2, give or take 10%.
    let preview = battle.preview(&Command::skill("mage", "fire").on("ice_golem")).unwrap();
    let changes: Vec<_> = preview.changes.iter().map(|hp| (hp.unit.as_str(), hp.low, hp.typical, hp.high)).collect();
    assert_eq!(changes, [("ice_golem", -136, -152, -167)]);
    assert!(battle.preview(&Command::skill("mage", "fire").on("knight")).is_err());
}

#[test]
fn the_forecast_order_is_the_order_that_comes() {
    let locked_in = ["rules.scheduler.rounds.commands=round_start"];
    for (pack, settings, [fast, halted]) in [
        ("jrpg", &[][..], ["knight", "fire_bat"]),
        ("atb", &[], ["bear", "wolf"]),
        ("brawl", &[], ["boxer", "frog"]),
        ("brawl", &locked_in, ["boxer", "frog"]),
    ] {
        let mut battle = all_hosted(pack, settings);
        apply(&mut battle, "haste", fast);
        battle.apply(&lasting("stop", halted, 2.0, Clock::Ticks)).unwrap();
        assert_eq!(battle.forecast(20), order(&wait_for(&mut battle, 25))[..20], "{pack}");
    }
}

#[test]
fn looking_ahead_changes_nothing_and_uses_no_roll() {
    let mut asked = hosted(&rules("jrpg", &[]));
    let mut unasked = asked.clone();
    for _ in 0..6 {
        asked.advance();
        unasked.advance();
        let attack = Command::skill(&asked.pending()[0], "attack").on("lich");
        asked.preview(&attack).unwrap();
        let _ = asked.forecast(10);
        asked.forecast_application(&Application::new("poison", "lich")).unwrap();
        asked.submit(&attack).unwrap();
        unasked.submit(&attack).unwrap();
    }
    assert_eq!(asked.take_events(), unasked.take_events());
}
