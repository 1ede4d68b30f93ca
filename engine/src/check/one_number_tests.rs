//! Nothing in the language can tell one spelling of a number from another.

use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};
use rhai::Dynamic;

use crate::{
    battle::run::failure::explain,
    script::{
        adapt::adapt,
        builtins::{built_in_names, signatures},
        meter::Meter,
        sandbox::PARSER,
    },
    types::Type,
};

/// Ways to write or reach `hundredths / 100`. All are equal on paper, and as doubles many are not.
fn spellings(hundredths: i64) -> Vec<String> {
    let plain = hundredths as f64 / 100.0;
    let ways = [
        format!("{plain}"),
        format!("{plain:.2}"),
        format!("{hundredths} * 0.01"),
        format!("{plain} + 0.1 + 0.2 - 0.3"),
        format!("100 * 0.57 - 57 + {plain}"),
        format!("{plain} * 0.7 / 0.7"),
    ];
    ways.map(|way| format!("({way})")).into()
}

/// All that a script could learn from the code's result, or its fault.
fn observe(code: &str) -> String {
    PARSER.with(|engine| {
        let code = format!("let result = {{ {code} }}; [type_of(result), result].to_debug()");
        let ast = engine.compile(&code).unwrap_or_else(|error| panic!("{code}: {error}"));
        Meter::start(1);
        match engine.eval_ast::<Dynamic>(&adapt(engine, &ast).0) {
            Ok(result) => result.to_string(),
            Err(error) => explain(error).message,
        }
    })
}

/// A use of `x` in each place of each built-in that takes a number, or anything.
fn uses_by_built_ins() -> Vec<String> {
    let sample = |kind: Option<Type>| match kind {
        None => "|p, q| p - q + x",
        Some(Type::List(_)) => "[3, x, 2, 0.5, x, 1]",
        Some(Type::Map) => "#{ n: x }",
        Some(Type::Text) => "\"a2,b\"",
        Some(Type::Bool) => "true",
        Some(Type::Nothing) => "()",
        Some(_) => "x",
    };
    // `to_json` spells out a double's last digits, for other programs to read. Scripts cannot use `for_each`.
    let named = built_in_names().filter(|name| {
        !name.contains('$') && !["to_json", "for_each"].contains(name) && !super::sandbox::is_keyword(name)
    });
    let mut uses = Vec::new();
    for (name, signature) in named.flat_map(|name| signatures(name).iter().map(move |signature| (name, signature))) {
        let Some((&first, rest)) = signature.split_first().filter(|(first, _)| first.is_some()) else { continue };
        let rest: Vec<_> = rest.iter().map(|&kind| sample(kind)).collect();
        uses.push(format!("let it = {}; [it.{name}({}), it]", sample(first), rest.join(", ")));
    }
    uses.sort();
    uses.dedup();
    uses
}

fn uses_by_syntax() -> Vec<String> {
    let binary = "+ - * / % ** == != < <= > >= & | << >>".split(' ');
    let binary =
        binary.flat_map(|op| [format!("x {op} 2"), format!("3 {op} x"), format!("x {op} 0.25"), format!("x {op} x")]);
    let assigning = "+= -= *= /= %= **=".split(' ').map(|op| format!("let y = 6; y {op} x; y"));
    let others = [
        "-x",
        "`${x}` + x",
        "[5, 6, 7][x]",
        "[5, 6, 7][x] ?? 0",
        "let all = [5, 6, 7]; all[x] = 1; all",
        "\"text\"[x]",
        "[x in [2, 0.25, 0], x in 0..2, x in 0..=2, x in 0.25..2.5, 2 in 0..x, 2 in x..=2]",
        "[[x] == [2], #{ n: x } == #{ n: 0.25 }]",
        "switch x { 0 => 1, 2 => 2, 0.25 => 3, -1.0 => 4, 0..3 => 5, _ => 6 }",
        "let all = []; for n in 0..x { all.push(n); } for n in x..=3 { all.push(n); } all",
        "let all = []; for n in range(0, 3, x) { all.push(n); } all",
    ];
    binary.chain(assigning).chain(others.map(String::from)).collect()
}

fn assert_alike(code: &str, hundredths: i64) {
    let seen: Vec<_> = spellings(hundredths).iter().map(|x| observe(&format!("let x = {x}; {code}"))).collect();
    assert!(seen.iter().all(|one| *one == seen[0]), "{code}, of {hundredths} hundredths: {seen:#?}");
}

#[test]
fn no_operator_or_built_in_can_tell_two_from_two_point_nought() {
    let uses = [uses_by_built_ins(), uses_by_syntax()].concat();
    assert!(
        ["sort(", "floor(", "sub_string(", "dedup("].iter().all(|name| uses.iter().any(|code| code.contains(name)))
    );
    uses.iter().for_each(|code| assert_alike(code, 200));
}

#[test]
fn nor_any_number_from_another_way_to_reach_it() {
    let uses = [uses_by_built_ins(), uses_by_syntax()].concat();
    let numbers =
        prop_oneof![(-3..6_i64).prop_map(|whole| whole * 100), (-8..16_i64).prop_map(|quarters| quarters * 25)];
    let config = Config { rng_seed: RngSeed::Fixed(12), failure_persistence: None, cases: 600, ..Config::default() };
    proptest!(config, |(code in select(uses), hundredths in numbers)| assert_alike(&code, hundredths));
}
