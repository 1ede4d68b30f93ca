//! Recording a battle and playing it again.

use std::time::Duration;

use turnwright::{
    Application, Clock, Command, Divergence, Event, Input, LogLevel, Recording, Replay, Rules, Setup, Status, TimeSpan,
};

use crate::{damaged::forged, support::*};

fn recorded(setup: &Setup) -> Recording {
    let mut recording = Recording::new(&quest(), setup).unwrap();
    opening().into_iter().for_each(|input| _ = recording.perform(input).unwrap());
    recording
}

fn played(file: &str, rules: &Rules) -> (Vec<Event>, Option<Divergence>) {
    let replay = Replay::parse(file.as_bytes()).unwrap();
    let mut playback = replay.play(rules, false).unwrap();
    (playback.by_ref().flatten().collect(), playback.divergence().cloned())
}

#[test]
fn a_replay_gives_the_log_without_refused_or_undone_inputs() {
    let mut recording = recorded(&hosted());
    let before = recording.clone();
    recording.perform(Input::Submit(Command::wait("hero"))).unwrap();
    recording = before;
    recording.perform(Input::Submit(Command::skill("hero", "smash").on("imp"))).unwrap_err();
    assert_eq!(
        recording.replay().inputs().iter().map(|timed| timed.tick).collect::<Vec<_>>(),
        [0.0, 0.0, 0.0, 4.0, 4.0]
    );
    assert_eq!(played(&recording.replay().to_json(), &quest()), (recording.take_events(), None));
}

#[test]
fn a_silent_battle_is_recorded_too() {
    let mut silent = recorded(&Setup { log: LogLevel::Off, ..hosted() });
    assert_eq!(silent.take_events(), []);
    assert_eq!(played(&silent.replay().to_json(), &quest()), (recorded(&hosted()).take_events(), None));
}

#[test]
fn other_content_is_named_with_the_first_turn_that_differs() {
    let replay = recorded(&hosted()).replay();
    let turn = |edit| played(&replay.to_json(), &patched(&[edit])).1.map(|divergence| divergence.turn);
    assert!(!replay.same_content(&patched(&[("duel:", "bout:")])));
    assert_eq!(turn(("duel:", "bout:")), None);
    assert_eq!(turn(("mhp: 30,", "mhp: 31,")), Some(0));
    assert_eq!(turn(("a.atk * 2", "a.atk * 3")), Some(1));
    assert_eq!(turn(("mp: 5", "mp: 50")), Some(1));
    // The curse first bites on tick 7, after both imps have had their turns.
    assert_eq!(turn(("this.bites += 1", "this.bites += 2")), Some(3));
}

#[test]
fn a_minute_at_sixty_frames_a_second_is_a_few_inputs() {
    let rules = bundled("stances");
    let mut recording =
        Recording::new(&rules, &Setup { host_teams: vec!["heroes".into()], ..Default::default() }).unwrap();
    let unit = recording.battle().view().units.remove(0).id;
    for frame in 0..3_600 {
        let direction =
            Input::SetInput { unit: unit.clone(), input: "direction".into(), value: (frame / 1_200).into() };
        for input in [Input::SetPaused(false), direction, Input::advance_by(Duration::from_nanos(16_666_667))] {
            recording.perform(input).unwrap();
        }
    }
    assert!(recording.replay().inputs().len() < 100, "{}", recording.replay().inputs().len());
    assert_eq!(played(&recording.replay().to_json(), &rules), (recording.take_events(), None));
}

#[test]
fn after_a_reload_the_replay_starts_from_there() {
    let (mut recording, rules) = (recorded(&hosted()), patched(&[("atk: 20", "atk: 21")]));
    recording.reload(&rules).unwrap();
    recording.take_events();
    recording.perform(Input::Submit(Command::skill("hero", "strike").on("imp"))).unwrap();
    recording.perform(Input::Advance).unwrap();
    assert!(recording.replay().same_content(&rules));
    assert_eq!(played(&recording.replay().to_json(), &rules), (recording.take_events(), None));
}

#[test]
fn an_advance_that_stopped_early_stops_there_again() {
    let rules = duel_with(&[
        ("chatter.rhai", "fn on_turn_began(unit, turn) { for n in 0..30 { cue(\"word\"); } }"),
        ("units.yaml", "hero: { stats: { mhp: 1 }, effects: [chatter] }\norc: { like: hero }"),
    ]);
    let mut recording = Recording::new(&rules, &Setup::default()).unwrap();
    assert_eq!(recording.perform(Input::Advance).unwrap().status(), Some(Status::Running));
    recording.perform(Input::Apply(Application::new("chatter", "field"))).unwrap();
    assert_eq!(played(&recording.replay().to_json(), &rules), (recording.take_events(), None));
}

#[test]
fn what_could_not_be_played_is_not_recorded() {
    let mut recording = recorded(&hosted());
    let duration = Some(TimeSpan { amount: f64::INFINITY, clock: Clock::Ticks });
    let refusal = recording.perform(Input::Apply(Application { duration, ..Application::new("curse", "imp") }));
    assert_eq!(refusal.unwrap_err().to_string(), "a replay cannot hold a number that is not finite");
    assert_eq!(played(&recording.replay().to_json(), &quest()), (recording.take_events(), None));
}

#[test]
fn forged_inputs_diverge() {
    let file = recorded(&hosted()).replay().to_json();
    let (_, divergence) = played(&forged(&file, "/inputs/3/input/submit/unit", "nobody".into()), &quest());
    assert_eq!(divergence.unwrap().reason, "a recorded input is refused: there is no unit `nobody`");
}

#[cfg(feature = "cli")]
#[test]
fn the_program_replays_its_log_exactly() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| {
        let mut program = std::process::Command::new(env!("CARGO_BIN_EXE_turnwright"));
        let output = program.args(arguments).current_dir(&folder).output().unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8(output.stdout).unwrap(),
            String::from_utf8(output.stderr).unwrap(),
        )
    };
    let (pack, set) = (fixture("quest"), "skills.smash.effects.0.damage.formula=a.atk * 3");
    for format in ["--json", "-n"] {
        let original = run(&["run", pack.to_str().unwrap(), "--set", set, "--record", "a.json", format]);
        let again = run(&["replay", "a.json", format]);
        assert_eq!((original.0, again.0), (0, 0), "{}{}", original.2, again.2);
        assert_eq!(again.1, original.1);
        assert!(!again.2.contains("differs"), "{}", again.2);
    }
    let (status, _, message) = run(&["replay", "a.json", "--set", "units.imp.stats.spd=50"]);
    assert!(
        status == 1 && message.contains("the content differs, and the battle first diverges on turn 1"),
        "{message}"
    );
}
