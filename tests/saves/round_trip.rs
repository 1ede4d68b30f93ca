//! A restored battle goes on as if it had never stopped.

use turnwright::{Battle, Command, Error, Setup};

use crate::support::*;

fn restored(battle: &Battle) -> Battle {
    let (restored, notes) = Battle::restore(battle.rules(), battle.save().as_bytes()).unwrap();
    assert_eq!(notes, [""; 0]);
    restored
}

#[test]
fn a_skill_barred_on_consecutive_turns_is_still_refused_and_the_rest_of_the_log_is_equal() {
    let mut battle = in_progress();
    let mut loaded = restored(&battle);
    let refusal = loaded.submit(&Command::skill("hero", "smash").on("imp"));
    assert_eq!(refusal, Err(Error::Illegal("hero cannot use smash: barred by winded: out of breath".into())));
    assert_eq!(finish(&mut loaded), finish(&mut battle));
}

#[test]
fn every_bundled_pack_can_be_restored_at_every_phase() {
    for id in ["tactics", "atb", "jrpg", "brawl", "stances", "skirmish"] {
        let mut battle = Battle::new(&bundled(id), &Setup { seed: 3, ..Default::default() }).unwrap();
        battle.take_events();
        let mut interrupted = battle.clone();
        while battle.outcome().is_none() && battle.turns() < 40 {
            interrupted = restored(&interrupted);
            assert_eq!(interrupted.step(), battle.step());
            assert_eq!(interrupted.take_events(), battle.take_events(), "{id}");
        }
        assert_eq!(restored(&interrupted).view(), battle.view(), "{id}");
    }
}

#[test]
fn a_file_is_replaced_whole_or_not_at_all() {
    let (folder, battle) = (tempfile::tempdir().unwrap(), in_progress());
    let path = folder.path().join("slot.json");
    std::fs::write(&path, "x".repeat(100_000)).unwrap();
    let earlier = folder.path().join("link.json");
    std::fs::hard_link(&path, &earlier).unwrap();
    battle.save_to(&path).unwrap();
    assert_eq!(std::fs::read_to_string(&path).unwrap(), battle.save());
    assert_eq!(std::fs::read(&earlier).unwrap().len(), 100_000, "the old file was written over in place");
    assert!(battle.save_to(folder.path()).is_err());
    assert!(battle.save_to(folder.path().join("missing/slot.json")).is_err());
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[test]
fn a_save_survives_being_reformatted() {
    let battle = in_progress();
    let mut json: serde_json::Value = serde_json::from_str(&battle.save()).unwrap();
    json["data"].as_object_mut().unwrap().sort_keys();
    // JavaScript writes 7.0 as 7.
    let text = format!("\u{feff}{json:#}\n").replace(".0,", ",").replace(".0\n", "\n").replace('\n', "\r\n");
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let with_points = battle.save().replace(":1,", ":1.0,");
    for bytes in [text.as_bytes(), &utf16, with_points.as_bytes()] {
        assert_eq!(Battle::restore(&quest(), bytes).unwrap().0.save(), battle.save());
    }
}

#[test]
fn editing_a_file_and_reverting_it_equals_a_fresh_load() {
    let (mut battle, mut untouched) = (in_progress(), in_progress());
    let edits = [("bonus: 4", "bonus: 9"), ("atk: 20", "atk: 70"), ("stat.add(3)", "stat.add(30)")];
    assert_eq!(battle.reload(&patched(&edits)).unwrap(), [""; 0]);
    assert_eq!((unit(&battle, "hero").stats["atk"], unit(&battle, "hero").stats["def"]), (70 + 5, 2 + 9));
    assert_eq!(unit(&battle, "imp").stats["atk"], 15 + 30);
    battle.reload(&quest()).unwrap();
    assert_eq!(battle.save(), untouched.save());
    assert_eq!(finish(&mut battle), finish(&mut untouched));
}

#[test]
fn a_reload_that_fails_changes_nothing() {
    let mut battle = in_progress();
    let error = battle.reload(&patched(&[("ctr: { speed: spd, threshold: 100 }", "rounds: { speed: spd }")]));
    assert_eq!(error.unwrap_err().to_string(), "a battle under the \"ctr\" scheduler cannot go on under \"rounds\"");
    assert!(battle.reload(&bundled("jrpg")).unwrap_err().to_string().contains("another game, with the packs quest"));
    assert_eq!(battle.save(), in_progress().save());
}
