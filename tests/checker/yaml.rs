//! Mistakes in formulas, in YAML and in scenarios, and which effects are checked.

use turnwright::{Application, Battle, Setup};

use super::*;

const SKILLS: &str = "skills/case.yaml";
const UNITS: &str = "units/case.yaml";
const TEST: &str = "tests/case.yaml";

#[rustfmt::skip]
const CASES: &[(&str, &str, &str, &str)] = &[
    ("unknown-property", SKILLS, "cut: { effects: [damage: { formula: 'a.atk - b.«dfe»' }] }", "`def`"),
    ("unknown-variable", SKILLS, "cut: { effects: [damage: { formula: '«atk» * 2' }] }", "`a.atk`"),
    ("unknown-variable", SKILLS, "cut: { requires: '«hit».critical' }", ""),
    ("script-syntax", SKILLS, "cut: { accuracy: '90 + «)»' }", ""),
    ("wrong-type", SKILLS, "cut: { accuracy: 'a.atk «>» 5' }", "a number"),
    ("wrong-type", SKILLS, "cut: { requires: 'a.«hp»' }", "true or false"),
    ("wrong-type", UNITS, "orc: { skills: [attack], ai: { rules: [{ skill: attack, lowest: 'b.«alive»' }] } }", "a number"),
    ("verb-in-query", SKILLS, "cut: { effects: [heal: { formula: 'b.«damage»(5)' }] }", "`run`"),
    ("unknown-effect", SKILLS, "cut:\n  effects:\n    - run: |\n        a.heal(1);\n        b.apply(«\"slwo\"»);", "`slow`"),
    ("unknown-element", SKILLS, "cut: { effects: [apply: { effect: brand, params: { element: «fier» } }] }", "`fire`"),
    ("unknown-tag", SKILLS, "cure: { effects: [remove: { tag: «debuf» }] }", "`debuff`"),
    ("unknown-tag", UNITS, "orc: { effect_rates: { «posion»: 0 } }", "`poison`"),
    ("similar-tag", UNITS, "orc: { tags: [«undaed»] }", "`undead`"),
    ("ai-skill", UNITS, "orc: { skills: [attack], ai: { weighted: { «blast»: 1 } } }", ""),
    ("stuck-timer", SKILLS, "halt: { effects: [apply: { effect: stop, «turns»: 2 }] }", ""),
    ("fractional-chance", SKILLS, "cut: { accuracy: «0.95» }", "write 95"),
    ("reserved-name", "rules/case.yaml", "stats: [«rank»]", "already"),
    ("reserved-name", "rules/case.yaml", "stats: [«ally_bonus»]", "hooks"),
    ("reserved-name", "rules/case.yaml", "pools: { «new»: {} }", "keyword"),
    ("unknown-method", TEST, "- { name: x, encounter: duel, steps: [run: { a: imp, script: 'a.«hael»(1)' }, expect: { imp.hp: 9 }] }", "`heal`"),
    ("unknown-property", TEST, "- { name: x, encounter: duel, skills: { cut: { accuracy: 'a.«agi»' } }, steps: [expect: { imp.hp: 9 }] }", ""),
    ("unknown-unit", TEST, "- { name: x, encounter: duel, steps: [turn: «ipm», expect: { imp#2.hp: 9 }] }", "`imp`"),
    ("bad-expectation", TEST, "- { name: x, encounter: duel, steps: [expect: { «imp.mph»: 9 }] }", "`mhp`"),
    ("unused-tag", SKILLS, "cut: { tags: [«fier»] }", "`fire`"),
    ("unused-tag", UNITS, "orc: { tags: [«boss»] }", "list `boss`"),
    ("unused-tag", SCRIPT, r#"const EFFECT = #{ tags: [«"curse"»] };"#, "list `curse`"),
    ("unknown-tag", "elements/case.yaml", "chart: { fire: { «flying»: 2 } }", "rules.yaml"),
    ("unknown-param", SKILLS, "cut: { description: 'Deals {«powr»} damage { or so }.' }", "no param"),
    ("similar-name", SKILLS, "cut: { params: { power: 1 }, hits: skill.power }\nhew: { like: cut, params: { «powr»: 2 } }", "`power`"),
    ("similar-name", SKILLS, "cut: { params: { hits: 1 }, hits: skill.hits, accuracy: hit.number + 50 }\nhew: { like: cut, params: { «hit»: 2 } }", "`hits`"),
    ("empty-team", "encounters/case.yaml", "rematch: { like: duel, teams: { «right»: [{ unit: imp, reserve: true }] } }", ""),
    ("unknown-pool", SCRIPT, r#"fn on_turn_began(unit, turn) { unit.team.gain(«"hp"», 1); }"#, "`members`"),
    ("stat-cycle", UNITS, "orc: { stats: { mhp: { «by»: mhp, values: { 1: 1 } } } }", ""),
    ("unknown-param", SKILLS, "cut: { params: { power: 1 }, hits: 'skill.«powr»' }", "`power`"),
    ("out-of-range", SKILLS, "cut: { ranks: [«0», 1] }", "from 1"),
    ("ai-skill", UNITS, "orc: { ai: { rules: [{ skill: «blast» }] } }", ""),
    ("similar-name", "encounters/case.yaml", "rematch: { like: duel, teams: { «rihgt»: [imp] } }", "`right`"),
    ("missing-key", SKILLS, "cut: { effects: [«damage»: {}] }", "`formula`"),
    ("similar-name", "rules/case.yaml", "inputs: { jump: «flase» }", "`false`"),
    ("missing-key", UNITS, "orc:\n  stats: {}\n  ai:\n    rules:\n      - { skill: attack, when: '\"{}\" == \"\"' } # []\n      - «{»}\n  skills: [attack]", "`skill`"),
    ("missing-key", UNITS, "orc:\n  ai:\n    rules:\n      - «{» }", "`skill`"),
    ("bad-rename", "pack.yaml", "id: case\nrenamed: { skills: { bomb: boom, boom: «blsat» } }", "`blast`"),
    ("bad-rename", "pack.yaml", "id: case\nrenamed: { state: { brand.rest: «lfet» } }", "`left`"),
    ("similar-name", "patch.yaml", "add: { «effects.poison.params.precent»: 3 }", "`percent`"),
    ("case-clash", "effects/Poison.rhai", "«const» EFFECT = #{};", "`poison.rhai`"),
    ("reserved-name", "effects/con.rhai", "«const» EFFECT = #{};", "Windows"),
    ("", "encounters/case.yaml", "melee: { teams: { side_a: [imp], side_b: [imp], team1: [imp], team12: [imp] } }", ""),
    ("", UNITS, "kind: { ai: { weighted: { blast: 1 } } }\norc: { like: kind, skills: [blast] }", ""),
    ("", UNITS, "orc: { tags: [melee, spell], effect_rates: { debuff: 0.5, poison: 0 } }", ""),
    ("", SKILLS, "cut: { accuracy: 'if hit.number > 1 { 50 } else { roll(\"aim\", 80, 100) }', critical: 1 / 2 }", ""),
];

#[test]
fn mistakes_in_yaml() {
    assert_all(CASES.iter().map(|(code, path, text, advice)| mismatch(code, path, text, advice)));
}

/// A step of a scenario with one slip, and the word that was meant.
#[rustfmt::skip]
const STEPS: &[(&str, &str)] = &[
    ("apply: { effect: poison, «targte»: imp }", "target"),
    ("apply: { effect: poison, target: imp, «sorce»: imp }", "source"),
    ("remove: { all: true, target: «'team:lfet'» }", "left"),
    ("remove: { all: true, target: «'taem:left'» }", "team"),
    ("expect_none: [{ «tpye»: damage }]", "type"),
    ("expect_none: [{ type: damage, critical: «ture» }]", "true"),
    ("expect_none: [{ type: joined, team: «lfet» }]", "left"),
    ("expect_none: [{ type: battle_ended, outcome: «darw» }]", "draw"),
    ("expect_none: [{ type: state_changed, to: «agnry» }]", "angry"),
    ("run: { a: imp, script: 'cue(\"flash\")' }, expect_none: [{ type: cue, name: «flsah» }]", "flash"),
    ("force: { «vraiance»: 1 }", "variance"),
    ("force: { «posion»: true }", "poison"),
    ("force: { critical: [true, «flase»] }", "false"),
    ("force: { ai: «blsat» }", "blast"),
    ("force: { «lcuk»: 3 }, run: { a: imp, script: 'a.heal(roll(\"luck\", 1, 6))' }", "luck"),
    ("set: { «imp.hpp»: 1 }", "hp"),
    ("set: { «imp.input.garde»: 1 }", "grade"),
    ("set: { «puased»: true }", "paused"),
    ("use: { user: imp, skill: attack, inputs: { «garde»: 1 } }", "grade"),
    ("turn: «imp#3»", "imp#2"),
    ("expect: { imp.effects: [poison, «hsate»] }", "haste"),
    ("expect: { «imp.effects.brand.lfet»: 3 }", "left"),
    ("expect: { imp.effects.brand.state: «clam» }", "calm"),
    ("expect: { «imp.menu.attack.brared»: x }", "barred"),
    ("expect: { imp.menu.attack.scope: «one_fo» }", "one_foe"),
    ("expect: { imp.equipment: [«sowrd»] }", "sword"),
    ("expect: { winner: «rihgt» }", "right"),
    ("expect: { phase: «trun» }", "turn"),
    ("simulate: { battles: 1, expect: { «units.imp.damgae»: [0, 1] } }", "damage"),
];

#[test]
fn mistakes_in_steps() {
    assert_all(STEPS.iter().map(|(step, meant)| {
        let text = format!("- {{ name: x, encounter: duel, steps: [{step}, expect: {{ imp.hp: 9 }}] }}");
        let code = diagnostics(&pack(&[(TEST, &text)])).first().map_or("nothing", Diagnostic::code);
        mismatch(code, TEST, &text, &format!("did you mean `{meant}`?"))
    }));
}

#[test]
fn mistakes_in_a_scenario_s_units() {
    let cases = [
        ("unknown-key", "{ «taem»: left }", "did you mean `team`?"),
        ("similar-name", "{ team: «rihgt» }", "`right`"),
        ("unused-tag", "{ team: left, tags: [«undaed»] }", "`undead`"),
    ];
    assert_all(cases.into_iter().map(|(code, unit, advice)| {
        let text =
            format!("- {{ name: x, units: {{ a: {{ team: right }}, b: {unit} }}, steps: [expect: {{ a.hp: 0 }}] }}");
        mismatch(code, TEST, &text, advice)
    }));
}

#[test]
fn files_that_differ_only_in_case_clash() {
    for twin in ["effects/Brand.rhai", "skills/Base.yaml"] {
        let found = diagnostics(&pack(&[(twin, "")]));
        assert_eq!(
            found.iter().map(|problem| (problem.code(), problem.is_error())).collect::<Vec<_>>(),
            [("case-clash", true)]
        );
    }
}

#[test]
fn a_table_of_skills_teaches_those_that_it_names() {
    let script = "const EFFECT = #{ params: #{ table: #{} } };
        fn modify_known_skills(unit, skills) { for id in this.table.keys() { skills.add(id); } }";
    let marked = |table: &str| {
        let unit = format!(
            "orc: {{ skills: [attack], effects: [{{ effect: case, params: {{ table: {{ {table} }} }} }}], ai: {{ rules: [{{ skill: blast }}] }} }}"
        );
        let found = diagnostics(&pack(&[(SCRIPT, script), (UNITS, &unit)]));
        found.iter().map(|problem| problem.span().unwrap().text().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(marked("blast: 1"), [""; 0]);
    assert_eq!(marked("attack: 1"), ["blast"]);
    assert_eq!(marked("blast: 1, atack: 2"), ["atack"]);
}

#[test]
fn a_tag_that_a_script_can_spell_is_not_idle() {
    let script = "fn modify_def(unit, stat) { if unit.has_tag(`tier${unit.rank}`) { stat.add(1); } }";
    assert_eq!(diagnostics(&pack(&[(SCRIPT, script), (UNITS, "orc: { tags: [tier1, tier2] }")])), []);
}

#[test]
fn a_tag_can_be_declared_and_a_skill_taught() {
    let script = r#"fn modify_known_skills(unit, skills) { if unit.has_tag("holy") { skills.add("blast"); } }"#;
    let unit = "orc: { skills: [attack], ai: { weighted: { blast: 1 } } }";
    assert_eq!(diagnostics(&pack(&[(SCRIPT, script), (UNITS, unit), ("rules/case.yaml", "tags: [holy]")])), []);
}

#[test]
fn a_required_effect_that_does_not_fit_matters_only_once_it_is_used() {
    let rules = BASE[1].1.replace(" def,", "");
    let without_def = ("rules.yaml", rules.as_str());
    let uses = [
        (SKILLS, "crack: { effects: [apply: def_down] }"),
        (SCRIPT, r#"fn on_apply(unit, application) { unit.apply("def_down"); }"#),
        (
            TEST,
            "- { name: x, encounter: duel, steps: [apply: { effect: def_down, target: imp }, expect: { imp.hp: 9 }] }",
        ),
    ];
    for used in uses {
        let found = diagnostics(&pack(&[without_def, used]));
        let places: Vec<_> = found.iter().map(|problem| (problem.code(), problem.span().unwrap().text())).collect();
        assert_eq!(places, [("unknown-hook", "modify_def")], "{}", used.0);
    }

    let mut battle = Battle::new(&pack(&[without_def]).load().unwrap(), &Setup::default()).unwrap();
    let application = |effect: &str| Application { effect: effect.into(), holder: "imp".into(), ..Default::default() };
    assert!(battle.apply(&application("def_down")).unwrap_err().to_string().contains("modify_def"));
    assert!(battle.apply(&application("poison")).unwrap().is_some());
}
