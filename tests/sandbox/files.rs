//! Files that are too large or too deep.

use crate::*;

const YAML: &str = "items.yaml";

fn alias_bomb() -> String {
    let level = |n: usize| format!("a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9));
    format!("a0: &a0 [x]\n{}", (1..30).map(level).collect::<String>())
}

fn indented(depth: usize) -> String {
    (0..depth).map(|level| format!("{}a:\n", " ".repeat(level))).collect()
}

fn deep_script(open: &str, close: &str) {
    refused(SCRIPT, &each_turn(&format!("{}1{};", open.repeat(20_000), close.repeat(20_000))), Some(3), "");
}

cases! {
    huge_yaml: refused(YAML, &"# padding\n".repeat(2 << 20), Some(1), "more than 16 MiB");
    many_entries: refused(YAML, &format!("a: [{}]", "1,".repeat(2_000_000)), Some(1), "entries");
    deep_brackets: refused(YAML, &"[".repeat(1_000_000), Some(1), "nested more than 32");
    deep_indentation: refused(YAML, &indented(3_000), None, "nested more than 32");
    deep_dashes: refused(YAML, &"- ".repeat(200_000), Some(1), "nested more than 32");
    aliases: refused(YAML, &alias_bomb(), None, "aliases repeat too much");
    wide_aliases: refused(YAML, &format!("a: &a [{}]\nb: [{}]", "1,".repeat(12_000), "*a,".repeat(8_000)), None, "aliases");
    duplicate_keys: refused(YAML, &"a: 1\n".repeat(1_000_000), Some(1), "`a` is given twice");
    nan_in_yaml: refused(YAML, "\nring: { stats: { atk: .nan } }", Some(2), "finite");
    large_number_in_yaml: refused(YAML, "\nring: { stats: { atk: 1000000000001 } }", Some(2), "");
    huge_script: refused(SCRIPT, &"// padding\n".repeat(30_000), Some(1), "longer than 256 KiB");
    deep_parentheses: deep_script("(", ")");
    deep_arrays: deep_script("[", "]");
    deep_blocks: deep_script("{", "}");
    deep_negation: deep_script("- ", "");
    deep_closures: deep_script("|| ", "");
    deep_interpolation: deep_script("`${", "}`");
    long_sum: deep_script("1+", "");
    long_chain: deep_script("", " .abs()");
    long_else_if: deep_script("if a{}else ", "");
    huge_formula: refused("skills.yaml", &format!("poke: {{ effects: [damage: {{ formula: '{}1' }}] }}", "1;".repeat(1_000_000)), Some(1), "longer than");
    too_many_hits: refused("skills.yaml", "poke: { hits: 200, effects: [heal: { formula: 1 }, heal: { formula: 1 }] }", Some(1), "hits times its steps");
    huge_param: refused("rules.yaml", &format!("inputs: {{ big: [{}] }}", "1,".repeat(9_000)), Some(1), "more than 5000 items");
}
