//! Playing a replay again.

use std::borrow::Cow;

use super::{
    Input, Replay, Start,
    checksums::{Checksums, number_of},
    spellings::Spellings,
};
use crate::{
    battle::Session,
    diagnostic::Diagnostic,
    error::Error,
    host::{Battle, Setup},
    limits,
    log::{Event, LogLevel},
    rules::Rules,
};

/// Where a battle stopped following its replay.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Divergence {
    /// In a sequence, the number of the battle, from 1.
    pub battle: Option<u32>,
    /// The first turn that differs; 0 is what comes before the first.
    pub turn: u32,
    /// How it showed.
    pub reason: String,
}

/// A replay being played. Each item is the events of one input, or of a part of a long one;
/// they end with the turn that diverges, if one does.
#[derive(Clone, Debug)]
pub struct Playback<'a> {
    replay: Cow<'a, Replay>,
    battle: Battle,
    checksums: Checksums,
    /// Inputs performed.
    performed: usize,
    /// What finishes the last of them, if it has not gone as far as when it was recorded.
    rest: Option<Input>,
    /// Turns found to match.
    matched: usize,
    /// In a replay from earlier rules, the events of the turns that have yet to match, each with its sum's place.
    unmatched: Vec<(usize, Event)>,
    spellings: Spellings,
    ended: bool,
    divergence: Option<Divergence>,
}

impl Replay {
    /// Starts playing it under `rules`, which need not be the same content. `explain` records how each number arose.
    pub fn play(&self, rules: &Rules, explain: bool) -> Result<Playback<'_>, Error> {
        self.play_in(rules, session(explain))
    }

    /// As [`Replay::play`], for a playback that is to be kept.
    pub fn into_playback(self, rules: &Rules, explain: bool) -> Result<Playback<'static>, Error> {
        Playback::new(Cow::Owned(self), rules, session(explain))
    }

    pub(crate) fn play_in(&self, rules: &Rules, session: Session) -> Result<Playback<'_>, Error> {
        Playback::new(Cow::Borrowed(self), rules, session)
    }
}

fn session(explain: bool) -> Session {
    Session { level: if explain { LogLevel::Explained } else { LogLevel::Events }, ..Default::default() }
}

impl<'a> Playback<'a> {
    fn new(replay: Cow<'a, Replay>, rules: &Rules, session: Session) -> Result<Self, Error> {
        let (battle, _) = match &replay.start {
            Start::Setup(setup) => Battle::start(rules, &Setup { log: session.level, ..Setup::clone(setup) }, session)?,
            Start::Save(saved) => Battle::from_saved(rules, saved, Some(session))?,
        };
        let checksums = Checksums::of(&battle);
        Ok(Self {
            replay,
            battle,
            checksums,
            performed: 0,
            rest: None,
            matched: 0,
            unmatched: Vec::new(),
            spellings: Spellings::default(),
            ended: false,
            divergence: None,
        })
    }

    /// The battle as far as it has been played.
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// Whether it has nothing left to give.
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// As [`Battle::set_language`].
    pub fn set_language(&mut self, language: &str) {
        self.battle.set_language(language);
    }

    /// Where the battle first differed from the recorded one, if it has so far.
    pub fn divergence(&self) -> Option<&Divergence> {
        self.divergence.as_ref()
    }

    /// What to tell the user: an error if the battle has diverged, with the turn and whether the content or the engine's
    /// rules differ, and else a warning if the content does.
    pub fn diagnostic(&self) -> Option<Diagnostic> {
        let same_content = self.replay.same_content(self.battle.rules());
        let Some(divergence) = &self.divergence else {
            let warning = || Diagnostic::warning("content-differs", "the content differs, but the battle is the same");
            return (!same_content).then(warning);
        };
        let cause = match (same_content, self.replay.same_engine_rules()) {
            (true, true) => "the content is the same, but",
            (false, true) => "the content differs, and",
            (true, false) => "the content is the same, but the engine's rules differ, and",
            (false, false) => "the content differs, the engine's rules differ too, and",
        };
        let when = match divergence.turn {
            0 => "before the first turn".to_owned(),
            turn => format!("on turn {turn}"),
        };
        let battle = divergence.battle.map_or("the battle".to_owned(), |number| format!("battle {number}"));
        let message = format!("{cause} {battle} first diverges {when}");
        Some(Diagnostic::error("replay-diverges", message).help(&divergence.reason))
    }

