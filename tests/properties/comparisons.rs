//! Other ways to play the same battle, each of which must give the same log.

use std::time::Duration;

use turnwright::{Battle, Event, Input, LogLevel, Recording, Replay, Setup};

use crate::{
    explanations,
    plot::{Dice, Plot, command},
};

type Comparison = (&'static str, fn(&Plot));

pub const COMPARISONS: [Comparison; 8] = [
    ("save and restore", saved),
    ("reload", reloaded),
    ("cloning", cloned),
    ("time slicing", sliced),
    ("previews", previewed),
    ("interpreter only", interpreted),
    ("explanations", explained),
    ("replay", replayed),
];

fn assert_same_log(plot: &Plot, events: &[Event]) {
    plot.events.iter().zip(events).for_each(|(expected, found)| assert_eq!(expected, found));
    assert_eq!(plot.events.len(), events.len());
}

/// Plays the plot's inputs, each through `perform`.
fn play(plot: &Plot, setup: &Setup, mut perform: impl FnMut(&mut Battle, &Input, &mut Dice)) -> Vec<Event> {
    let (mut battle, mut dice) = (Battle::new(&plot.rules, setup).unwrap(), Dice::new(!setup.seed));
    let mut events = battle.take_events();
    for input in &plot.inputs {
        perform(&mut battle, input, &mut dice);
        events.extend(battle.take_events());
    }
    events
}

/// Calls `interrupt` before some of the inputs.
fn interrupted(plot: &Plot, mut interrupt: impl FnMut(&mut Battle, &mut Dice)) {
    let events = play(plot, &plot.setup, |battle, input, dice| {
        if dice.below(6) == 0 {
            interrupt(battle, dice);
        }
        battle.perform(input).unwrap();
    });
    assert_same_log(plot, &events);
}

fn saved(plot: &Plot) {
    interrupted(plot, |battle, _| {
        let save = battle.save();
        let (restored, notes) = Battle::restore(&plot.rules, save.as_bytes()).unwrap();
        assert_eq!(notes, [""; 0]);
        assert_eq!(restored.save(), save);
        *battle = restored;
    });
}

fn reloaded(plot: &Plot) {
    interrupted(plot, |battle, _| assert_eq!(battle.reload(&plot.rules).unwrap(), [""; 0]));
}

/// The original goes its own way, and the copy takes its place.
fn cloned(plot: &Plot) {
    interrupted(plot, |battle, _| {
        let mut original = std::mem::replace(battle, battle.clone());
        (0..6).for_each(|_| _ = original.step());
    });
}

fn previewed(plot: &Plot) {
    interrupted(plot, |battle, dice| {
        let view = battle.view();
        let unit = dice.pick(&view.units);
        if unit.alive && !unit.reserve && view.outcome.is_none() {
            battle.preview(&command(battle, &unit.id, dice)).unwrap();
        }
        let _ = battle.forecast(4);
        battle.explain_stat(&unit.id, unit.stats.keys().next().unwrap()).unwrap();
        if let Some(effect) = unit.effects.iter().find(|effect| effect.time_left.is_some()) {
            battle.forecast_effect(effect.instance).unwrap();
        }
    });
}

/// The same time in up to nine uneven frames.
fn frames(input: &Input, dice: &mut Dice) -> Vec<Input> {
    let &Input::AdvanceBy { nanoseconds } = input else { return vec![input.clone()] };
    let mut cuts: Vec<_> = (0..dice.below(9)).map(|_| dice.below(nanoseconds as usize + 1) as u64).collect();
    cuts.extend([0, nanoseconds]);
    cuts.sort_unstable();
    cuts.windows(2).map(|pair| Input::advance_by(Duration::from_nanos(pair[1] - pair[0]))).collect()
}

fn sliced(plot: &Plot) {
    let events = play(plot, &plot.setup, |battle, input, dice| {
        frames(input, dice).iter().for_each(|frame| _ = battle.perform(frame).unwrap());
    });
    assert_same_log(plot, &events);
}

fn plainly(plot: &Plot, setup: &Setup) -> Vec<Event> {
    play(plot, setup, |battle, input, _| _ = battle.perform(input).unwrap())
}

fn interpreted(plot: &Plot) {
    assert_same_log(plot, &plainly(plot, &Setup { interpret_only: true, ..plot.setup.clone() }));
}

fn explained(plot: &Plot) {
    let mut events = plainly(plot, &Setup { log: LogLevel::Explained, ..plot.setup.clone() });
    events.iter().for_each(explanations::add_up);
    events.iter_mut().for_each(|event| event.why.clear());
    assert_same_log(plot, &events);
}

fn replayed(plot: &Plot) {
    let (mut recording, mut dice) = (Recording::new(&plot.rules, &plot.setup).unwrap(), Dice::new(plot.setup.seed));
    for frame in plot.inputs.iter().flat_map(|input| frames(input, &mut dice)) {
        recording.perform(frame).unwrap();
    }
    assert_same_log(plot, &recording.take_events());
    let replay = Replay::parse(recording.replay().to_json().as_bytes()).unwrap();
    let mut playback = replay.play(&plot.rules, false).unwrap();
    let events: Vec<_> = playback.by_ref().flatten().collect();
    assert_eq!(playback.divergence(), None);
    assert_same_log(plot, &events);
}
