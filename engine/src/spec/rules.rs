//! `rules.yaml` and `elements.yaml`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{IdOr, Literal, Map, MeasureSpec, NumberOrText};

/// The stats, pools, slots and turn order of a game.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct RulesSpec {
    /// Numbers that every unit has, and that effects and items modify.
    pub stats: Vec<String>,
    /// Bounds on a stat's final value.
    pub stat_ranges: Map<RangeSpec>,
    /// How a stat's final value is rounded. Default: down.
    pub stat_rounding: Map<StatRounding>,
    /// Amounts that are spent and refilled. A unit falls when `hp` reaches 0.
    pub pools: Map<PoolSpec>,
    /// Places where equipment is worn.
    pub slots: Vec<String>,
    /// How the next turn is decided.
    pub scheduler: Option<SchedulerSpec>,
    /// How damage and healing become whole numbers.
    pub rounding: Rounding,
    /// What a critical hit multiplies damage by. Default: 1.5.
    pub critical_multiplier: Option<f64>,
    /// Tags that scripts may test although nothing carries them yet.
    pub tags: Vec<String>,
    /// Values that the host passes to scripts, with their defaults.
    pub inputs: Map<Literal>,
    /// Positions in a team's line-up; a summon needs a free one. Default: 64.
    pub team_size: Option<u16>,
    /// A battle is a stalemate after this many turns. Default: 10000.
    pub max_turns: Option<u32>,
    /// The actions in a turn: a number, or a formula on `a`. Default: 1.
    pub actions: Option<NumberOrText>,
    /// What a command does when its target is out of reach by the time that it is carried out.
    pub lost_target: LostTarget,
    /// Names for the ways in which a script can end a battle, such as `fled`.
    pub outcomes: Vec<String>,
    /// Figures that `sim` reports for each team: a formula on `a`, worked out for each unit when a battle ends.
    pub measures: Map<IdOr<MeasureSpec>>,
}

/// Which way a stat's fraction goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum StatRounding {
    /// 10.9 is 10.
    #[default]
    Down,
    /// 10.5 is 11.
    Nearest,
    /// 10.1 is 11.
    Up,
    /// It keeps its fraction.
    None,
}

/// What becomes of a command whose target is gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LostTarget {
    /// The action fails.
    #[default]
    Fail,
    /// It goes to the legal target nearest the front.
    First,
    /// It goes to any legal target, evenly.
    Redraw,
    /// It goes to whoever now stands where the target did, and otherwise fails.
    Position,
}

/// Who has a pool.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PoolHolder {
    /// Each unit has its own.
    #[default]
    Unit,
    /// A team's units share one.
    Team,
}

/// The least and greatest value.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct RangeSpec {
    /// The least value.
    pub min: Option<i64>,
    /// The greatest value.
    pub max: Option<i64>,
}

/// An amount between 0 and a maximum.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PoolSpec {
    /// The name shown to players. Default: from the id.
    pub name: Option<String>,
    /// Who has it.
    pub holder: PoolHolder,
    /// A stat's name or a number. Default: no maximum.
    pub max: Option<NumberOrText>,
    /// The amount at the start. Default: full, or 0 with no maximum.
    pub start: Option<i64>,
}

/// Which way a fraction goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Rounding {
    /// 10.9 is 10.
    #[default]
    Down,
    /// 10.5 is 11.
    Nearest,
    /// 10.1 is 11.
    Up,
}

/// A way to decide who is next.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SchedulerSpec {
    /// Each tick every counter gains its unit's speed; a full counter buys a turn.
    Ctr(CounterSpec),
    /// Gauges fill in real time.
    Gauge(GaugeSpec),
    /// Everyone acts once a round, fastest first.
    Rounds(RoundsSpec),
}

/// The counter scheduler.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CounterSpec {
    /// The stat that a counter gains each tick.
    pub speed: String,
    /// The counter at which a unit may act. Default: 1000.
    pub threshold: Option<u32>,
    /// What every turn costs. Default: the threshold.
    pub turn_cost: Option<u32>,
    /// The further cost of a turn in which the unit moved.
    #[serde(default)]
    pub move_cost: u32,
    /// The further cost of a turn in which the unit acted.
    #[serde(default)]
    pub action_cost: u32,
    /// Whether timers run out before or after counters gain in a tick.
    #[serde(default)]
    pub expire: Expire,
    /// Who goes first of units that are ready together and rank alike.
    #[serde(default)]
    pub ties: Ties,
}

/// The order of units that tie for a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ties {
    /// As the encounter lists them, which favours its first team.
    #[default]
    Roster,
    /// Drawn afresh each time.
    Random,
}

/// When timers run out within a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Expire {
    /// An effect of N ticks alters N gains.
    #[default]
    AfterCharge,
    /// An effect of N ticks alters N - 1 gains.
    BeforeCharge,
}

/// The real-time scheduler.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GaugeSpec {
    /// The stat that a gauge gains each second.
    pub speed: String,
    /// The gauge at which a unit is ready. Default: 100.
    pub threshold: Option<u32>,
    /// How fast time runs while the host owes a command; 0 waits. Default: 1.
    pub choosing_time_scale: Option<f64>,
    /// Who goes first of units that are ready together and rank alike.
    #[serde(default)]
    pub ties: Ties,
}

/// The round scheduler.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RoundsSpec {
    /// The stat that `initiative` starts from.
    pub speed: String,
    /// When commands are chosen.
    #[serde(default)]
    pub commands: CommandTiming,
    /// Who goes first of units that are ready together and rank alike.
    #[serde(default)]
    pub ties: Ties,
}

/// When commands are chosen in a round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CommandTiming {
    /// As each turn comes.
    #[default]
    EachTurn,
    /// All at once, as the round begins; a skill's `priority` then comes before initiative.
    RoundStart,
}

/// Elements, and who takes how much from each.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ElementsSpec {
    /// The kinds of damage.
    pub elements: Vec<String>,
    /// The element of a skill's damage that names none.
    pub default_element: Option<String>,
    /// Words that can stand for a multiplier in any table, such as `weak: 2`.
    pub affinities: Map<f64>,
    /// Named tables of multipliers by element. An element left out counts as 1; a negative multiplier heals.
    pub resistances: Map<Map<NumberOrText>>,
    /// Multipliers by attacking element, then by a tag of the defender. Several tags multiply.
    pub chart: Map<Map<NumberOrText>>,
}
