//! The whole `sim` process, beside the hard-coded JavaScript peer. Runs alternate, so that drift in the machine hits both.

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
};

use serde_json::Value as Json;

use crate::{REPOSITORY, RUNS, median, seconds};

const BATTLES: u32 = 100_000;

fn sim(pack: &Path, battles: u32, threads: u32) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_turnwright"));
    command.arg("sim").arg(pack).args(["--json", "--battles", &battles.to_string(), "--threads", &threads.to_string()]);
    command
}

/// The JSON line that a command prints; `None` if it is not installed.
fn printed(command: &mut Command) -> Option<Json> {
    let output = command.output().ok()?;
    let line = String::from_utf8_lossy(&output.stdout).lines().find_map(|line| serde_json::from_str(line).ok());
    Some(line.unwrap_or_else(|| panic!("{command:?} failed: {}", String::from_utf8_lossy(&output.stderr))))
}

fn rate(pack: &Path, battles: u32, threads: u32) -> (f64, Json) {
    let (time, statistics) = seconds(|| printed(&mut sim(pack, battles, threads)).expect("the program was built"));
    (f64::from(battles) / time, statistics)
}

fn figure(json: &Json, pointer: &str) -> f64 {
    json.pointer(pointer).and_then(Json::as_f64).unwrap_or(f64::NAN)
}

fn row(name: &str, rate: f64, turns: f64, wins: f64) {
    println!("  {name:<28}{rate:>8.0} battles a second, {turns:.2} turns, heroes win {wins:.1}%");
}

fn race(pack: &Path, peer: &Path) {
    let round = |_| (rate(pack, BATTLES, 1), printed(Command::new("node").arg(peer).arg(BATTLES.to_string())));
    let (ours, theirs): (Vec<_>, Vec<_>) = (0..RUNS).map(round).unzip();
    let (own, statistics) = (median(ours.iter().map(|(rate, _)| *rate).collect()), &ours[0].1);
    let (turns, wins) = (figure(statistics, "/mean_turns"), figure(statistics, "/win_percent/heroes/value"));
    row("turnwright sim, one thread", own, turns, wins);
    let Some(runs) = theirs.into_iter().collect::<Option<Vec<_>>>() else {
        return println!("  install Node to compare with the JavaScript peer");
    };
    let peer = median(runs.iter().map(|run| figure(run, "/battles_per_s")).collect());
    row("JavaScript peer", peer, figure(&runs[0], "/mean_turns"), 100.0 * figure(&runs[0], "/heroes_win"));
    println!("  {:.2}x the JavaScript peer", own / peer);
}

pub fn peers() {
    let root = Path::new(REPOSITORY);
    race(&root.join("content/skirmish"), &root.join("engine/benches/peers/skirmish.js"));
}

type Changes<'a> = &'a [(&'a str, &'a str)];

/// Races a changed `skirmish` against a peer changed to match. A file is a kind of YAML, an effect or the peer.
fn race_changed(changes: &[(&str, Changes)]) {
    let (root, folder) = (Path::new(REPOSITORY), tempfile::tempdir().expect("a temporary folder"));
    let copy = |name: &str, from: &str, to: &str| {
        let change = |text: String, (old, new): &(&str, &str)| {
            assert!(text.contains(old), "{from} has no `{old}`");
            text.replace(old, new)
        };
        let changes = changes.iter().filter(|(file, _)| *file == name).flat_map(|(_, changes)| *changes);
        let (text, to) = (fs::read_to_string(root.join(from)).expect("a bundled file"), folder.path().join(to));
        fs::create_dir_all(to.parent().expect("a file has a folder"))
            .and_then(|()| fs::write(to, changes.fold(text, change)))
            .expect("a writable folder");
    };
    for kind in ["pack", "rules", "elements", "encounters", "units", "skills"] {
        copy(kind, &format!("content/skirmish/{kind}.yaml"), &format!("pack/{kind}.yaml"));
    }
    for &(script, _) in changes.iter().filter(|(file, _)| file.ends_with(".rhai")) {
        copy(script, &format!("effects/{script}"), &format!("pack/effects/{script}"));
    }
    copy("peer", "engine/benches/peers/skirmish.js", "peer.js");
    race(&folder.path().join("pack"), &folder.path().join("peer.js"));
}

