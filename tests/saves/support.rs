//! The pack, patches to it, and a battle in progress.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use turnwright::{Application, Battle, Command, Event, Input, Packs, Rules, Setup, UnitView};

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves/fixtures").join(name)
}

pub fn bundled(id: &str) -> Rules {
    Packs::new().add(Path::new(env!("CARGO_MANIFEST_DIR")).join("content").join(id)).load().unwrap()
}

pub fn quest() -> Rules {
    patched(&[])
}

/// The pack with each old text replaced by the new, in paths and files alike. A file renamed to `*.gone` is deleted.
pub fn patched(edits: &[(&str, &str)]) -> Rules {
    let root = fixture("quest");
    let paths = [&root, &root.join("effects")].map(|folder| folder.read_dir().unwrap()).into_iter().flatten();
    let edit = |text: String| edits.iter().fold(text, |text, (old, new)| text.replace(old, new));
    let files = paths.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()).map(|path| {
        let name = path.strip_prefix(&root).unwrap().to_str().unwrap().to_owned();
        (edit(name), edit(std::fs::read_to_string(path).unwrap()).into_bytes())
    });
    let files = files.filter(|(name, _)| !name.ends_with(".gone"));
    Packs::new().add_files(files).load().unwrap_or_else(|problems| panic!("{problems}"))
}

/// A pack of these files, laid over those of a small duel.
pub fn duel_with(files: &[(&str, &str)]) -> Rules {
    let usual = [
        ("pack.yaml", "id: duel"),
        (
            "rules.yaml",
            "stats: [mhp, atk, def, spd]\npools: { hp: { max: mhp } }\nscheduler: { rounds: { speed: spd } }",
        ),
        ("skills.yaml", "hit: { effects: [damage: { formula: a.atk }] }"),
        ("units.yaml", "hero: { stats: { mhp: 100, atk: 50, spd: 9 }, skills: [hit] }\norc: { stats: { mhp: 50 } }"),
        ("encounters.yaml", "fight: { teams: { heroes: [hero], monsters: [orc] } }"),
    ];
    let files: BTreeMap<_, _> =
        usual.iter().chain(files).map(|&(path, text)| (path.to_owned(), text.as_bytes().to_vec())).collect();
    Packs::new().add_files(files).load().unwrap_or_else(|problems| panic!("{problems}"))
}

/// The heroes, through JSON, in a new battle.
pub fn carried(battle: &Battle, rules: &Rules) -> Battle {
    let party = serde_json::from_str(&serde_json::to_string(&battle.party("heroes").unwrap()).unwrap()).unwrap();
    Battle::new(rules, &Setup { party: Some(party), ..hosted() }).unwrap()
}

pub fn hosted() -> Setup {
    Setup { seed: 7, host_teams: vec!["heroes".into()], ..Default::default() }
}

/// The hero is cursed, smashes the first imp for 50 on tick 4, and is asked again on tick 8.
pub fn opening() -> Vec<Input> {
    let mut curse = Application::new("curse", "hero");
    curse.params.insert("bite".into(), 3.into());
    vec![
        Input::Apply(curse),
        Input::SetInput { unit: "hero".into(), input: "aim".into(), value: 2.into() },
        Input::Advance,
        Input::Submit(Command::skill("hero", "smash").on("imp")),
        Input::Advance,
    ]
}

pub fn in_progress() -> Battle {
    let mut battle = Battle::new(&quest(), &hosted()).unwrap();
    opening().iter().for_each(|input| _ = battle.perform(input).unwrap());
    battle.take_events();
    battle
}

/// Strikes the first target until the battle is over.
pub fn finish(battle: &mut Battle) -> Vec<Event> {
    while battle.outcome().is_none() {
        for unit in battle.pending() {
            let entry = battle.commands(&unit).unwrap().remove(0);
            battle.submit(&Command::skill(unit, entry.skill).on(&entry.targets[0])).unwrap();
        }
        battle.advance();
    }
    assert_eq!(battle.faults(), []);
    battle.take_events()
}

pub fn unit(battle: &Battle, id: &str) -> UnitView {
    battle.view().units.into_iter().find(|unit| unit.id == id).unwrap()
}

pub fn effects(battle: &Battle, id: &str) -> Vec<String> {
    unit(battle, id).effects.into_iter().map(|effect| effect.id).collect()
}

pub fn value(battle: &Battle, id: &str, effect: &str, key: &str) -> serde_json::Value {
    unit(battle, id).effects.into_iter().find(|held| held.id == effect).unwrap().values[key].clone()
}
