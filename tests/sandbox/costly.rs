//! Built-in functions at their most costly, by scripts that each stay inside their own limits.

use crate::{floods::crowd, *};

/// Repeats `work` on `a`, a list, `m`, a map, and `s`, a text, at several sizes until a limit on steps stops it.
fn repeated(size: usize, work: &str) {
    let prepare = format!(
        "let a = []; a.pad({size}, 0); a = a.map(|x, i| i * 7919 % 997); let s = \"\"; s.pad({size}, \"ß,\"); \
        let m = #{{}}; for i in 0..{} {{ m[`${{i}}`] = i; }}",
        size.min(100)
    );
    faults_with(&[(SCRIPT, &crowd(&format!("{prepare} loop {{ {work} }}")))], Some(3), "steps");
}

macro_rules! at_each_size {
    ($($name:ident: $work:expr;)*) => {$(
        mod $name {
            use super::*;
            cases! {
                small: repeated(30, $work);
                medium: repeated(120, $work);
                large: repeated(490, $work);
            }
        }
    )*};
}

at_each_size! {
    pad: "let b = []; b.pad(999, 0); let t = \"\"; t.pad(3999, 'x');";
    sort: "let b = a; b.sort(); b[0];";
    sort_by: "let b = a; b.sort(|x, y| x - y); b[0];";
    search: "if a.contains(-1) || a != a {}";
    replace: "let t = s; t.replace(\"\", \"y\"); let _n = t.len();";
    split: "s.split(\"\");";
    case: &format!("let _t = s{};", ".to_upper().to_lower()".repeat(12));
    copies: &format!("let _b = a{};", ".extract(0)".repeat(24));
    print: "`${a}`; `${m}`;";
    nested_arrays: "let b = [[[[[[[[a]]]]]]]]; b[0][0][0][0][0][0][0][0].push(1);";
    maps: "let n = m; n.mixin(m); let _k = n.keys();";
    captures: "a.map(|x| if x < 0 { a.len() + m.len() });";
    state: "cue(\"x\", m);";
}

cases! {
    long_literal: repeated(1, &format!("\"{}\".to_upper().split(\"\");", "é".repeat(490)));
}