const ATTACK: &str = "a.atk * 4 - b.def * 2";

/// Other stats, formulas and scripts. Poison now reads current HP, which takes a thousand values.
pub fn variant() {
    let formulas = [
        (ATTACK, "a.atk * a.atk * 6 / (a.atk + b.def * 2)"),
        ("a.mag * 4 - b.res * 2", "(a.mag * 3 + a.spd / 4) * 60 / (60 + b.res)"),
        ("a.atk * 2 - b.def", "b.mhp / 30 + a.atk - b.def / 2"),
    ];
    let stats = [
        ("mhp: 1400, atk: 42", "mhp: 1750, atk: 35"),
        ("mhp: 1600, atk: 44", "mhp: 1300, atk: 57"),
        ("spd: 126", "spd: 141"),
    ];
    let in_peer = [
        ("[0, 1400, 42,", "[0, 1750, 35,"),
        ("[1, 1600, 44,", "[1, 1300, 57,"),
        ("16, 126,", "16, 141,"),
        ("unit.stat('mhp') / 10", "unit.hp / 10 + 15"),
        ("factor *= 2", "factor *= 1.5"),
        ("Math.floor(value * 0.75)", "value - 12"),
    ];
    race_changed(&[
        ("units", &stats),
        ("skills", &formulas),
        ("poison.rhai", &[("unit.mhp * this.percent / 100", "unit.hp * this.percent / 100 + 15")]),
        ("haste.rhai", &[("rate: 2", "rate: 1.5")]),
        ("def_down.rhai", &[("stat.mult(this.rate)", "stat.add(-12)")]),
        ("peer", &formulas),
        ("peer", &in_peer),
    ]);
}

/// Attacks that compute with current HP: the user's, then both units'.
pub fn arithmetic() {
    for scale in ["(0.5 + a.hp / a.mhp)", "(0.5 + a.hp / a.mhp) * (1.5 - b.hp / b.mhp)"] {
        let formula = format!("({ATTACK}) * {scale}");
        println!("  {formula}");
        // The peer takes whatever follows a dot for a stat.
        let in_peer = formula.replace(".hp", r#"["hp"]"#);
        race_changed(&[("skills", &[(ATTACK, &formula)]), ("peer", &[(ATTACK, &in_peer)])]);
    }
}

pub fn threads() {
    let pack = Path::new(REPOSITORY).join("content/skirmish");
    let (one, two) = (0..RUNS).map(|_| (rate(&pack, BATTLES, 1).0, rate(&pack, 2 * BATTLES, 2).0)).unzip();
    let (one, two) = (median(one), median(two));
    println!("  {one:.0} battles a second on one thread, {two:.0} on two: {:.2}x", two / one);
}

/// The process's peak resident size, as Linux reports it.
pub fn memory() {
    for (pack, battles) in [("skirmish", 100_000), ("skirmish", 1_000_000), ("gallery", 10_000), ("gallery", 100_000)] {
        let mut command = sim(&Path::new(REPOSITORY).join("content").join(pack), battles, 2);
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().expect("the program was built");
        let mut peak = None;
        while child.try_wait().is_ok_and(|status| status.is_none()) {
            let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
            let kilobytes = status
                .lines()
                .find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<u32>().ok());
            peak = peak.max(kilobytes);
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        let peak = peak.map_or("unknown here".to_owned(), |peak| format!("{:.1} MB", f64::from(peak) / 1024.0));
        println!("  {pack}, {battles} battles on two threads: {peak}");
    }
}
