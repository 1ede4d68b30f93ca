//! The scenario harness fails a test that is wrong or could never fail, and says where.

use turnwright::{Diagnostic, Packs, ScenarioOptions};

const HEAD: &str = "\
- name: A test
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - use: { user: a, skill: hit_10, target: x }
";
const FIRST_FREE_LINE: usize = 7;

/// The failures of a scenario in which `a` hits `x` for 10, followed by `steps`.
fn failures(steps: &[&str]) -> Vec<Diagnostic> {
    let text = steps.iter().fold(HEAD.to_owned(), |text, step| format!("{text}    - {step}\n"));
    let files = [("pack.yaml", "id: trial\nrequires: { gallery: '*' }\n"), ("tests/trial.yaml", &text)];
    let rules = Packs::new().add_files(files.map(|(path, text)| (path.to_owned(), text.into()))).load().unwrap();
    rules.scenarios().unwrap()[0].run(ScenarioOptions::default()).failures
}

#[track_caller]
fn assert_fails(steps: &[&str], line: usize, words: &[&str]) {
    let failures = failures(steps);
    let [failure] = &failures[..] else { panic!("expected one failure, got {failures:#?}") };
    let shown = turnwright::Diagnostics(vec![failure.clone()]).to_string();
    assert!(shown.contains(&format!("tests/trial.yaml:{line}:")), "{shown}");
    assert!(words.iter().all(|word| shown.contains(word)), "{shown}");
}

#[test]
fn true_expectations_pass() {
    let steps = [
        "expect: { x.hp: 90 }",
        "expect_events: [{ type: action }, { type: damage, amount: 10, count: 1 }]",
        "expect_none: [{ type: healed }]",
        "forget_events",
        "expect_none: [{ type: damage }]",
    ];
    assert!(failures(&steps).is_empty());
}

#[test]
fn a_scenario_that_expects_nothing_fails() {
    assert_fails(&[], 1, &["expects nothing"]);
    assert_fails(&["expect: {}", "expect_events: []"], 1, &["expects nothing"]);
}

#[test]
fn a_wrong_value_fails_with_both_values() {
    assert_fails(&["expect: { x.hp: 91 }"], FIRST_FREE_LINE, &["`x.hp` to be 91", "it is 90"]);
    assert_fails(&["expect: { x.effects: [poison] }"], FIRST_FREE_LINE, &["[poison]", "[]"]);
}

#[test]
fn a_misspelt_expectation_fails() {
    assert_fails(&["expcet: { x.hp: 90 }"], FIRST_FREE_LINE, &["expcet", "`expect`"]);
    assert_fails(&["expect: { x.aliev: true }"], FIRST_FREE_LINE, &["aliev", "`alive`"]);
    assert_fails(&["expect: { q.hp: 90 }"], FIRST_FREE_LINE, &["`q`"]);
    assert_fails(&["expect: { x.effects.poisson: 0 }"], FIRST_FREE_LINE, &["poisson", "`poison`"]);
}

#[test]
fn a_misspelt_pattern_fails_even_where_nothing_should_match() {
    for (pattern, meant) in [
        ("type: damgae", "`damage`"),
        ("type: damage, amuont: 10", "`amount`"),
        ("type: effect_added, effect: poisson", "`poison`"),
        ("type: effect_removed, reason: expierd", "`expired`"),
        ("type: damage, cause: hit_11", "`hit_"),
        ("type: damage, target: q", "`q`"),
        ("type: cancelled, what: damgae", "`damage`"),
        ("type: cancelled, id: poisson", "`poison`"),
        ("type: redirected, to: q", "`q`"),
        ("type: action, targets: [q]", "`q`"),
    ] {
        assert_fails(&[&format!("expect_none: [{{ {pattern} }}]")], FIRST_FREE_LINE, &[meant]);
    }
}

#[test]
fn events_are_checked_for_order_count_and_absence() {
    assert_fails(&["expect_events: [{ type: damage }, { type: action }]"], FIRST_FREE_LINE, &["only earlier"]);
    assert_fails(&["expect_events: [{ type: damage, count: 2 }]"], FIRST_FREE_LINE, &["2 times", "happened 1"]);
    assert_fails(&["expect_none: [{ type: damage, target: x }]"], FIRST_FREE_LINE, &["happened 1"]);
}

#[test]
fn a_forced_roll_that_is_never_used_fails() {
    assert_fails(&["force: { critcal: true }", "expect: { x.hp: 90 }"], FIRST_FREE_LINE, &["critcal", "never used"]);
    let out_of_range =
        ["force: { confusion_count: 9 }", "apply: { effect: confusion, target: x }", "expect: { turn: 0 }"];
    assert_fails(&out_of_range, FIRST_FREE_LINE, &["confusion_count", "never used"]);
}

#[test]
fn the_wrong_turn_fails() {
    assert_fails(&["turn: x", "expect: { turn: 1 }"], FIRST_FREE_LINE, &["expected x's turn, but it is a's"]);
}

#[test]
fn a_fault_that_is_not_expected_fails() {
    let steps = ["run: { a: a, script: 'a.damage(1 / a.atk);' }", "expect: { x.hp: 90 }"];
    assert_fails(&steps, FIRST_FREE_LINE, &["division by zero"]);
}
