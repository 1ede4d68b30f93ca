//! The interface for programs that embed the engine.

mod catalogue;
mod commands;
mod control;
mod hints;
mod look_ahead;
mod questions;
mod saves;
mod sequences;
mod view;

use std::time::Duration;

pub use catalogue::{Entry, EntryKind};
pub use commands::*;
pub use control::*;
pub use hints::Hint;
use indexmap::IndexMap;
pub use look_ahead::*;
pub use questions::Question;
use schemars::JsonSchema;
pub use sequences::SequenceView;
use serde::{Deserialize, Serialize};
pub use view::*;

use crate::{
    battle::{Horizon, Phase, Progress, Runner, Session, State},
    diagnostic::{Diagnostic, ErrorCode},
    error::Error,
    log::{Event, LogLevel, Outcome},
    rules::Rules,
    save::Party,
    script::stack::with_stack,
    spec::Ai,
    value::Refusal,
};

/// How a battle starts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Setup {
    /// The id of an encounter or a sequence. Default: the first of the last pack that has any.
    pub encounter: Option<String>,
    /// The same seed, packs and commands always give the same battle.
    pub seed: u64,
    /// The teams whose commands the host gives. The AI plays the others.
    pub host_teams: Vec<String>,
    /// By team, how the AI plays it. Default: as the pack says.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub ai: IndexMap<String, Ai>,
    /// Takes the place of one team's line-up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub party: Option<Party>,
    /// How much is reported.
    pub log: LogLevel,
    /// Turns off trace replay and every other cache and shortcut. Only the speed differs.
    pub interpret_only: bool,
}

/// Why the battle has handed control back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// It can go on: the step or the time given is used up, very many events are waiting to be read, or its scripts
    /// have taken as long as one call may.
    Running,
    /// [`Battle::pending`] lists units that need a command, or [`Battle::question`] needs its answer.
    NeedsCommand,
    /// A script has failed; see [`Battle::faults`]. The battle is valid and can go on.
    Fault,
    /// See [`Battle::outcome`].
    Over,
}

/// One battle. It is plain data: clone it to look ahead or undo, and send it to any thread.
#[derive(Clone, Debug)]
pub struct Battle {
    pub(crate) rules: Rules,
    pub(crate) state: State,
    pub(crate) session: Session,
}

impl Runner<'_> {
    fn run_for_host(&mut self, horizon: Horizon) -> Progress {
        let progress = self.run(horizon);
        // An extra turn that waits for its command holds the clock.
        if progress == Progress::Waiting && self.state.question.is_none() {
            self.state.real_time.unspent = 0;
        }
        progress
    }

    pub(crate) fn hand_to_host(&mut self, teams: &[String]) -> Result<(), Refusal> {
        for team in teams {
            let in_sequence = self.state.journey.as_mut().and_then(|journey| journey.host(self.rules, team));
            match self.state.find_team(self.rules, team) {
                Ok(team) => self.state.teams[team].hosted = true,
                Err(refusal) if in_sequence.is_none() => return Err(refusal),
                Err(_) => {}
            }
        }
        Ok(())
    }
}

/// Refuses a party from which something had to be dropped.
pub(crate) fn all_fit(dropped: &[String]) -> Result<(), Error> {
    let Some(note) = dropped.first() else { return Ok(()) };
    let message = format!("the party does not fit these packs, which would have {note}");
    Err(Error::Invalid(ErrorCode::RulesDiffer.because(message)))
}

impl Battle {
    /// Puts the encounter's units in place. Nothing happens until [`Battle::advance`].
    pub fn new(rules: &Rules, setup: &Setup) -> Result<Self, Error> {
        let (battle, dropped) = Self::carry_over(rules, setup)?;
        all_fit(&dropped).map(|()| battle)
    }

    /// As [`Battle::new`], for a party that was stored before the packs were patched.
    /// What they no longer have is dropped from it and listed, instead of being an error.
    pub fn carry_over(rules: &Rules, setup: &Setup) -> Result<(Self, Vec<String>), Error> {
        Self::start(
            rules,
            setup,
            Session { level: setup.log, interpret_only: setup.interpret_only, ..Default::default() },
        )
    }

