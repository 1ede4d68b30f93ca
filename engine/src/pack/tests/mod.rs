mod finding;
mod loading;
mod patches;
mod sheets;

use serde_json::Value;

use super::{Packs, Resolved, path::Path};

type Files<'a> = &'a [(&'a str, &'a str)];

const BASE: Files = &[
    ("rules.yaml", "stats: [mhp, atk]\npools: { hp: { max: mhp } }\nrounding: down\n"),
    ("elements.yaml", "elements: [fire, ice]\naffinities: { weak: 2 }\nresistances: { icy: { fire: weak } }\n"),
    (
        "skills.yaml",
        "bite:\n  accuracy: 90\n  ranks: [200, 400]\n  effects:\n    - damage: { formula: a.atk, variance: 0.2 }\n    \
         - apply: { effect: regen, turns: 2 }\n",
    ),
    (
        "units.yaml",
        "beast: { stats: { mhp: 1400, atk: 10 }, skills: [bite], effects: [regen], resistances: { ice: 0.5 } }\n\
         wolf: { like: beast, stats: { atk: 12 }, effects: [regen] }\nbear: { like: beast }\n",
    ),
    ("effects/regen.rhai", "//! Heals.\nconst EFFECT = #{ params: #{ percent: 10, rate: 0.5, power: 3 } };\n"),
];

/// Adds a pack at version 1.0.0. `requires` is the inside of a YAML map.
fn with(packs: Packs, id: &str, requires: &str, files: Files) -> Packs {
    let manifest = format!("id: {id}\nversion: 1.0.0\nrequires: {{ {requires} }}\n");
    let files = [("pack.yaml", manifest.as_str())].into_iter().chain(files.iter().copied());
    packs.add_files(files.map(|(path, text)| (path.to_owned(), text.as_bytes().to_vec())))
}

fn alone(files: Files) -> Packs {
    with(Packs::new(), "base", "", files)
}

fn base() -> Packs {
    alone(BASE)
}

fn with_mod(packs: Packs, id: &str, patch: &str) -> Packs {
    with(packs, id, "base: '*'", &[("patch.yaml", patch)])
}

fn clean(packs: &Packs) -> Resolved {
    let resolved = packs.resolve().unwrap();
    assert!(resolved.diagnostics.is_empty(), "{}", crate::Diagnostics(resolved.diagnostics));
    resolved
}

/// The value at a path; null if there is none.
fn value(resolved: &Resolved, path: &str) -> Value {
    let path = Path::parse(path).unwrap();
    let trail = path.follow(&resolved.document);
    if trail.rest.is_empty() { serde_json::to_value(trail.node).unwrap() } else { Value::Null }
}

/// Asserts that there is exactly one diagnostic, and that its text holds each of `parts`.
#[track_caller]
fn assert_reports(packs: &Packs, parts: &[&str]) {
    let diagnostics = packs.resolve().map_or_else(|errors| errors.0, |resolved| resolved.diagnostics);
    let (count, text) = (diagnostics.len(), crate::Diagnostics(diagnostics).to_string());
    assert!(count == 1 && parts.iter().all(|part| text.contains(part)), "wanted one with {parts:?}, got:\n{text}");
}
