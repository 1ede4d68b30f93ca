//! Renames reach the ids that scripts keep, and leave other text alone.

use serde_json::{Value as Json, json};
use turnwright::{Application, Battle, Rules, Setup};

use crate::support::*;

const RENAMED: &str = "renamed: { skills: { hit: whack, fire: blaze }, stats: { atk: might }, units: { orc: brute }, \
    teams: { monsters: horde }, states: { memo.calm: idle } }";

/// `memo` keeps what `kept` gives.
fn rules(renamed: bool, kept: &str) -> Rules {
    let [hit, fire, atk, orc, monsters, calm] = match renamed {
        false => ["hit", "fire", "atk", "orc", "monsters", "calm"],
        true => ["whack", "blaze", "might", "brute", "horde", "idle"],
    };
    let script = format!(
        "const EFFECT = #{{ lasting: true, states: [\"{calm}\"], params: #{{ given: () }}, state: #{{ kept: () }} }};
        fn on_apply(unit, application) {{ this.kept = {kept}; }}"
    );
    duel_with(&[
        ("pack.yaml", &format!("id: duel\n{}", if renamed { RENAMED } else { "" })),
        (
            "rules.yaml",
            &format!(
                "stats: [mhp, {atk}, spd]\npools: {{ hp: {{ max: mhp }} }}\nscheduler: {{ rounds: {{ speed: spd }} }}"
            ),
        ),
        ("elements.yaml", "elements: [fire]"),
        ("skills.yaml", &format!("{hit}: {{ effects: [damage: {{ formula: 1 }}] }}\n{fire}: {{ like: {hit} }}")),
        (
            "units.yaml",
            &format!(
                "hero: {{ stats: {{ mhp: 9, {atk}: 5 }}, skills: [{hit}, {fire}] }}\n{orc}: {{ stats: {{ mhp: 9 }} }}"
            ),
        ),
        ("encounters.yaml", &format!("fight: {{ teams: {{ heroes: [hero], {monsters}: [{orc}, {orc}] }} }}")),
        ("memo.rhai", &script),
    ])
}

fn remembering(rules: &Rules, given: Json) -> Battle {
    let mut battle = Battle::new(rules, &Setup::default()).unwrap();
    let params = [("given".to_owned(), given)].into();
    battle.apply(&Application { params, ..Application::new("memo", "hero") }).unwrap();
    assert_eq!(battle.faults(), []);
    battle
}

/// What is kept after the patch, by a save and by a party alike, and the save's notes.
fn after(kept: &str) -> (Json, Vec<String>) {
    let (battle, patched) = (remembering(&rules(false, kept), Json::Null), rules(true, kept));
    let (restored, notes) = Battle::restore(&patched, battle.save().as_bytes()).unwrap();
    let kept = value(&restored, "hero", "memo", "kept");
    assert_eq!(value(&carried(&battle, &patched), "hero", "memo", "kept"), kept);
    (kept, notes)
}

#[test]
fn ids_in_state_follow() {
    for (kept, expected) in [
        ("unit.skills[0]", json!("whack")),
        // The element `fire` is still there, but this is a list of skills.
        ("#{ known: unit.skills }", json!({ "known": ["whack", "blaze"] })),
        ("unit.base_stats", json!({ "mhp": 9, "might": 5, "spd": 0 })),
        ("unit.foes.map(|foe| [foe.id, foe.kind])", json!([["brute", "brute"], ["brute#2", "brute"]])),
        ("unit.foes[0].team.id", json!("horde")),
        ("this.state", json!("idle")),
    ] {
        assert_eq!(after(kept), (expected, Vec::new()), "{kept}");
    }
}

#[test]
fn ids_in_params_follow() {
    let mut battle = remembering(&rules(false, "()"), json!(["hit", "a hit"]));
    battle.reload(&rules(true, "()")).unwrap();
    assert_eq!(value(&battle, "hero", "memo", "given"), json!(["whack", "a hit"]));
}

#[test]
fn a_name_that_also_means_something_else_is_left_with_a_note() {
    for (kept, name, expected) in [
        ("unit.skills[1]", "fire", json!("fire")),
        ("\"hit\"", "hit", json!("hit")),
        ("#{ hit: 3, miss: 1 }", "hit", json!({ "hit": 3, "miss": 1 })),
    ] {
        let note = format!("left `{name}` as it is in `memo`: it was renamed, but also means something else");
        assert_eq!(after(kept), (expected, vec![note]));
    }
}

#[test]
fn text_that_was_kept_after_the_rename_is_no_old_id() {
    let mut battle = remembering(&rules(true, "this.given"), json!("hit"));
    let patched_again = rules(true, "[this.given]");
    assert_eq!(value(&carried(&battle, &patched_again), "hero", "memo", "kept"), "hit");
    assert_eq!(battle.reload(&patched_again).unwrap(), [""; 0]);
    assert_eq!(value(&battle, "hero", "memo", "kept"), "hit");
}