    pub(crate) fn start(rules: &Rules, setup: &Setup, session: Session) -> Result<(Self, Vec<String>), Error> {
        let whole = rules.0.encounter(setup.encounter.as_deref())?;
        let mut state = State::opening(&rules.0, whole, Some(setup.seed));
        let brought = setup.party.as_ref().and_then(|party| rules.0.words.find(&party.team));
        let teams: Vec<_> = rules.0.encounters[whole].teams.iter().copied().chain(brought).collect();
        state.ais = rules.0.team_ais(&teams, &setup.ai)?;
        let encounter = state.encounter;
        let (mut battle, mut dropped) = (Self { rules: rules.clone(), state, session }, Vec::new());
        battle.play(|runner| {
            if let Some(party) = &setup.party {
                dropped = party.enter(runner, encounter)?;
            } else {
                runner.line_up(encounter);
                runner.set_up();
            }
            runner.hand_to_host(&setup.host_teams)?;
            runner.conclude();
            Ok::<_, Error>(())
        })?;
        Ok((battle, dropped))
    }

    pub(crate) fn play<T>(&mut self, job: impl FnOnce(&mut Runner) -> T) -> T {
        Runner::enter(&self.rules, &mut self.state, &mut self.session, job)
    }

    /// Runs `job` on a silent copy, so that a question can change nothing.
    pub(crate) fn imagine<T>(&self, job: impl FnOnce(&mut Runner) -> T) -> T {
        Runner::enter(&self.rules, &mut self.state.shown().clone(), &mut self.session.silent(), job)
    }

    fn drive(&mut self, job: impl FnOnce(&mut Runner) -> Progress) -> Status {
        let (progress, faulted) = self.play(|runner| {
            runner.limit_call();
            (job(runner), runner.scratch.faulted)
        });
        self.session.unfinished = progress == Progress::Moved;
        match progress {
            _ if self.state.phase == Phase::End => Status::Over,
            _ if faulted => Status::Fault,
            Progress::Moved => Status::Running,
            _ if self.state.question.is_some() || self.state.units.iter().any(|unit| unit.awaits_host()) => {
                Status::NeedsCommand
            }
            _ => Status::Running,
        }
    }

    /// Plays on until a command is needed or the battle ends. Under the gauge it skips the waiting.
    /// Where that is a long way off it returns [`Status::Running`]; call it again.
    pub fn advance(&mut self) -> Status {
        self.drive(|runner| runner.run(Horizon::Open))
    }

    /// Lets real time pass under the gauge, also while commands are pending. However the same time is sliced,
    /// the log is the same. Under the other schedulers this is [`Battle::advance`].
    pub fn advance_by(&mut self, time: Duration) -> Status {
        if !self.rules.0.scheduler.is_real_time() || self.state.question.is_some() {
            return self.advance();
        }
        let nanoseconds = u64::try_from(time.as_nanos()).unwrap_or(u64::MAX);
        self.state.real_time.unspent = self.state.real_time.unspent.saturating_add(nanoseconds);
        self.drive(|runner| runner.run_for_host(Horizon::RealTime))
    }

    /// Does everything that needs neither a command nor real time. It does not stop for a fault or a long log.
    pub fn catch_up(&mut self) {
        let horizon = if self.rules.0.scheduler.is_real_time() { Horizon::RealTime } else { Horizon::Open };
        with_stack(|| {
            while self.state.phase != Phase::End && self.play(|runner| runner.run_for_host(horizon)) == Progress::Moved
            {
            }
        });
    }

    /// Goes only as far as the next [`Phase`], for hosts that animate each one.
    pub fn step(&mut self) -> Status {
        self.drive(|runner| runner.step(Horizon::Open))
    }

    /// The events since this was last called.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.session.events)
    }

    /// Changes how much is reported from now on.
    pub fn set_log_level(&mut self, level: LogLevel) {
        self.session.level = level;
    }

    /// Goes on under [`Rules::in_language`], for views, menus and [`Battle::rules`]. The battle itself is untouched.
    pub fn set_language(&mut self, language: &str) {
        self.rules = self.rules.in_language(language);
    }

    /// The first hundred script failures, each with its file and line.
    pub fn faults(&self) -> &[Diagnostic] {
        &self.session.faults
    }

    /// Where the battle stands.
    pub fn phase(&self) -> Phase {
        self.state.shown().phase
    }

    /// The encounter's id; in a sequence, that of the current battle.
    pub fn encounter(&self) -> &str {
        self.rules.0.words.text(self.rules.0.encounters[self.state.encounter].id)
    }

    /// Turns begun so far.
    pub fn turns(&self) -> u32 {
        self.state.shown().course.turns
    }

    /// How the battle ended, once it has.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        self.state.course.verdict.map(|verdict| verdict.outcome(&self.rules.0, &self.state))
    }

    /// Which of the rules' `outcomes` a script ended the battle with, if one did.
    #[must_use]
    pub fn ending(&self) -> Option<&str> {
        self.state.course.ending.map(|name| self.rules.0.words.text(name))
    }

    /// The rules that it is played by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }
}
