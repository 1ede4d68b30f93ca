//! A random battle: its line-up, and what a meddling host does to it.

use std::{path::Path, time::Duration};

use rand_pcg::{
    Pcg32,
    rand_core::{Rng, SeedableRng},
};
use turnwright::{
    Ai, Application, Battle, Clock, Command, Effort, Event, Input, LogLevel, Member, Packs, Party, Removal, Rules,
    SchedulerKind, Setup, Status, TimeSpan,
};

use crate::invariants;

const GAMES: [&str; 4] = ["saga", "grid", "cards", "tamers"];
const KINDS: [&str; 8] = ["knight", "rogue", "mage", "cleric", "golem", "wolf", "witch", "necromancer"];
/// These need a param that only a script can give, or another holder than a unit. The units' skills bring them in.
const NOT_FOR_HOSTS: [&str; 5] = ["mimic_form", "delayed_strike", "rain_weather", "sand_weather", "wet_chill_freeze"];
/// Inputs after which the AI is left to finish, or the battle is left unfinished.
const INPUTS: usize = 60;

pub struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len())]
    }
}

pub struct Gallery {
    rules: Vec<Rules>,
    effects: Vec<String>,
}

impl Gallery {
    pub fn load() -> Self {
        let content = Path::new(env!("CARGO_MANIFEST_DIR")).join("content");
        let load = |id| Packs::new().add(content.join(id)).set("rules.max_turns=150").load().unwrap();
        let rules = Vec::from(["gallery", "gallery_gauge", "gallery_rounds"].map(load));
        let effects = rules[0].effects().into_iter().filter(|id| !NOT_FOR_HOSTS.contains(id)).map(str::to_owned);
        Self { effects: effects.collect(), rules }
    }
}

/// Packs with options, charges, reserves, questions and sequences, under each scheduler where they allow it.
pub fn games() -> Vec<Rules> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let medley = [
        "rounds: { speed: spd, commands: round_start }",
        "rounds: { speed: spd }",
        "ctr: { speed: spd }",
        "gauge: { speed: spd }",
    ]
    .map(|scheduler| Packs::new().add(root.join("tests/medley")).set(format!("rules.scheduler={{ {scheduler} }}")));
    let bundled = GAMES.map(|id| Packs::new().add(root.join("content").join(id)));
    medley.into_iter().chain(bundled).map(|packs| packs.load().unwrap()).collect()
}

pub struct Plot {
    pub rules: Rules,
    pub setup: Setup,
    pub inputs: Vec<Input>,
    pub events: Vec<Event>,
    pub turns: u32,
}

impl Plot {
    /// Plays it, checking the invariants on the way.
    pub fn random(gallery: &Gallery, seed: u64, log: LogLevel) -> Self {
        let mut dice = Dice::new(seed);
        let rules = dice.pick(&gallery.rules).clone();
        let member = |dice: &mut Dice| {
            let mut member = Member::new(*dice.pick(&KINDS));
            member.stats.insert("spd".into(), 40 + dice.below(80) as i64);
            member.pools.insert("hp".into(), 1 + dice.below(600) as i64);
            member
        };
        let members = (0..1 + dice.below(4)).map(|_| member(&mut dice)).collect();
        let party = Party { team: (*dice.pick(&["heroes", "monsters"])).into(), members, ..Default::default() };
        let hosted: &[&[&str]] = &[&[], &[], &["heroes"], &["heroes", "monsters"]];
        let host_teams = dice.pick(hosted).iter().map(|&team| team.into()).collect();
        let encounter = Some("melee".into());
        let setup = Setup { encounter, seed, host_teams, party: Some(party), log, ..Default::default() };
        let mut battle = Battle::new(&rules, &setup).unwrap();
        let units: Vec<_> = battle.view().units.into_iter().map(|unit| unit.id).collect();
        let (mut inputs, glance) = (Vec::new(), dice.below(INPUTS));
        while battle.outcome().is_none() && inputs.len() < INPUTS {
            let input = match dice.below(12) {
                _ if inputs.len() < 6 => apply(gallery, &units, &mut dice),
                0 => apply(gallery, &units, &mut dice),
                1 => meddle(&units, &mut dice),
                _ => play_on(&battle, &mut dice),
            };
            match (battle.perform(&input), &input) {
                // Such as a duration in turns for an effect that stops them.
                (Err(_), Input::Apply(Application { duration: Some(_), .. })) => continue,
                (reply, _) => _ = reply.unwrap(),
            }
            if log != LogLevel::Off || inputs.len() == glance {
                invariants::hold_while_waiting(&battle.view());
            }
            inputs.push(input);
        }
        for input in [Input::SetPaused(false), Input::Advance] {
            let status = battle.perform(&input).unwrap().status();
            assert!(matches!(status, None | Some(Status::Over)) || !setup.host_teams.is_empty(), "{status:?}");
            inputs.push(input);
        }
        assert!(battle.faults().is_empty(), "{}", battle.faults()[0]);
        let view = battle.view();
        invariants::hold_while_waiting(&view);
        if view.outcome.is_some() {
            invariants::stats_are_back_at_base(&view, &rules, &setup);
        }
        Self { events: battle.take_events(), turns: battle.turns(), rules, setup, inputs }
    }

