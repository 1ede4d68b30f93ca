//! A battle that keeps its own replay.

use serde::{Serialize, de::DeserializeOwned};

use super::{Input, Replay, Reply, Start, TimedInput, checksums::Checksums};
use crate::{
    error::Error,
    host::{Battle, Setup, Status, all_fit},
    limits,
    log::{Event, LogLevel},
    rules::{Clock, Rules},
    save::envelope::can_store,
};

/// A battle, and everything that has been done to it. Clone it to undo.
#[derive(Clone, Debug)]
pub struct Recording {
    battle: Battle,
    /// Without its checksums.
    replay: Replay,
    checksums: Checksums,
    /// The host wants no events, although the checksums need them.
    silent: bool,
    /// How many events the last input has caused, if it ran until it had nothing left to do.
    finished: Option<usize>,
}

fn storable<T: Serialize + DeserializeOwned + PartialEq>(data: &T) -> Result<(), Error> {
    can_store(data)
        .then_some(())
        .ok_or_else(|| Error::Invalid("a replay cannot hold a number that is not finite".into()))
}

impl Recording {
    /// Starts a battle, as [`Battle::new`] does.
    pub fn new(rules: &Rules, setup: &Setup) -> Result<Self, Error> {
        let (recording, dropped) = Self::carry_over(rules, setup)?;
        all_fit(&dropped).map(|()| recording)
    }

    /// Starts a battle, as [`Battle::carry_over`] does.
    pub fn carry_over(rules: &Rules, setup: &Setup) -> Result<(Self, Vec<String>), Error> {
        storable(setup)?;
        let logged = Setup { log: setup.log.max(LogLevel::Events), ..setup.clone() };
        let (mut battle, dropped) = Battle::carry_over(rules, &logged)?;
        battle.set_log_level(setup.log);
        let encounter = Some(battle.sequence().map_or_else(|| battle.encounter().to_owned(), |sequence| sequence.id));
        let mut recording = Self::from(Start::Setup(Box::new(Setup { encounter, ..setup.clone() })), battle);
        recording.sum_up(0);
        Ok((recording, dropped))
    }

    /// Records from the middle of a battle, such as a restored one. The replay then starts with a save.
    pub fn resume(battle: Battle) -> Self {
        Self::from(Start::Save(Box::new(battle.saved())), battle)
    }

    fn from(start: Start, battle: Battle) -> Self {
        let (replay, checksums) = (Replay::new(battle.rules(), start), Checksums::of(&battle));
        let mut recording = Self { battle, replay, checksums, silent: false, finished: None };
        recording.set_log_level(recording.battle.session.level);
        recording
    }

    /// The battle, to look at.
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// Does something to the battle and records it. An error changes and records nothing.
    pub fn perform(&mut self, input: Input) -> Result<Reply, Error> {
        if self.changes_nothing(&input) {
            return Ok(Reply::Done);
        }
        if let Input::Apply(_) | Input::NextBattleWith(_) = &input {
            storable(&input)?;
        }
        let (turn, tick) = (self.battle.turns(), self.battle.state.shown().tick(&self.battle.rules.0));
        let unread = self.battle.session.events.len();
        let reply = self.battle.perform(&input)?;
        self.checksums.follow(&self.battle);
        let (events, earlier) = (self.sum_up(unread), self.finished);
        // Where it stopped depends on where it began, so it stays an input of its own.
        if self.battle.rest_of(&input, reply).is_some() {
            self.finished = None;
            self.replay.cut_short.push(self.replay.inputs.len());
            self.replay.inputs.push(TimedInput { turn, tick, input });
            return Ok(reply);
        }
        let in_real_time = self.battle.rules.0.scheduler.is_real_time();
        // Any slicing of time gives one log, unless so much happens at once that an advance stops early.
        let state = &self.battle.state;
        let together = earlier.map(|earlier| earlier + events).filter(|&all| all < limits::UNREAD_EVENTS);

        let at_rest = matches!(reply.status(), Some(Status::NeedsCommand | Status::Over));
        let merged = together.is_some()
            && match (self.replay.inputs.last_mut().map(|last| &mut last.input), &input) {
                (Some(Input::AdvanceBy { nanoseconds: total }), Input::AdvanceBy { nanoseconds }) => {
                    total.checked_add(*nanoseconds).map(|sum| *total = sum).is_some()
                }
                (Some(last), _) => *last == input && at_rest && events == 0,
                (None, _) => false,
            };
        let finished = events < limits::UNREAD_EVENTS
            && match input {
                Input::AdvanceBy { .. } if in_real_time => {
                    reply != Reply::Status(Status::Fault)
                        && (state.real_time.unspent == 0 || state.course.verdict.is_some() || state.question.is_some())
                }
                _ => at_rest,
            };
        self.finished = if merged { together } else { Some(events) }.filter(|_| finished);
        if !merged {
            self.replay.inputs.push(TimedInput { turn, tick, input });
        }
        Ok(reply)
    }

