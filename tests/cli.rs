//! The program as a user runs it.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
    sync::mpsc,
    time::Duration,
};

use serde_json::Value as Json;
use tempfile::TempDir;

/// An empty folder to work in.
struct Desk(TempDir);

struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With copies of the standard effects and the skirmish, where a checkout has them.
    fn checkout() -> Self {
        let desk = Self::new();
        for (id, folder) in [("standard", "effects"), ("skirmish", "content/skirmish")] {
            for (path, bytes) in turnwright::Packs::built_in_files(id).unwrap() {
                desk.write(&format!("{folder}/{path}"), bytes);
            }
        }
        desk
    }

    fn write(&self, path: &str, text: impl AsRef<[u8]>) -> &Self {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        self
    }

    fn read(&self, path: impl AsRef<Path>) -> String {
        fs::read_to_string(self.0.path().join(path)).unwrap()
    }

    /// A mod of the skirmish with one scenario, which expects a golem to have `hp`.
    fn golem_mod(&self, folder: &str, mhp: u32, hp: u32) -> &Self {
        let id = folder.rsplit('/').next().unwrap();
        self.write(&format!("{folder}/pack.yaml"), format!("id: {id}\nrequires: {{ skirmish: '*' }}"))
            .write(&format!("{folder}/patch.yaml"), format!("set: {{ units.golem.stats.mhp: {mhp} }}"))
            .write(
                &format!("{folder}/tests/golem.yaml"),
                format!("- name: Golem <{id}>\n  encounter: skirmish\n  steps:\n    - expect: {{ golem.hp: {hp} }}"),
            )
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_turnwright"));
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    fn run(&self, line: &str) -> Ran {
        finish(&mut self.command(line))
    }

    fn run_in(&self, folder: &str, line: &str) -> Ran {
        finish(self.command(line).current_dir(self.0.path().join(folder)))
    }
}

fn finish(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: output.status.code().unwrap(), out, err }
}

impl Ran {
    /// Asserts the exit status, and that each text is on one of the two streams.
    #[track_caller]
    fn gives(self, status: i32, texts: &[&str]) -> Self {
        let all = format!("{}{}", self.err, self.out);
        assert_eq!(self.status, status, "{all}");
        for text in texts {
            assert!(all.contains(text), "`{text}` is not in:\n{all}");
        }
        self
    }

