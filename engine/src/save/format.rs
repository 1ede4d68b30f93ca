//! Save format 1. Content is named, never numbered; units go by their ids in events. What can be derived is left out.
//! Released games hold these files: add only fields that have a default, or raise the format number.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::journey::SavedJourney;
use crate::{
    battle::{Control, Life, Phase},
    log::{LogLevel, Outcome},
    rules::{Clock, Rules, SchedulerKind, TimeSpan},
    spec::ComparisonSpec,
};

pub type Values = IndexMap<String, Json>;

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The content that a battle was played with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ContentStamp {
    pub hash: String,
    /// Versions by id.
    pub packs: IndexMap<String, String>,
}

impl ContentStamp {
    pub fn of(rules: &Rules) -> Self {
        let packs = rules.packs().iter().map(|pack| (pack.id.clone(), pack.version.clone())).collect();
        Self { hash: format!("{:016x}", rules.source().hash), packs }
    }

    pub fn matches(&self, rules: &Rules) -> bool {
        self.hash == Self::of(rules).hash
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Saved {
    pub content: ContentStamp,
    pub encounter: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sequence: Option<SavedJourney>,
    /// By team, where it is not played as the pack says.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ai: IndexMap<String, crate::spec::Ai>,
    pub scheduler: SchedulerKind,
    pub log: LogLevel,
    pub phase: Phase,
    pub outcome: Option<Outcome>,
    /// The generator's state and increment, as text because JavaScript rounds large numbers.
    pub dice: [String; 2],
    /// What random ties are drawn from, as text too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tie_seed: Option<String>,
    pub clock: SavedClock,
    pub turn: Option<SavedTurn>,
    /// The next one last.
    pub ready: Vec<String>,
    pub extra_turns: Vec<String>,
    /// The ordinary turns that scripts have granted, which come first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub next_turns: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ending: Option<String>,
    /// The rest of the save is then from before the phase that asked it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub question: Option<SavedQuestion>,
    pub events: u64,
    pub next_instance: u32,
    pub needs_judging: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub losses: bool,
    pub teams: Vec<SavedTeam>,
    pub units: Vec<SavedUnit>,
    pub effects: Vec<SavedInstance>,
    /// The `lasting` effects of a battle that is over.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub survivors: Vec<SavedInstance>,
    /// By effect, the state of the instances that give none of their own: its defaults at the time.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unwritten_state: IndexMap<String, Values>,
    /// The inputs of the units that give none of their own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unset_inputs: Values,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedClock {
    pub time: i64,
    pub aged: i64,
    pub idle_since: i64,
    pub turns: u32,
    pub round: u32,
    pub round_open: bool,
    pub unspent: u64,
    pub progress: u64,
    pub scale: u64,
    pub paused: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SavedTurn {
    pub unit: String,
    pub extra: bool,
    pub skipped: bool,
    pub acted: bool,
    pub moved: bool,
    pub skill: Option<String>,
    /// Those left and those taken, unless the turn has just the one.
    #[serde(skip_serializing_if = "is_default")]
    pub actions: Option<[u16; 2]>,
    #[serde(skip_serializing_if = "is_default")]
    pub owed: i64,
}

/// How to come back to an open question.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedQuestion {
    /// To the questions before it in its phase, by name.
    pub answers: Vec<(String, Json)>,
    /// The phase ran on the host's time.
    pub in_real_time: bool,
    /// Those of the clock as the phase began.
    pub scale: u64,
    pub paused: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedTeam {
    pub id: String,
    pub hosted: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pools: IndexMap<String, i64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SavedUnit {
    pub id: String,
    pub team: String,
    pub rank: u16,
    pub life: Life,
    #[serde(skip_serializing_if = "is_default")]
    pub reserve: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub skills: Option<Vec<String>>,
    pub pools: IndexMap<String, i64>,
    /// Only from the first rules: its pools before the battle's end took away the effects that raised their maximums.
    #[serde(skip_serializing_if = "is_default")]
    pub final_pools: IndexMap<String, i64>,
    /// Only those that are its own; the others follow the pack.
    #[serde(skip_serializing_if = "is_default")]
    pub stats: IndexMap<String, i64>,
    #[serde(skip_serializing_if = "is_default")]
    pub fractional_stats: IndexMap<String, f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub equipment: Vec<String>,
    /// What its definition and equipment granted, which tells a new grant from one that has ended.
    #[serde(skip_serializing_if = "is_default")]
    pub granted: Vec<SavedGrant>,
    #[serde(skip_serializing_if = "is_default")]
    pub inputs: Values,
    #[serde(skip_serializing_if = "is_default")]
    pub summoner: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub last_skill: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub control: Option<Control>,
    #[serde(skip_serializing_if = "is_default")]
    pub plan: Option<SavedPlan>,
    #[serde(skip_serializing_if = "is_default")]
    pub shelved: Option<SavedPlan>,
    #[serde(skip_serializing_if = "is_default")]
    pub earlier: Vec<SavedPlan>,
    /// With the number of the instance that holds it.
    #[serde(skip_serializing_if = "is_default")]
    pub charge: Option<(u32, SavedPlan)>,
    #[serde(skip_serializing_if = "is_default")]
    pub inactive: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub to_act: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub denied: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub recounted: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedGrant {
    pub effect: String,
    pub by: Granter,
}

/// What binds an effect to a unit.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Granter {
    Passive,
    Ai,
    Skill(String),
    Item(String),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SavedPlan {
    pub skill: Option<String>,
    pub target: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub targets: Option<Vec<String>>,
    #[serde(skip_serializing_if = "is_default")]
    pub option: Json,
    pub moved: bool,
    pub inputs: Values,
    pub by_host: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub reasons: Vec<crate::log::Step>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SavedInstance {
    pub effect: String,
    pub number: u32,
    pub holder: String,
    pub source: Option<String>,
    pub stacks: u32,
    pub began: i64,
    /// Set for the hidden script of a skill or an AI.
    #[serde(skip_serializing_if = "is_default")]
    pub role: Option<Granter>,
    /// It has ended with the battle, and only shapes stats.
    #[serde(skip_serializing_if = "is_default")]
    pub remnant: bool,
    pub conditions: Vec<SavedCondition>,
    #[serde(skip_serializing_if = "is_default")]
    pub state: Values,
    /// Its state machine's state, and the beats spent in it.
    #[serde(skip_serializing_if = "is_default")]
    pub machine: Option<(String, u32)>,
    #[serde(skip_serializing_if = "is_default")]
    pub pulse: Option<SavedPulse>,
    #[serde(skip_serializing_if = "is_default")]
    pub muted: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub dormant: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub frozen_at: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedPulse {
    pub every: TimeSpan,
    pub at: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedCondition {
    pub lasts: SavedHold,
    pub stacks: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub params: Values,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum SavedHold {
    UntilRemoved,
    Timer {
        clock: Clock,
        until: i64,
        since_turn: u32,
    },
    AsLongAs(ComparisonSpec),
    Test,
    /// The `nth` grant of this effect by an item, or else by the unit's definition. Its params are the pack's, so that they follow a patch.
    Granted {
        item: Option<String>,
        nth: usize,
    },
}

impl SavedTurn {
    /// What `actions` is in a turn of one action.
    pub fn one_action(acted: bool) -> [u16; 2] {
        [(!acted).into(), acted.into()]
    }
}
