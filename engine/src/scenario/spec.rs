//! A scenario as designers write it. The doc comments are the JSON Schema's descriptions.

#![allow(dead_code, reason = "some fields only give the schema its shape; their values are read where they are linked")]

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    host::Command,
    spec::{ApplySpec, ItemSpec, Literal, Map, RemoveSpec, SchedulerSpec, SkillSpec, UnitSpec},
};

/// One test: some units, what is done, and what must then be true.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ScenarioSpec {
    /// A sentence that says what is tested.
    pub name: String,
    /// The units, by the ids that the steps use.
    #[serde(default)]
    #[schemars(with = "Map<WithTeam>")]
    pub units: Map<Literal>,
    /// An encounter or a sequence of the pack, instead of `units`.
    pub encounter: Option<String>,
    /// Skills for this scenario alone.
    #[serde(default)]
    #[schemars(with = "Map<SkillSpec>")]
    pub skills: Map<Literal>,
    /// Items for this scenario alone.
    #[serde(default)]
    #[schemars(with = "Map<ItemSpec>")]
    pub items: Map<Literal>,
    /// Params by effect, pinned so that retuning the script does not break the test.
    #[serde(default)]
    pub params: Map<Map<Literal>>,
    /// Another scheduler than the pack's.
    pub scheduler: Option<SchedulerSpec>,
    /// Rolls real dice from this seed, instead of neutral luck.
    pub seed: Option<u64>,
    /// Plays a real battle: these teams wait for `command` steps, and the AI plays the others between steps.
    #[serde(default)]
    pub host_teams: Vec<String>,
    /// What is done and expected, in order.
    #[schemars(with = "Vec<StepSpec>")]
    pub steps: Vec<Literal>,
}

/// A unit of a scenario.
#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
struct WithTeam {
    /// Its team.
    team: String,
    /// It starts in reserve.
    #[serde(default)]
    reserve: bool,
    #[serde(flatten)]
    unit: UnitSpec,
}

/// An application or removal, with whom it falls on.
#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
struct WithParties<T> {
    #[serde(flatten)]
    parties: Parties,
    #[serde(flatten)]
    what: T,
}

/// Who is involved in a step.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Parties {
    /// A unit's id, `field`, `team:ID` or `position:TEAM:RANK`.
    pub target: String,
    /// The unit that gets the credit.
    pub source: Option<String>,
}

/// One step of a scenario.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "ScenarioStep")]
pub enum StepSpec {
    /// Applies an effect.
    Apply(#[schemars(with = "WithParties<ApplySpec>")] Map<Literal>),
    /// Cures effects.
    Remove(#[schemars(with = "WithParties<RemoveSpec>")] Map<Literal>),
    /// Puts an item on.
    Equip(EquipSpec),
    /// Takes an item off.
    Unequip(EquipSpec),
    /// Resolves a skill at once, known or not. On the user's own turn it is the turn's action.
    Use(UseSpec),
    /// Gives a command ahead of the unit's turn, for `act` to carry out.
    Choose(UseSpec),
    /// Ends any open turn and runs the clock until the next has begun, which must be this unit's.
    Turn(String),
    /// As `turn`, unless this unit's turn is open already; then it does what it has chosen, or its script or AI chooses.
    Act(String),
    /// Gives a waiting unit of `host_teams` its command, as a game would.
    Command(Command),
    /// Answers the question that a script has put to a unit of `host_teams`.
    Answer(Literal),
    /// Ends the open turn.
    EndTurn(EndTurnSpec),
    /// Runs the clock; units whose turn comes wait.
    Ticks(u32),
    /// Runs the clock to the end of this many rounds, counting the current one.
    Rounds(u32),
    /// Runs the gauge's clock.
    Seconds(f64),
    /// Passes the host's time, which `time_scale` and `paused` apply to.
    RealSeconds(f64),
    /// Lets the AI play this many turns, or until the battle ends.
    Play(u32),
    /// Begins the next battle of a sequence, once this one is over.
    NextBattle(NextBattleSpec),
    /// Writes `UNIT.POOL`, `team:ID.POOL`, `UNIT.input.NAME`, `UNIT.active`, `time_scale` or `paused`.
    Set(Map<Literal>),
    /// Forces rolls by name: one result, or a list of them in order. One that is never used fails the test.
    Force(Map<Literal>),
    /// Runs Rhai statements, which may use any verb.
    Run(RunSpec),
    /// Values that must hold now, by path.
    Expect(Map<Literal>),
    /// Events that must have happened, in this order. One with a `count` must have happened exactly that often.
    ExpectEvents(Vec<Map<Literal>>),
    /// Events that must not have happened.
    ExpectNone(Vec<Map<Literal>>),
    /// Later expectations about events, and `order`, look only at what follows.
    ForgetEvents,
    /// Lets the AI play the battle from here to its end many times, with real dice, and bounds the statistics.
    Simulate(SimulateSpec),
}

/// A simulation and what it must find.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SimulateSpec {
    /// How many battles.
    pub battles: std::num::NonZeroU32,
    /// The first seed. Default: 1.
    pub seed: Option<u64>,
    /// By team, the AI that plays it. Default: as the pack says.
    #[serde(default)]
    pub ai: Map<crate::spec::Ai>,
    /// `[low, high]` for each figure, by its path in the JSON of `sim`, such as `win_percent.heroes`.
    pub expect: Map<(f64, f64)>,
}

/// Which battle comes next.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct NextBattleSpec {
    /// Which of a `one_of`. Default: the first, or with a `seed` the one that is drawn.
    pub encounter: Option<String>,
}

/// An item and its wearer.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EquipSpec {
    /// The item.
    pub item: String,
    /// The unit.
    pub target: String,
}

/// A skill and who uses it.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UseSpec {
    /// The unit that uses it.
    pub user: String,
    /// The skill.
    pub skill: String,
    /// Its target. Default: the first legal one.
    pub target: Option<String>,
    /// One of its options. Default: the first.
    pub option: Option<Literal>,
    /// Those of an area that it hits. Default: all.
    pub targets: Option<Vec<String>>,
    /// Host values sent with it.
    #[serde(default)]
    pub inputs: Map<Literal>,
}

impl UseSpec {
    pub fn command(&self) -> Command {
        Command {
            target: self.target.clone(),
            option: self.option.clone(),
            targets: self.targets.clone(),
            inputs: self.inputs.clone(),
            ..Command::skill(&self.user, &self.skill)
        }
    }
}

/// What the turn is paid for.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct EndTurnSpec {
    /// The unit moved.
    pub moved: Option<bool>,
    /// The unit acted. Default: whether it used a skill.
    pub acted: Option<bool>,
}

/// Rhai statements and their two units.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RunSpec {
    /// The statements.
    pub script: String,
    /// The unit that is `a`, and gets the credit.
    pub a: String,
    /// The unit that is `b`. Default: `a`.
    pub b: Option<String>,
}