    fn json_lines(&self) -> Vec<Json> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

#[test]
fn the_demo_runs_from_any_folder() {
    let shown = ["gains Haste", "gains Slow", "gains Stop", "gains Poison", "gains Defence Down", "Victory for"];
    let ran = Desk::new().run("run").gives(0, &shown);
    assert!(ran.err.contains("first_fight 1.0.0 (built in)") && !ran.out.contains("Using"));
    Desk::new().run("run tactics").gives(0, &["after 24 turns"]);
}

#[test]
fn inside_a_pack_every_command_takes_that_pack() {
    let desk = Desk::new();
    // The second is a file of units, and does not make its folder a pack.
    desk.golem_mod("tough", 5000, 5000).write("tough/units/wolves/pack.yaml", "cub: { like: wolf }");
    for folder in ["tough", "tough/tests", "tough/units/wolves"] {
        for (line, text) in [
            ("run", "Golem (5000 HP)"),
            ("explain --stat golem.mhp", "mhp: 5000"),
            ("sim --battles 1", "skirmish: 1 battle;"),
            ("show --only units.cub", "like wolf"),
            ("export", "golem.stats.mhp,5000"),
            ("test", "1 passed"),
            ("check", "tough 0.0.0"),
            ("new editor", ".turnwright"),
        ] {
            desk.run_in(folder, line).gives(0, &[text]);
        }
        desk.run_in(folder, "play").gives(2, &["tough 0.0.0", "needs a terminal"]);
    }
    desk.run_in("tough/tests", "new effect chill").gives(0, &["Created ../effects/chill.rhai"]);
}

#[test]
fn a_replay_takes_the_pack_around_it_only_in_place_of_its_own() {
    let desk = Desk::new();
    desk.golem_mod("tough", 5000, 5000).golem_mod("frail", 10, 10).golem_mod("next/tough", 6000, 6000);
    desk.run_in("tough", "run --record ../fight.json").gives(0, &[]);
    desk.run_in("tough/tests", "replay ../../fight.json").gives(0, &["Golem (5000 HP)"]);
    desk.run_in("next/tough/tests", "replay ../../../fight.json").gives(1, &["Golem (6000 HP)"]);
    desk.run("run skirmish --record plain.json").gives(0, &[]);
    desk.run_in("frail", "replay ../plain.json").gives(0, &["Golem (1600 HP)"]);
}

#[test]
fn an_output_flag_replaces_only_a_file_of_its_own_kind() {
    let desk = Desk::new();
    let flags = ["run skirmish --record", "sim skirmish --battles 2 --html", "test skirmish --junit"];
    for (index, flag) in flags.iter().enumerate() {
        desk.write(&format!("out{index}"), "");
        for _ in 0..2 {
            desk.run(&format!("{flag} out{index}")).gives(0, &[]);
        }
    }
    desk.write("units.yaml", "mine: 1").write("index.html", "<!doctype html>\n<title>Mine</title>");
    desk.write("save.json", include_str!("saves/fixtures/save-1.json"));
    for (index, flag) in flags.iter().enumerate() {
        let others = (0..flags.len()).filter(|&other| other != index).map(|other| format!("out{other}"));
        for file in others.chain(["units.yaml", "index.html", "save.json"].map(String::from)) {
            let before = desk.read(&file);
            desk.run(&format!("{flag} {file}")).gives(2, &["stays as it is"]);
            assert_eq!(desk.read(&file), before);
        }
    }
}

#[test]
fn no_name_steers_a_terminal_or_breaks_a_report() {
    let desk = Desk::new();
    let odd = r#""a\e]0;title\a\x9b2J\u202e\uFFFE\uFFFFb""#;
    desk.golem_mod("odd", 10, 10).write("odd/patch.yaml", format!("add: {{ units.golem.name: {odd} }}"));
    let scenario = format!("- {{ name: {odd}, encounter: skirmish, steps: [expect: {{ golem.hp: 1 }}] }}");
    desk.write("odd/tests/golem.yaml", scenario);
    let sim = "sim --battles 2";
    for line in [
        "run",
        "explain",
        "show",
        "show --json",
        "test --junit out.xml",
        sim,
        &format!("{sim} --csv"),
        &format!("{sim} --json"),
    ] {
        let ran = desk.run_in("odd", line);
        assert!(ran.out.contains("title") && !ran.out.contains(['\x1b', '\x07', '\u{9b}', '\u{202e}']), "{line}");
    }
    assert!(!desk.read("odd/out.xml").contains(['\x1b', '\x07', '\u{fffe}', '\u{ffff}']));
}

#[test]
fn a_folder_of_definitions_is_never_hidden_in_silence() {
    let desk = Desk::new();
    desk.write("wild/pack.yaml", "id: wild\nrequires: { skirmish: '*' }");
    desk.write("wild/patch/pack.yaml", "set: { units.wolf.stats.atk: 60 }");
    desk.write("wild/patch/boss.yaml", "set: { units.golem.stats.atk: 99 }");
    desk.run("export wild").gives(0, &["wolf.stats.atk,60", "golem.stats.atk,99"]);
    desk.write("wild/patch/pack.yaml", "id: inner")
        .run("check wild")
        .gives(0, &["`wild/patch` is not read", "1 warning"]);
}

#[test]
fn a_sweep_or_comparison_that_changes_nothing_says_so() {
    let warns =
        |flag: &str| Desk::new().run(&format!("sim --battles 5 {flag}")).gives(0, &[]).err.contains("same battles");
    // Sunder, which alone applies it, gives its own rate.
    assert!(
        warns("--sweep effects.def_down.params.rate=0.1,0.9") && warns("--versus-set effects.def_down.params.rate=0.1")
    );
    assert!(!warns("--sweep effects.poison.params.percent=1,20") && !warns("--sweep effects.poison.params.percent=1"));
}

#[test]
fn the_seed_decides_the_log() {
    let [first, again, other] = [7, 7, 8].map(|seed| Desk::new().run(&format!("run skirmish --seed {seed}")).out);
    assert!(first.contains("Victory for"));
    assert_eq!(first, again);
    assert_ne!(first, other);
}

#[test]
fn json_is_one_numbered_event_a_line() {
    let events = Desk::new().run("run skirmish --json").gives(0, &[]).json_lines();
    assert!(events.iter().zip(1..).all(|(event, number)| event["number"] == number && event["type"].is_string()));
    assert_eq!(events.last().unwrap()["type"], "battle_ended");
}

#[test]
fn colour_follows_the_stream_and_no_color() {
    let desk = Desk::new();
    for line in ["run", "test skirmish", "check nothing_here"] {
        let has_colour = |variables: &[&str]| {
            let ran = finish(desk.command(line).envs(variables.iter().map(|name| (name, "1"))));
            ran.out.contains('\x1b') || ran.err.contains('\x1b')
        };
        assert!(!has_colour(&[]) && has_colour(&["CLICOLOR_FORCE"]) && !has_colour(&["CLICOLOR_FORCE", "NO_COLOR"]));
    }
}

#[test]
fn an_edited_standard_effect_changes_the_next_run() {
    let desk = Desk::checkout();
    let before = desk.run("run skirmish").gives(0, &["gains Haste", "standard 1.0.0 (effects)"]).out;
    desk.write("effects/haste.rhai", desk.read("effects/haste.rhai").replace("rate: 2", "rate: 5"));
    assert_ne!(desk.run("run skirmish").gives(0, &[]).out, before);
    // One tick at speed 100.
    let steps = "[apply: { effect: haste, target: hero }, ticks: 1, expect: { hero.ctr: 500 }]";
    let units = "{ hero: { team: a, stats: { mhp: 1, spd: 100 } } }";
    desk.write("content/skirmish/tests/fast.yaml", format!("- {{ name: Fivefold, units: {units}, steps: {steps} }}"));
    desk.run("test skirmish --filter fivefold").gives(0, &["1 passed"]);
}

#[test]
fn a_script_dropped_into_a_pack_changes_the_next_run() {
    let desk = Desk::checkout();
    let script = r#"fn on_apply(unit, event) { unit.lose("hp", 123); }"#;
    desk.write("content/skirmish/effects/poison.rhai", script);
    desk.run("run skirmish").gives(0, &["loses 123 HP to Poison"]);

    let line = "run skirmish --set skills.sunder.effects.apply.effect=sting";
    assert_ne!(desk.run(line).status, 0);
    desk.write("content/skirmish/effects/sting.rhai", script).run(line).gives(0, &["loses 123 HP to Sting"]);
}

#[test]
fn a_script_that_fails_is_status_1() {
    let desk = Desk::checkout();
    desk.write(
        "content/skirmish/effects/poison.rhai",
        r#"fn on_apply(unit, event) { unit.lose("hp", 1 / (unit.hp * 0)); }"#,
    );
    desk.run("run skirmish").gives(1, &["poison.rhai:1"]);
}

#[test]
fn bad_usage_is_status_2() {
    for (line, text) in [
        ("run skirmsh", "did you mean `skirmish`?"),
        ("test skirmish nowhere", "there is no pack `nowhere`"),
        ("check nowhere", "there is no pack `nowhere`"),
        ("check", "has no pack.yaml"),
        ("run skirmish --encounter picnic", "there is no encounter `picnic`"),
        ("run skirmish --set units.golm.stats.atk=1", "golem"),
        ("run skirmish --sheet absent.csv", "cannot read absent.csv"),
        ("show skirmish --only units.golm", "did you mean `golem`?"),
        ("play skirmish --team ghosts", "ghosts"),
        ("play skirmish", "needs a terminal"),
        ("test skirmish --watch", "built-in packs never change"),
        ("run --frobnicate", "--frobnicate"),
    ] {
        Desk::new().run(line).gives(2, &[text]);
    }
}

#[test]
fn a_pack_that_cannot_load_is_status_1() {
    let desk = Desk::new();
    desk.write("needy/pack.yaml", "id: needy\nrequires: { absent_base: '*' }");
    desk.write("garbled/pack.yaml", "id: [").write("unreadable/pack.yaml/file", "");
    for command in ["run", "test", "check", "show", "export"] {
        desk.run(&format!("{command} needy")).gives(1, &["requires the pack `absent_base`"]);
        desk.run(&format!("{command} garbled")).gives(1, &["pack.yaml:"]);
        desk.run(&format!("{command} unreadable")).gives(1, &["cannot read"]);
    }
}

#[test]
fn each_pack_is_tested_once_with_only_what_it_requires() {
    let desk = Desk::new();
    desk.golem_mod("one/deep/tough", 5000, 5000).golem_mod("frail", 10, 10);
    desk.run("test frail one/deep/tough ./frail").gives(0, &["2 passed, 0 failed"]);
    desk.run("test skirmish hard_mode").gives(0, &[" 0 failed"]);

    desk.golem_mod("two/deep/tougher", 5000, 5000).write("two/deep/tougher/patch.yaml", "set: {}");
    desk.write("two/deep/tougher/pack.yaml", "id: tougher\nrequires: { tough: '*' }");
    desk.run("test two/deep/tougher").gives(1, &["not found"]);
    desk.run("test two/deep/tougher frail one/deep/tough").gives(0, &["3 passed"]);
}

#[test]
fn a_folder_of_packs_is_tested_past_a_broken_one() {
    let desk = Desk::new();
    desk.write("mods/broken/pack.yaml", "id: [")
        .write("mods/empty/pack.yaml", "id: empty\nrequires: { skirmish: '*' }");
    desk.golem_mod("mods/sound", 10, 10).run("test mods").gives(1, &["has no scenarios", "1 passed, 2 failed"]);
}

#[test]
fn a_failure_shows_place_values_and_what_led_there() {
    let ran = Desk::new().run("test skirmish --set effects.poison.params.percent=20");
    // 20% of 105 HP.
    ran.gives(1, &["to be 95, but it is 84", "tests/basics.yaml:", "Hero loses 21 HP to Poison (105 -> 84)"]);
}

#[test]
fn a_filter_picks_scenarios_and_must_match() {
    let desk = Desk::new();
    desk.golem_mod("right", 10, 10).golem_mod("wrong", 10, 11);
    desk.run("test right wrong --filter <RIGHT").gives(0, &["1 passed, 0 failed, 1 left out"]);
    desk.run("test right wrong --filter dragon").gives(1, &["nothing matches `dragon`"]);
}

#[test]
fn junit_counts_failures_and_broken_packs() {
    let desk = Desk::new();
    desk.golem_mod("right", 10, 10).golem_mod("wrong", 10, 11).write("broken/pack.yaml", "id: [");
    desk.run("test right wrong broken --junit out.xml").gives(1, &[]);
    let xml = desk.read("out.xml");
    for text in [r#"tests="3""#, r#"failures="1" errors="1""#, "Golem &lt;wrong&gt;", "to be 11, but it is 10"] {
        assert!(xml.contains(text), "`{text}` is not in:\n{xml}");
    }
}

#[test]
fn hooks_that_no_scenario_triggers_are_listed() {
    let desk = Desk::new();
    desk.golem_mod("idle", 10, 10).write("idle/effects/ward.rhai", "fn modify_def(unit, stat) { stat.add(1); }");
    desk.run("test idle").gives(0, &["1 hook that no scenario triggered", "ward.rhai: modify_def"]);
    let steps = "[apply: { effect: ward, target: golem }, expect: { golem.def: 35 }]";
    desk.write("idle/tests/ward.yaml", format!("- {{ name: Ward, encounter: skirmish, steps: {steps} }}"));
    assert!(!desk.run("test idle").gives(0, &["2 passed"]).out.contains("hook"));
}

#[test]
fn watch_runs_again_when_a_required_pack_is_saved() {
    let desk = Desk::new();
    desk.golem_mod("base", 10, 10).golem_mod("addon", 10, 20).write("addon/patch.yaml", "set: {}");
    desk.write("addon/pack.yaml", "id: addon\nrequires: { base: '*' }");
    let mut child = desk.command("test addon --watch").stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (lines, (sender, totals)) = (BufReader::new(child.stdout.take().unwrap()).lines(), mpsc::channel());
    std::thread::spawn(move || {
        lines.map_while(Result::ok).filter(|line| line.contains(" passed, ")).try_for_each(|line| sender.send(line))
    });
    let next = || totals.recv_timeout(Duration::from_secs(60)).ok();
    let first = next();
    desk.write("base/patch.yaml", "set: { units.golem.stats.mhp: 20 }");
    let mended = std::iter::from_fn(next).any(|line| line == "1 passed, 0 failed");
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!((first.as_deref(), mended), (Some("0 passed, 1 failed"), true));
}

#[test]
#[cfg(unix)]
fn watch_goes_on_when_the_folder_is_deleted_and_made_again() {
    for (folder, line) in [(".", "test mods/tough --watch"), ("mods/tough", "test --watch")] {
        let desk = Desk::new();
        let mut command = desk.golem_mod("mods/tough", 10, 1).command(line);
        command.current_dir(desk.0.path().join(folder)).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let (lines, (sender, said)) = (BufReader::new(child.stdout.take().unwrap()).lines(), mpsc::channel());
        std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let hears = |hp: u32| {
            let mut lines = std::iter::from_fn(|| said.recv_timeout(Duration::from_secs(60)).ok());
            lines.any(|line| line.contains(&format!("to be {hp}, but it is 10")))
        };
        let first = hears(1);
        fs::remove_dir_all(desk.0.path().join("mods")).unwrap();
        desk.golem_mod("mods/tough", 10, 2);
        let recreated = hears(2);
        desk.golem_mod("mods/tough", 10, 3);
        let saved = hears(3);
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!([first, recreated, saved], [true; 3], "{line}");
    }
}

#[test]
fn check_reports_every_mistake_as_text_or_json() {
    let desk = Desk::new();
    desk.golem_mod("typo", 10, 10).run("check typo").gives(0, &["0 errors, 0 warnings"]);
    desk.write("typo/units.yaml", "rat:\n  stats: { mhp: 5, atck: 1 }\n  skills: [atack]");
    desk.run("check typo").gives(1, &["units.yaml:2", "`atk`", "units.yaml:3", "`attack`", "2 errors"]);
    let found = desk.run("check typo --json").gives(1, &[]).json_lines();
    assert_eq!(found.iter().map(|problem| &problem["line"]).collect::<Vec<_>>(), [2, 3]);
}

#[test]
fn check_reports_conflicts_between_mods_but_not_between_games() {
    let desk = Desk::new();
    desk.golem_mod("tough", 5000, 5000).golem_mod("frail", 10, 10);
    desk.run("check tough frail").gives(0, &["`tough` and `frail` both change `units.golem.stats.mhp`", "1 warning"]);
    desk.run("check skirmish tactics").gives(0, &["0 errors, 0 warnings"]);
}

#[test]
fn show_says_which_pack_set_each_value() {
    let desk = Desk::new();
    desk.golem_mod("tough", 5000, 5000);
    desk.run("show tough --only units.golem.stats").gives(0, &["stats.mhp  5000  tough", "stats.atk  44    skirmish"]);
    let shown: Json = serde_json::from_str(&desk.run("show tough --only units.golem.stats.mhp --json").out).unwrap();
    assert_eq!((&shown[0]["value"], &shown[0]["line"]), (&5000.into(), &1.into()));
}

#[test]
fn an_exported_sheet_loads_back_with_only_its_edits() {
    let desk = Desk::new();
    let sheet = desk.run("export skirmish").gives(0, &["units.golem.stats.atk,44,skirmish"]).out;
    desk.write("tuning.csv", sheet.replace("golem.stats.atk,44", "golem.stats.atk,50"));
    desk.write("grid.csv", desk.run("export skirmish --resistances").gives(0, &["path,physical,fire"]).out);
    let ran = desk.run("export skirmish --sheet tuning.csv --sheet grid.csv --only units.golem");
    assert_eq!(ran.gives(0, &["44 -> 50", "atk,50,tuning.csv"]).err.matches(" -> ").count(), 1);
}

#[test]
fn every_kind_of_expectation_and_command_can_fail() {
    let desk = Desk::new();
    desk.golem_mod("wrong", 10, 10);
    for (teams, step, text) in [
        ("[]", "expect_none: [{ type: battle_began }]", "to happen 0 times"),
        ("[]", "expect_events: [{ type: knocked_out }]", "it did not happen"),
        ("[]", "command: { unit: rogue }", "needs `host_teams`"),
        ("[heroes]", "command: { unit: golem }", "golem is not waiting for a command"),
        ("[heroes]", "command: { unit: rogue, skill: atack }", "`attack`"),
        ("[heros]", "ticks: 1", "`heroes`"),
    ] {
        let steps = format!("[{step}, expect: {{ golem.hp: 10 }}]");
        let scenario = format!("- {{ name: Wrong, encounter: skirmish, host_teams: {teams}, steps: {steps} }}");
        desk.write("wrong/tests/golem.yaml", scenario).run("test wrong").gives(1, &[text, "golem.yaml:1"]);
    }
}
