//! Checking many mods of one game finds just what loading each alone does.

use std::fs;

use turnwright::{Diagnostics, Packs, Survey};

const GAME: &[(&str, &str)] = &[
    ("pack.yaml", "id: game\nrequires: { standard: '*' }"),
    ("rules.yaml", "stats: [mhp, atk, def, spd]\npools: { hp: { max: mhp } }\nscheduler: { ctr: { speed: spd } }"),
    ("skills.yaml", "jab: { effects: [apply: { effect: smite, params: { power: 2 } }] }\nflare: { tags: [idle] }"),
    (
        "units.yaml",
        "imp: { tags: [undead], skills: [jab] }\nboss: { like: imp, tags: [], ai: { weighted: { jab: 1 } } }\nrat: {}",
    ),
    ("encounters.yaml", "duel: { teams: { left: [imp, imp], right: [rat] } }"),
    (
        "effects/smite.rhai",
        r#"const EFFECT = #{ params: #{ power: 1, table: #{} }, duration: #{ turns: 1 } };
           fn on_apply(unit, application) { if unit.has_tag("undead") { unit.damage(this.power); } }"#,
    ),
];

/// A file of a mod, and the code of what is wrong with it, if anything.
#[rustfmt::skip]
const MODS: &[(&str, &str, &str)] = &[
    ("skills.yaml", "chop: { like: jab, accuracy: 'a.atk' }", ""),
    ("skills.yaml", "kick: { effects: [apply: poison, run: 'b.apply(\"smite\")'] }", ""),
    ("units.yaml", "ghoul: { tags: [undead], skills: [jab] }", ""),
    ("patch.yaml", "set: { effects.smite.params.power: 5 }\nadd: { units.rat.skills: [flare] }", ""),
    ("rules.yaml", "stats: [luck]", ""),
    // Another mod has it.
    ("units.yaml", "ogre: { skills: [chop] }", "unknown-skill"),
    ("units.yaml", "ogre: { stats: { luck: 1 } }", "unknown-stat"),
    ("units.yaml", "ghoul: { tags: [undaed] }", "similar-tag"),
    ("units.yaml", "mage: { effects: [{ effect: smite, params: { table: { flaer: 1 } } }] }", "similar-name"),
    ("effects/hex.rhai", "fn on_apply(unit, application) { unit.apply(\"smiet\"); }", "unknown-effect"),
    ("tests/a.yaml", "- { name: x, encounter: duel, steps: [expect: { boss.hp: 1 }] }", "unknown-unit"),
    // These break what they do not mention.
    ("patch.yaml", "remove: [units.rat]", "unknown-unit"),
    ("patch.yaml", "remove: [units.imp.tags]", "unknown-tag"),
    ("patch.yaml", "remove: [effects.smite.params.power]", "bad-param"),
    ("patch.yaml", "replace: { units.imp.skills: [flare] }", "ai-skill"),
    ("effects/smite.rhai", "const EFFECT = #{};", "bad-param"),
    ("rules.yaml", "team_size: 1", "too-many"),
];

#[test]
fn a_survey_agrees_with_whole_loads() {
    let folder = tempfile::tempdir().unwrap();
    let write = |pack: &str, path: &str, text: &str| {
        let path = folder.path().join(pack).join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    };
    GAME.iter().for_each(|(path, text)| write("game", path, text));
    let mut survey = Survey::default();
    for (number, &(path, text, code)) in MODS.iter().enumerate() {
        let id = format!("mod{number}");
        write(&id, "pack.yaml", &format!("id: {id}\nrequires: {{ game: '*' }}"));
        write(&id, path, text);
        let packs = Packs::new().add(folder.path().join(id));
        let (resolved, found) = survey.check(&packs).unwrap();
        assert!(
            if code.is_empty() { found.is_empty() } else { found.iter().any(|problem| problem.code() == code) },
            "{text}\n{found:?}"
        );
        let alone = packs.load().map_or_else(|problems| problems.0, |rules| rules.problems());
        assert_eq!(Diagnostics(found).to_string(), Diagnostics(alone).to_string());
        assert_eq!(resolved.hash, packs.resolve().unwrap().hash);
    }
}
