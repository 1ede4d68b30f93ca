//! No script may be able to tell that a number was veiled: not by its result, its faults, its events or its steps.

use std::sync::Arc;

use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

use crate::{
    Packs, Rules,
    battle::{Runner, Session, State},
    hook::Mode,
    ids::{EncounterId, ProgramId, UnitId},
    rules::{Code, Program},
    script::{arithmetic::OPERATIONS, sandbox},
    yaml,
};

const NUMBERS: &str = r#"let x = roll("x", -2, 3); let y = roll("y", 0, 4) * 0.5;"#;

/// Rules whose one formula is `text`, and whose two units hold `effect`. The checker would refuse most of these
/// formulas, so they are put in after it.
fn rules(text: &str, effect: &str) -> (Rules, ProgramId) {
    let files = [
        ("pack.yaml", "id: veils"),
        ("rules.yaml", "stats: [mhp, spd]\npools: { hp: { max: mhp } }\nscheduler: { rounds: { speed: spd } }"),
        ("skills.yaml", "poke: { effects: [damage: { formula: a.spd }] }"),
        ("units.yaml", "dummy: { stats: { mhp: 1000000, spd: 3 }, skills: [poke], effects: [held] }"),
        ("effects/held.rhai", effect),
        ("encounters.yaml", "fight: { teams: { left: [dummy], right: [dummy] } }"),
    ];
    let mut rules = Packs::new().add_files(files.map(|(path, text)| (path.into(), text.into()))).load().unwrap();
    let programs = &mut Arc::get_mut(&mut rules.0).unwrap().programs;
    let formula = programs.iter().position(|program| matches!(program.code, Code::Inline(_))).unwrap();
    if let Program { code: Code::Inline(node), usage, .. } = &mut programs[formula] {
        (*node, usage.mode) = (node.with(yaml::Value::Text(text.into())), Mode::Will);
    }
    (rules, ProgramId(formula as u32))
}

/// All that comes of each of `runs`, after `prepare`.
fn observe(
    (rules, formula): &(Rules, ProgramId),
    interpret_only: bool,
    runs: usize,
    prepare: impl FnOnce(&mut Runner),
) -> Vec<String> {
    Runner::enter(rules, &mut State::default(), &mut Session { interpret_only, ..Default::default() }, |runner| {
        runner.line_up(EncounterId(0));
        runner.set_up();
        prepare(runner);
        let run = |_| {
            runner.begin_chain();
            let result = runner.evaluate(*formula, UnitId(0), UnitId(1)).map(|result| runner.value(result));
            let events: Vec<_> = runner.scratch.session.events.drain(..).collect();
            format!(
                "{result:?} in {} steps, at {:?}, with {events:?}",
                runner.scratch.steps, runner.scratch.fault_places
            )
        };
        (0..runs).map(run).collect()
    })
}

/// Veils all that may be, and requires the same outcomes as with nothing veiled. Returns whether `x` was veiled.
fn is_unnoticed(case: &str) -> bool {
    let text = format!("{NUMBERS} {case}");
    let (rules, mut veils_x) = (rules(&text, ""), false);
    let formula = rules.1;
    let veiled = observe(&rules, false, 40, |runner| {
        let scripts = &mut runner.scratch.scripts;
        let script = scripts.compiled.script(&sandbox::engine(), runner.rules, formula).expect(case);
        let may_veil = |&at: &(u16, u16)| script.may_veil(&runner.rules.programs[formula], at);
        for at in (1..=text.len() as u16).map(|column| (1, column)).filter(may_veil) {
            scripts.traces.veil(formula, crate::battle::run::trace::Veil::At(at));
            veils_x |= usize::from(at.1) == 1 + NUMBERS.find("roll").unwrap();
        }
    });
    let plain = observe(&rules, true, 40, |_| {});
    veiled.iter().zip(plain).for_each(|(veiled, plain)| assert_eq!(*veiled, plain, "{case}"));
    veils_x
}