    /// One of a game's own encounters, played by whatever its menus and questions offer.
    pub fn of_game(games: &[Rules], seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let rules = dice.pick(games).clone();
        let encounter = Some(dice.pick(&rules.encounters()).to_string());
        let host_teams =
            rules.teams(encounter.as_deref()).into_iter().filter(|_| dice.below(3) > 0).map(Into::into).collect();
        // Searching is slow without optimisation, so it has only the small games.
        let is_small = rules.packs().iter().any(|pack| ["medley", "tamers"].contains(&pack.id.as_str()));
        let ai = if is_small && seed.is_multiple_of(3) { Ai::Search(Effort::Quick) } else { Ai::Random };
        let other = rules.teams(encounter.as_deref()).pop().filter(|_| seed % 5 < 2);
        let ai = other.map(|team| (team.to_owned(), ai)).into_iter().collect();
        let setup = Setup { encounter, seed, host_teams, ai, log: LogLevel::Events, ..Default::default() };
        let (mut battle, mut inputs) = (Battle::new(&rules, &setup).unwrap(), Vec::new());
        while inputs.len() < 3 * INPUTS {
            let input = match battle.question() {
                Some(question) => Input::Answer(dice.pick(&question.choices).clone()),
                None if battle.sequence().is_some_and(|sequence| sequence.goes_on) => Input::NextBattle,
                None if battle.outcome().is_some() => break,
                None => play_on(&battle, &mut dice),
            };
            battle.perform(&input).unwrap();
            if battle.question().is_none() {
                invariants::hold_while_waiting(&battle.view());
            }
            inputs.push(input);
        }
        assert!(battle.faults().is_empty(), "{}", battle.faults()[0]);
        Self { events: battle.take_events(), turns: battle.turns(), rules, setup, inputs }
    }
}

fn apply(gallery: &Gallery, units: &[String], dice: &mut Dice) -> Input {
    let clock = *dice.pick(&[Clock::Ticks, Clock::Turns, Clock::SourceTurns]);
    Input::Apply(Application {
        source: Some(dice.pick(units).clone()),
        duration: (dice.below(2) == 0).then(|| TimeSpan { amount: 1.0 + dice.below(6) as f64, clock }),
        ..Application::new(dice.pick(&gallery.effects), dice.pick(units))
    })
}

fn meddle(units: &[String], dice: &mut Dice) -> Input {
    let unit = dice.pick(units).clone();
    match dice.below(6) {
        0 => Input::Remove { holder: unit, which: Removal::All },
        1 => Input::Remove { holder: unit, which: Removal::Tag("debuff".into()) },
        2 | 3 => Input::SetActive { unit, active: dice.below(3) > 0 },
        4 => Input::SetTimeScale(*dice.pick(&[0.3, 1.0, 2.5])),
        _ => Input::SetPaused(dice.below(4) == 0),
    }
}

fn play_on(battle: &Battle, dice: &mut Dice) -> Input {
    let pending = battle.pending();
    if !pending.is_empty() && dice.below(6) > 0 {
        let unit = dice.pick(&pending).clone();
        return Input::Submit(command(battle, &unit, dice));
    }
    match dice.below(4) {
        0 | 1 if battle.rules().scheduler() == SchedulerKind::Gauge => {
            Input::advance_by(Duration::from_micros(dice.below(1_500_000) as u64))
        }
        2 if !pending.is_empty() => Input::Advance,
        _ => Input::Step,
    }
}

pub fn command(battle: &Battle, unit: &str, dice: &mut Dice) -> Command {
    let mut menu = battle.commands(unit).unwrap();
    menu.retain(|entry| entry.barred.is_none());
    let Some(entry) = menu.get(dice.below(menu.len() + 1)) else { return Command::wait(unit) };
    let option = (!entry.options.is_empty()).then(|| dice.below(entry.options.len()));
    let targets = option.map_or(&entry.targets, |option| &entry.option_targets[option]);
    let command =
        Command { option: option.map(|option| entry.options[option].clone()), ..Command::skill(unit, &entry.skill) };
    if entry.needs_target { command.on(dice.pick(targets)) } else { command }
}
