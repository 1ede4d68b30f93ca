use std::fs;

use tempfile::TempDir;

use super::*;
use crate::Location;

fn folder(files: Files) -> TempDir {
    let root = TempDir::new().unwrap();
    for (path, text) in files {
        let path = root.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    root
}

#[test]
fn requirements_load_first_and_the_rest_as_named() {
    let packs = with(with(with(Packs::new(), "z", "base: '^1'", &[]), "a", "standard: '*'", &[]), "base", "", &[]);
    let order: Vec<_> = clean(&packs).packs.into_iter().map(|pack| (pack.id, pack.named)).collect();
    assert_eq!(
        order,
        [("base", true), ("z", true), ("standard", false), ("a", true)].map(|(id, named)| (id.into(), named))
    );
}

#[test]
fn a_missing_cyclic_or_wrong_requirement_is_named() {
    let wanting = |requires| with(base(), "more", requires, &[]);
    assert_reports(&wanting("bse: '*'"), &["`more` requires the pack `bse`", "did you mean `base`", "pack.yaml:3:13"]);
    assert_reports(&wanting("base: '>=2'"), &["`more` requires `base` >=2", "is 1.0.0"]);
    assert_reports(&wanting("base: newest"), &["bad-version"]);
    assert_reports(&wanting("../base: '*'"), &["bad-id"]);
    assert_reports(&with(with(Packs::new(), "a", "b: '*'", &[]), "b", "a: '*'", &[]), &["a -> b -> a"]);
    assert_reports(&with(base(), "1", "", &[]), &["bad-id"]);
    assert_reports(&with(base(), "base", "", &[]), &["duplicate-pack"]);
    assert_reports(&Packs::new().add("skirmsh"), &["did you mean `skirmish`"]);
    assert_reports(&alone(&[("pack.yaml", "id: a\nformat: 2\nfuture: 1")]), &["pack-format"]);
}

#[test]
fn a_requirement_is_sought_among_the_named_then_beside_then_above_then_built_in() {
    let standard = |version| format!("id: standard\nversion: {version}.0.0");
    let root = folder(&[
        ("content/game/pack.yaml", "id: game\nrequires: { standard: '*' }"),
        ("elsewhere/copy/pack.yaml", &standard(7)),
        ("content/beside/pack.yaml", &standard(8)),
        ("effects/pack.yaml", &standard(9)),
    ]);
    let game = Packs::new().add(root.path().join("content/game"));
    let found = |packs: &Packs| clean(packs).packs.remove(0);
    assert_eq!(found(&game.clone().add(root.path().join("elsewhere/copy"))).version, "7.0.0");
    assert_eq!(found(&game).version, "8.0.0");
    fs::remove_dir_all(root.path().join("content/beside")).unwrap();
    assert_eq!(found(&game).version, "9.0.0");
    fs::remove_dir_all(root.path().join("effects")).unwrap();
    assert_eq!(found(&game).location, Location::BuiltIn);
}

#[test]
fn a_folder_of_packs_expands() {
    let root = folder(&[("b/pack.yaml", "id: b"), ("a/pack.yaml", "id: a"), ("notes/x.md", "")]);
    let packs = ["a", "b"].map(|name| root.path().join(name));
    assert_eq!(Packs::expand(root.path()), packs);
    assert_eq!(Packs::expand(&packs[0]), packs[..1]);
    assert_reports(&Packs::new().add(root.path()), &["no pack.yaml", "it holds the packs"]);
}

#[test]
fn a_misnamed_folder_is_reported() {
    let root = folder(&[("pack.yaml", "id: a"), ("effect/burn.rhai", ""), ("art/deep/scene.yaml", "")]);
    assert_reports(&Packs::new().add(root.path()), &["did you mean `effects/burn.rhai`"]);
}

#[test]
fn an_edit_that_is_reverted_leaves_no_trace() {
    let root = folder(&[("pack.yaml", "id: a"), ("units.yaml", "wolf: { name: A }")]);
    let packs = Packs::new().add(root.path());
    let fresh = clean(&packs);
    fs::write(root.path().join("units.yaml"), "wolf: { name: B }\nbear: {}").unwrap();
    assert_eq!(value(&clean(&packs), "units.wolf.name"), "B");
    fs::write(root.path().join("units.yaml"), "wolf: { name: A }").unwrap();
    assert_eq!((clean(&packs).document, clean(&packs).hash), (fresh.document, fresh.hash));
}

#[cfg(unix)]
#[test]
fn nothing_is_read_from_outside_the_folder() {
    for (link, target) in [
        ("units.yaml", "../outside/units.yaml"),
        ("pack.yaml", "../outside/units.yaml"),
        ("units", "../outside"),
        ("units", "."),
        ("burn.rhai", "../outside/units.yaml"),
    ] {
        let root = folder(&[("pack/pack.yaml", "id: a"), ("outside/units.yaml", "secret: [")]);
        let pack = root.path().join("pack");
        fs::remove_file(pack.join(link)).ok();
        std::os::unix::fs::symlink(target, pack.join(link)).unwrap();
        assert_reports(&Packs::new().add(pack), &["unreadable-file", "it is a link"]);
    }
}

#[cfg(unix)]
#[test]
fn a_link_within_the_pack_is_followed_and_a_pipe_is_not_opened() {
    let root = folder(&[("pack.yaml", "id: a"), ("drafts/second", "wolf: { name: W }")]);
    std::os::unix::fs::symlink("drafts/second", root.path().join("units.yaml")).unwrap();
    let packs = Packs::new().add(root.path());
    assert_eq!(value(&clean(&packs), "units.wolf.name"), "W");
    assert!(std::process::Command::new("mkfifo").arg(root.path().join("skills.yaml")).status().unwrap().success());
    assert_reports(&packs, &["skills.yaml", "not a regular file"]);
}
