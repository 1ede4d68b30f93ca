//! Files in format 1 must open for ever. Never write these fixtures again.

use std::collections::BTreeSet;

use serde_json::json;
use turnwright::{Battle, Input, Packs, Party, Recording, Replay, Rules, Setup};

use crate::{damaged::forged, support::*};

#[test]
fn a_save_in_format_1_opens() {
    let (mut battle, notes) = Battle::restore(&quest(), &std::fs::read(fixture("save-1.json")).unwrap()).unwrap();
    assert_eq!(notes, [""; 0]);
    assert_eq!((battle.view().tick, battle.pending()), (8.0, vec!["hero".to_owned()]));
    assert_eq!((unit(&battle, "imp").pools["hp"].value, unit(&battle, "hero").pools["mp"].value), (40.0, 25.0));
    assert_eq!(value(&battle, "imp", "grudge", "memory")["who"], "hero");
    assert_eq!(finish(&mut battle), finish(&mut in_progress()));
}

#[test]
fn a_replay_in_format_1_plays() {
    let replay = Replay::parse(&std::fs::read(fixture("replay-1.json")).unwrap()).unwrap();
    let mut playback = replay.play(&quest(), false).unwrap();
    playback.by_ref().for_each(drop);
    assert!(replay.same_content(&quest()));
    assert_eq!(playback.divergence(), None);
    assert_eq!(playback.battle().view(), in_progress().view());
}

#[test]
fn a_party_in_format_1_enters_whole_and_so_does_that_of_an_ended_save() {
    let party: Party = serde_json::from_slice(&std::fs::read(fixture("party-1.json")).unwrap()).unwrap();
    let (ended, notes) = Battle::restore(&quest(), &std::fs::read(fixture("ended-1.json")).unwrap()).unwrap();
    assert_eq!((ended.party("heroes").unwrap(), notes), (party.clone(), Vec::new()));
    let next = Battle::new(&quest(), &Setup { party: Some(party.clone()), ..hosted() }).unwrap();
    assert_eq!(next.party("heroes").unwrap(), party);
}

fn pageant(settings: &[&str]) -> Rules {
    settings.iter().copied().fold(Packs::new().add(fixture("pageant")), Packs::set).load().unwrap()
}

/// The kinds of event in a replay, and what is said at its end.
fn played(file: &str, rules: &Rules) -> (BTreeSet<String>, Option<String>) {
    let replay = Replay::parse(file.as_bytes()).unwrap();
    let mut playback = replay.play(rules, false).unwrap();
    let kinds = playback.by_ref().flatten().map(|event| json!(event)["type"].to_string()).collect();
    (kinds, playback.diagnostic().map(|said| said.message().to_owned()))
}

#[test]
fn every_kind_of_event_has_the_checksum_that_it_had() {
    let (kinds, said) = played(&std::fs::read_to_string(fixture("pageant-1.json")).unwrap(), &pageant(&[]));
    assert_eq!((kinds.len(), said), (34, None));
}

#[test]
fn a_divergence_tells_the_engine_s_rules_from_the_content() {
    let old = std::fs::read_to_string(fixture("pageant-1.json")).unwrap();
    let mut recording = Recording::new(&pageant(&[]), &Setup::default()).unwrap();
    recording.perform(Input::Advance).unwrap();
    let new = recording.replay().to_json();
    let otherwise_on_turn_4 = |file| forged(file, "/checksums/4", "00000000".into());
    let (same, patched) = (pageant(&[]), pageant(&["units.imp.stats.mhp=61"]));
    for (file, rules, cause, when) in [
        (otherwise_on_turn_4(&old), &same, "the content is the same, but the engine's rules differ, and", "on turn 4"),
        (otherwise_on_turn_4(&new), &same, "the content is the same, but", "on turn 4"),
        (old.clone(), &patched, "the content differs, the engine's rules differ too, and", "before the first turn"),
        (new.clone(), &patched, "the content differs, and", "before the first turn"),
    ] {
        assert_eq!(played(&file, rules).1.unwrap(), format!("{cause} the battle first diverges {when}"));
    }
}

#[test]
fn a_battle_that_a_mended_rule_changes_says_so() {
    // Under the first rules the blast stopped once its user fell.
    let rules = Packs::new().add(fixture("blast")).load().unwrap();
    let said = played(&std::fs::read_to_string(fixture("blast-1.json")).unwrap(), &rules).1.unwrap();
    assert_eq!(said, "the content is the same, but the engine's rules differ, and the battle first diverges on turn 1");
}
