use serde_json::json;

use super::*;
use crate::pack::{MemberKind, NameKind};

#[test]
fn every_built_in_pack_resolves_with_its_scenarios() {
    assert!(Packs::built_in().contains(&"standard".to_owned()));
    for id in Packs::built_in() {
        clean(&Packs::new().add_built_in(&id));
    }
    let copy = clean(&Packs::new().add_files(Packs::built_in_files("skirmish").unwrap()));
    assert_eq!(copy.hash, clean(&Packs::new().add_built_in("skirmish")).hash);
    assert!(copy.tests.iter().all(|file| file.pack == "skirmish") && !copy.tests.is_empty());
}

#[test]
fn declarations_add_up_and_a_later_pack_sets_what_is_unset() {
    let rules = "stats: [atk, luck]\npools: { mp: { max: 9 } }\nmax_turns: 50\nrounding: down\n";
    let resolved = clean(&with(base(), "more", "base: '*'", &[("rules.yaml", rules)]));
    assert_eq!(
        value(&resolved, "rules"),
        json!({ "stats": ["mhp", "atk", "luck"], "pools": { "hp": { "max": "mhp" }, "mp": { "max": 9 } },
                "rounding": "down", "max_turns": 50 })
    );
}

#[test]
fn a_definition_never_alters_an_earlier_one() {
    for (file, text) in [("units.yaml", "wolf: { name: W }"), ("rules.yaml", "rounding: up")] {
        assert_reports(&with(base(), "more", "base: '*'", &[(file, text)]), &["duplicate-id", "base/", "patch.yaml"]);
    }
    let twice = alone(&[("skills/a.yaml", "x: {}"), ("skills/deep/b.yaml", "\nx: {}")]);
    assert_reports(&twice, &["duplicate-id", "skills/a.yaml:1:1", "skills/deep/b.yaml:2:1"]);
}

#[test]
fn a_librarys_rules_count_only_when_there_are_no_others() {
    let library = with(Packs::new(), "", "", &[("pack.yaml", "id: lib\nlibrary: true"), ("rules.yaml", "stats: [a]")]);
    assert_eq!(value(&clean(&with(library.clone(), "game", "lib: '*'", &[])), "rules.stats"), json!(["a"]));
    let game = with(library, "game", "lib: '*'", &[("rules.yaml", "stats: [b]")]);
    assert_eq!(value(&clean(&game), "rules.stats"), json!(["b"]));
}

#[test]
fn a_bad_template_is_named() {
    assert_reports(&alone(&[("units.yaml", "wolf: {}\na: { like: wolfe }")]), &["2:12", "did you mean `wolf`"]);
    assert_reports(&alone(&[("units.yaml", "c: { like: a }\na: { like: b }\nb: { like: a }")]), &["a -> b -> a"]);
}

#[test]
fn a_long_chain_of_templates_resolves() {
    let chain: String = (0..20_000).map(|n| format!("u{n}: {{ like: u{} }}\n", n + 1)).collect();
    let resolved = clean(&alone(&[("units.yaml", &format!("{chain}u20000: {{ description: Root }}"))]));
    assert_eq!(value(&resolved, "units.u0.description"), "Root");
}

#[test]
fn a_file_that_cannot_be_parsed_causes_no_further_errors() {
    let packs = alone(&[("units/a.yaml", "beast: ["), ("units/b.yaml", "wolf: { like: beast }")]);
    assert_reports(&packs, &["yaml-syntax", "units/a.yaml"]);
    assert!(packs.resolve().unwrap().incomplete);
}

#[test]
fn a_misnamed_file_is_reported_and_litter_is_not() {
    for (path, likely) in [
        ("skill.yaml", "skills.yaml"),
        ("Units.yaml", "units.yaml"),
        ("items.yml", "items.yaml"),
        ("rules.yaml.txt", "rules.yaml"),
        ("effect/burn.rhai", "effects/burn.rhai"),
        ("effects/burn.RHAI", "effects/burn.rhai"),
        ("skills/burn.rhai", "effects/burn.rhai"),
        ("test/a.yaml", "tests/a.yaml"),
        ("tests/a.yml", "tests/a.yaml"),
    ] {
        assert_reports(&alone(&[(path, "")]), &["error[unknown-file]", &format!("did you mean `{likely}`")]);
    }
    for path in ["monsters.yaml", "effects/burn.yaml"] {
        assert_reports(&alone(&[(path, "")]), &["warning[unknown-file]"]);
    }
    let litter = ["README.md", "units.yaml~", "units.yaml.bak", "effects/.#a.rhai", ".vscode/a.yaml", "tests/notes.md"];
    assert!(clean(&alone(&litter.map(|path| (path, "[")))).tests.is_empty());
}

