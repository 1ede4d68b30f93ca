//! Items, units and encounters, with their names resolved to ids.

use std::sync::Arc;

use super::{Apply, Sequence};
use crate::{ids::*, spec::Literal};

#[derive(Clone)]
pub struct Item {
    pub id: Word,
    pub name: String,
    pub description: String,
    pub data: Literal,
    pub slots: Vec<Word>,
    /// Added to a stat, or multiplied into a resistance.
    pub stats: Vec<(StatId, f64)>,
    /// By effect id or tag.
    pub effect_rates: Vec<(Word, f64)>,
    pub grants: Vec<Apply>,
}

#[derive(Clone)]
pub struct AiRule {
    pub skill: SkillId,
    pub when: Option<ProgramId>,
    pub lowest: Option<ProgramId>,
    pub chance: f64,
}

#[derive(Clone)]
pub struct Template {
    pub id: Word,
    pub name: String,
    pub description: String,
    pub data: Literal,
    pub tags: Vec<Word>,
    /// One for every stat.
    pub base: Vec<f64>,
    /// The base stats that follow others.
    pub growth: Vec<(StatId, Growth)>,
    pub pools: Vec<(PoolId, i64)>,
    pub skills: Vec<SkillId>,
    /// For those of `skills` that are known only at times, by place, the formula that says when.
    pub skill_tests: Vec<(usize, ProgramId)>,
    /// One of those has a script.
    pub may_learn_script: bool,
    /// By effect id or tag.
    pub effect_rates: Vec<(Word, f64)>,
    pub equipment: Vec<ItemId>,
    pub effects: Vec<Apply>,
    pub ai_script: Option<Apply>,
    pub search: Option<crate::spec::Effort>,
    pub score: Option<ProgramId>,
    pub ai_rules: Vec<AiRule>,
    pub ai_weights: Vec<(SkillId, f64)>,
    /// The sum of the weights, if it always knows every skill that is weighted.
    pub ai_total: Option<f64>,
    pub shows_intent: bool,
    pub vanishes: bool,
}

/// How a base stat follows others.
#[derive(Clone)]
pub enum Growth {
    Formula(ProgramId),
    /// The points are in order, and there is at least one.
    Table {
        by: StatId,
        points: Vec<(f64, f64)>,
    },
}

/// What one unit has in place of its kind's. The last three count only as it joins.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub name: Option<String>,
    pub stats: Vec<(StatId, f64)>,
    pub skills: Option<Vec<SkillId>>,
    pub pools: Vec<(PoolId, i64)>,
    pub equipment: Option<Vec<ItemId>>,
    pub effects: Vec<Apply>,
}

/// A unit that is to join a battle.
#[derive(Clone, Debug, Default)]
pub struct Placement {
    pub team: TeamId,
    pub template: TemplateId,
    pub own: Option<Arc<Overrides>>,
    pub reserve: bool,
}

#[derive(Clone, Default)]
pub struct Encounter {
    pub id: Word,
    pub name: String,
    pub data: Literal,
    pub teams: Vec<Word>,
    /// In roster order.
    pub units: Vec<Placement>,
    pub team_pools: Vec<(TeamId, PoolId, i64)>,
    pub effects: Vec<(Holder, Apply)>,
    pub sequence: Option<Sequence>,
}
