//! A save opens after its pack has been patched.

use turnwright::{Battle, Command, Outcome};

use crate::support::*;

fn after(edits: &[(&str, &str)]) -> (Battle, Vec<String>) {
    Battle::restore(&patched(edits), in_progress().save().as_bytes()).unwrap()
}

#[test]
fn new_content_shifts_no_meaning() {
    let (mut battle, notes) = after(&[
        ("stats: [mhp", "stats: [luck, mhp"),
        ("  mp: { max: 30 }", "  rage: { max: 9 }\n  mp: { max: 30 }"),
        ("strike:\n", "jab: { effects: [damage: { formula: 1 }] }\nstrike:\n"),
        ("sword: {", "axe: { slots: [hand] }\nsword: {"),
        ("hero:\n", "bat: { stats: { mhp: 1 } }\nhero:\n"),
        ("bites: 0", "age: 12, bites: 0"),
    ]);
    assert_eq!(notes, [""; 0]);
    let hero = unit(&battle, "hero");
    assert_eq!((hero.pools["mp"].value, hero.pools["rage"].value), (25.0, 9.0));
    assert_eq!(["age", "bites", "bite"].map(|key| value(&battle, "hero", "curse", key)), [12, 1, 3]);
    assert_eq!(finish(&mut battle), finish(&mut in_progress()));
}

#[test]
fn renames_follow_the_alias_list() {
    let aliases = "version: 1.1.0\nrenamed:\n  effects: { cu_rse: jinx }\n  units: { i_mp: fiend }\n  \
        items: { ri_ng: band }\n  pools: { m_p: mana }\n  teams: { mon_sters: horde }\n  \
        state: { jinx.bi_tes: nips }\n  params: { jinx.bi_te: nip }\n  states: { moods.an_gry: cross }";
    let (mut battle, notes) = after(&[
        ("imp", "fiend"),
        ("mp:", "mana:"),
        ("curse", "jinx"),
        ("ring", "band"),
        ("monsters", "horde"),
        ("bite", "nip"),
        ("angry", "cross"),
        ("version: 1.0.0", &aliases.replace('_', "")),
    ]);
    assert_eq!(notes, [""; 0]);
    assert_eq!(["nips", "nip"].map(|key| value(&battle, "hero", "jinx", key)), [1, 3]);
    let (hero, fiend) = (unit(&battle, "hero"), unit(&battle, "fiend"));
    assert_eq!(
        (hero.pools["mana"].value, hero.equipment, hero.stats["def"]),
        (25.0, vec!["sword".into(), "band".into()], 6)
    );
    assert_eq!((&*fiend.team, fiend.effects[0].state.as_deref()), ("horde", Some("cross")));
    assert_eq!(finish(&mut battle).len(), finish(&mut in_progress()).len());
}

#[test]
fn a_deleted_effect_is_dropped_with_a_report() {
    let (mut battle, notes) =
        after(&[("curse.rhai", "curse.gone"), ("effect: curse", "effect: ward"), ("bite:", "bonus:")]);
    assert!(notes.contains(&"dropped `curse` from hero: there is no effect `curse`".to_owned()), "{notes:?}");
    assert_eq!(effects(&battle, "hero"), ["ward", "toughness", "winded"]);
    finish(&mut battle);
}

#[test]
fn a_deleted_item_takes_its_effect_along() {
    let (battle, notes) = after(&[("ring: {", "loop: {"), ("sword, ring", "sword")]);
    let expected =
        ["dropped `ring` from hero: there is no item `ring`", "dropped `ward` from hero: `ring` no longer grants it"];
    assert_eq!(notes, expected);
    assert_eq!(unit(&battle, "hero").stats["def"], 2);
}

#[test]
fn passives_follow_the_definition_and_pools_their_new_maximum() {
    let (battle, notes) = after(&[("[toughness, winded]", "[winded, moods]"), ("mhp: 300", "mhp: 100")]);
    assert_eq!(effects(&battle, "hero"), ["ward", "winded", "curse", "moods"]);
    assert_eq!(unit(&battle, "hero").pools["hp"].value, 100.0);
    assert_eq!(notes[0], "dropped `toughness` from hero: its definition no longer grants it");
    assert_eq!(notes[1], "gave `moods` to hero: its definition or equipment now grants it");
    assert!(notes[2].starts_with("changed `hp` of hero from ") && notes[2].ends_with(" to 100"), "{notes:?}");
}

#[test]
fn a_deleted_state_key_or_machine_state_is_reported() {
    let (battle, notes) = after(&[("bites", "nips"), ("angry", "cross")]);
    assert_eq!(value(&battle, "hero", "curse", "nips"), 0);
    assert_eq!(unit(&battle, "imp").effects[0].state.as_deref(), Some("calm"));
    assert_eq!(notes[0], "dropped the state of `moods` from imp: it has no state `angry`");
    assert_eq!(notes[1], "dropped a value of `curse` from hero: it has no state key `bites`");
}

#[test]
fn a_team_whose_units_were_all_deleted_has_lost() {
    let (battle, notes) = after(&[("imp", "gargoyle")]);
    assert_eq!(notes[..2], ["dropped imp: there is no unit `imp`", "dropped imp#2: there is no unit `imp`"]);
    assert_eq!(battle.outcome(), Some(Outcome::Victory("heroes".into())));
}

#[test]
fn deleting_the_unit_whose_turn_it_is_ends_the_turn() {
    let (mut battle, _) = after(&[("hero:", "paladin:"), ("[hero", "[paladin")]);
    assert_eq!(battle.view().actor, None);
    finish(&mut battle);
}

#[test]
fn a_unit_whose_chosen_skill_was_deleted_is_asked_again() {
    let mut battle = in_progress();
    battle.submit(&Command::skill("hero", "strike").on("imp")).unwrap();
    battle.reload(&patched(&[("strike", "thrust")])).unwrap();
    battle.advance();
    assert_eq!((battle.pending(), battle.turns()), (vec!["hero".to_owned()], in_progress().turns()));
}