#[test]
fn the_hash_follows_content_and_not_how_it_was_saved() {
    let saved = |encode: fn(&str) -> Vec<u8>| {
        let files =
            [("pack.yaml", "id: other")].iter().chain(BASE).map(|(path, text)| (path.to_string(), encode(text)));
        clean(&Packs::new().add_files(files)).hash
    };
    let hash = clean(&base()).hash;
    assert_eq!(saved(|text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes()), hash);
    assert_eq!(saved(|text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()), hash);
    assert_ne!(saved(|text| text.replace("1400", "1401").into_bytes()), hash);
    assert_ne!(saved(|text| text.replace("} };", "} }; fn f() {}").into_bytes()), hash);
}

#[test]
fn text_in_another_encoding_is_refused_at_its_line() {
    let files = [("pack.yaml", &b"id: a"[..]), ("units.yaml", b"a:\n  name: Andr\xe9")];
    let packs = Packs::new().add_files(files.map(|(path, bytes)| (path.to_owned(), bytes.to_vec())));
    assert_reports(&packs, &["bad-encoding", "units.yaml:2:13"]);
}

#[test]
fn an_effects_header_is_data_with_places() {
    let script = "//! Burns\n//! slowly.\n//!\n//! More.\nconst N = 7;\nconst EFFECT = #{\n  tags: [\"é\", \"b\"], cap: N / 2 };";
    let resolved = clean(&alone(&[("burn.rhai", script), ("effects/plain.rhai", "fn on_apply(unit, event) {}")]));
    let effects = json!({ "burn": { "tags": ["é", "b"], "cap": 3.5, "description": "Burns slowly." }, "plain": {} });
    assert_eq!(value(&resolved, "effects"), effects);
    let burn = resolved.document.key("effects").key("burn");
    assert_eq!(burn.keys().collect::<Vec<_>>(), ["tags", "cap", "description"]);
    assert_eq!(burn.key_span("cap").to_string(), "base/burn.rhai:7:21");
    assert_eq!(burn.key("tags").index(1).span().text(), "\"b\"");
}

#[test]
fn a_bad_script_is_reported_once_and_kept_as_broken() {
    for (script, code) in [
        ("fn on_apply(unit {", "script-syntax"),
        ("const EFFECT = #{ cap: 1, cap: 2 };", "script-syntax"),
        ("const EFFECT = #{}; const EFFECT = #{};", "duplicate-key"),
        ("let left = 3;", "top-level-statement"),
        ("const EFECT = #{ cap: 1 };", "did you mean `EFFECT`"),
        ("const EFFECT = 3;", "wrong-type"),
        ("const EFFECT = #{ params: #{ f: || 1 } };", "error["),
        ("const EFFECT = #{ params: #{ range: 1..3 } };", "wrong-type"),
        ("const EFFECT = #{ cap: 1e308 * 10.0 };", "error["),
        ("const EFFECT = #{ stacking: refresh };", "bad-constant"),
        ("fn forever() { loop {} } const EFFECT = forever();", "bad-constant"),
    ] {
        let packs = alone(&[("effects/bad.rhai", script)]);
        assert_reports(&packs, &[code, "effects/bad.rhai:1:"]);
        let resolved = packs.resolve().unwrap();
        assert!(resolved.broken.contains("bad") && resolved.scripts.contains_key("bad"));
        assert_eq!(value(&resolved, "effects.bad"), json!({}));
    }
    assert_reports(&alone(&[("effects/def-down.rhai", "")]), &["bad-id"]);
}

#[test]
fn renames_follow_chains() {
    let manifest = "id: base\nrenamed:\n  effects: { toxin: venom, venom: poison }\n  state: { toxin.n: count, poison.count: left }";
    let script = ("poison.rhai", "const EFFECT = #{ state: #{ left: 0 } };");
    let aliases = clean(&alone(&[("pack.yaml", manifest), script])).aliases;
    assert_eq!(aliases.current(NameKind::Effect, "toxin"), "poison");
    assert_eq!(aliases.current(NameKind::Skill, "toxin"), "toxin");
    assert_eq!(aliases.current_member(MemberKind::StateKey, "venom", "n"), "left");
    assert_eq!(aliases.current_member(MemberKind::Param, "venom", "n"), "n");
    assert_reports(&alone(&[("pack.yaml", "id: base\nrenamed: { units: { a: b, b: a } }")]), &["bad-rename", "circle"]);
}