#[test]
fn a_number_is_veiled_wherever_it_is_only_computed_with_or_handed_over() {
    for case in [
        "x",
        "return x * y;",
        "x / y + x % 2 - x ** y",
        "clamp(x, y, 2) + clamp(1, x, y) + clamp(y, 0, x)",
        "x.max(y).floor() + b.hp.min(x)",
        "let total = 0; for i in 0..3 { total += x * i; } total",
        "let z = if x > y { x + 0 } else { -x }; z *= z; z",
        "switch x + 0 { 1 => x, _ => y * x }",
        "b.damage(x * 7) + b.hp",
        "b.hp -= abs(x); b.hp",
        "b.spd = x + 0;",
        r#"cue("number", x); cue("list", [x + 1])"#,
        r#"roll("z", x, x + 2)"#,
        "[5, 6, 7][x + 0]",
        "let m = #{ n: 1 }; m.n += x; m",
        "[a, b].filter(|unit| unit.hp * x > y).len()",
        "fn twice(n) { [n, n] } twice(x + y)",
        "fn gap(p, q) { p - q } gap(x, y) * gap(b.hp, x)",
        "fn larger(p, q) { if p > q { p } else { q } } let z = x; larger(z, y)",
        "fn inner(n) { n *= 2; n } fn outer(m) { inner(m) + inner(m) } outer(x) + x",
        "fn down(n) { if n <= 0 { return n; } down(n - 1) } down(x)",
        r#"fn rolled() { roll("z", 1, 3) } x + rolled()"#,
        r#"fn rolled() { return roll("z", 1, 3); } [rolled(), x + 0]"#,
        r#"fn rolled(n) { roll("z", 1, n) } [2, 3].map("rol" + "led") + [x + 0]"#,
        "`${x * 1.0} and ${x / 1}`",
        "().damage(x)",
        "damage(x, y)",
        "x.damage(y)",
        "x?.has(y) ?? x?.floor()",
        "x * 400000000000",
        "b.heal(x * 400000000000)",
        "x * 100000000000000 * 1000 / 100000000000000000",
        "x * 4000000000000000000",
        "b.damage(y * 1e308 * 10.0 * x)",
        "loop { x += 1; }",
    ] {
        assert!(is_unnoticed(case), "{case}");
    }
}

#[test]
fn a_number_that_could_be_looked_at_is_not_veiled() {
    for case in [
        "[x]",
        "#{ n: x }",
        "`${x}`",
        "type_of(x)",
        "x.to_string()",
        "x.is_even",
        "x ?? 1",
        "x & 1",
        "let z = 1; z <<= x; z",
        "x in [1, 2]",
        "[5, 6, 7][x]",
        "(0..x).contains(1)",
        "switch x { 1 => 10, _ => 20 }",
        "let z = x; [z]",
        "throw x",
        "[loop { break x; }]",
        "[1].map(|n| x)",
        "[1].map(|n| { return x; })",
        "let m = #{}; m.n = x; m",
        r#"let m = #{}; m.set("n", x); m"#,
        "let list = [1, 2]; list.remove(x); list",
        "b.hp = x;",
        "fn max(p, q) { [p] } max(x, 1)",
        "fn same(n) { n } [same(x)]",
        "fn inner(n) { `${n}` } fn outer(m) { let k = m; inner(k) } outer(x)",
        "fn own() { [this] } x.own()",
        "fn one(n) { n + 1 } fn one(n, m) { [m] } one(1) + one(2, x)",
        "fn damage(n) { [n] } b.damage(x)",
        "fn peek() { [x] } peek!()",
        r#"let m = #{}; m["dam" + "age"] = |n| [n]; m.damage(x)"#,
        "let m = #{ heal: [].reduce(|p, q| p, |n| [n]) }; m.heal(x)",
        "fn wrap(n) { [n] } let m = #{ heal: wrap }; m.heal(x)",
    ] {
        assert!(!is_unnoticed(case), "{case}");
    }
}

#[test]
fn no_read_is_taken_for_a_veiled_one_near_it() {
    for case in [
        "b.hp.is_even",
        "b?.hp?.is_even",
        "b . hp . is_even",
        "b.hp[1]",
        "[b][0].hp.is_odd",
        "b.team.units[0].hp.is_even",
        "b.hp.to_string().len",
        "b.damage(2).is_even",
        r#"[b[pick("p", ["h"]) + "p"]]"#,
        "b.hp[0] = true; b.hp",
        "`é${b.hp}${b.hp + 1}` + b.hp",
    ] {
        is_unnoticed(case);
    }
}

