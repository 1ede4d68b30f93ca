//! Questions, charges and options, as a host meets them.

use std::time::Duration;

use turnwright::{Battle, Command, ErrorCode, Happening, Packs, Rules, Setup, Status};

fn medley(mod_files: &[(&str, &str)], scheduler: &str) -> Rules {
    let manifest = [("pack.yaml", "id: case\nrequires: { medley: '*' }")];
    let files = manifest.iter().chain(mod_files).map(|(path, text)| (path.to_string(), text.as_bytes().to_vec()));
    let packs = Packs::new().add(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/medley")).add_files(files);
    packs.set(format!("rules.scheduler={{ {scheduler}: {{ speed: spd }} }}")).load().unwrap()
}

fn duel(left: &str, right: &str, script: &str, scheduler: &str) -> Battle {
    let encounter = format!("duel: {{ teams: {{ left: [{left}], right: [{right}] }} }}");
    let rules = medley(&[("encounters.yaml", &encounter), ("effects/case.rhai", script)], scheduler);
    let setup = Setup { encounter: Some("duel".into()), host_teams: vec!["left".into()], ..Default::default() };
    Battle::new(&rules, &setup).unwrap()
}

#[test]
fn a_question_holds_the_battle_and_survives_a_save() {
    let mut battle = duel("duellist", "{ unit: dummy, stats: { spd: 99 } }", "", "rounds");
    assert_eq!(battle.advance(), Status::NeedsCommand);
    assert_eq!((battle.question().unwrap().choices.len(), battle.pending().len()), (3, 0));
    assert_eq!(battle.submit(&Command::wait("duellist")).unwrap_err().code(), ErrorCode::QuestionOpen);
    assert_eq!(battle.answer("duck").unwrap_err().code(), ErrorCode::BadOption);
    battle.take_events();
    let (mut restored, _) = Battle::restore(battle.rules(), battle.save().as_bytes()).unwrap();
    for battle in [&mut battle, &mut restored] {
        battle.answer("halve").unwrap();
    }
    let events = battle.take_events();
    assert!(matches!(events[0].kind, Happening::Answered { .. }), "{events:?}");
    assert_eq!(events, restored.take_events());
    assert_eq!(battle.view().units[0].pools["mp"].value, 11.0);
}

#[test]
fn time_stands_still_for_the_rest_of_the_frame_in_which_a_question_came() {
    let script = r#"const EFFECT = #{ pulse: #{ seconds: 1 } };
        fn on_pulse(unit, pulse) { unit.ask("flinch", [false, true]); }"#;
    let mut battle = duel("{ unit: dummy, effects: [case] }", "wisp", script, "gauge");
    battle.advance_by(Duration::from_millis(1_700));
    battle.answer(true).unwrap();
    battle.advance_by(Duration::from_millis(100));
    assert_eq!(battle.view().tick, 1.1);
}

#[test]
fn a_charge_is_previewed_before_and_after_it_has_begun_whatever_is_barred_meanwhile() {
    let script = r#"fn modify_skill(unit, skill) { if unit.mp < 12 && battle.round == 1 { skill.bar("spent"); } }"#;
    let caster = "{ unit: dummy, skills: [meteor], stats: { moves: 2, spd: 99 }, effects: [case] }";
    let (mut battle, command) = (duel(caster, "mystic", script, "rounds"), Command::skill("dummy", "meteor"));
    let change = |battle: &Battle, command: &Command| battle.preview(command).unwrap().changes[0].typical;
    battle.advance();
    assert_eq!(change(&battle, &command), -20);
    battle.submit(&command).unwrap();
    battle.advance();
    assert_eq!(change(&battle, &battle.view().units[0].intent.clone().unwrap()), -20);
}

#[test]
fn a_charge_that_cannot_expire_is_warned_of() {
    let rules = medley(&[("skills.yaml", "dud: { charge: casting }")], "rounds");
    assert_eq!(rules.warnings().iter().map(|warning| warning.code()).collect::<Vec<_>>(), ["missing-key"]);
}
