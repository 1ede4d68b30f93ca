//! Many battles of one encounter, with the AI on every side.

mod comparison;
mod interval;
mod profile;
mod statistics;
mod totals;

use std::ops::Range;

pub use comparison::*;
pub use interval::Estimate;
pub use profile::{Profile, ScriptCost};
pub use statistics::*;
pub use totals::Totals;

use crate::{
    battle::{Control, Dice, Horizon, Phase, Profiler, Runner, Session, State, Tally, Verdict},
    error::Error,
    ids::EncounterId,
    log::LogLevel,
    rules::Rules,
};

/// An encounter, ready to be played many times. Share it between threads, give each some seeds, and merge the totals.
#[derive(Clone, Debug)]
pub struct Simulation {
    rules: Rules,
    encounter: EncounterId,
    /// The battle under way that each one carries on, if they do not start from the line-up.
    start: Option<Box<State>>,
}

/// How one battle went. It has no verdict if a script failed.
#[derive(Clone, Copy)]
struct Played {
    verdict: Option<Verdict>,
    turns: u32,
}

impl Simulation {
    /// Simulates the named encounter, or the default one.
    pub fn new(rules: &Rules, encounter: Option<&str>) -> Result<Self, Error> {
        Ok(Self::of(rules.clone(), rules.0.encounter(encounter)?))
    }

    pub(crate) fn of(rules: Rules, encounter: EncounterId) -> Self {
        Self { rules, encounter, start: None }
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
        Self { rules, encounter: state.encounter, start: Some(Box::new(state)) }
    }

    /// Plays one battle for each seed: the same one that [`Battle`](crate::Battle) plays with that seed.
    pub fn run(&self, seeds: Range<u64>) -> Totals {
        self.run_watching(seeds, &mut None, |_| {})
    }

    fn run_watching(
        &self,
        seeds: Range<u64>,
        profiler: &mut Option<Box<Profiler>>,
        mut watch: impl FnMut(Played),
    ) -> Totals {
        let tally = Box::new(Tally::new(&self.rules.0, self.encounter));
        let mut session =
            Session { level: LogLevel::Off, tally: Some(tally), profiler: profiler.take(), ..Default::default() };
        let mut totals = Totals::default();
        let play_all = |runner: &mut Runner| {
            runner.line_up(self.encounter);
            let (lined_up, first_faults) = (runner.state.clone(), std::mem::take(&mut runner.scratch.session.faults));
            for seed in seeds {
                runner.begin_chain();
                match &self.start {
                    None => runner.state.restart(&lined_up, seed),
                    Some(start) => {
                        runner.state = State { dice: Dice::seeded(seed), tie_seed: Some(seed), ..State::clone(start) }
                    }
                }
                // A base stat's formula that fails does so in every battle.
                runner.scratch.session.faults.extend(first_faults.first().filter(|_| self.start.is_none()).cloned());
                let played = self.play_one(runner);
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

    fn play_one(&self, runner: &mut Runner) -> Played {
        runner.scratch.faulted = !runner.scratch.session.faults.is_empty();
        runner.tally_start();
        if self.start.is_none() {
            runner.set_up();
        }
        runner.conclude();
        if !runner.must_pause() {
            runner.run(Horizon::Open);
        }
        if runner.state.course.verdict.is_none() {
            runner.tally_unfinished();
        }
        Played {
            verdict: runner.state.course.verdict.filter(|_| !runner.scratch.faulted),
            turns: runner.state.course.turns,
        }
    }
}
