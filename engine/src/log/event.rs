//! Typed events. They hold ids as text, so they can be kept, sent and compared without the rules.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Barring, Step};
use crate::rules::TimeSpan;

/// How much a battle reports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LogLevel {
    /// Nothing, at no cost.
    Off,
    /// Every event.
    #[default]
    Events,
    /// Every event, with the steps of its calculation.
    Explained,
}

/// One thing that happened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Event {
    /// Its place in the log, from 1.
    pub number: u64,
    /// Ticks since the start: seconds under the gauge, finished rounds under rounds.
    pub tick: f64,
    /// Turns begun so far.
    pub turn: u32,
    /// What happened.
    #[serde(flatten)]
    pub kind: Happening,
    /// For an event of an effect's life, the number of the instance, as in a view.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub instance: Option<u32>,
    /// By id, the names of the units in it that have their own.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub names: BTreeMap<String, String>,
    /// What made it happen.
    pub cause: Cause,
    /// How its number arose, at [`LogLevel::Explained`].
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub why: Vec<Step>,
}

/// What made an event happen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// The rules of play: the clock, or the set-up.
    Rules,
    /// A call from the host, or a scenario's step.
    Host,
    /// The skill with this id.
    Skill(String),
    /// A script of the effect with this id.
    Effect(String),
    /// The item with this id.
    Item(String),
}

/// How a battle ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// The team with this id won.
    Victory(String),
    /// Nobody won.
    Draw,
    /// Nobody could ever act again, or the turn limit was reached.
    Stalemate,
}

/// Why an effect ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EndReason {
    /// Its last timer ran out, or its comparison or test failed.
    #[default]
    Expired,
    /// A cure, a script or the host removed it.
    Removed,
    /// A newer instance took its place.
    Replaced,
    /// The item that held it came off.
    Unequipped,
    /// It moved to another holder.
    Transferred,
    /// Its holder was knocked out.
    HolderFell,
    /// Its holder left the battle.
    HolderLeft,
    /// The battle ended.
    BattleEnded,
}

impl EndReason {
    pub(crate) const NAMES: [&str; 8] =
        ["expired", "removed", "replaced", "unequipped", "transferred", "holder_fell", "holder_left", "battle_ended"];

