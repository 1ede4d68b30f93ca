//! A translation changes what players read, and nothing else.

use turnwright::{
    Battle, Command, Diagnostic, EntryKind, Event, Input, LogLevel, Packs, Recording, Rules, Setup, Status,
};

const GAME: [(&str, &str); 8] = [
    ("pack.yaml", "id: game"),
    ("rules.yaml", "stats: [mhp, spd]\npools: { hp: { max: mhp }, mp: {} }\nscheduler: { rounds: { speed: spd } }"),
    ("elements.yaml", "elements: [fire]"),
    (
        "skills.yaml",
        r#"
spell: { abstract: true, description: "Deals {power}.", params: { power: 1 } }
zap: { like: spell, params: { power: 7 }, effects: [damage: { formula: skill.power, element: fire }] }
nova: { like: spell, description: "=Two\nlines", costs: { mp: 3 } }
shout: { options: [Loudly, fire] }
call: { scope: self, effects: [run: 'a.summon("rat", #{ name: "Nib" }); a.ask("go_on", ["Stay", "Go"], #{ prompt: "Well?" });'] }"#,
    ),
    (
        "effects/hush.rhai",
        r#"//! Hushed {stacks} times.
fn modify_skill(unit, skill) { let why = "too quiet"; if skill.id == "shout" { skill.bar(why); } }"#,
    ),
    ("units.csv", "id,mhp,spd,skills,effects\nmage,20,9,\"zap, nova, shout, call\",hush\nrat,7,1,,"),
    ("encounters.yaml", "den: { teams: { heroes: [mage], pests: [{ unit: rat, name: Grik }] } }"),
    ("text/pt.csv", PT),
];
const PT: &str = "key,text
units.mage.name,Maga
skills.zap.name,Raio
skills.spell.description,Causa {power}.
effects.hush.name,Silêncio
effects.hush.description,Calada {stacks} vez.
pools.mp.name,Mana
elements.fire.name,fogo
teams.heroes.name,Heróis
phrases.Grik,Grico
phrases.too quiet,muito baixo
phrases.Well?,Então?
log.action,{unit} usa {skill} {option} {targets} {credit}
log.action.targets,em {targets}
log.damage,{credit} {amount} de {element} em {target}
log.battle_ended.victory,Vitória de {team}
time.turns,{amount} turno(s)
barred.cost,requer {amount} de {pool}
barred.script.remark,{effect}: {remark}";

fn files(files: &[(&str, &str)]) -> Vec<(String, Vec<u8>)> {
    files.iter().map(|(path, text)| ((*path).to_owned(), text.as_bytes().to_vec())).collect()
}

fn packs(more: &[(&str, &str)]) -> Packs {
    Packs::new().add_files(files(&[&GAME, more].concat()))
}

fn load(packs: &Packs) -> Rules {
    let rules = packs.load().unwrap_or_else(|errors| panic!("{errors}"));
    assert_eq!(rules.warnings(), []);
    rules
}

fn waiting(rules: &Rules) -> Battle {
    let mut battle = Battle::new(rules, &Setup { host_teams: vec!["heroes".into()], ..Default::default() }).unwrap();
    assert_eq!(battle.advance(), Status::NeedsCommand);
    battle
}

fn told(rules: &Rules, events: &[Event]) -> Vec<String> {
    events.iter().filter_map(|event| rules.narrate(event)).map(|line| line.text).collect()
}

#[test]
fn narration_is_translated_key_by_key() {
    let mut battle = waiting(&load(&packs(&[]).language("pt")));
    battle.take_events();
    battle.submit(&Command::skill("mage", "zap")).unwrap();
    battle.advance();
    let events = battle.take_events();
    assert_eq!(
        told(battle.rules(), &events),
        ["Maga usa Raio em Grico", "7 de fogo em Grico", "Grico is knocked out", "Vitória de Heróis after 1 turno(s)"]
    );
    assert_eq!(told(&battle.rules().in_language(""), &events)[1], "Grik takes 7 fire damage (7 -> 0)");
}

#[test]
fn a_battle_under_way_changes_its_language_and_nothing_else() {
    let mut battle = waiting(&load(&packs(&[])));
    let (save, english) = (battle.save(), battle.commands("mage").unwrap());
    assert_eq!(english[1].barred.as_deref(), Some("needs 3 mp"));
    battle.set_language("pt");
    let (menu, view) = (battle.commands("mage").unwrap(), battle.view());
    assert_eq!((&*menu[0].name, &*menu[0].description), ("Raio", "Causa 7."));
    assert_eq!(menu[1].description, "=Two\nlines", "a description of its own is not its template's");
    assert_eq!(menu[1].barred.as_deref(), Some("requer 3 de Mana"));
    assert_eq!(menu[2].barred.as_deref(), Some("Silêncio: muito baixo"));
    assert_eq!(menu[2].bar, english[2].bar);
    assert_eq!((&*view.units[0].name, &*view.units[1].name), ("Maga", "Grico"));
    assert_eq!(battle.rules().entry(EntryKind::Effect, "hush").unwrap().description, "Calada 1 vez.");
    assert_eq!(battle.save(), save);
    battle.submit(&Command::skill("mage", "call")).unwrap();
    battle.advance();
    assert_eq!(battle.question().unwrap().prompt.as_deref(), Some("Então?"));
}

