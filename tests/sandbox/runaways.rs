//! One script that loops, recurses, grows or leaves the numbers.

use crate::*;

/// Rhai keeps no position for a limit on steps, depth or size, so those name the hook's line.
fn stopped(code: &str, cause: &str) {
    let fault = &faults_with(&[(SCRIPT, &each_turn(code))], None, cause).faults()[0].clone();
    assert!([2, 3].contains(&fault.span().unwrap().line()), "{fault}");
}

const STEPS: &str = "more than 50000 steps";

/// Every handler recurses as deep as it may, inside deep expressions, and then sets the next one off.
fn deepest() {
    let nested = format!("{}dive(unit, depth - 1){}", "[".repeat(12), "][0]".repeat(12));
    let script = format!(
        "const EFFECT = #{{ stacking: \"separate\" }};\n\
        fn dive(unit, depth) {{ if depth == 0 {{ unit.apply(\"evil\"); 0 }} else {{ {nested} }} }}\n\
        fn on_apply(unit, application) {{ dive(unit, 10); }}"
    );
    let job = move || _ = faults_with(&[(SCRIPT, &script)], Some(3), "more than 32 handlers deep");
    std::thread::Builder::new().stack_size(2 << 20).spawn(job).unwrap().join().unwrap();
}

fn fault_on_every_turn() {
    let mut battle = start(&[(SCRIPT, &each_turn("throw \"again\";"))]);
    let pauses = std::iter::repeat_with(|| battle.advance()).take_while(|&status| status != Status::Over).count();
    assert_eq!((pauses, battle.turns(), battle.faults().len()), (100, 200, 100));
}

/// Under rounds, the clock does not move while a fault waits to be seen.
fn fault_in_a_scenario(step: &str) {
    let test = format!("- {{ name: n, encounter: fight, steps: [{step}, expect: {{ round: 1 }}] }}");
    let script = "fn on_round_began(unit, clock) { throw \"early\"; }";
    let scenarios = load(&[(SCRIPT, script), ("tests/a.yaml", &test)]).unwrap().scenarios().unwrap();
    assert_names(&scenarios[0].run(Default::default()).failures[0], SCRIPT, Some(1), "early");
}

cases! {
    fault_while_a_scenario_passes_rounds: fault_in_a_scenario("rounds: 2");
    fault_while_a_scenario_waits_for_a_turn: fault_in_a_scenario("turn: villain");
    endless_loop: stopped("loop {}", STEPS);
    huge_range: stopped("for _i in 0..999999999999 {}", STEPS);
    loop_in_a_callback: stopped("[1].map(|x| { loop {} });", STEPS);
    work_spread_over_callbacks: stopped("let a = []; a.pad(99, 0); a.map(|x| a.map(|y| a.map(|z| 1).len()).len());", STEPS);
    loop_around_nested_hooks: faults(&(each_turn("loop { unit.damage(0); }") + "fn on_will_take_damage(unit, damage) {}"), 2, STEPS);
    loop_in_a_constant: refused(SCRIPT, "\nconst A = { loop {} };", Some(2), "too many steps");
    recursion: faults("fn f(n) { f(n + 1) }\nfn on_turn_began(unit, turn) { f(0); }", 2, "too deeply");
    recursion_through_a_callback: faults("fn f(n) { [n].map(|x| f(x)) }\nfn on_turn_began(unit, turn) { f(0); }", 1, "too deeply");
    deepest_recursion_on_a_small_stack: deepest();
    stat_that_reads_itself: faults(&(each_turn("unit.atk;") + "fn modify_atk(unit, stat) { stat.add(unit.atk); }"), 5, "depends on itself");
    growing_text: stopped(r#"let s = "x"; loop { s += s; }"#, "past the limit");
    growing_text_by_replace: stopped(r#"let s = ""; s.pad(4000, "x"); s.replace("x", s);"#, "past the limit");
    huge_padding: stopped(r#"let s = ""; s.pad(999999999999, "x");"#, "past the limit");
    growing_array: stopped("let a = [1]; loop { a += a; }", "past the limit");
    huge_array: stopped("let a = []; a.pad(999999999999, 0);", "past the limit");
    array_doubled_by_index: stopped("let a = [[], []]; loop { a[0] = a; a[1] = a; }", "past the limit");
    array_nested_in_itself: stopped("let a = []; loop { a = [a]; }", "nested more than");
    growing_map_keys: stopped(r#"let s = ""; s.pad(3900, "x"); let m = #{}; for i in 0..999 { m[s + i] = 1; }"#, STEPS);
    growing_state: stopped("this.kept = [this.kept];", "nested more than 8");
    doubling_state: stopped("this.kept = [this.kept, this.kept, 1, 1, 1];", "past the limit");
    growing_list_in_state: stopped("let all = this.kept ?? []; all.pad(all.len() + 99, 0); this.kept = all;", "past the limit");
    state_with_huge_keys: stopped(r#"let s = ""; s.pad(3900, "x"); let m = #{}; m[s] = 1; let all = []; all.pad(9, m); this.kept = all;"#, "past the limit");
    not_a_number: stopped("unit.damage(1e308 * 10.0 * 0.0);", "not a finite number");
    remainder_by_zero: stopped("unit.damage(0.0 % 0.0);", "division by zero");
    root_of_a_negative: stopped("unit.damage(sqrt(-1));", "not a finite number");
    division_by_zero: stopped("unit.damage(1 / (unit.atk - 5));", "division by zero");
    infinity: stopped("unit.heal(1e308 * 1e308);", "not a finite number");
    endless_squaring: stopped("let n = 2; loop { n *= n; }", "not a finite number");
    remainder_of_a_huge_number: stopped("unit.damage(3 ** 60 % 2);", "exact remainder");
    amount_past_the_limit: stopped("unit.damage(1000000000001);", "past the limit");
    modifier_past_the_limit: faults(&(each_turn("unit.atk;") + "fn modify_atk(unit, stat) { stat.mult(1e12); }"), 5, "past the limit");
    a_fault_on_every_turn_leaves_the_battle_playable: fault_on_every_turn();
}
