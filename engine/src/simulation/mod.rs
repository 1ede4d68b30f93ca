//! Many battles of one encounter, with the AI on every side.

mod comparison;
mod interval;
mod profile;
mod remains;
mod runs;
mod statistics;
mod totals;
mod tuning;
mod variants;

use std::ops::Range;

pub use comparison::*;
pub use interval::Estimate;
pub use profile::{Profile, ScriptCost};
use remains::Remains;
pub(crate) use remains::pool_holders;
pub use remains::{Measures, PoolsLeft};
pub use runs::{DrawFigures, SequenceFigures, StageFigures};
pub use statistics::*;
pub use totals::Totals;
pub use tuning::{Goal, Variable, tune};

use crate::{
    battle::{
        Control, Course, Dice, Horizon, Journey, Phase, Profiler, Runner, Session, State, Tally, TeamAis, Verdict,
    },
    error::Error,
    ids::EncounterId,
    log::LogLevel,
    rules::Rules,
    spec::Ai,
};

/// An encounter, ready to be played many times. Share it between threads, give each some seeds, and merge the totals.
#[derive(Clone, Debug)]
pub struct Simulation {
    pub(crate) rules: Rules,
    pub(crate) encounter: EncounterId,
    /// The battle under way that each one carries on, if they do not start from the line-up.
    start: Option<Box<State>>,
    ais: TeamAis,
}

/// How one battle or run went. It has no verdict if a script failed.
#[derive(Clone, Copy)]
struct Played {
    verdict: Option<Verdict>,
    turns: u32,
    rounds: u32,
    /// For a run through a sequence that had no stalemate or fault.
    cleared: Option<bool>,
}

impl Simulation {
    /// Simulates the named encounter, or the default one.
    pub fn new(rules: &Rules, encounter: Option<&str>) -> Result<Self, Error> {
        Ok(Self::of(rules.clone(), rules.0.encounter(encounter)?))
    }

    pub(crate) fn of(rules: Rules, encounter: EncounterId) -> Self {
        Self { rules, encounter, start: None, ais: None }
    }

    /// Says how some teams are played. The others are played as the pack says.
    pub fn with_ai<'a>(self, ai: impl IntoIterator<Item = (&'a String, &'a Ai)>) -> Result<Self, Error> {
        let ais = self.rules.0.team_ais(&self.rules.0.encounters[self.encounter].teams, ai)?;
        Ok(Self { ais, ..self })
    }

    /// Whether an AI may search, which makes a battle hundreds of times slower.
    pub fn searches(&self) -> bool {
        self.rules.0.searches || self.ais.iter().flat_map(|ais| ais.iter()).any(|(_, ai)| matches!(ai, Ai::Search(_)))
    }

    /// Simulates the rest of a battle, with the AI in the host's place.
    pub(crate) fn carrying_on(rules: Rules, mut state: State) -> Self {
        (state.real_time, state.question) = (Default::default(), None);
        state.teams.iter_mut().for_each(|team| team.hosted = false);
        state
            .unit_ids()
            .for_each(|unit| _ = state.orders_mut(unit).control.take_if(|control| *control == Control::Host));
        if state.phase == Phase::Turn && state.course.turn.is_some_and(|turn| turn.actions_left == 0) {
            state.phase = Phase::Action;
        }
        Self { rules, encounter: state.whole_encounter(), ais: state.ais.clone(), start: Some(Box::new(state)) }
    }

    /// Plays one battle for each seed: the same one that [`Battle`](crate::Battle) plays with that seed.
    /// For a sequence it plays one whole run.
    pub fn run(&self, seeds: Range<u64>) -> Totals {
        self.run_watching(seeds, &mut None, |_| {})
    }

    fn run_watching(
        &self,
        seeds: Range<u64>,
        profiler: &mut Option<Box<Profiler>>,
        mut watch: impl FnMut(Played),
    ) -> Totals {
        let (tally, sequence) =
            (Box::new(Tally::new(&self.rules.0, self.encounter)), self.rules.0.sequence(self.encounter));
        let mut session =
            Session { level: LogLevel::Off, tally: Some(tally), profiler: profiler.take(), ..Default::default() };
        let mut totals = Totals { remains: Remains::new(&self.rules.0, self.encounter), ..Default::default() };
        let play_all = |runner: &mut Runner| {
            if self.start.is_none() && sequence.is_none() {
                runner.line_up(self.encounter);
            }
            let (lined_up, first_faults) = (runner.state.clone(), std::mem::take(&mut runner.scratch.session.faults));
            for seed in seeds {
                // A base stat's formula that fails does so in every battle.
                runner.scratch.session.faults.extend(first_faults.first().cloned());
                self.begin(runner, &lined_up, seed);
                let played = match sequence {
                    Some(sequence) => self.play_run(runner, sequence, seed, &mut totals),
                    None => play_battle(runner, &mut totals),
                };
                totals.add(seed, played, runner.scratch.session.faults.drain(..).next());
                watch(played);
            }
            runner.profile_time();
        };
        Runner::enter(&self.rules, &mut State::default(), &mut session, play_all);
        *profiler = session.profiler;
        totals.tally = session.tally.map(|tally| *tally).unwrap_or_default();
        totals
    }

    /// Sets up the seed's first battle.
    fn begin(&self, runner: &mut Runner, lined_up: &State, seed: u64) {
        runner.begin_chain();
        match &self.start {
            Some(start) => {
                let journey = start.journey.map(|journey| Journey { seed: Some(seed), hosted: 0, ..journey });
                runner.state = State { dice: Dice::seeded(seed), tie_seed: Some(seed), journey, ..State::clone(start) };
                runner.fit_step_limit();
            }
            None if runner.rules.sequence(self.encounter).is_some() => {
                runner.state = State::opening(runner.rules, self.encounter, Some(seed));
                runner.line_up(runner.state.encounter);
            }
            None => runner.state.restart(lined_up, seed),
        }
        runner.state.ais.clone_from(&self.ais);
        runner.scratch.faulted = !runner.scratch.session.faults.is_empty();
        runner.tally_start();
        if self.start.is_none() {
            runner.set_up();
        }
    }
}

fn play_battle(runner: &mut Runner, totals: &mut Totals) -> Played {
    finish_battle(runner, totals);
    totals.remains.add(runner);
    let Course { verdict, turns, round, .. } = *runner.state.course;
    Played { verdict: verdict.filter(|_| !runner.scratch.faulted), turns, rounds: round, cleared: None }
}

/// Plays a battle that has been set up to its end, or its first fault.
fn finish_battle(runner: &mut Runner, totals: &mut Totals) {
    runner.conclude();
    if !runner.must_pause() {
        runner.run(Horizon::Open);
    }
    if runner.state.course.verdict.is_none() {
        runner.tally_unfinished();
    }
    if let Some(name) = runner.state.course.ending.filter(|_| !runner.scratch.faulted) {
        *totals.endings.entry(name).or_default() += 1;
    }
}
