//! Content with its names resolved to ids.

use std::sync::Arc;

use super::{Kind, TimeSpan, Words};
use crate::{
    diagnostic::{SourceFile, Span},
    hook::{Audience, EventKind, HookSet, Mode},
    ids::*,
    spec::{ComparisonSpec, Recipient, Scope, Stacking},
    types::Type,
    value::{Refusal, Value},
    words::unknown,
    yaml::Node,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StatKind {
    /// One of the pack's own.
    Number,
    Flag,
    Allegiance,
    Initiative,
    Resistance(ElementId),
}

impl StatKind {
    /// What scripts see such a stat as.
    pub fn script_type(self) -> Type {
        match self {
            Self::Flag => Type::Bool,
            Self::Allegiance => Type::Team,
            _ => Type::Number,
        }
    }
}

#[derive(Clone)]
pub struct Stat {
    pub id: Word,
    pub kind: StatKind,
    pub hook: HookId,
    /// The hooks that can make it differ from its plain value.
    pub shaped_by: HookSet,
    pub min: f64,
    pub max: f64,
}

#[derive(Clone, Copy)]
pub enum PoolMax {
    Stat(StatId),
    Fixed(i64),
    None,
}

#[derive(Clone)]
pub struct Pool {
    pub id: Word,
    pub max: PoolMax,
    pub start: Option<i64>,
}

#[derive(Clone)]
pub struct Element {
    pub id: Word,
    pub resistance: StatId,
    /// Multipliers by the defender's tag.
    pub chart: Vec<(Word, f64)>,
}

#[derive(Clone)]
pub enum Code {
    Function { effect: EffectId, file: Arc<SourceFile>, name: String },
    Inline(Node),
}

/// One hook of one script, or one formula.
#[derive(Clone)]
pub struct Program {
    pub code: Code,
    pub mode: Mode,
    pub audience: Audience,
    /// A hook's event, or `Hit` for a formula that can read `hit`.
    pub event: Option<EventKind>,
}

impl Program {
    /// The place of a line and column of the program; (0, 0) is the program as a whole.
    pub fn span(&self, (line, column): (u16, u16)) -> Span {
        match &self.code {
            Code::Function { file, name, .. } if line == 0 => {
                let start = file.text.find(&format!("fn {name}(")).map_or(0, |start| start + "fn ".len());
                Span { file: file.clone(), range: start..if start == 0 { 0 } else { start + name.len() } }
            }
            Code::Function { file, .. } => Span::at(file, line.into(), column.into()),
            Code::Inline(node) if line == 0 => node.span(),
            Code::Inline(node) => node.span_in(line.into(), column.into()),
        }
    }

    /// Whether the engine uses the value that it ends with.
    pub fn gives_result(&self) -> bool {
        match &self.code {
            Code::Function { name, .. } => name.starts_with("next_") || name == "lasts_while",
            Code::Inline(_) => self.mode != Mode::Did,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Formula {
    Constant(f64),
    Program(ProgramId),
}

/// One state of an effect's state machine.
#[derive(Clone, Default)]
pub struct MachineState {
    pub id: Word,
    pub enter: Option<ProgramId>,
    pub update: Option<ProgramId>,
    pub next: Option<ProgramId>,
    pub exit: Option<ProgramId>,
}

#[derive(Clone)]
pub struct Effect {
    pub id: Word,
    pub name: String,
    pub description: String,
    pub file: Arc<SourceFile>,
    pub tags: Vec<Word>,
    pub duration: Option<TimeSpan>,
    pub pulse: Option<TimeSpan>,
    pub params: Variables,
    pub state: Variables,
    pub machine: Vec<MachineState>,
    pub stacking: Stacking,
    pub cap: Option<f64>,
    pub priority: i16,
    pub stays: bool,
    pub lasting: bool,
    pub extra_turns: bool,
    pub instant: bool,
    pub handlers: Vec<(HookId, ProgramId)>,
    pub hooks: HookSet,
    /// It has an `ally`, `foe` or `any` hook.
    pub hears_others: bool,
    /// It has a hook that a counter's gain passes through.
    pub bears_on_gain: bool,
    pub on_apply: Option<ProgramId>,
    pub on_reapply: Option<ProgramId>,
    pub on_pulse: Option<ProgramId>,
    pub on_remove: Option<ProgramId>,
    pub lasts_while: Option<ProgramId>,
}

impl Effect {
    /// Whether, on this holder, any of its handlers hears more than one unit.
    #[inline]
    pub fn listens_widely(&self, holder: Holder) -> bool {
        self.hears_others || (holder.unit().is_none() && !self.handlers.is_empty())
    }

    /// A name's place among its params and then its state.
    pub fn variable(&self, name: Word) -> Option<usize> {
        self.params.position(name).or_else(|| Some(self.params.names.len() + self.state.position(name)?))
    }
}

/// Names, and their values until something overrides or writes them.
#[derive(Clone, Default)]
pub struct Variables {
    pub names: Vec<Word>,
    pub defaults: Vec<Value>,
}

impl Variables {
    #[inline]
    pub fn position(&self, name: Word) -> Option<usize> {
        self.names.iter().position(|&known| known == name)
    }

    /// Overrides one value, keeping its type.
    pub fn set(&self, words: &Words, values: &mut Vec<Option<Value>>, name: &str, value: Value) -> Result<(), Refusal> {
        let index = words.find(name).and_then(|word| self.position(word));
        let index = index.ok_or_else(|| unknown("param", name, self.names.iter().map(|&word| words.text(word))))?;
        same_type(name, &self.defaults[index], &value)?;
        values.resize(self.names.len(), None);
        values[index] = Some(value);
        Ok(())
    }
}

/// Refuses an override that is too large, or whose type differs from the default's. A default of nothing takes any type.
pub fn same_type(name: &str, default: &Value, value: &Value) -> Result<(), Refusal> {
    value.check_size()?;
    let describe = |value| Type::of(value).describe();
    if *default == Value::Nothing || describe(default) == describe(value) {
        return Ok(());
    }
    Err(format!("`{name}` is {}, but this is {}", describe(default), describe(value)).into())
}

/// For each of an effect's params, its override; `None` if there are none at all.
pub type Params = Option<Arc<Vec<Option<Value>>>>;

/// A stat or a pool.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    Stat(StatId),
    Pool(PoolId),
}

impl Quantity {
    pub fn named(words: &Words, name: &str) -> Result<Self, Refusal> {
        let found = words.id(name).map(Self::Stat).or_else(|| words.id(name).map(Self::Pool));
        found.ok_or_else(|| unknown("stat or pool", name, words.all(Kind::Stat).chain(words.all(Kind::Pool))))
    }
}

#[derive(Clone, Debug)]
pub struct Comparison {
    pub quantity: Quantity,
    pub percent_of: Option<Quantity>,
    pub spec: ComparisonSpec,
}

impl Comparison {
    pub fn new(words: &Words, spec: ComparisonSpec) -> Result<Arc<Self>, Refusal> {
        if spec.below.is_none() && spec.at_least.is_none() {
            return Err("a comparison needs `below` or `at_least`".into());
        }
        let percent_of = spec.percent_of.as_ref().map(|name| Quantity::named(words, name)).transpose()?;
        Ok(Arc::new(Self { quantity: Quantity::named(words, &spec.stat)?, percent_of, spec }))
    }
}

/// The condition that an application asks for.
#[derive(Clone, Debug, Default)]
pub enum Lasts {
    /// As the script declares.
    #[default]
    AsDeclared,
    For(TimeSpan),
    UntilRemoved,
    While(Arc<Comparison>),
    Worn(ItemId),
    Innate,
}

#[derive(Clone, Debug)]
pub struct Apply {
    pub effect: EffectId,
    pub lasts: Lasts,
    pub params: Params,
    pub stacks: u32,
}

impl Apply {
    pub fn plain(effect: EffectId) -> Self {
        Self { effect, lasts: Lasts::AsDeclared, params: None, stacks: 1 }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Selector {
    Effect(EffectId),
    Tag(Word),
    All,
}

#[derive(Clone, Copy)]
pub struct Amount {
    pub formula: Formula,
    pub variance: f64,
    pub pool: PoolId,
}

#[derive(Clone)]
pub enum SkillStep {
    Damage { amount: Amount, element: Option<ElementId>, drain: f64 },
    Heal(Amount),
    Gain(Amount),
    Lose(Amount),
    Revive(Amount),
    Apply { apply: Apply, chance: Formula, to: Recipient },
    Remove(Selector),
    Run(ProgramId),
}

#[derive(Clone)]
pub struct Skill {
    pub id: Word,
    pub name: String,
    pub description: String,
    pub tags: Vec<Word>,
    pub scope: Scope,
    pub costs: Vec<(PoolId, i64)>,
    pub requires: Option<ProgramId>,
    pub ranks: Vec<u16>,
    pub target_ranks: Vec<u16>,
    /// It has no costs, requirement or ranks.
    pub unrestricted: bool,
    pub hits: u16,
    pub accuracy: Formula,
    pub critical: Formula,
    pub priority: i16,
    pub action_cost: Option<i64>,
    pub readiness: i64,
    pub steps: Vec<SkillStep>,
    pub user_steps: Vec<SkillStep>,
    pub script: Option<Apply>,
}

impl Skill {
    /// The element of its first damage.
    pub fn element(&self) -> Option<ElementId> {
        self.steps.iter().find_map(|step| if let SkillStep::Damage { element, .. } = step { *element } else { None })
    }
}

#[derive(Clone)]
pub struct Item {
    pub id: Word,
    pub name: String,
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
    pub tags: Vec<Word>,
    /// One for every stat.
    pub base: Vec<f64>,
    pub pools: Vec<(PoolId, i64)>,
    pub skills: Vec<SkillId>,
    /// By effect id or tag.
    pub effect_rates: Vec<(Word, f64)>,
    pub equipment: Vec<ItemId>,
    pub effects: Vec<Apply>,
    pub ai_script: Option<Apply>,
    pub ai_rules: Vec<AiRule>,
    pub ai_weights: Vec<(SkillId, f64)>,
    /// The sum of the weights, if `skills` has every skill that is weighted.
    pub ai_total: Option<f64>,
}

#[derive(Clone)]
pub struct Encounter {
    pub id: Word,
    pub name: String,
    pub teams: Vec<Word>,
    /// In roster order.
    pub units: Vec<(TeamId, TemplateId)>,
    pub effects: Vec<(Holder, Apply)>,
}
