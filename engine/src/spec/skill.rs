//! `skills.yaml`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ApplySpec, IdOr, Literal, LostTarget, Map, NumberOrText};

/// Something a unit does with its turn. Each number can be a formula, in which `a` is the user, `b` the target,
/// `skill` its params, and `option` what the command named.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SkillSpec {
    /// Another skill to start from.
    pub like: Option<String>,
    /// It exists only for others to be `like`.
    #[serde(rename = "abstract")]
    pub is_abstract: bool,
    /// The name shown to players. Default: the id in title case.
    pub name: Option<String>,
    /// Anything that the host wants to keep with it, such as an icon. The rules never read it.
    pub data: Literal,
    /// Text for menus. `{param}` stands for a param's value.
    pub description: Option<String>,
    /// Values for its formulas, hooks and description.
    pub params: Map<Literal>,
    /// Labels that its actions, hits, damage and healing carry.
    pub tags: Vec<String>,
    /// Who it is aimed at. Default: one_foe.
    pub scope: Scope,
    /// What it costs, by pool.
    pub costs: Map<NumberOrText>,
    /// A formula on `a` that must be true for the skill to be usable.
    pub requires: Option<String>,
    /// The ranks that it can be used from. Default: any.
    pub ranks: Vec<u16>,
    /// The ranks that it can reach. Default: any.
    pub target_ranks: Vec<u16>,
    /// Hits on each target. Default: 1.
    pub hits: Option<NumberOrText>,
    /// The chance that a hit lands, in percent; a number or a formula. Default: it always lands.
    pub accuracy: Option<NumberOrText>,
    /// The chance of a critical hit, in percent; a number or a formula. Default: 0.
    pub critical: Option<NumberOrText>,
    /// Higher acts first, where commands are chosen at the round's start.
    pub priority: Option<NumberOrText>,
    /// Under the counter: replaces the scheduler's `action_cost`.
    pub action_cost: Option<NumberOrText>,
    /// Under the gauge: where the user's gauge restarts.
    pub readiness: Option<NumberOrText>,
    /// If false, it is free: it uses up none of the turn's actions. Default: true.
    pub ends_turn: Option<bool>,
    /// It is the turn's move and not its act, so under the counter it costs `move_cost`.
    pub moves: bool,
    /// What a command names besides a target, such as a card or a tile: a list, or a formula on `a` that gives one.
    pub options: Option<Literal>,
    /// A formula that must be true of each target.
    pub reaches: Option<String>,
    /// Replaces the rules' `lost_target`.
    pub lost_target: Option<LostTarget>,
    /// An effect that the user holds after paying. The action lands when that expires, and is lost if it ends otherwise.
    pub charge: Option<IdOr<ApplySpec>>,
    /// What each hit does to its target, in order.
    pub effects: Vec<StepSpec>,
    /// What happens to the user, once, after the hits.
    pub user_effects: Vec<StepSpec>,
    /// An effect script whose hooks hear only this skill and the clock.
    pub script: Option<IdOr<ApplySpec>>,
}

/// Who a skill is aimed at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    /// The user.
    #[serde(rename = "self")]
    User,
    /// One living foe.
    #[default]
    OneFoe,
    /// Every living foe.
    AllFoes,
    /// A living foe, drawn again for each hit.
    RandomFoe,
    /// One living ally, the user included.
    OneAlly,
    /// One living ally other than the user.
    OtherAlly,
    /// Every living ally, the user included.
    AllAllies,
    /// A living ally, drawn again for each hit.
    RandomAlly,
    /// One fallen ally.
    OneFallenAlly,
    /// Every fallen ally.
    AllFallenAllies,
    /// One ally, living or fallen.
    AnyAlly,
    /// One living unit of any team.
    Anyone,
    /// Every living unit.
    Everyone,
    /// One living ally in reserve.
    OneReserve,
}

/// One thing that a hit does.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(clippy::large_enum_variant, reason = "a spec lives only until it is linked")]
pub enum StepSpec {
    /// Deals damage, through the damage hooks.
    Damage(DamageSpec),
    /// Heals, through the healing hooks.
    Heal(AmountSpec),
    /// Adds to a pool directly.
    Gain(AmountSpec),
    /// Takes from a pool directly.
    Lose(AmountSpec),
    /// Brings a fallen target back with this much HP.
    Revive(AmountSpec),
    /// Applies an effect.
    Apply(IdOr<ApplySpec>),
    /// Cures effects. What an item or the unit's own definition holds stays.
    Remove(IdOr<RemoveSpec>),
    /// Runs Rhai statements, which may use any verb.
    Run(IdOr<ScriptSpec>),
}

/// Rhai statements that run only at times.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ScriptSpec {
    /// The statements.
    pub script: String,
    /// A formula that must be true for this step to happen.
    pub when: Option<String>,
}

/// Damage that a hit deals.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DamageSpec {
    /// The amount: a number or a formula.
    pub formula: NumberOrText,
    /// Its element. Default: the pack's `default_element`.
    pub element: Option<String>,
    /// 0.2 is a uniform factor from 0.8 to 1.2.
    pub variance: Option<NumberOrText>,
    /// The share of what the target really lost that heals the user; 0.5 is half.
    pub drain: Option<NumberOrText>,
    /// The pool that it comes out of. Default: hp.
    pub pool: Option<String>,
    /// A formula that must be true for this step to happen.
    pub when: Option<String>,
}

/// An amount of a pool.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AmountSpec {
    /// The amount: a number or a formula.
    pub formula: NumberOrText,
    /// 0.2 is a uniform factor from 0.8 to 1.2.
    pub variance: Option<NumberOrText>,
    /// The pool. Default: hp.
    pub pool: Option<String>,
    /// A formula that must be true for this step to happen.
    pub when: Option<String>,
}

/// Which effects to cure. Give one key.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct RemoveSpec {
    /// The effect with this id.
    pub effect: Option<String>,
    /// Every effect with this tag.
    pub tag: Option<String>,
    /// Every effect.
    pub all: bool,
    /// In a skill: a formula that must be true for this step to happen.
    pub when: Option<String>,
}
