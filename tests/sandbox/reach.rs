//! Scripts reach no file, network or clock, and cannot build code.

use crate::*;

fn banned(code: &str, cause: &str) {
    refused(SCRIPT, &each_turn(code), Some(3), cause);
}

cases! {
    import: banned(r#"import "/etc/passwd" as secrets;"#, "import");
    eval: banned(r#"eval("1");"#, "eval");
    sleep: banned("sleep(100);", "sleep");
    clock: banned("timestamp();", "timestamp");
    open_file: banned(r#"open_file("/etc/passwd");"#, "open_file");
    print: banned(r#"print("x");"#, "print");
    try_would_swallow_a_limit: banned("try { loop {} } catch {}", "try");
    curry: banned("let f = |x| x; curry(f, f);", "curry");
    function_by_name: banned(r#"Fn("on_turn_began");"#, "Fn");
    call: banned("call(unit, 1);", "call");
    callback_by_name: banned(r#"[1].map("on_turn_began");"#, "map");
    chain_of_closures: banned("let f = || 1; loop { let g = f; f = || g; }", "closure");
    closure_in_a_list: banned("let all = [|| 1];", "closure");
    closure_from_a_closure: banned("[1].map(|x| || x);", "closure");
    closure_as_a_later_argument: banned("[1].reduce(|sum, x| sum, || 1);", "closure");
    closure_pushed: banned("let all = []; all.push(|| all);", "");
    function_in_a_variable: banned("let f = on_turn_began;", "");
    closure_in_a_constant: refused(SCRIPT, "\nconst F = || 1;", Some(2), "closure");
    formula: refused("skills.yaml", "poke: { effects: [damage: { formula: 'eval(\"1\")' }] }", Some(1), "eval");
}
