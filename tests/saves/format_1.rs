//! Files in format 1 must open for ever. Never write these fixtures again.

use turnwright::{Battle, Replay};

use crate::support::*;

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
