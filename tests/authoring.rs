//! `turnwright new`, and the pages that must keep up with the code.
#![cfg(feature = "cli")]

use std::{collections::BTreeSet, fs, path::Path, process::Command};

use turnwright::{Packs, ScenarioOptions};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The exit status, and everything printed.
fn turnwright(folder: &Path, arguments: &[&str]) -> (i32, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_turnwright")).args(arguments).current_dir(folder).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn succeeds(folder: &Path, arguments: &[&str], saying: &str) {
    let (status, output) = turnwright(folder, arguments);
    assert!(status == 0 && output.contains(saying), "{arguments:?}: {status}\n{output}");
}

#[test]
fn a_new_pack_checks_runs_and_passes_under_each_scheduler() {
    let root = tempfile::tempdir().unwrap();
    for (name, scheduler) in [("my game", "ctr"), ("standard", "gauge"), ("2027/ゲーム", "rounds")] {
        succeeds(root.path(), &["new", name, "--scheduler", scheduler], "Created");
        let pack = root.path().join(name);
        succeeds(&pack, &["new", "effect", "chill"], "Created effects");
        succeeds(&pack, &["check"], "0 errors, 0 warnings");
        succeeds(&pack, &["test"], "2 passed");
        succeeds(&pack, &["run", "."], "Slime");
        assert!(fs::read_to_string(pack.join("rules.yaml")).unwrap().contains(&format!("{scheduler}: {{")));
    }
}

#[test]
fn new_overwrites_nothing_and_writes_nothing_when_it_refuses() {
    let folder = tempfile::tempdir().unwrap();
    let pack = folder.path();
    fs::write(pack.join("units.yaml"), "mine").unwrap();
    assert_eq!(turnwright(pack, &["new", "."]).0, 2);
    assert_eq!(fs::read_dir(pack).unwrap().count(), 1);

    assert_eq!(turnwright(pack, &["new", "aux/game"]).0, 2);
    fs::remove_file(pack.join("units.yaml")).unwrap();
    succeeds(pack, &["new", "."], "Created");
    fs::write(pack.join("tests/chill.yaml"), "mine").unwrap();
    for name in ["chill", "burn", "Burn", "poison", "../escape", "con", "NUL", "com1"] {
        assert_eq!(turnwright(pack, &["new", "effect", name]).0, 2, "{name}");
    }
    assert_eq!(fs::read_dir(pack.join("effects")).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(pack.join("tests/chill.yaml")).unwrap(), "mine");
}

#[test]
fn editor_files_follow_the_pack_s_stats() {
    let folder = tempfile::tempdir().unwrap();
    let pack = folder.path();
    succeeds(pack, &["new", "."], "Created");
    let rules = fs::read_to_string(pack.join("rules.yaml")).unwrap();
    fs::write(pack.join("rules.yaml"), rules.replace("[mhp,", "[luck, mhp,")).unwrap();
    succeeds(pack, &["new", "editor"], ".turnwright");
    assert!(fs::read_to_string(pack.join(".turnwright/turnwright.d.rhai")).unwrap().contains("fn get luck(_: Unit)"));
    for file in ["rules.yaml", "tests/burn.yaml"].map(|file| pack.join(file)) {
        let text = fs::read_to_string(&file).unwrap();
        let (_, schema) = text.lines().next().unwrap().split_once("$schema=").unwrap();
        assert!(file.parent().unwrap().join(schema).is_file(), "{schema}");
    }
}

#[test]
fn a_new_effect_passes_in_any_pack() {
    let own = |pools: &str| {
        let rules = format!(
            "stats: [body]\nstat_ranges: {{ body: {{ max: 20 }} }}\npools: {pools}\nscheduler: {{ rounds: {{ speed: body, commands: round_start }} }}"
        );
        vec![("pack.yaml".to_owned(), "id: odd".into()), ("rules.yaml".to_owned(), rules.into_bytes())]
    };
    let odd = ["{ hp: {} }", "{ hp: { max: 3, start: 1 } }", "{ hp: { max: body } }"].map(own);
    for mut files in Packs::built_in().iter().filter_map(|id| Packs::built_in_files(id)).chain(odd) {
        files.retain(|(path, _)| !path.starts_with("tests/"));
        let added = Packs::new().add_files(files.clone()).load().unwrap().starter_effect("hex").unwrap();
        files.extend(added.into_iter().map(|(path, text)| (path, text.into_bytes())));
        let rules = Packs::new().add_files(files).load().unwrap();
        assert_eq!(rules.scenarios().unwrap()[0].run(ScenarioOptions::default()).failures, [], "{rules:?}");
    }
}

#[test]
fn the_reference_page_is_current() {
    let (page, current) = (Path::new(ROOT).join("docs/reference.md"), turnwright::reference());
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&page, &current).unwrap();
    }
    let is_current = fs::read_to_string(page).unwrap().lines().eq(current.lines());
    assert!(is_current, "docs/reference.md is stale; run `UPDATE_DOCS=1 cargo test --test authoring`");
}

fn sources(path: &Path) -> String {
    match fs::read_dir(path) {
        _ if path.file_stem().is_some_and(|stem| stem == "tests") => String::new(),
        Ok(entries) => entries.map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap_or_default(),
    }
}

#[test]
fn the_diagnostics_page_lists_every_name_and_no_other() {
    let code: String = ["engine/src", "engine/cli"].map(|folder| sources(&Path::new(ROOT).join(folder))).concat();
    let page = fs::read_to_string(Path::new(ROOT).join("docs/diagnostics.md")).unwrap();
    let first_cells = page.lines().filter_map(|line| line.strip_prefix("| ")?.split(" |").next());
    let listed: BTreeSet<_> = first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();

    let pieces: Vec<_> = code.split('"').collect();
    let is_name = |pair: &&[&str]| {
        let is_reported =
            ["error(", "warning(", "refuse(", "problem("].iter().any(|call| pair[0].trim_end().ends_with(call));
        let is_kebab = !pair[1].is_empty() && pair[1].chars().all(|c| c.is_ascii_lowercase() || c == '-');
        is_kebab && (is_reported || pair[1].starts_with("unknown-"))
    };
    let missing: BTreeSet<_> =
        pieces.windows(2).filter(is_name).map(|pair| pair[1]).filter(|name| !listed.contains(name)).collect();
    assert!(missing.is_empty(), "add these to docs/diagnostics.md: {missing:?}");
    let gone: Vec<_> = listed.iter().filter(|name| !pieces.contains(name)).collect();
    assert!(gone.is_empty(), "take these out of docs/diagnostics.md: {gone:?}");
}
