//! `units.yaml`, `items.yaml` and `encounters.yaml`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{ApplySpec, DrawSpec, IdOr, Literal, Map, NumberOrText, NumberTextOr};

/// A kind of combatant.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct UnitSpec {
    /// Another unit to start from.
    pub like: Option<String>,
    /// It exists only for others to be `like`.
    #[serde(rename = "abstract")]
    pub is_abstract: bool,
    /// The name shown to players. Default: the id in title case.
    pub name: Option<String>,
    /// Text for players.
    pub description: Option<String>,
    /// Anything that the host wants to keep with it, such as an icon. The rules never read it.
    pub data: Literal,
    /// Labels that scripts and the element chart test.
    pub tags: Vec<String>,
    /// Base stats: a number, a formula on `a`'s other base stats, or a table by one of them. Those left out are 0.
    pub stats: Map<NumberTextOr<StatTableSpec>>,
    /// Pools at the start, `ctr` included, where they differ from the rules'.
    pub pools: Map<i64>,
    /// The skills that it knows. The first is its basic skill.
    pub skills: Vec<IdOr<KnownSkillSpec>>,
    /// Damage multipliers by element: a table's id, or a table.
    pub resistances: Option<IdOr<Map<NumberOrText>>>,
    /// Multipliers on the chance that an effect lands, by effect id or tag; 0 is immunity.
    pub effect_rates: Map<NumberOrText>,
    /// Items worn at the start.
    pub equipment: Vec<String>,
    /// Passive effects, which no cure removes. One given a duration here is an ordinary effect held at the start.
    pub effects: Vec<IdOr<ApplySpec>>,
    /// How it chooses when the host does not; `search`, `search:quick` or `search:deep` needs no tactics. Default: evenly among its usable skills.
    pub ai: Option<IdOr<AiSpec>>,
    /// A command that it has chosen ahead of its turn is shown to everyone.
    pub shows_intent: bool,
    /// Once it has fallen it leaves the battle, and frees its position.
    pub vanishes: bool,
}

/// A base stat that follows another: straight lines between the points, and flat beyond them.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StatTableSpec {
    /// The stat that it follows.
    pub by: String,
    /// Its value at some values of that stat.
    pub values: Map<f64>,
}

/// A skill that is known only at times.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct KnownSkillSpec {
    /// The skill.
    pub skill: String,
    /// A formula on `a` that is true while it is known.
    pub when: Option<String>,
}

/// One unit of an encounter, with what it has in place of its kind's.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PlacementSpec {
    /// Its kind.
    pub unit: String,
    /// Its own name.
    pub name: Option<String>,
    /// Base stats. Those that follow them change too.
    #[serde(default)]
    pub stats: Map<f64>,
    /// Pools at the start.
    #[serde(default)]
    pub pools: Map<i64>,
    /// The skills that it knows.
    pub skills: Option<Vec<String>>,
    /// The items that it wears.
    pub equipment: Option<Vec<String>>,
    /// Ordinary effects that it starts with, besides its kind's.
    #[serde(default)]
    pub effects: Vec<IdOr<ApplySpec>>,
    /// It starts in reserve.
    #[serde(default)]
    pub reserve: bool,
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
    /// Looks ahead, and departs from the script, rules and weights where another command is clearly better.
    pub search: Option<super::Effort>,
    /// What a search is to make as high as it can: a formula on `a`, the unit, some turns on. Default: winning.
    pub score: Option<String>,
}

/// One priority rule. In its formulas `a` is the user, `b` a possible target, and `option` a possible option.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AiRuleSpec {
    /// The skill to use.
    pub skill: String,
    /// A formula that must be true of the target.
    pub when: Option<String>,
    /// A formula; the target and option for which it is lowest are taken. Default: any, evenly.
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
    /// It exists only for others to be `like`.
    #[serde(rename = "abstract")]
    pub is_abstract: bool,
    /// The name shown to players. Default: the id in title case.
    pub name: Option<String>,
    /// Text for players.
    pub description: Option<String>,
    /// Anything that the host wants to keep with it, such as an icon. The rules never read it.
    pub data: Literal,
    /// Every slot that it fills; a two-hander lists two.
    pub slots: Vec<String>,
    /// Bonuses added to the wearer's stats.
    pub stats: Map<f64>,
    /// Multipliers on the damage that the wearer takes, by element.
    pub resistances: Map<NumberOrText>,
    /// Multipliers on the chance that an effect lands on the wearer, by effect id or tag.
    pub effect_rates: Map<NumberOrText>,
    /// Effects held for as long as it is worn.
    pub grants: Vec<IdOr<ApplySpec>>,
}

/// A battle's line-up, or a sequence of battles.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct EncounterSpec {
    /// Another encounter to start from.
    pub like: Option<String>,
    /// It exists only for others to be `like`.
    #[serde(rename = "abstract")]
    pub is_abstract: bool,
    /// The name shown to players. Default: the id in title case.
    pub name: Option<String>,
    /// Anything that the host wants to keep with it, such as an icon. The rules never read it.
    pub data: Literal,
    /// Units by team, front rank first.
    pub teams: Map<Vec<IdOr<PlacementSpec>>>,
    /// What teams' own pools hold at the start, by team, where that differs from the rules'.
    pub team_pools: Map<Map<i64>>,
    /// Effects that the field holds from the start.
    pub field: Vec<IdOr<ApplySpec>>,
    /// Effects that a team holds from the start, by team.
    pub team_effects: Map<Vec<IdOr<ApplySpec>>>,
    /// Effects that a position holds from the start.
    pub position_effects: Vec<PositionEffectsSpec>,
    /// Encounters that are played in order, instead of `teams`. The first team of the first goes through them all.
    pub sequence: Option<Vec<IdOr<DrawSpec>>>,
    /// Effects applied to each living member of that team, reserve included, before each battle after the first.
    pub between: Vec<IdOr<ApplySpec>>,
    /// The rules' `outcomes` after which the sequence goes on, as it does after a win.
    pub goes_on_after: Vec<String>,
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
