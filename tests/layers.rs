//! The engine's modules depend one way, in the order that the architecture page lists them.

use std::{fs, path::Path};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The first word of each path that starts at `crate::`, in braces or not.
fn modules_named(code: &str) -> Vec<String> {
    let word = |text: &str| text.trim_start().chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect();
    let mut named = Vec::new();
    for path in code.split("crate::").skip(1) {
        named.push(word(path));
        let mut depth = 0;
        for (at, sign) in path.char_indices().take_while(|_| path.starts_with('{')) {
            depth += i32::from(sign == '{') - i32::from(sign == '}');
            match (sign, depth) {
                (_, 0) => break,
                ('{' | ',', 1) => named.push(word(&path[at + 1..])),
                _ => {}
            }
        }
    }
    named.retain(|name: &String| !name.is_empty());
    named
}

/// Without its comments and unit tests.
fn code_under(path: &Path) -> String {
    if path.is_dir() {
        let entries = fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path());
        return entries
            .filter(|path| !path.file_stem().unwrap().to_string_lossy().ends_with("tests"))
            .map(|path| code_under(&path))
            .collect();
    }
    let text = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    code.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_module_uses_only_those_listed_before_it() {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let table = page.lines().skip_while(|line| !line.starts_with("| Module")).take_while(|line| line.starts_with('|'));
    let order: Vec<_> =
        table.skip(2).flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2)).collect();
    for entry in fs::read_dir(Path::new(ROOT).join("engine/src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        // The protocol is written against the public API, as a host is.
        if !["lib", "protocol"].contains(&module) {
            let place = order.iter().position(|listed| *listed == module).expect(module);
            for used in modules_named(&code_under(&path)) {
                assert!(order[..=place].contains(&used.as_str()), "`{module}` uses `{used}`");
            }
        }
    }
}
