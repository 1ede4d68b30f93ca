//! Methods that make, change and keep battles.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Failure,
    handles::{Handles, Kept},
    methods::Method,
    seed::Seed,
};
use crate::{
    Battle, Event, Input, Line, LogLevel, Outcome, Party, Question, Reply, Rules, SequenceView, Setup, Status,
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
    /// How much is reported. Default: `events`.
    log: Option<LogLevel>,
    /// A team as `party` gave it after an earlier battle.
    party: Option<Party>,
    /// Drops from the party what these packs no longer have, and says so in `notes`, instead of failing.
    #[serde(default)]
    carry_over: bool,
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
        let Self { rules, encounter, seed, host_teams, log, party, carry_over } = self;
        let (Seed(seed), log) = (seed.unwrap_or_default(), log.unwrap_or_default());
        let setup = Setup { encounter, seed, host_teams, log, party, ..Default::default() };
        let rules = handles.rules(&rules)?;
        let (battle, notes) =
            if carry_over { Battle::carry_over(rules, &setup)? } else { (Battle::new(rules, &setup)?, Vec::new()) };
        Ok(Started { battle: handles.keep_battle(battle), notes })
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
    /// The events since the last `play`.
    events: Vec<Event>,
    /// With `narrate`, those worth reading, in words.
    lines: Vec<Sentence>,
}

/// One event in words.
#[derive(Serialize, JsonSchema)]
pub struct Sentence {
    /// The event's number.
    event: u64,
    /// A heading for its time, such as "Tick 26", for when it falls between turns.
    moment: String,
    /// The `moment`, if it belongs above this line: without it, the line would read as part of the last turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    heading: Option<String>,
    #[serde(flatten)]
    line: Line,
}

pub fn narrate(rules: &Rules, events: &[Event], last_tick: &mut f64) -> Vec<Sentence> {
    let sentence = |event| {
        let line = rules.narrate(event)?;
        let heading = rules.heading(event, &line, std::mem::replace(last_tick, event.tick));
        Some(Sentence { event: event.number, moment: rules.moment(event), heading, line })
    };
    events.iter().filter_map(sentence).collect()
}

impl Method for Play {
    type Result = Progress;

    fn run(self, handles: &mut Handles) -> Result<Progress, Failure> {
        handles.change(&self.battle, |Kept { battle, narrated_tick }| {
            let replies = self.inputs.iter().map(|input| battle.perform(input)).collect::<Result<Vec<_>, _>>()?;
            let status = replies.iter().rev().find_map(|reply| reply.status());
            let events = battle.take_events();
            let lines = if self.narrate { narrate(battle.rules(), &events, narrated_tick) } else { Vec::new() };
            Ok(Progress {
                status,
                replies,
                pending: battle.pending(),
                question: battle.question(),
                outcome: battle.outcome(),
                sequence: battle.sequence(),
                events,
                lines,
            })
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
        let copy = handles.kept(&self.battle)?.clone();
        Ok(Started { battle: handles.keep(copy), notes: Vec::new() })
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
