//! `difficulty`, `worth`, `tune` and wider sweeps, on a duel whose results can be worked out.

use std::{fs, process::Command};

use serde_json::{Value as Json, json};
use tempfile::TempDir;

/// The hero acts first, and falls to the ogre's second blow. Its rules only tickle. A smite that lands deals ten times
/// its level and its weapon's bonus.
fn duel() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("pack.yaml", "id: duel"),
        ("rules.yaml", "stats: [level, mhp, spd]\npools: { hp: { max: mhp } }\nslots: [hand]\nscheduler: { rounds: { speed: spd } }"),
        (
            "skills.yaml",
            "tickle: { effects: [damage: { formula: 1 }] }
smite: { accuracy: 100, effects: [damage: { formula: 10 * a.level }] }
club: { effects: [damage: { formula: 5 }] }",
        ),
        ("items.yaml", "sword: { slots: [hand], stats: { level: 1 } }\nstick: { slots: [hand] }"),
        (
            "units.yaml",
            "hero: { stats: { level: 1, mhp: 10, spd: 2 }, equipment: [sword], skills: [tickle, smite], ai: { rules: [skill: tickle] } }
ogre: { stats: { mhp: 40, spd: 1 }, skills: [club] }",
        ),
        ("encounters.yaml", "duel: { teams: { heroes: [hero], foes: [ogre] } }"),
    ];
    files.iter().for_each(|(path, text)| fs::write(folder.path().join(path), text).unwrap());
    folder
}

fn run(pack: &TempDir, arguments: &str) -> (Option<i32>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_turnwright"));
    let output = command.args(arguments.split(' ')).current_dir(pack).output().unwrap();
    let printed = if output.stdout.is_empty() { output.stderr } else { output.stdout };
    (output.status.code(), String::from_utf8(printed).unwrap())
}

fn json(pack: &TempDir, arguments: &str) -> Json {
    let (_, printed) = run(pack, &format!("{arguments} --json"));
    serde_json::from_str(&printed).unwrap_or_else(|_| panic!("{printed}"))
}

fn each(list: &Json, pointer: &str) -> Json {
    list.as_array().unwrap().iter().map(|item| item.pointer(pointer).unwrap().clone()).collect()
}

#[test]
fn difficulty_runs_from_careless_to_expert_play_and_by_level() {
    let pack = duel();
    let range = &json(&pack, "difficulty --battles 400")["trials"];
    assert_eq!(each(range, "/ai"), json!(["random", "pack", "search"]));
    // Only two smites win, which is one battle in four by chance.
    let rates = each(range, "/win_percent/value");
    assert!((rates[0].as_f64().unwrap() - 25.0).abs() < 7.0 && [&rates[1], &rates[2]] == [0.0, 100.0], "{rates}");
    let curve = &json(&pack, "difficulty --battles 5 --player search --by level=0..2:1")["trials"];
    assert_eq!(each(curve, "/win_percent/value"), json!([0.0, 100.0, 100.0]));
    assert_eq!(run(&pack, "difficulty --by levl=0..2").0, Some(2));
}

#[test]
fn worth_points_out_what_is_dominant_and_what_is_dead() {
    let found = json(&duel(), "worth --battles 40");
    assert_eq!(found["ai"], json!({ "heroes": "search", "foes": "pack" }));
    assert_eq!(each(&found["worth"], "/id"), json!(["smite", "sword", "tickle"]));
    assert_eq!(each(&found["worth"], "/uses"), json!([2.0, null, 0.0]));
    assert_eq!(each(&found["worth"], "/win_points/value"), json!([-100.0, -100.0, 0.0]));
    assert_eq!(each(&found["worth"], "/verdict"), json!(["dominant", "dominant", "dead"]));
}

#[test]
fn sweeps_take_two_paths_and_ids() {
    let pack = duel();
    let sweep = "sim --ai heroes=search --battles 2 --sweep units.hero.equipment.0=sword,stick";
    assert_eq!(each(&json(&pack, sweep)["points"], "/wins/heroes"), json!([2, 0]));
    let grid = json(&pack, &format!("{sweep} --sweep units.ogre.stats.mhp=20,40,60"));
    assert_eq!(each(&grid["points"], "/wins/heroes"), json!([2, 2, 0, 2, 0, 0]));
    assert_eq!(grid["points"][4]["value"], json!(["stick", 40.0]));
}

#[test]
fn tune_solves_for_a_chance_and_prints_a_patch_that_loads() {
    let pack = duel();
    let smiting = "--set units.hero.ai.rules.0.skill=smite";
    // Both smites must land: 70% of 70% is 49%.
    let tune = format!("tune {smiting} --vary skills.smite.accuracy=0..100 --goal win_percent.heroes=49");
    let found = json(&pack, &tune);
    assert!(found["reached"] == true && (69..=71).contains(&found["set"]["skills.smite.accuracy"].as_i64().unwrap()));
    assert_eq!(found["statistics"]["battles"], 40_000);
    fs::write(pack.path().join("patch.yaml"), run(&pack, &tune).1).unwrap();
    let rate = json(&pack, &format!("sim {smiting}"))["win_percent"]["heroes"]["value"].as_f64().unwrap();
    assert!((rate - 49.0).abs() < 2.5, "{rate}");
}

#[test]
fn tune_says_when_a_goal_is_out_of_reach_or_misspelt() {
    let (pack, tune) = (duel(), "tune --battles 50 --vary units.ogre.stats.mhp=30..50 --goal");
    let (status, printed) = run(&pack, &format!("{tune} win_percent.heroes=70"));
    assert!(status == Some(1) && printed.contains("out of reach") && printed.contains("mhp: 40"), "{printed}");
    assert!(run(&pack, &format!("{tune} win_percent.heros=70")).1.contains("did you mean `heroes`"));
}

#[test]
fn a_search_gives_the_same_figures_on_any_number_of_threads() {
    let on = |threads| json(&duel(), &format!("sim saga --ai heroes=search:quick --battles 12 --threads {threads}"));
    assert_eq!(on(1), on(3));
}
