//! A script's `EFFECT` constant, and the ways to apply an effect.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Literal, Map, NumberOrText};

/// What an effect script declares about itself.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct EffectSpec {
    /// The name shown to players. Default: the id in title case.
    pub name: Option<String>,
    /// Default: the script's first `//!` line. `{param}` stands for a param's or state key's value.
    pub description: Option<String>,
    /// Labels that cures, immunities and scripts test.
    pub tags: Vec<String>,
    /// How long it lasts when applied with no duration. Default: until removed.
    pub duration: Option<DurationSpec>,
    /// How often `on_pulse` runs and the state machine steps.
    pub pulse: Option<DurationSpec>,
    /// Values that a skill, item or mod may override.
    pub params: Map<Literal>,
    /// Values that the script changes, saved with the battle.
    pub state: Map<Literal>,
    /// The states of its state machine; the first is initial.
    pub states: Vec<String>,
    /// What applying it again does.
    pub stacking: Stacking,
    /// The most stacks, instances or time that `stacking` can build up.
    pub cap: Option<f64>,
    /// Higher hears an event first.
    pub priority: i16,
    /// It stays, and keeps hearing events, when its holder falls.
    pub stays: bool,
    /// It is carried into the next battle, by a unit, a team or a position; so is a skill's or an AI's script.
    pub lasting: bool,
    /// Its turn hooks hear extra turns too.
    pub extra_turns: bool,
    /// It ends as soon as `on_apply` has run.
    pub instant: bool,
    /// It keeps hearing events, and its timers run, while its holder is in reserve.
    pub in_reserve: bool,
    /// It stays out of views' lists of effects and out of the told log.
    pub hidden: bool,
    /// Anything that the host wants to keep with it, such as an icon. The rules never read it.
    pub data: Literal,
}

/// What applying an effect does when the holder already has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stacking {
    /// Add a condition: the longest wins, and strength does not stack.
    #[default]
    Longest,
    /// Restart the timer, even if that shortens it.
    Refresh,
    /// End the old instance and start a new one.
    Replace,
    /// Do nothing.
    Ignore,
    /// Add the new time to the time left.
    Extend,
    /// Add to `stacks` and restart the timer.
    Stacks,
    /// Start another instance. Past the cap, the one with least time left ends.
    Separate,
    /// Keep one instance for each source.
    PerSource,
}

/// A span of time on one clock.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DurationSpec {
    /// Ticks. A round or a second counts as one.
    Ticks(f64),
    /// The holder's turns.
    Turns(f64),
    /// The turns of the unit that applied it.
    SourceTurns(f64),
    /// Rounds, counting the current one.
    Rounds(f64),
    /// Seconds under the gauge.
    Seconds(f64),
}

/// An effect to apply, and for how long. In a skill, each number can be a formula.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ApplySpec {
    /// The effect's id.
    pub effect: String,
    /// Lasts this many ticks.
    pub ticks: Option<NumberOrText>,
    /// Lasts this many of the holder's turns.
    pub turns: Option<NumberOrText>,
    /// Lasts this many of the source's turns.
    pub source_turns: Option<NumberOrText>,
    /// Lasts this many rounds, counting the current one.
    pub rounds: Option<NumberOrText>,
    /// Lasts this many seconds.
    pub seconds: Option<NumberOrText>,
    /// Lasts until removed, whatever duration the script declares.
    #[serde(default)]
    pub until_removed: bool,
    /// Lasts while this comparison holds.
    pub as_long_as: Option<ComparisonSpec>,
    /// Overrides for the script's params.
    #[serde(default)]
    pub params: Map<Literal>,
    /// Stacks to apply. Default: 1.
    pub stacks: Option<NumberOrText>,
    /// In a skill: the chance to land, in percent; a number or a formula. Default: 100.
    pub chance: Option<NumberOrText>,
    /// In a skill: what holds the effect. Default: the target.
    pub to: Option<Recipient>,
    /// In a skill: a formula that must be true for this step to happen.
    pub when: Option<String>,
}

/// A comparison on one of the holder's stats or pools.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ComparisonSpec {
    /// The stat or pool.
    pub stat: String,
    /// It must be less than this.
    pub below: Option<f64>,
    /// It must be this or more.
    pub at_least: Option<f64>,
    /// The bounds are percentages of this stat.
    pub percent_of: Option<String>,
}

/// What holds an effect that a skill applies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Recipient {
    /// The unit that was hit.
    #[default]
    Target,
    /// The target's position in the line-up.
    Position,
    /// The target's team.
    Team,
    /// The field.
    Field,
}