    /// Performs the next input, or the rest of the last. The error is how that failed.
    fn perform_next(&mut self) -> Result<(), Divergence> {
        let Some(input) = self.rest.take().map(Ok).or_else(|| self.next_input()).transpose()? else {
            self.ended = true;
            return Ok(());
        };
        let (turn, unread) = (self.battle.turns(), self.battle.session.events.len());
        let battle = number_of(&self.battle);
        let refused = |error| Divergence { battle, turn, reason: format!("a recorded input is refused: {error}") };
        let reply = self.battle.perform(&input).map_err(refused)?;
        // One call may do less than the many frames that it stands for, or than it did under other limits.
        let stopped_too = self.replay.cut_short.binary_search(&(self.performed - 1)).is_ok()
            || self.battle.session.events.len() - unread > limits::UNREAD_EVENTS;
        self.rest = if stopped_too { None } else { self.battle.rest_of(&input, reply) };
        Ok(())
    }

    fn next_input(&mut self) -> Option<Result<Input, Divergence>> {
        let (done, next) = (&self.replay.inputs[..self.performed], self.replay.inputs.get(self.performed)?);
        self.performed += 1;
        let (turn, tick) = (self.battle.turns(), self.battle.state.shown().tick(&self.battle.rules.0));
        // Another engine may pause elsewhere in one long advance.
        let goes_on = done.last().is_some_and(|last| [&last.input, &next.input] == [&Input::Advance; 2]);
        if (turn, tick) != (next.turn, next.tick) && (self.replay.same_engine_rules() || !goes_on) {
            let reason = "the battle stopped for the host at another time".to_owned();
            return Some(Err(Divergence { battle: number_of(&self.battle), turn: turn.min(next.turn), reason }));
        }
        Some(Ok(next.input.clone()))
    }

    /// The first finished turn whose events are not the recorded ones.
    fn compare(&mut self) -> Option<Divergence> {
        let recorded = &self.replay.checksums;
        let finished = if self.ended { self.checksums.len().max(recorded.len()) } else { self.checksums.len() - 1 };
        let mut matches = |index: usize| {
            let start = |index| self.unmatched.partition_point(|&(place, _)| place < index);
            let events =
                || self.unmatched[start(index)..start(index + 1)].iter().map(|(_, event)| event.clone()).collect();
            self.checksums.get(index).as_ref() == recorded.get(index)
                || recorded.get(index).is_some_and(|recorded| self.spellings.account_for(events(), recorded))
        };
        let differing = (self.matched..finished).find(|&index| !matches(index));
        self.matched = finished;
        self.unmatched.retain(|&(place, _)| place >= finished);
        let (battle, turn) = self.checksums.place_of(differing?);
        Some(Divergence { battle, turn, reason: "its events are not the recorded ones".to_owned() })
    }

    /// Takes the battle's events, and adds them to the checksums.
    fn sum_up(&mut self) -> Vec<Event> {
        self.checksums.follow(&self.battle);
        let events = self.battle.take_events();
        self.checksums.add(&events);
        if !self.replay.same_engine_rules() {
            self.unmatched.extend(events.iter().map(|event| (self.checksums.index_of(event), event.clone())));
        }
        events
    }
}

impl Iterator for Playback<'_> {
    type Item = Vec<Event>;

    fn next(&mut self) -> Option<Vec<Event>> {
        if self.ended {
            return None;
        }
        // Those of the line-up come before any input, which may start another battle.
        let (mut events, earlier) = (self.sum_up(), number_of(&self.battle));
        let (opening, failure) = (events.len(), self.perform_next().err());
        events.extend(self.sum_up());
        self.divergence =
            self.compare().into_iter().chain(failure).min_by_key(|divergence| (divergence.battle, divergence.turn));
        if let Some(divergence) = &self.divergence {
            self.ended = true;
            let mut battles = std::iter::repeat_n(earlier, opening).chain(std::iter::repeat(number_of(&self.battle)));
            events.retain(|event| (battles.next().flatten(), event.turn) <= (divergence.battle, divergence.turn));
        }
        Some(events)
    }
}