    /// Performs all of `inputs` or none, without copying the inputs recorded so far.
    pub(crate) fn perform_all(&mut self, inputs: &[Input]) -> Result<Vec<Reply>, Error> {
        let before = (self.battle.clone(), self.checksums.clone(), self.finished);
        let Replay { inputs: recorded, cut_short, .. } = &self.replay;
        // The last may be lengthened by the next.
        let (settled, last, cuts) = (recorded.len().saturating_sub(1), recorded.last().cloned(), cut_short.len());
        inputs.iter().map(|input| self.perform(input.clone())).collect::<Result<_, _>>().inspect_err(|_| {
            (self.battle, self.checksums, self.finished) = before;
            self.replay.inputs.splice(settled.., last);
            self.replay.cut_short.truncate(cuts);
        })
    }

    /// Whether it only repeats a setting, as a host may on every frame.
    fn changes_nothing(&self, input: &Input) -> bool {
        let (rules, state) = (&self.battle.rules.0, &self.battle.state);
        match input {
            Input::SetPaused(paused) => *paused == state.real_time.paused,
            Input::SetTimeScale(scale) => *scale == state.real_time.scale as f64 / 1e6,
            Input::SetInput { unit, input, value } => {
                let (Ok(unit), Ok((input, value))) = (state.find_unit(rules, unit), rules.input(input, value)) else {
                    return false;
                };
                // Now and then it must still count as a word from the host, which puts off a stalemate.
                let patience = limits::IDLE_TICKS / 2 * rules.scheduler.quanta_in(Clock::Ticks);
                let held = state.units[unit].inputs.get(usize::from(input.0)).unwrap_or(&rules.inputs.defaults[input]);
                *held == value && state.time - state.idle_since < patience
            }
            _ => false,
        }
    }

    /// Adds the events after the first `unread` to the checksums. Returns how many there were.
    fn sum_up(&mut self, unread: usize) -> usize {
        let events = &mut self.battle.session.events;
        let count = events.len() - unread;
        self.checksums.add(&events[unread..]);
        if self.silent {
            events.truncate(unread);
        }
        count
    }

    /// The events since this was last called.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.battle.take_events()
    }

    /// Changes how much is reported from now on.
    pub fn set_log_level(&mut self, level: LogLevel) {
        self.silent = level == LogLevel::Off;
        self.battle.set_log_level(level.max(LogLevel::Events));
    }

    /// As [`Battle::set_language`]. It is no part of the replay.
    pub fn set_language(&mut self, language: &str) {
        self.battle.set_language(language);
    }

    /// As [`Battle::reload`]. If the content has changed, the replay starts again from here,
    /// because no one set of rules could play both what came before and what follows.
    pub fn reload(&mut self, rules: &Rules) -> Result<Vec<String>, Error> {
        let (notes, silent) = (self.battle.reload(rules)?, self.silent);
        if !self.replay.same_content(rules) {
            *self = Self { silent, ..Self::resume(self.battle.clone()) };
        }
        Ok(notes)
    }

    /// The replay so far.
    #[must_use]
    pub fn replay(&self) -> Replay {
        let checksums = (0..self.checksums.len()).filter_map(|turn| self.checksums.get(turn)).collect();
        Replay { checksums, ..self.replay.clone() }
    }
}