#[test]
fn a_region_falls_back_to_its_language_and_later_packs_win() {
    let patch = [
        ("pack.yaml", "id: patch\nrequires: { game: '*' }"),
        ("text/pt-br.csv", "key;text\nunits.mage.name;Bruxa\nskills.zap.name;"),
        ("text/pt.csv", "key,text\nskills.zap.name,Faísca"),
    ];
    let rules = load(&packs(&[]).add_files(files(&patch)));
    assert_eq!(rules.languages(), ["pt", "pt_BR"]);
    for (wanted, chosen, mage, zap) in [
        ("pt_BR", Some("pt_BR"), "Bruxa", "Faísca"),
        ("PT-pt", Some("pt"), "Maga", "Faísca"),
        ("fr", None, "Mage", "Zap"),
    ] {
        let rules = rules.in_language(wanted);
        assert_eq!((rules.language(), &*rules.holder_name("mage"), &*rules.skill_name("zap")), (chosen, mage, zap));
    }
    assert_eq!(packs(&[]).language("fr").load().unwrap().warnings()[0].code(), "unknown-language");
}

#[test]
fn text_is_no_part_of_the_hash_or_of_a_replay() {
    let (bare, translated) = (load(&Packs::new().add_files(files(&GAME[..7]))), load(&packs(&[]).language("pt")));
    assert_eq!(bare.source().hash, translated.source().hash);
    let record = |rules| {
        let mut recording = Recording::new(rules, &Setup::default()).unwrap();
        recording.perform(Input::Advance).unwrap();
        (recording.take_events(), recording.battle().save(), recording.replay())
    };
    let ((events, save, replay), other) = (record(&bare), record(&translated));
    assert_eq!((events, save), (other.0, other.1));
    let mut playback = replay.play(&translated, false).unwrap();
    playback.by_ref().for_each(drop);
    assert!(playback.divergence().is_none());
}

#[test]
fn the_export_lists_all_text_and_loads_back() {
    let rules = load(&packs(&[]));
    let sheet = rules.export_text(None);
    for phrase in ["Grik", "Nib", "too quiet", "Well?", "Stay", "go on", "Loudly"] {
        assert!(sheet.contains(&format!("\nphrases.{phrase},{phrase}\n")), "{phrase} in {sheet}");
    }
    assert!(sheet.contains("skills.spell.description,Deals {power}.\n") && sheet.contains(",\"'=Two\nlines\"\n"));
    assert!(!sheet.contains("skills.zap.description") && !sheet.contains("phrases.fire"));
    let copy = load(&packs(&[("text/xx.csv", &sheet)]).language("xx"));
    assert_eq!(copy.entries(EntryKind::Skill), rules.entries(EntryKind::Skill));

    let beside = rules.export_text(Some("pt"));
    assert!(beside.starts_with("key,text,source\nunits.mage.name,Maga,Mage\nunits.rat.name,,Rat\n"), "{beside}");
    assert_eq!(load(&packs(&[("text/pt.csv", &beside)])).export_text(Some("pt")), beside);
}

#[test]
fn the_exported_sentences_tell_a_battle_as_the_engine_does() {
    let rules = Packs::new().add_built_in("skirmish").load().unwrap();
    let sheet = rules.export_text(None);
    let copy = files(&[("pack.yaml", "id: copy\nrequires: { skirmish: '*' }"), ("text/xx.csv", &sheet)]);
    let copy = load(&Packs::new().add_files(copy).language("xx"));
    let mut battle = Battle::new(&rules, &Setup { log: LogLevel::Explained, ..Default::default() }).unwrap();
    battle.advance();
    for event in battle.take_events() {
        assert_eq!(copy.explain(&event), rules.explain(&event));
    }
}

#[test]
fn keys_and_placeholders_are_checked() {
    for (row, code, is_error, advice) in [
        ("units.mgae.name,x", "unknown-text", false, "`units.mage.name`"),
        ("units.mage.nmae,x", "unknown-text", true, "`units.mage.name`"),
        ("unit.mage.name,x", "unknown-text", true, "`units.mage.name`"),
        ("log.wated,x", "unknown-text", true, "`log.waited`"),
        ("phrases.too quite,x", "unknown-text", false, "`phrases.too quiet`"),
        ("log.waited,{unti} espera", "unknown-placeholder", true, "`unit`"),
        ("skills.zap.description,{powr}", "unknown-placeholder", false, "`power`"),
        ("units.rat.name,#REF!", "bad-sheet", true, "formula"),
        ("units.rat.name,Rato, o", "bad-sheet", true, "quotes"),
    ] {
        let loaded = packs(&[("text/es.csv", &format!("key,text\n{row}"))]).load();
        let found: Vec<Diagnostic> = loaded.map_or_else(|errors| errors.0, |rules| rules.warnings().to_vec());
        let [problem] = &found[..] else { panic!("{row}: {found:?}") };
        assert_eq!((problem.code(), problem.is_error(), problem.span().unwrap().line()), (code, is_error, 2), "{row}");
        assert!(problem.help_text().unwrap().contains(advice) && problem.message().starts_with("cell "), "{problem}");
    }
}

#[test]
fn text_cannot_steer_a_terminal_or_fill_a_placeholder() {
    let text = "key,text\nunits.mage.name,\u{1b}[31m{team}\nunits.rat.name,=1+1";
    let rules = load(&packs(&[("text/es.csv", text)]).language("es"));
    assert_eq!(told(&rules, &waiting(&rules).take_events())[0], "\u{fffd}[31m{team} (20 HP) fights for Heroes");
    let sheet = rules.export_text(Some("es"));
    assert!(sheet.contains("units.rat.name,'=1+1,Rat") && !sheet.contains('\u{1b}'));
}
