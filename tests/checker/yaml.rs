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
    ("", UNITS, "orc: { tags: [tier1, tier2], effect_rates: { debuff: 0.5, poison: 0 } }", ""),
    ("", SKILLS, "cut: { accuracy: 'if hit.number > 1 { 50 } else { roll(\"aim\", 80, 100) }', critical: 1 / 2 }", ""),
];

#[test]
fn mistakes_in_yaml() {
    assert_all(CASES.iter().map(|(code, path, text, advice)| mismatch(code, path, text, advice)));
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
