//! Skills, with their names resolved to ids.

use super::{Apply, Clock, Count, Formula, Selector, Variables};
use crate::{
    ids::*,
    spec::{Literal, LostTarget, Recipient, Scope},
    value::Value,
    yaml::Node,
};

#[derive(Clone, Copy)]
pub struct Amount {
    pub formula: Formula,
    pub variance: Formula,
    pub pool: PoolId,
}

/// An application, and the formulas that replace its numbers each time.
#[derive(Clone)]
pub struct ComputedApply {
    pub apply: Apply,
    pub formulas: Vec<(ApplyNumber, ProgramId)>,
}

#[derive(Clone, Copy)]
pub enum ApplyNumber {
    Duration(Clock),
    Stacks,
    /// By its place among the effect's params.
    Param(usize),
}

#[derive(Clone)]
pub enum SkillStep {
    Damage {
        amount: Amount,
        element: Option<ElementId>,
        drain: Formula,
    },
    Heal(Amount),
    Gain(Amount),
    Lose(Amount),
    Revive(Amount),
    Apply {
        apply: ComputedApply,
        chance: Formula,
        to: Recipient,
    },
    Remove(Selector),
    Run(ProgramId),
    /// A step that happens only if the formula is true.
    When(ProgramId, Box<SkillStep>),
}

impl SkillStep {
    fn element(&self) -> Option<ElementId> {
        match self {
            Self::Damage { element, .. } => *element,
            Self::When(_, step) => step.element(),
            _ => None,
        }
    }
}

/// What a command may name besides a target.
#[derive(Clone)]
pub enum OptionList {
    Fixed(Value),
    Program(ProgramId),
}

#[derive(Clone)]
pub struct Skill {
    pub id: Word,
    pub name: String,
    pub description: String,
    pub data: Literal,
    pub params: Variables,
    /// The params as written.
    pub written_params: Option<Node>,
    pub tags: Vec<Word>,
    pub scope: Scope,
    pub costs: Vec<(PoolId, Count)>,
    pub requires: Option<ProgramId>,
    pub ranks: Vec<u16>,
    pub target_ranks: Vec<u16>,
    pub options: Option<OptionList>,
    pub reaches: Option<ProgramId>,
    /// It has no costs, requirement, ranks, options, filter or charge.
    pub unrestricted: bool,
    /// The team that a simulation has barred it to.
    pub withheld_from: Option<Word>,
    pub lost_target: LostTarget,
    pub charge: Option<ComputedApply>,
    pub ends_turn: bool,
    pub moves: bool,
    pub hits: Count,
    pub accuracy: Formula,
    pub critical: Formula,
    pub priority: Count,
    pub action_cost: Option<Count>,
    pub readiness: Count,
    pub steps: Vec<SkillStep>,
    pub user_steps: Vec<SkillStep>,
    pub script: Option<Apply>,
}

impl Skill {
    /// The element of its first damage.
    pub fn element(&self) -> Option<ElementId> {
        self.steps.iter().find_map(SkillStep::element)
    }
}
