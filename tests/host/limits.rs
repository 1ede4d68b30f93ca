//! A heavy battle hands control back, and a large one does not fault.

use turnwright::{Battle, Event, Packs, Rules, Setup, Status};

fn rules(scheduler: &str, size: usize, script: &str) -> Rules {
    let team = vec!["soldier"; size].join(", ");
    let rules = "stats: [mhp, atk, def, spd]\npools: { hp: { max: mhp } }\nteam_size: 200\nmax_turns: 2";
    let files = [
        ("pack.yaml", "id: limits".to_owned()),
        ("rules.yaml", format!("{rules}\nscheduler: {{ {scheduler} }}")),
        ("skills.yaml", "volley: { scope: all_foes, effects: [damage: { formula: 1 + a.atk - b.def }] }".to_owned()),
        ("units.yaml", "soldier: { stats: { mhp: 100, spd: 1 }, skills: [volley], effects: [held] }".to_owned()),
        ("encounters.yaml", format!("war: {{ teams: {{ left: [{team}], right: [{team}] }} }}")),
        ("effects/held.rhai", script.to_owned()),
    ];
    Packs::new().add_files(files.map(|(path, text)| (path.into(), text.into()))).load().unwrap()
}

/// The log, and how many calls it took.
fn finish(rules: &Rules, call: fn(&mut Battle) -> Status) -> (Vec<Event>, usize) {
    let mut battle = Battle::new(rules, &Setup::default()).unwrap();
    let pauses = std::iter::repeat_with(|| call(&mut battle)).take_while(|&status| status == Status::Running).count();
    assert!(battle.outcome().is_some(), "{:?}", battle.faults());
    (battle.take_events(), pauses + 1)
}

#[test]
fn an_advance_returns_after_three_million_steps_and_the_next_goes_on() {
    // Some 10,000 steps a gain, for 2 units and 400 ticks.
    let script =
        "fn on_ctr_will_change(unit, change) { let n = 0; for _i in 0..3000 { n += 1; } change.add(0 * unit.ctr); }";
    let rules = rules("ctr: { speed: spd, threshold: 200 }", 1, script);
    let (events, calls) = finish(&rules, Battle::advance);
    assert!((2..=5).contains(&calls), "{calls}");
    assert_eq!(events, finish(&rules, Battle::step).0);
}

#[test]
fn auras_on_every_unit_work_at_200_against_200() {
    let script = "fn modify_ally_def(unit, stat) { if abs(stat.unit.rank - unit.rank) <= 1 { stat.add(1); } }
        fn modify_ally_atk(unit, stat) { stat.add(0.02); }
        fn modify_ally_mhp(unit, stat) { stat.add(1); }";
    let mut battle = Battle::new(&rules("rounds: { speed: spd }", 200, script), &Setup::default()).unwrap();
    while battle.advance() == Status::Running {}
    assert!(battle.faults().is_empty(), "{}", battle.faults()[0]);
    // 199 allies give 199 HP and 3 attack. Two neighbours give 2 defence, so each volley deals 2.
    assert_eq!(battle.view().units[300].pools["hp"].value, 295.0);
}
