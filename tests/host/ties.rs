//! Who goes first of units that tie.

use turnwright::{Battle, Happening, Packs, Rules, Setup, Status};

fn mirror(scheduler: &str, ties: &str) -> Rules {
    let rules = format!(
        "stats: [mhp, spd]\npools: {{ hp: {{ max: mhp }} }}\nscheduler: {{ {scheduler}: {{ speed: spd, ties: {ties} }} }}"
    );
    let files = [
        ("pack.yaml", "id: mirror"),
        ("rules.yaml", &rules),
        ("skills.yaml", "hit: { effects: [damage: { formula: 10 }] }"),
        ("units.yaml", "twin: { stats: { mhp: 30, spd: 100 }, skills: [hit] }"),
        ("encounters.yaml", "duel: { teams: { left: [twin], right: [twin] } }"),
    ];
    Packs::new().add_files(files.map(|(path, text)| (path.into(), text.into()))).load().unwrap()
}

fn start(rules: &Rules, seed: u64) -> Battle {
    Battle::new(rules, &Setup { seed, ..Default::default() }).unwrap()
}

fn order(mut battle: Battle) -> Vec<String> {
    assert_eq!(battle.advance(), Status::Over);
    let began = |kind| if let Happening::TurnBegan { unit, .. } = kind { Some(unit) } else { None };
    battle.take_events().into_iter().filter_map(|event| began(event.kind)).collect()
}

const SCHEDULERS: [&str; 3] = ["ctr", "gauge", "rounds"];

#[test]
fn random_ties_make_a_mirror_match_even() {
    for scheduler in SCHEDULERS {
        // Whoever has the last turn has won.
        let wins = |rules: Rules| (0..400).filter(|&seed| order(start(&rules, seed)).last().unwrap() == "twin").count();
        assert_eq!(wins(mirror(scheduler, "roster")), 400);
        let even = wins(mirror(scheduler, "random"));
        assert!(even.abs_diff(200) <= 30, "{scheduler}: {even} is more than three standard errors from 200");
    }
}

#[test]
fn a_forecast_and_a_save_know_how_ties_will_fall() {
    for (scheduler, seed) in SCHEDULERS.into_iter().flat_map(|scheduler| (0..10).map(move |seed| (scheduler, seed))) {
        let rules = mirror(scheduler, "random");
        let battle = start(&rules, seed);
        let (restored, _) = Battle::restore(&rules, battle.save().as_bytes()).unwrap();
        assert_eq!([battle.forecast(5), order(restored)], [order(battle.clone()), order(battle)]);
    }
}
