//! Previews against real play, across the gallery: what they call 30% happens three times in ten.

use std::collections::{BTreeMap, BTreeSet};

use rand_pcg::{Pcg32, rand_core::Rng};
use turnwright::{Application, Battle, Command, Event, Happening, Packs, Preview, Rules, Setup, Status};

/// The gallery with misses and criticals, and an effect that reports each hit.
fn watched_gallery() -> Rules {
    let files = [
        ("pack.yaml", "id: watched\nrequires: { gallery: '*' }"),
        (
            "witness.rhai",
            r#"fn on_will_deal_hit(unit, hit) { hit.accuracy = 85; hit.critical_chance = 20; }
            fn on_did_deal_hit(unit, hit) { hit.target.cue("hit"); if hit.critical { hit.target.cue("critical"); } }"#,
        ),
    ];
    let packs = Packs::new().add_files(files.map(|(path, text)| (path.to_owned(), text.as_bytes().to_vec())));
    packs.load().unwrap_or_else(|problems| panic!("{problems}"))
}

/// A holder, and what happens to it.
type Fate = (String, String);

fn foretold(preview: &Preview) -> BTreeMap<Fate, f64> {
    let mut fates = BTreeMap::new();
    for chances in &preview.chances {
        let own = [("hit", chances.hit), ("critical", chances.critical), ("knock-out", chances.knock_out)];
        let effects = chances.effects.iter().map(|(effect, &percent)| (effect.as_str(), percent));
        for (what, percent) in own.into_iter().chain(effects).filter(|&(_, percent)| percent > 0.0) {
            fates.insert((chances.holder.clone(), what.to_owned()), percent / 100.0);
        }
    }
    fates
}

fn happened(events: Vec<Event>) -> BTreeSet<Fate> {
    let mut fates = BTreeSet::new();
    for event in events {
        match event.kind {
            Happening::Cue { name, holder: Some(holder), .. } if name == "hit" || name == "critical" => {
                fates.insert((holder, name))
            }
            Happening::EffectAdded { holder, effect, .. }
            | Happening::EffectReapplied { holder, effect, .. }
            | Happening::EffectTransferred { to: holder, effect, .. } => fates.insert((holder, effect)),
            Happening::KnockedOut { unit, .. } => fates.insert((unit, "knock-out".to_owned())),
            Happening::Revived { unit, .. } => fates.remove(&(unit, "knock-out".to_owned())),
            Happening::Joined { unit, .. } => fates.insert((unit, "joined".to_owned())),
            _ => false,
        };
    }
    let summons: Vec<_> = fates.iter().filter(|(_, what)| what == "joined").map(|(unit, _)| unit.clone()).collect();
    fates.retain(|(holder, _)| !summons.contains(holder));
    fates
}

/// The uncertain forecasts of one kind of thing.
#[derive(Debug, Default)]
struct Score {
    cases: u32,
    expected: f64,
    variance: f64,
    observed: f64,
}

fn any_command(battle: &Battle, dice: &mut Pcg32) -> Command {
    let unit = battle.pending().remove(0);
    let usable: Vec<_> = battle.commands(&unit).unwrap().into_iter().filter(|entry| entry.barred.is_none()).collect();
    let Some(entry) = usable.get(dice.next_u32() as usize % usable.len().max(1)) else { return Command::wait(unit) };
    let command = Command::skill(unit, &entry.skill);
    if entry.needs_target {
        command.on(&entry.targets[dice.next_u32() as usize % entry.targets.len()])
    } else {
        command
    }
}

/// Previews a command, plays it, and compares.
fn compare(battle: &mut Battle, command: &Command, scores: &mut BTreeMap<String, Score>) {
    let (preview, before) = (battle.preview(command).unwrap(), battle.view());
    battle.take_events();
    battle.submit(command).unwrap();
    battle.step();
    let (foretold, happened) = (foretold(&preview), happened(battle.take_events()));
    let place = format!("{}, turn {}, {command:?}", battle.encounter(), battle.turns());
    for (then, now) in before.units.iter().zip(battle.view().units) {
        let change = preview.changes.iter().chain(&preview.unlikely_changes).find(|change| change.unit == then.id);
        let [low, high] = change.map_or([0, 0], |change| [change.low, change.high]);
        let real = (now.pools["hp"].value - then.pools["hp"].value) as i64;
        assert!((low.min(high)..=low.max(high)).contains(&real), "{place}: {real} for {change:?}");
    }
    happened.iter().for_each(|fate| assert!(foretold.contains_key(fate), "{place}: {fate:?} was not foretold"));
    for (fate, likelihood) in foretold {
        if likelihood == 1.0 {
            assert!(happened.contains(&fate), "{place}: {fate:?} was certain");
            continue;
        }
        let score = scores.entry(fate.1.clone()).or_default();
        score.cases += 1;
        score.expected += likelihood;
        score.variance += likelihood * (1.0 - likelihood);
        score.observed += f64::from(happened.contains(&fate));
    }
}

#[test]
fn previews_agree_with_real_play() {
    let (rules, mut scores) = (watched_gallery(), BTreeMap::new());
    let showcases = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/content/gallery/tests")).unwrap();
    let showcases: BTreeSet<_> =
        showcases.map(|file| file.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned()).collect();
    for (encounter, seed) in showcases.into_iter().chain(["melee"; 4].map(str::to_owned)).zip(0..) {
        let host_teams = vec!["heroes".into(), "monsters".into()];
        let setup = Setup { encounter: Some(encounter), seed, host_teams, ..Default::default() };
        let (mut battle, mut dice) = (Battle::new(&rules, &setup).unwrap(), Pcg32::new(seed, 1));
        battle.apply(&Application::new("witness", "field")).unwrap();
        while battle.turns() < 60 && battle.advance() == Status::NeedsCommand {
            let command = any_command(&battle, &mut dice);
            compare(&mut battle, &command, &mut scores);
        }
        assert_eq!(battle.faults(), []);
    }
    for (what, score) in &scores {
        assert!((score.observed - score.expected).abs() <= 3.5 * score.variance.sqrt() + 1.0, "{what}: {score:?}");
    }
    assert!(["hit", "critical", "knock-out"].iter().all(|&what| scores[what].cases > 50) && scores.len() > 30);
}