    /// The name that scripts see.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// The kinds of event. A `holder` is a unit's id, `field`, `team:ID` or `position:TEAM:RANK`.
/// A unit's id is its id in the pack, with `#2`, `#3` and so on for further units of that kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[allow(missing_docs, reason = "each variant's text covers its fields")]
#[non_exhaustive]
pub enum Happening {
    /// A unit took its place, in the line-up or in `reserve`: at set-up, or summoned by `summoner`.
    #[non_exhaustive]
    Joined {
        unit: String,
        team: String,
        rank: u16,
        hp: i64,
        summoner: Option<String>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        reserve: bool,
    },
    /// Set-up is done.
    #[non_exhaustive]
    BattleBegan { encounter: String },
    /// A round began; the first is 1.
    #[non_exhaustive]
    RoundBegan { round: u32 },
    /// Everyone has acted in a round.
    #[non_exhaustive]
    RoundEnded { round: u32 },
    /// A unit's turn began, with its counter at `ctr`.
    #[non_exhaustive]
    TurnBegan { unit: String, ctr: f64, extra: bool },
    /// A ready unit got no turn. Reported once for each run of denials.
    #[non_exhaustive]
    TurnDenied { unit: String },
    /// A unit could not act on its turn.
    #[non_exhaustive]
    TurnSkipped { unit: String },
    /// A unit's turn ended, with its counter at `ctr` after paying.
    #[non_exhaustive]
    TurnEnded { unit: String, acted: bool, moved: bool, ctr: f64 },
    /// A unit chose to do nothing.
    #[non_exhaustive]
    Waited { unit: String },
    /// A unit used a skill. A `reaction` was queued by a script. Random scopes list no targets.
    #[non_exhaustive]
    Action {
        unit: String,
        skill: String,
        targets: Vec<String>,
        reaction: bool,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        option: Option<serde_json::Value>,
    },
    /// A unit paid for a skill that is to land later, as an `action`.
    #[non_exhaustive]
    ChargeBegan {
        unit: String,
        skill: String,
        targets: Vec<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        option: Option<serde_json::Value>,
    },
    /// A unit lost the action that it was charging.
    #[non_exhaustive]
    Interrupted { unit: String, skill: String },
    /// A unit answered a script's question.
    #[non_exhaustive]
    Answered { unit: String, name: String, answer: serde_json::Value },
    /// A chosen action was no longer legal. Nothing was paid. `reason` is `bar` in English.
    #[non_exhaustive]
    ActionFailed {
        unit: String,
        skill: String,
        reason: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        bar: Option<Barring>,
    },
    /// A hit was re-aimed.
    #[non_exhaustive]
    Redirected { skill: String, from: String, to: String },
    /// A hit failed its accuracy roll.
    #[non_exhaustive]
    Missed { source: String, target: String, skill: String },
    /// An effect took `amount` out of damage on its way to `target`, and passed it to `to` if that is set.
    #[non_exhaustive]
    Absorbed { target: String, amount: i64, to: Option<String> },
    /// `target` really lost `amount` to damage. `resistance` is the element's multiplier.
    #[non_exhaustive]
    Damage {
        source: Option<String>,
        target: String,
        pool: String,
        amount: f64,
        from: f64,
        to: f64,
        element: Option<String>,
        resistance: f64,
        critical: bool,
    },
    /// `target` really regained `amount`.
    #[non_exhaustive]
    Healed { source: Option<String>, target: String, pool: String, amount: f64, from: f64, to: f64 },
    /// A pool changed by `amount` other than by damage, healing or the scheduler.
    #[non_exhaustive]
    PoolChanged { source: Option<String>, unit: String, pool: String, amount: f64, from: f64, to: f64 },
    /// An effect began.
    #[non_exhaustive]
    EffectAdded { holder: String, effect: String, source: Option<String>, stacks: u32, time_left: Option<TimeSpan> },
    /// An effect that was already held was applied again.
    #[non_exhaustive]
    EffectReapplied { holder: String, effect: String, source: Option<String>, stacks: u32, time_left: Option<TimeSpan> },
    /// An effect did not land: the holder is `immune`, or the roll failed.
    #[non_exhaustive]
    EffectResisted { holder: String, effect: String, immune: bool },
    /// An effect ended.
    #[non_exhaustive]
    EffectRemoved { holder: String, effect: String, reason: EndReason },
    /// An effect moved to another holder with its state.
    #[non_exhaustive]
    EffectTransferred { effect: String, from: String, to: String },
    /// An effect's hooks or timers were stopped or restarted.
    #[non_exhaustive]
    EffectSuspended { holder: String, effect: String, muted: bool, frozen: bool },
    /// An effect's state machine entered a state.
    #[non_exhaustive]
    StateChanged { holder: String, effect: String, from: Option<String>, to: String },
    /// A unit put an item on.
    #[non_exhaustive]
    Equipped { unit: String, item: String },
    /// A unit took an item off.
    #[non_exhaustive]
    Unequipped { unit: String, item: String },
    /// A unit was knocked out.
    #[non_exhaustive]
    KnockedOut { unit: String, source: Option<String> },
    /// A fallen unit came back.
    #[non_exhaustive]
    Revived { unit: String, hp: i64 },
    /// A unit left the battle for good, without being knocked out.
    #[non_exhaustive]
    Left { unit: String },
    /// A unit went into reserve.
    #[non_exhaustive]
    Withdrew { unit: String },
    /// A unit came from the reserve into the line-up.
    #[non_exhaustive]
    Deployed { unit: String, rank: u16 },
    /// A script changed a unit's base stat.
    #[non_exhaustive]
    BaseChanged { unit: String, stat: String, from: f64, to: f64 },
    /// A unit's rank changed.
    #[non_exhaustive]
    Moved { unit: String, from: u16, to: u16 },
    /// The event's cause cancelled something. `what` names the kind of event, and `id` its skill, effect or pool.
    #[non_exhaustive]
    Cancelled { what: String, unit: Option<String>, id: Option<String> },
    /// A script rolled dice.
    #[non_exhaustive]
    Rolled { name: String, result: serde_json::Value },
    /// A script asked the host to present something.
    #[non_exhaustive]
    Cue { name: String, holder: Option<String>, data: serde_json::Value },
    /// A script failed. Its handler stopped there, and the battle is still valid.
    #[non_exhaustive]
    Fault { message: String, pack: String, file: String, line: usize, column: usize },
    /// The battle is over. `ending` is one of the rules' `outcomes`, if a script gave it one.
    #[non_exhaustive]
    BattleEnded {
        outcome: Outcome,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        ending: Option<String>,
    },
}

/// A value as it would be written in YAML.
pub fn show_json(value: &serde_json::Value) -> String {
    use serde_json::Value as Json;
    match value {
        Json::Number(number) => crate::number::show(number.as_f64().unwrap_or_default()),
        Json::String(text) => text.clone(),
        Json::Array(items) => format!("[{}]", items.iter().map(show_json).collect::<Vec<_>>().join(", ")),
        Json::Object(entries) => format!(
            "{{ {} }}",
            entries.iter().map(|(key, item)| format!("{key}: {}", show_json(item))).collect::<Vec<_>>().join(", ")
        ),
        other => other.to_string(),
    }
}
