//! Carrying a party from one battle into the next.

use serde_json::json;
use turnwright::{Application, Battle, Clock, Happening, Party, Setup, TimeSpan};

use crate::support::*;

fn duel(party: serde_json::Value) -> Setup {
    Setup { encounter: Some("duel".into()), party: Some(serde_json::from_value(party).unwrap()), ..hosted() }
}

/// The monsters fall before anyone has acted.
fn won(prepare: impl FnOnce(&mut Battle)) -> Battle {
    let rules =
        patched(&[("fn on_pulse", "fn on_apply(unit, a) { if this.bite > 99 { unit.knock_out(); } }\nfn on_pulse")]);
    let mut battle = Battle::new(&rules, &hosted()).unwrap();
    battle.step();
    prepare(&mut battle);
    ["squire", "imp", "imp#2"].iter().for_each(|unit| curse(&mut battle, unit, 100));
    assert!(battle.outcome().is_some());
    battle
}

fn curse(battle: &mut Battle, unit: &str, bite: i64) {
    let duration = Some(TimeSpan { amount: 30.0, clock: Clock::Ticks });
    let mut curse = Application { duration, ..Application::new("curse", unit) };
    curse.params.insert("bite".into(), bite.into());
    battle.apply(&curse).unwrap();
}

#[test]
fn pools_the_fallen_equipment_and_lasting_effects_are_carried() {
    let first = won(|battle| {
        curse(battle, "hero", 5);
        battle.apply(&Application::new("moods", "hero")).unwrap();
        battle.advance();
    });
    let (restored, _) = Battle::restore(first.rules(), first.save().as_bytes()).unwrap();
    assert_eq!(restored.party("heroes"), first.party("heroes"));
    let mut second = Battle::new(&quest(), &duel(json!(first.party("heroes").unwrap()))).unwrap();
    let (hero, squire) = (unit(&second, "hero"), unit(&second, "squire"));
    assert_eq!(hero.pools["hp"].value, 320.0, "the passive's 20 HP are not lost as the battle ends");
    assert_eq!((squire.alive, squire.pools["hp"].value), (false, 0.0));
    assert_eq!(effects(&second, "hero"), ["ward", "toughness", "winded", "curse"]);
    assert_eq!(hero.effects[3].time_left, Some(TimeSpan { amount: 30.0 - 4.0, clock: Clock::Ticks }));
    assert_eq!(value(&second, "hero", "curse", "bite"), 5);
    finish(&mut second);
}

#[test]
fn a_party_taken_in_the_middle_of_a_battle_keeps_wounds_and_script_state() {
    let first = in_progress();
    let mut second = Battle::new(&quest(), &duel(json!(first.party("heroes").unwrap()))).unwrap();
    let hp = unit(&first, "hero").pools["hp"].value;
    assert!(hp < 320.0);
    assert_eq!((unit(&second, "hero").pools["hp"].value, unit(&second, "hero").pools["mp"].value), (hp, 25.0));
    assert_eq!(value(&second, "hero", "curse", "bites"), 1);
    assert!(matches!(second.take_events()[0].kind, Happening::Joined { hp: joined, .. } if joined as f64 == hp));
}

#[test]
fn a_host_sets_the_line_up_and_base_stats() {
    let members = json!([
        { "unit": "squire", "stats": { "mhp": 500, "atk": 40 }, "equipment": ["sword"], "effects": [{ "effect": "toughness" }] },
        { "unit": "squire", "pools": { "hp": 9999 } },
        { "unit": "hero", "equipment": [] },
    ]);
    let mut battle = Battle::new(&quest(), &duel(json!({ "team": "heroes", "members": members }))).unwrap();
    let ids: Vec<_> = battle.view().units.into_iter().map(|unit| (unit.id, unit.rank)).collect();
    assert_eq!(json!(ids), json!([["squire", 1], ["squire#2", 2], ["hero", 3], ["imp", 1]]));
    assert_eq!((unit(&battle, "squire").pools["hp"].value, unit(&battle, "squire#2").pools["hp"].value), (520.0, 30.0));
    assert_eq!(unit(&battle, "hero").stats["atk"], 20);
    battle.reload(&patched(&[("atk: 10", "atk: 11")])).unwrap();
    assert_eq!((unit(&battle, "squire").stats["atk"], unit(&battle, "squire#2").stats["atk"]), (45, 11));
    assert_eq!(battle.party("heroes").unwrap().members[0].stats["mhp"], 500);
    battle.forecast_application(&Application::new("curse", "imp")).unwrap();
}

#[test]
fn a_mistake_in_a_party_is_an_error() {
    for (member, message) in [
        (json!({ "unit": "heor" }), "there is no unit `heor`; did you mean `hero`?"),
        (json!({ "unit": "hero", "stats": { "akt": 1 } }), "there is no stat `akt`"),
        (json!({ "unit": "hero", "stats": { "can_act": 0 } }), "built-in"),
        (json!({ "unit": "hero", "pools": { "hp": -5 } }), "`hp` must be from 0"),
        (json!({ "unit": "hero", "equipment": ["sword", "sword"] }), "another item fills its slot"),
        (
            json!({ "unit": "hero", "effects": [{ "effect": "curse", "state": { "bytes": 1 } }] }),
            "no state key `bytes`",
        ),
    ] {
        let error = Battle::new(&quest(), &duel(json!({ "team": "heroes", "members": [member] }))).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
    let nobody = Party { team: "heroes".into(), ..Default::default() };
    assert_eq!(Battle::new(&quest(), &duel(json!(nobody))).unwrap_err().to_string(), "a party needs a member");
}

#[test]
fn a_stored_party_outlives_a_patch() {
    let setup = duel(json!(in_progress().party("heroes").unwrap()));
    let (battle, notes) = Battle::carry_over(&patched(&[("sword", "blade")]), &setup).unwrap();
    assert!(notes[0].starts_with("dropped `sword` from hero"), "{notes:?}");
    assert_eq!(unit(&battle, "hero").equipment, ["ring"]);
}

#[test]
fn a_lasting_effect_that_is_applied_as_the_battle_ends_is_carried_over() {
    let files = [
        ("pack.yaml", "id: scars"),
        ("rules.yaml", "stats: [mhp, spd]\npools: { hp: { max: mhp } }\nscheduler: { rounds: { speed: spd } }"),
        ("units.yaml", "hero: { stats: { mhp: 10 }, effects: [veteran] }"),
        ("encounters.yaml", "alone: { teams: { heroes: [hero] } }"),
        ("effects/scar.rhai", "const EFFECT = #{ lasting: true };"),
        (
            "effects/veteran.rhai",
            "fn on_battle_began(unit, clock) { end_battle(); }\nfn on_battle_ended(unit, ending) { unit.apply(\"scar\"); }",
        ),
    ];
    let rules =
        turnwright::Packs::new().add_files(files.map(|(path, text)| (path.into(), text.into()))).load().unwrap();
    let mut battle = Battle::new(&rules, &Setup::default()).unwrap();
    battle.advance();
    let carried = &battle.party("heroes").unwrap().members[0].effects;
    assert_eq!(carried.iter().map(|carried| carried.effect.as_str()).collect::<Vec<_>>(), ["scar"]);
}
