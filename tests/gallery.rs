//! What scenarios cannot say about the gallery and the rules of play.

use std::{collections::BTreeSet, fs, path::PathBuf};

use turnwright::{Application, Battle, Command, Happening, Outcome, Packs, Rules, ScenarioOptions, Setup, Status};

fn path(relative: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(relative)
}

fn rules(pack: &str) -> Rules {
    Packs::new().add(path("content").join(pack)).load().unwrap()
}

fn stems(folder: &str) -> BTreeSet<String> {
    let stem = |entry: fs::DirEntry| entry.path().file_stem().unwrap().to_str().unwrap().to_owned();
    fs::read_dir(path(folder)).unwrap().map(Result::unwrap).map(stem).collect()
}

/// The effects that have a worked example.
fn gallery() -> BTreeSet<String> {
    stems("content/gallery/tests")
}

fn script(effect: &str) -> String {
    fs::read_to_string(path(&format!("content/gallery/effects/{effect}.rhai"))).unwrap()
}

fn hosted(rules: &Rules, encounter: &str) -> Battle {
    let setup = Setup { encounter: Some(encounter.into()), host_teams: vec!["heroes".into()], ..Default::default() };
    Battle::new(rules, &setup).unwrap()
}

#[test]
fn the_index_links_every_script() {
    let page = fs::read_to_string(path("docs/gallery.md")).unwrap();
    let links = page.split("../content/gallery/effects/").skip(1).filter_map(|link| link.split_once(".rhai)"));
    let linked: BTreeSet<_> = links.map(|(effect, _)| effect.to_owned()).collect();
    assert_eq!(linked, stems("content/gallery/effects"));
}

#[test]
fn forty_scripts_have_a_one_line_description_and_the_median_that_the_index_gives() {
    let is_code = |line: &&str| !line.trim().is_empty() && !line.trim().starts_with("//");
    let mut lengths = Vec::new();
    for text in gallery().iter().map(|effect| script(effect)) {
        assert_eq!(text.lines().take_while(|line| line.starts_with("//! ")).count(), 1, "{text}");
        lengths.push(text.lines().filter(is_code).count());
    }
    lengths.sort_unstable();
    let (median, longest) = (lengths[20], lengths[39]);
    assert_eq!(lengths.len(), 40);
    assert!(median <= 15);
    let claim = format!("median script has {median} lines of code, and the longest {longest}");
    assert!(fs::read_to_string(path("docs/gallery.md")).unwrap().contains(&claim), "{claim}");
}

#[test]
fn every_encounter_is_fought_to_a_finish_under_every_scheduler() {
    for pack in ["gallery", "gallery_gauge", "gallery_rounds"] {
        let rules = rules(pack);
        let melees = (0..8).map(|seed| ("melee".to_owned(), seed));
        for (encounter, seed) in gallery().into_iter().zip(0..).chain(melees) {
            let setup = Setup { encounter: Some(encounter.clone()), seed, ..Default::default() };
            let mut battle = Battle::new(&rules, &setup).unwrap();
            assert_eq!(battle.advance(), Status::Over, "{pack}, {encounter}, seed {seed}: {:?}", battle.faults());
            assert_ne!(battle.outcome(), Some(Outcome::Stalemate), "{pack}, {encounter}, seed {seed}");
        }
    }
}

#[test]
fn the_host_is_never_asked_about_a_berserk_or_charmed_unit() {
    for effect in ["berserk", "charm"] {
        let mut battle = hosted(&rules("gallery"), "thorns");
        battle.apply(&Application::new(effect, "thorns_user")).unwrap();
        assert_eq!(battle.advance(), Status::NeedsCommand);
        assert_eq!(battle.pending(), ["partner"]);
        let acted = |kind: Happening| matches!(kind, Happening::Action { unit, .. } if unit == "thorns_user");
        assert!(battle.take_events().into_iter().any(|event| acted(event.kind)));
    }
}

/// The fault in the scenario of `rules_of_play` whose name starts with `name`.
fn fault_of(name: &str) -> String {
    let scenarios = rules("rules_of_play").scenarios().unwrap();
    let report = scenarios.iter().find(|test| test.name().starts_with(name)).unwrap().run(ScenarioOptions::default());
    let message = |kind| if let Happening::Fault { message, .. } = kind { Some(message) } else { None };
    report.events.into_iter().find_map(|event| message(event.kind)).unwrap()
}

#[test]
fn rule_7_a_runaway_prints_its_chain() {
    let message = fault_of("Rule 7");
    assert!(message.matches("hydra.rhai on_apply -> ").count() > 1, "{message}");
}

#[test]
fn rule_19_a_stat_that_depends_on_itself_names_the_scripts() {
    let message = fault_of("Rule 19: a stat that depends");
    assert!(message.contains("bulwark.rhai modify_atk") && message.contains("offence.rhai modify_def"), "{message}");
}

#[test]
fn rule_24_looking_ahead_and_saving_change_nothing() {
    let rules = rules("gallery");
    let play = |curious: bool| {
        let mut battle = hosted(&rules, "melee");
        while battle.turns() < 30 && battle.advance() == Status::NeedsCommand {
            let unit = battle.pending().remove(0);
            let usable = battle.commands(&unit).unwrap().into_iter().find(|entry| entry.barred.is_none()).unwrap();
            let command = Command::skill(&unit, usable.skill).on(&usable.targets[0]);
            if curious {
                let saved = battle.save();
                battle.preview(&command).unwrap();
                let _ = battle.forecast(4);
                battle.forecast_application(&Application::new("carryover_refresh", &unit)).unwrap();
                battle.clone().advance();
                assert_eq!(battle.save(), saved);
            }
            battle.submit(&command).unwrap();
        }
        assert!(battle.turns() >= 30);
        battle.take_events()
    };
    assert_eq!(play(true), play(false));
}
