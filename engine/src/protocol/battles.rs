//! Methods that make, change and keep battles.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Failure,
    handles::Handles,
    hosted::{Hosted, Mode, Sentence},
    methods::Method,
    seed::Seed,
};
use crate::{
    Ai, Battle, Diagnostic, Event, Input, LogLevel, Outcome, Party, Question, Recording, Reply, SequenceView, Setup,
    Status, host::all_fit,
};

/// Puts an encounter's units in place. Nothing happens until `play` advances.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Start {
    /// The rules' handle.
    rules: String,
    /// Default: the first of the last pack that has any.
    encounter: Option<String>,
    /// The same seed, packs and inputs always give the same battle. Default: 0.
    seed: Option<Seed>,
    /// The teams whose commands the host gives. The AI plays the others.
    #[serde(default)]
    host_teams: Vec<String>,
    /// By team, how the AI plays it. Default: as the pack says.
    #[serde(default)]
    ai: IndexMap<String, Ai>,
    /// How much is reported. Default: `events`.
    log: Option<LogLevel>,
    /// A team as `party` gave it after an earlier battle.
    party: Option<Party>,
    /// Drops from the party what these packs no longer have, and says so in `notes`, instead of failing.
    #[serde(default)]
    carry_over: bool,
    /// Keeps what is done to the battle, for `replay`.
    #[serde(default)]
    record: bool,
}

/// A new battle.
#[derive(Serialize, JsonSchema)]
pub struct Started {
    /// Its handle.
    pub battle: String,
    /// What had to be dropped or changed, to fit a save or a party to these rules.
    pub notes: Vec<String>,
}

impl Method for Start {
    type Result = Started;

    fn run(self, handles: &mut Handles) -> Result<Started, Failure> {
        let Self { rules, encounter, seed, host_teams, ai, log, party, carry_over, record } = self;
        let (Seed(seed), log) = (seed.unwrap_or_default(), log.unwrap_or_default());
        let setup = Setup { encounter, seed, host_teams, ai, log, party, ..Default::default() };
        let rules = handles.rules(&rules)?;
        let (mode, notes) = if record {
            Recording::carry_over(rules, &setup).map(|(recording, notes)| (Mode::Recording(recording.into()), notes))?
        } else {
            Battle::carry_over(rules, &setup).map(|(battle, notes)| (Mode::Plain(battle.into()), notes))?
        };
        if !carry_over {
            all_fit(&notes)?;
        }
        Ok(Started { battle: handles.keep_battle(Hosted::new(mode)), notes })
    }
}

/// Gives a battle inputs, in order. If one is refused, none of them has happened.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Play {
    /// The battle's handle.
    battle: String,
    inputs: Vec<Input>,
    /// Also puts the events into words.
    #[serde(default)]
    narrate: bool,
}

/// What came of some inputs.
#[derive(Serialize, JsonSchema)]
pub struct Progress {
    /// Why the last input that moved the battle on stopped; none if no input did.
    status: Option<Status>,
    /// What each input returned.
    replies: Vec<Reply>,
    /// The units that need a command.
    pending: Vec<String>,
    /// The question that needs an `answer` input.
    #[serde(skip_serializing_if = "Option::is_none")]
    question: Option<Question>,
    /// How the battle ended, once it has.
    outcome: Option<Outcome>,
    /// Where its sequence stands, if it is part of one.
    #[serde(skip_serializing_if = "Option::is_none")]
    sequence: Option<SequenceView>,
    /// Once a replay has ended: an error if the battle went another way, or a warning if only the content differs.
    #[serde(skip_serializing_if = "Option::is_none")]
    divergence: Option<Diagnostic>,
    /// The events since the last `play`.
    events: Vec<Event>,
    /// With `narrate`, those worth reading, in words.
    lines: Vec<Sentence>,
}

impl Method for Play {
    type Result = Progress;

    fn run(self, handles: &mut Handles) -> Result<Progress, Failure> {
        let hosted = handles.hosted_mut(&self.battle)?;
        let (replies, events) = (hosted.perform_all(&self.inputs)?, hosted.take_events());
        let lines = events.iter().filter(|_| self.narrate).filter_map(|event| hosted.narrate(event)).collect();
        let (battle, is_played) = (hosted.battle(), !hosted.is_playback());
        Ok(Progress {
            status: replies.iter().rev().find_map(|reply| reply.status()),
            replies,
            pending: if is_played { battle.pending() } else { Vec::new() },
            question: battle.question().filter(|_| is_played),
            outcome: battle.outcome(),
            sequence: battle.sequence(),
            divergence: hosted.divergence(),
            events,
            lines,
        })
    }
}

/// Copies a battle, to look ahead or to undo.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Duplicate {
    /// The battle's handle.
    battle: String,
}

impl Method for Duplicate {
    type Result = Started;

    fn run(self, handles: &mut Handles) -> Result<Started, Failure> {
        let copy = handles.hosted(&self.battle)?.clone();
        Ok(Started { battle: handles.keep_battle(copy), notes: Vec::new() })
    }
}

/// Frees rules or a battle. A battle keeps the rules that it is played by.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Release {
    handle: String,
}

impl Method for Release {
    type Result = ();

    fn run(self, handles: &mut Handles) -> Result<(), Failure> {
        handles.release(&self.handle)
    }
}
