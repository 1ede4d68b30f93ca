//! Playing a replay again.

use super::{Replay, Start, checksums::Checksums};
use crate::{
    battle::Session,
    host::{Battle, Error, Setup},
    log::{Event, LogLevel},
    rules::Rules,
};

/// Where a battle stopped following its replay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Divergence {
    /// The first turn that differs; 0 is what comes before the first.
    pub turn: u32,
    /// How it showed.
    pub reason: String,
}

/// A replay being played. Each item is the events of one input; they end with the turn that diverges, if one does.
#[derive(Clone, Debug)]
pub struct Playback<'a> {
    replay: &'a Replay,
    battle: Battle,
    checksums: Checksums,
    /// Inputs performed.
    performed: usize,
    /// Turns found to match.
    matched: usize,
    ended: bool,
    divergence: Option<Divergence>,
}

impl Replay {
    /// Starts playing it under `rules`, which need not be the same content. `explain` records how each number arose.
    pub fn play(&self, rules: &Rules, explain: bool) -> Result<Playback<'_>, Error> {
        let level = if explain { LogLevel::Explained } else { LogLevel::Events };
        self.play_in(rules, Session { level, ..Default::default() })
    }

    pub(crate) fn play_in(&self, rules: &Rules, session: Session) -> Result<Playback<'_>, Error> {
        let (battle, _) = match &self.start {
            Start::Setup(setup) => Battle::start(rules, &Setup { log: session.level, ..setup.clone() }, session)?,
            Start::Save(saved) => saved.restore(rules, Some(session))?,
        };
        let checksums = Checksums::from_turn(battle.turns());
        Ok(Playback { replay: self, battle, checksums, performed: 0, matched: 0, ended: false, divergence: None })
    }
}

impl Playback<'_> {
    /// The battle as far as it has been played.
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// Where the battle first differed from the recorded one, if it has so far.
    pub fn divergence(&self) -> Option<&Divergence> {
        self.divergence.as_ref()
    }

    /// Performs the next input. The error is how that failed.
    fn perform_next(&mut self) -> Result<(), Divergence> {
        let Some(next) = self.replay.inputs.get(self.performed) else {
            self.ended = true;
            return Ok(());
        };
        self.performed += 1;
        let (turn, tick) = (self.battle.turns(), self.battle.state.tick(&self.battle.rules.0));
        if (turn, tick) != (next.turn, next.tick) {
            let reason = "the battle stopped for the host at another time".to_owned();
            return Err(Divergence { turn: turn.min(next.turn), reason });
        }
        let refused = |error| Divergence { turn, reason: format!("a recorded input is refused: {error}") };
        self.battle.perform(&next.input).map(drop).map_err(refused)
    }

    /// The first finished turn whose events are not the recorded ones.
    fn compare(&mut self) -> Option<Divergence> {
        let recorded = &self.replay.checksums;
        let finished = if self.ended { self.checksums.len().max(recorded.len()) } else { self.checksums.len() - 1 };
        let differing = (self.matched..finished).find(|&turn| self.checksums.get(turn).as_ref() != recorded.get(turn));
        self.matched = finished;
        let turn = self.checksums.first_turn.saturating_add(differing? as u32);
        Some(Divergence { turn, reason: "its events are not the recorded ones".to_owned() })
    }
}

impl Iterator for Playback<'_> {
    type Item = Vec<Event>;

    fn next(&mut self) -> Option<Vec<Event>> {
        if self.ended {
            return None;
        }
        let failure = self.perform_next().err();
        let mut events = self.battle.take_events();
        self.checksums.add(&events);
        self.divergence = self.compare().into_iter().chain(failure).min_by_key(|divergence| divergence.turn);
        if let Some(divergence) = &self.divergence {
            self.ended = true;
            events.retain(|event| event.turn <= divergence.turn);
        }
        Some(events)
    }
}