#[test]
fn every_operation_treats_a_veiled_number_alike_beside_every_other_type() {
    let others = r#"[(), true, 'c', "text", [1], #{ n: 1 }, 0..2, "ab".to_blob(), a][roll("type", 0, 8)]"#;
    for operation in OPERATIONS.iter().filter(|operation| operation.arity == 2) {
        let name = operation.name;
        let mut cases = match name.contains(char::is_alphabetic) {
            true => vec![format!("{name}(x, other)"), format!("other.{name}(x)")],
            false => vec![format!("x {name} other"), format!("other {name} x")],
        };
        if crate::script::arithmetic::ASSIGNING.contains(&name) {
            cases.extend([format!("x {name}= other; x"), format!("other {name}= x; `${{other}}`")]);
        }
        cases.iter().for_each(|case| assert!(is_unnoticed(&format!("let other = {others}; {case}")), "{case}"));
    }
}

fn expression() -> impl Strategy<Value = String> {
    let leaf = select(&["x", "y", "a.hp", "b.spd", "0", "2", "0.7", "3.0", "1e300", "3000000000000000000"][..]);
    leaf.prop_map(String::from).prop_recursive(4, 16, 3, |inner| {
        (0..OPERATIONS.len(), [inner.clone(), inner.clone(), inner]).prop_map(|(index, [p, q, r])| {
            match (OPERATIONS[index].name, OPERATIONS[index].arity) {
                (name, 2) if name.ends_with(['=', '<', '>']) => format!("(if {p} {name} {q} {{ {r} }} else {{ x }})"),
                (name, 2) if !name.contains(char::is_alphabetic) => format!("({p} {name} {q})"),
                (name, arity) => format!("({name}({}))", [p, q, r][..arity].join(", ")),
            }
        })
    })
}

#[test]
fn random_formulas_come_to_the_same_veiled() {
    let config = Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() };
    proptest!(config, |(formula in expression())| prop_assert!(is_unnoticed(&formula)));
}

#[test]
fn a_formula_of_several_fast_changing_numbers_stops_growing_its_trace() {
    let rules = rules(r#"b.damage(roll("d", 1, 500)); b.hp / b.mhp * roll("e", 1, 500)"#, "");
    let nodes = || {
        Runner::enter(&rules.0, &mut State::default(), &mut Session::default(), |runner| {
            runner.scratch.scripts.traces.nodes.len()
        })
    };
    assert_eq!(observe(&rules, false, 1_000, |_| {}), observe(&rules, true, 1_000, |_| {}));
    let settled = nodes();
    observe(&rules, false, 3_000, |_| {});
    assert_eq!(nodes(), settled);
}

#[test]
fn a_number_that_is_only_kept_in_state_is_veiled_unless_this_may_be_a_map() {
    for (body, helper, settles) in [
        ("this.last = min(unit.hp, this.last);", "", true),
        ("this.last -= unit.hp / 1000000; this.last *= 1;", "", true),
        ("this.last = unit.hp; this.last %= 1000; this.last += unit.hp;", "", true),
        ("this.keep(unit.hp + this.kept());", "fn keep(n) { this.last = n % 9000; } fn kept() { this.last }", true),
        ("let m = #{ last: 1 }; m.grow(unit.hp); cue(`${m}`);", "fn grow(n) { this.last += n; }", false),
        ("let m = #{ last: 0 }; m.keep(unit.hp); cue(`${m}`);", "fn keep(n) { this.last = n; }", false),
    ] {
        let hook = format!("fn on_did_take_damage(unit, damage) {{ {body} cue(\"last\", this.last); }}");
        let effect = format!("const EFFECT = #{{ state: #{{ last: 1000000 }} }}; {hook} {helper}");
        let rules = rules("b.damage(1); 0", &effect);
        let nodes = |runner: &mut Runner| runner.scratch.scripts.traces.nodes.len();
        let nodes = || Runner::enter(&rules.0, &mut State::default(), &mut Session::default(), nodes);
        assert_eq!(observe(&rules, false, 600, |_| {}), observe(&rules, true, 600, |_| {}), "{body}");
        let settled = nodes();
        observe(&rules, false, 900, |_| {});
        assert_eq!(nodes() == settled, settles, "{body}");
    }
}

#[test]
fn a_run_goes_on_in_its_own_tree_when_one_inside_it_starts_another() {
    let effect = r#"fn modify_spd(unit, stat) {
        let own = unit.hp / 2;
        stat.add(own + if unit.team.id == "left" { unit.foes[0].spd } else { 0 });
    }"#;
    for (run, outcome) in observe(&rules("b.damage(2); a.spd", effect), false, 400, |_| {}).iter().enumerate() {
        let right = 3 + 500_000 - (run + 1);
        assert!(outcome.starts_with(&format!("Some(Int({}))", 3 + 500_000 + right)), "{outcome}");
    }
}
