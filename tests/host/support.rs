//! Short ways to start, drive and read a battle.

use std::{path::Path, time::Duration};

use proptest::test_runner::{Config, RngSeed};
use turnwright::{
    Application, Battle, Clock, Command, Event, Happening, Packs, Rules, Setup, Status, TimeSpan, UnitView,
};

/// A bundled pack, with `PATH=VALUE` settings.
pub fn rules(id: &str, settings: &[&str]) -> Rules {
    let packs = Packs::new().add(Path::new(env!("CARGO_MANIFEST_DIR")).join("content").join(id));
    settings.iter().copied().fold(packs, Packs::set).load().unwrap()
}

/// The host plays the team `heroes`.
pub fn hosted(rules: &Rules) -> Battle {
    Battle::new(rules, &Setup { seed: 1, host_teams: vec!["heroes".into()], ..Default::default() }).unwrap()
}

pub fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

pub fn lasting(effect: &str, holder: &str, amount: f64, clock: Clock) -> Application {
    Application { duration: Some(TimeSpan { amount, clock }), ..Application::new(effect, holder) }
}

pub fn apply(battle: &mut Battle, effect: &str, holder: &str) -> u32 {
    battle.apply(&Application::new(effect, holder)).unwrap().unwrap()
}

pub fn unit(battle: &Battle, id: &str) -> UnitView {
    battle.view().units.into_iter().find(|unit| unit.id == id).unwrap()
}

pub fn pool(battle: &Battle, id: &str, pool: &str) -> f64 {
    unit(battle, id).pools[pool].value
}

/// What `who` did with each of its turns: a skill's id, `wait`, `failed`, `skipped` or `denied`.
pub fn deeds(events: &[Event], who: &str) -> Vec<String> {
    let deed = |event: &Event| match &event.kind {
        Happening::Action { unit, skill, .. } if unit == who => Some(skill.clone()),
        Happening::Waited { unit, .. } if unit == who => Some("wait".into()),
        Happening::ActionFailed { unit, .. } if unit == who => Some("failed".into()),
        Happening::TurnSkipped { unit, .. } if unit == who => Some("skipped".into()),
        Happening::TurnDenied { unit, .. } if unit == who => Some("denied".into()),
        _ => None,
    };
    events.iter().filter_map(deed).collect()
}

/// Whose turns began.
pub fn order(events: &[Event]) -> Vec<String> {
    let began =
        |event: &Event| if let Happening::TurnBegan { unit, .. } = &event.kind { Some(unit.clone()) } else { None };
    events.iter().filter_map(began).collect()
}

/// Answers every question with a wait, until `turns` more have begun.
pub fn wait_for(battle: &mut Battle, turns: u32) -> Vec<Event> {
    let last = battle.turns() + turns;
    while battle.turns() < last && battle.advance() != Status::Over {
        assert!(battle.faults().is_empty() && !battle.pending().is_empty());
        battle.pending().into_iter().for_each(|unit| battle.submit(&Command::wait(unit)).unwrap());
    }
    battle.take_events()
}

/// A property test that tries the same cases every time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}
