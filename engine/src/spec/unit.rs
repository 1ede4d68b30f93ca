//! `units.yaml`, `items.yaml` and `encounters.yaml`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{ApplySpec, IdOr, Map, NumberOrText};

/// A kind of combatant.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct UnitSpec {
    /// Another unit to start from.
    pub like: Option<String>,
    /// The name shown to players. Default: the id in title case.
    pub name: Option<String>,
    /// Labels that scripts and the element chart test.
    pub tags: Vec<String>,
    /// Base stats. Those left out are 0.
    pub stats: Map<i64>,
    /// Pools at the start, `ctr` included, where they differ from the rules'.
    pub pools: Map<i64>,
    /// The skills that it knows. The first is its basic skill.
    pub skills: Vec<String>,
    /// Damage multipliers by element: a table's id, or a table.
    pub resistances: Option<IdOr<Map<NumberOrText>>>,
    /// Multipliers on the chance that an effect lands, by effect id or tag; 0 is immunity.
    pub effect_rates: Map<NumberOrText>,
    /// Items worn at the start.
    pub equipment: Vec<String>,
    /// Passive effects, which no cure removes. One given a duration here is an ordinary effect held at the start.
    pub effects: Vec<IdOr<ApplySpec>>,
    /// How it chooses when the host does not. Default: evenly among its usable skills.
    pub ai: AiSpec,
}

/// How a unit chooses. The script is asked first, then the rules, then the weights.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct AiSpec {
    /// An effect script whose `on_decision` chooses when the AI is in control.
    pub script: Option<IdOr<ApplySpec>>,
    /// The first rule that has a usable skill and a fitting target is taken.
    pub rules: Vec<AiRuleSpec>,
    /// Weights by skill. The target is picked evenly among the legal ones.
    pub weighted: Map<f64>,
}

/// One priority rule. In its formulas `a` is the user and `b` a possible target.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AiRuleSpec {
    /// The skill to use.
    pub skill: String,
    /// A formula that must be true of the target.
    pub when: Option<String>,
    /// A formula; the target for which it is lowest is taken. Default: any, evenly.
    pub lowest: Option<String>,
    /// The chance that the rule is taken when it fits, in percent. Default: 100.
    pub chance: Option<f64>,
}

/// A piece of equipment.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ItemSpec {
    /// Another item to start from.
    pub like: Option<String>,
    /// The name shown to players. Default: the id in title case.
    pub name: Option<String>,
    /// Every slot that it fills; a two-hander lists two.
    pub slots: Vec<String>,
    /// Bonuses added to the wearer's stats.
    pub stats: Map<i64>,
    /// Multipliers on the damage that the wearer takes, by element.
    pub resistances: Map<NumberOrText>,
    /// Multipliers on the chance that an effect lands on the wearer, by effect id or tag.
    pub effect_rates: Map<NumberOrText>,
    /// Effects held for as long as it is worn.
    pub grants: Vec<IdOr<ApplySpec>>,
}

/// A battle's line-up.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct EncounterSpec {
    /// Another encounter to start from.
    pub like: Option<String>,
    /// The name shown to players. Default: the id in title case.
    pub name: Option<String>,
    /// Units by team, front rank first.
    pub teams: Map<Vec<String>>,
    /// Effects that the field holds from the start.
    pub field: Vec<IdOr<ApplySpec>>,
    /// Effects that a team holds from the start, by team.
    pub team_effects: Map<Vec<IdOr<ApplySpec>>>,
    /// Effects that a position holds from the start.
    pub position_effects: Vec<PositionEffectsSpec>,
}

/// Effects on one position in the line-up.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PositionEffectsSpec {
    /// The team.
    pub team: String,
    /// The rank; 1 is the front.
    pub rank: u16,
    /// The effects.
    pub effects: Vec<IdOr<ApplySpec>>,
}
