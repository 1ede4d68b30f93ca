//! Hostile content ends in an error that names its place, and leaves the battle valid.

mod costly;
mod files;
mod floods;
mod reach;
mod runaways;

use turnwright::{Battle, Diagnostic, Diagnostics, Packs, Rules, Setup, Status};

const SCRIPT: &str = "effects/evil.rhai";

/// A pack in which the first of two units holds the effect `evil`, with these files added or replaced.
fn load(files: &[(&str, &str)]) -> Result<Rules, Diagnostics> {
    let rules = "stats: [mhp, atk, spd]\npools: { hp: { max: mhp } }\nteam_size: 1000\nmax_turns: 200\n\
        scheduler: { rounds: { speed: spd } }";
    let units = "villain: { stats: { mhp: 100, atk: 5, spd: 2 }, skills: [poke], effects: [evil] }\n\
        victim: { stats: { mhp: 100, atk: 5, spd: 1 }, skills: [poke] }";
    let base = [
        ("pack.yaml", "id: hostile"),
        ("rules.yaml", rules),
        ("skills.yaml", "poke: { effects: [damage: { formula: 0 }] }"),
        ("units.yaml", units),
        ("encounters.yaml", "fight: { teams: { bad: [villain], good: [victim] } }"),
        (SCRIPT, ""),
    ];
    Packs::new().add_files(base.iter().chain(files).map(|&(path, text)| (path.into(), text.into()))).load()
}

/// A script whose third line runs as each of its holder's turns begins.
fn each_turn(code: &str) -> String {
    format!("const EFFECT = #{{ state: #{{ kept: () }} }};\nfn on_turn_began(unit, turn) {{\n{code}\n}}\n")
}

fn assert_names(problem: &Diagnostic, file: &str, line: Option<usize>, cause: &str) {
    let span = problem.span().unwrap_or_else(|| panic!("no place: {problem}"));
    assert!(span.file.pack == "hostile" && span.file.path.ends_with(file), "{problem}");
    assert!(line.is_none_or(|line| line == span.line()) && problem.message().contains(cause), "{cause}: {problem}");
}

/// The pack does not load, because of this file.
fn refused(file: &str, text: &str, line: Option<usize>, cause: &str) {
    let problems = load(&[(file, text)]).map(drop).expect_err("it loaded").0;
    let problem = problems.iter().find(|problem| problem.message().contains(cause)).unwrap_or(&problems[0]);
    assert_names(problem, file, line, cause);
}

fn start(files: &[(&str, &str)]) -> Battle {
    Battle::new(&load(files).unwrap_or_else(|problems| panic!("{problems}")), &Setup::default()).unwrap()
}

/// The battle stops for a fault in the script, and can then be looked at, saved, restored and stepped.
fn faults_with(files: &[(&str, &str)], line: Option<usize>, cause: &str) -> Battle {
    let mut battle = start(files);
    while battle.faults().is_empty() {
        assert_ne!(battle.advance(), Status::Over, "no fault");
        battle.take_events();
    }
    assert_names(&battle.faults()[0], SCRIPT, line, cause);
    let (mut restored, _) = Battle::restore(battle.rules(), battle.save().as_bytes()).unwrap();
    assert_eq!((restored.turns(), restored.phase()), (battle.turns(), battle.phase()));
    restored.step();
    battle
}

fn faults(script: &str, line: usize, cause: &str) {
    faults_with(&[(SCRIPT, script)], Some(line), cause);
}

/// Declares one test for each `name: expression`, so that each can be run and timed alone.
macro_rules! cases {
    ($($name:ident: $check:expr;)*) => {$(
        #[test]
        fn $name() {
            $check;
        }
    )*};
}
use cases;
